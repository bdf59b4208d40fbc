package check

import (
	"sync"

	"github.com/xmlearn/xmlearn/schema/findings"
)

const (
	// batchSize is the number of findings that a worker accumulates before it takes the lock.
	batchSize = 256
	// maxPendingSize limits the buffered findings and files to a few megabytes. Beyond it, a worker
	// that is ahead of the current file blocks.
	maxPendingSize = 1 << 14
)

// A reorderBuffer receives findings from concurrent workers and delivers them serially, in file
// order. Files are indexed from 0. They must be started in that order and each must be ended, or a
// worker may block forever.
type reorderBuffer struct {
	deliver func(findings.Record)
	endFile func(name string)

	mutex        sync.Mutex
	advanced     sync.Cond
	currentIndex int           // of the first file that has not ended
	pending      map[int]batch // by file index
	pendingSize  int
}

// A batch is consecutive findings of one file.
type batch struct {
	file    string
	records []findings.Record
	isFinal bool
}

func (b batch) size() int {
	if b.isFinal {
		return len(b.records) + 1
	}
	return len(b.records)
}

func newReorderBuffer(deliver func(findings.Record), endFile func(name string)) *reorderBuffer {
	r := &reorderBuffer{deliver: deliver, endFile: endFile, pending: map[int]batch{}}
	r.advanced.L = &r.mutex
	return r
}

// submit delivers next if fileIndex is current, and otherwise buffers a copy of it.
func (r *reorderBuffer) submit(fileIndex int, next batch) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for fileIndex != r.currentIndex && r.pendingSize+next.size() > maxPendingSize {
		r.advanced.Wait()
	}
	if fileIndex != r.currentIndex {
		r.pendingSize += next.size()
		next.records = append(r.pending[fileIndex].records, next.records...)
		r.pending[fileIndex] = next
		return
	}
	for {
		for _, record := range next.records {
			r.deliver(record)
		}
		if !next.isFinal {
			return
		}
		r.endFile(next.file)
		r.currentIndex++
		next = r.pending[r.currentIndex]
		delete(r.pending, r.currentIndex)
		r.pendingSize -= next.size()
		r.advanced.Broadcast()
	}
}

// A sender batches the findings of one worker. It implements [corpus.FileObserver].
type sender struct {
	buffer    *reorderBuffer
	fileIndex int
	batch
}

func (s *sender) StartFile(index int, file string) {
	s.fileIndex, s.file, s.isFinal = index, file, false
}

func (s *sender) send(record findings.Record) {
	if s.records = append(s.records, record); len(s.records) == batchSize {
		s.flush()
	}
}

func (s *sender) EndFile() {
	s.isFinal = true
	s.flush()
}

func (s *sender) flush() {
	s.buffer.submit(s.fileIndex, s.batch)
	s.records = s.records[:0]
}
