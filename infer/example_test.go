package infer_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer"
	"github.com/xmlearn/xmlearn/schema/relaxng"
	"github.com/xmlearn/xmlearn/xmlio"
)

func ExampleFrom() {
	files := fstest.MapFS{
		"feed/1.xml": {Data: []byte(`<order id="17"><item>bolt</item><item>nut</item></order>`)},
		"feed/2.xml": {Data: []byte(`<order id="18"><item>washer</item></order>`)},
	}
	result, err := infer.From(context.Background(), &corpus.Collection{FS: files, Paths: []string{"feed"}}, infer.Options{})
	if err != nil {
		log.Fatal(err)
	}
	os.Stdout.Write(relaxng.WriteCompact(result.Schema))
	// Output:
	// start = order
	//
	// order = element order { attribute id { xsd:integer }, element item { text }+ }
}

func ExampleFrom_badFile() {
	documents := corpus.Of(corpus.FromString("cut.xml", "<order>\n<item>"))
	_, err := infer.From(context.Background(), documents, infer.Options{})
	badFile, _ := errors.AsType[*corpus.BadFile](err)
	syntaxErr, _ := errors.AsType[*xmlio.SyntaxError](err)
	fmt.Println(badFile.Name, syntaxErr.Line, syntaxErr.Code)
	// Output: cut.xml 2 truncated
}
