package main

import (
	"context"
	"errors"
	"io"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/xmlio/crash"
)

// readFn turns a batch into a partialResult, and assigns it a merge key.
type readFn struct{ Job job }

func (fn *readFn) ProcessElement(ctx context.Context, b batch) (key int, _ partialResult, _ error) {
	defer crash.HandlePanic()
	c, err := fn.Job.parse(io.Discard, io.Discard)
	if err != nil {
		return 0, partialResult{}, err
	}
	collection, err := commandline.ParseCollection(c)
	if err != nil {
		return 0, partialResult{}, err
	}
	files := &storage{ctx: ctx}
	defer files.close()
	for _, file := range b.Files {
		name := string(file)
		collection.Sources = append(collection.Sources, corpus.Source{Name: name, Open: func() (io.ReadCloser, error) { return files.open(name) }})
	}
	evidence, totals, err := collection.Read(ctx)
	if errors.Is(err, corpus.ErrNoMatch) { // the --select expression may still match in another batch
		evidence, err = &corpus.Evidence{}, nil
	}
	return b.Number % mergeKeyCount, partialResult{evidence, totals}, err
}
