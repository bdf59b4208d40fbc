package formats_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/xmlearn/xmlearn/schema/formats"
)

func Example() {
	directory, err := os.MkdirTemp("", "")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(directory)

	s, err := formats.Load("../../testdata/schemas/note-1.dtd")
	if err != nil {
		log.Fatal(err)
	}
	if err := formats.Save(s, filepath.Join(directory, "note.xsd"), filepath.Join(directory, "note.json")); err != nil {
		log.Fatal(err)
	}
	saved, err := formats.Load(filepath.Join(directory, "note.xsd"))
	if err != nil {
		log.Fatal(err)
	}
	for _, root := range saved.Roots {
		fmt.Println(root.Name)
	}
	// Output:
	// note
	// to
	// body
}
