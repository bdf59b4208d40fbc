package validate_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/xmlearn/xmlearn/schema/formats"
	"github.com/xmlearn/xmlearn/schema/validate"
)

func ExampleValidator_Check() {
	s, err := formats.Load("../../testdata/schemas/note-1.dtd")
	if err != nil {
		log.Fatal(err)
	}
	validator, err := validate.Compile(s)
	if err != nil {
		log.Fatal(err)
	}
	findings, err := validator.Check(context.Background(), strings.NewReader("<note><body>Hello</body></note>"))
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range findings {
		fmt.Println(f.Line, f.Column, f.Code, f.Message)
	}
	// Output: 1 7 missing-element found <body>, expected <to> before it
}
