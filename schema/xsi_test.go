package schema_test

import (
	"bytes"
	"testing"

	"github.com/xmlearn/xmlearn/schema/internal/readertest"
)

func TestSchemaReadFromXSDContradictsNoXSIAttribute(t *testing.T) {
	for _, c := range readertest.LoadCases(t, "xsd/internal/reader/testdata/*.txtar") {
		s, err := readers[".xsd"](readertest.WriteFiles(t, c.Files...))
		if err != nil {
			t.Fatal(err)
		}
		if written := writers[".xsd"](s, "schema.xsd")[0].Data; bytes.Contains(written, []byte("contradict")) {
			t.Errorf("%s: expected no skipped element in\n%s", c.Name, written)
		}
		for element := range s.Elements() {
			if s.ContradictsXSI(element) {
				t.Errorf("%s: element %s contradicts an xsi attribute", c.Name, element.Name)
			}
		}
	}
}
