package check

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/xmlearn/xmlearn/schema/findings"
)

func TestReorderBufferPreservesOrderInBoundedMemory(t *testing.T) {
	sizes := []int{3 * maxPendingSize, 0, 1, 2 * maxPendingSize, batchSize, 0, 0, maxPendingSize + 1, 7}
	delivered, currentIndex := make([]int, len(sizes)), 0
	var buffer *reorderBuffer
	buffer = newReorderBuffer(func(f findings.Record) {
		document := f.Column
		if document != currentIndex || f.Line != delivered[document] || buffer.pendingSize > maxPendingSize {
			t.Errorf("finding %d of document %d after document %d, with %d pending", f.Line, document, currentIndex, buffer.pendingSize)
		}
		delivered[document]++
	}, func(file string) {
		if file != fmt.Sprint(currentIndex) {
			t.Errorf("file %s ended while file %d is current", file, currentIndex)
		}
		currentIndex++
	})
	var nextIndex atomic.Int64
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			sender := &sender{buffer: buffer}
			for document := int(nextIndex.Add(1)) - 1; document < len(sizes); document = int(nextIndex.Add(1)) - 1 {
				sender.StartFile(document, fmt.Sprint(document))
				for line := range sizes[document] {
					sender.send(findings.Record{Line: line, Column: document})
				}
				sender.EndFile()
			}
		})
	}
	workers.Wait()
	for document, expected := range sizes {
		if delivered[document] != expected {
			t.Errorf("document %d: %d findings, expected %d", document, delivered[document], expected)
		}
	}
}
