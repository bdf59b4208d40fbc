// Package util has the generic helpers that several stages of inference use.
package util

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/xmlio/crash"
)

// ForEachParallel calls process for each index below count, on all cores. It stops after an error
// or when ctx is canceled, and returns the error with the lowest index.
func ForEachParallel(ctx context.Context, count int, process func(index int) error) error {
	var startedCount atomic.Int64
	errs := make([]error, count)
	work := func() {
		for index := int(startedCount.Add(1)) - 1; index < count; index = int(startedCount.Add(1)) - 1 {
			if errs[index] = ctx.Err(); errs[index] == nil {
				errs[index] = process(index)
			}
			if errs[index] != nil {
				startedCount.Store(int64(count))
			}
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		workers.Go(func() {
			defer crash.HandlePanic()
			work()
		})
	}
	work()
	workers.Wait()
	return cmp.Or(errs...)
}

// GroupAdjacent splits items into maximal subslices whose members are equivalent.
func GroupAdjacent[T any](items []T, areEquivalent func(a, b T) bool) (groups [][]T) {
	for len(items) > 0 {
		end := 1
		for end < len(items) && areEquivalent(items[0], items[end]) {
			end++
		}
		groups, items = append(groups, items[:end:end]), items[end:]
	}
	return groups
}

// ReadSource returns the content of source.
func ReadSource(source corpus.Source) ([]byte, error) {
	document, err := source.Open()
	if err != nil {
		return nil, err
	}
	defer document.Close()
	return io.ReadAll(document)
}
