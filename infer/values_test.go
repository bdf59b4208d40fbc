package infer

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
)

func TestCodesWithLeadingZerosAreStrings(t *testing.T) {
	for _, name := range []string{"leading-zero-codes", "postal-codes"} {
		paths, _ := filepath.Glob(filepath.Join("..", "testdata", "cases", name, "learn", "*.xml"))
		var documents []string
		for _, path := range paths {
			document, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			documents = append(documents, string(document))
		}
		for _, typ := range learnDefault(t, documents).Schema.Types {
			values := []schema.SimpleType{typ.Value}
			for _, attribute := range typ.Attributes {
				values = append(values, attribute.Value)
			}
			for _, v := range values {
				if v.Type != datatype.String && v.Type != datatype.Token {
					t.Errorf("%s: %s has a value of type %s", name, typ.Name, v.Type)
				}
			}
		}
	}
}
