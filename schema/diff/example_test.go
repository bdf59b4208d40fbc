package diff_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/xmlearn/xmlearn/schema/diff"
	"github.com/xmlearn/xmlearn/schema/formats"
)

func ExampleCompare() {
	older, oldErr := formats.Load("../../testdata/schemas/note-1.dtd")
	newer, newErr := formats.Load("../../testdata/schemas/note-2.dtd")
	if err := errors.Join(oldErr, newErr); err != nil {
		log.Fatal(err)
	}
	result := diff.Compare(older, newer)
	fmt.Println(result.Relation())
	for _, change := range result.Changes {
		fmt.Println(change.Path, change.Message, change.Breaking)
	}
	// Output:
	// wider
	// note to may now repeat false
}
