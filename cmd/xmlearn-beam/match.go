package main

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/xmlio/crash"
)

// A batch is files that one worker reads consecutively, with the same scanners and evidence.
type batch struct {
	Number int
	Files  [][]byte // a name need not be UTF-8, as Beam's strings must be
}

// A few files may each be huge, so they are batched only once there are more than minBatchCount.
// maxBatchSize bounds the work that a runner repeats when a worker is lost.
const (
	minBatchCount = 64
	maxBatchSize  = 1000
)

// matchFn turns the inputs into batches. It also emits one partialResult for the
// skipped files, so that the later steps run even if there is no batch.
type matchFn struct{ Job job }

func (fn *matchFn) ProcessElement(ctx context.Context, _ []byte, emit func(batch), emitResult func(partialResult)) error {
	defer crash.HandlePanic()
	c, err := fn.Job.parse(io.Discard, io.Discard)
	if err != nil {
		return err
	}
	files := &storage{ctx: ctx}
	defer files.close()
	documents, _ := partition(c.Args().Slice(), commandline.IsEvidence)
	names, totals, err := matchFiles(c, files, documents)
	if err != nil {
		return err
	}
	emitResult(partialResult{&corpus.Evidence{}, totals})
	var number int
	for chunk := range slices.Chunk(names, min(max(len(names)/minBatchCount, 1), maxBatchSize)) {
		b := batch{Number: number}
		for _, name := range chunk {
			b.Files = append(b.Files, []byte(name))
		}
		emit(b)
		number++
	}
	return nil
}

func partition(paths []string, predicate func(string) bool) (nonMatching, matching []string) {
	for _, path := range paths {
		if predicate(path) {
			matching = append(matching, path)
		} else {
			nonMatching = append(nonMatching, path)
		}
	}
	return nonMatching, matching
}

// matchFiles returns each file at paths once. Package corpus lists the local paths, because Beam's
// listing supports neither directories nor links.
func matchFiles(c *cli.Context, files *storage, paths []string) (names []string, totals corpus.Totals, err error) {
	local, urls := partition(paths, isURL)
	collection, err := commandline.ParseCollection(c, local...)
	if err != nil {
		return nil, totals, err
	}
	if names, totals, err = collection.ListFiles(); err != nil {
		return nil, totals, err
	}
	var objects []string
	for _, url := range urls {
		found, skippedTotals, err := matchURL(collection, files, url)
		if err != nil {
			return nil, totals, commandline.NewFileError(url, err)
		}
		objects = append(objects, found...)
		totals.Merge(skippedTotals)
	}
	slices.Sort(objects)
	return append(names, slices.Compact(objects)...), totals, nil
}

// matchURL expands a glob, which no shell can do for a URL, or filters a directory. A URL that matches
// nothing is returned unchanged, and so becomes a bad file.
func matchURL(collection *corpus.Collection, files *storage, url string) (names []string, totals corpus.Totals, err error) {
	if strings.Contains(url, "*") {
		if names, err = files.glob(url); err != nil || len(names) > 0 {
			return names, totals, err
		}
	} else if !files.isObject(url) {
		directory := strings.TrimSuffix(url, "/") + "/"
		if names, err = files.listRecursively(directory); err != nil {
			return nil, totals, err
		} else if len(names) > 0 {
			return collection.FilterFiles(directory, slices.DeleteFunc(names, isDirectoryMarker))
		}
	}
	return []string{url}, totals, nil
}

// isDirectoryMarker recognizes the empty object with which web consoles emulate a directory.
func isDirectoryMarker(url string) bool { return strings.HasSuffix(url, "/") }
