// Package parallel schedules the speculative parallel parsing of one large input.
//
// It assumes that the bytes before one record, the delimiter, also precede later records and occur
// nowhere else. It splits the input there into chunks, and each is parsed from a copy of the main
// scanner's state. A chunk is committed only if it has no error and every chunk before it ended in
// that same state. Any other is returned to the main scanner, so results equal a sequential parse.
package parallel

import (
	"bytes"
	"io"
	"slices"
	"sync/atomic"

	"github.com/xmlearn/xmlearn/xmlio/crash"
	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

const (
	// DefaultChunkSize makes starting and committing a chunk a few percent of parsing it.
	DefaultChunkSize = 1 << 20
	// The first sequentialChunks*ChunkSize bytes are never split: a smaller input gains too little.
	sequentialChunks = 6
	// maxBackoffChunks caps the backoff, in chunks, so that repeated failures cost a few percent.
	maxBackoffChunks = 64
	// The first searchedChunks chunks are searched for their parent's end tag, to avoid starting
	// chunks after it. For later ones the search costs more than it is likely to save.
	searchedChunks = 16
)

// A Parser parses one chunk at a time. Only Parse runs concurrently with [Scheduler.Run].
type Parser interface {
	// Prepare sets the text of the next chunk, which begins at start.
	Prepare(text io.Reader, start input.Position)
	// Parse returns the position at which it stopped, and any text after the parent's end.
	Parse() (end input.Position, rest []byte, ok bool)
	// Commit merges the results of a successful Parse, or reports false to reject the chunk.
	Commit() bool
}

// A Scheduler decides when to split an input, and runs the chunks.
type Scheduler struct {
	Semaphore    *Semaphore // nil disables splitting
	ChunkSize    int
	Delimiter    []byte // the bytes that begin a chunk
	IsDue        bool   // an attempt to split is due
	BackoffBytes int64  // the delay after an attempt, and the minimum size so far of the records' parent

	dueOffset  int64    // the input offset of the next attempt
	freeChunks []*chunk // retained for their buffers until Reset
}

// Reset prepares s for a new input.
func (s *Scheduler) Reset() {
	s.BackoffBytes, s.freeChunks = s.minBackoffBytes(), nil
	s.IsDue, s.dueOffset = false, int64(sequentialChunks*s.ChunkSize)
}

func (s *Scheduler) minBackoffBytes() int64 { return int64(s.ChunkSize / 4) }

// UpdateDue sets IsDue for a main scanner that has reached offset.
func (s *Scheduler) UpdateDue(offset int64) {
	s.IsDue = offset >= s.dueOffset && s.Semaphore.countSpare() > 0
}

// SplitsAtDeclarations reports whether each chunk begins with an XML declaration.
func (s *Scheduler) SplitsAtDeclarations() bool { return bytes.HasSuffix(s.Delimiter, []byte("<?xml")) }

// Run parses and commits chunks of w's source, which is at position, until one fails or the parent
// element ends. It returns the uncommitted text to the source, and the position of that text.
// parentEnd is the end of the parent's end tag, such as "/list>", or nil if it is not to be sought.
func (s *Scheduler) Run(w *input.Window, position input.Position, parentEnd []byte, newParser func() Parser) input.Position {
	workerPermit := make(chan struct{}, 1)
	maxPending := s.Semaphore.countSpare() + 2 // one for the worker's own permit, and one queued
	committedCount, nextStart := 0, position
	var pending []*chunk
	var rest []byte
	for hasMore := true; len(rest) == 0; committedCount++ {
		for hasMore && len(pending) < maxPending {
			c := s.allocateChunk(newParser)
			if hasMore = s.fillChunk(c, w); hasMore {
				nextStart = s.startChunk(c, nextStart, workerPermit)
				pending = append(pending, c)
				hasMore = committedCount >= searchedChunks || parentEnd == nil || !bytes.Contains(c.text, parentEnd)
			} else {
				s.freeChunks = append(s.freeChunks, c)
			}
		}
		if len(pending) == 0 || pending[0].start != position {
			break
		}
		c := pending[0]
		if <-c.done; !c.ok || !c.parser.Commit() {
			break
		}
		position, rest, s.freeChunks, pending = c.end, c.rest, append(s.freeChunks, c), pending[1:]
	}
	for _, c := range pending {
		c.canceled.Store(true)
	}
	for _, c := range slices.Backward(pending) {
		<-c.done
		w.Unread(c.text)
	}
	w.Unread(rest)
	s.freeChunks = append(s.freeChunks, pending...)
	if committedCount <= len(pending) { // the delimiter was wrong, or the parent ended soon
		s.BackoffBytes = min(2*s.BackoffBytes, int64(maxBackoffChunks*s.ChunkSize))
	} else {
		s.BackoffBytes = s.minBackoffBytes()
	}
	s.IsDue, s.dueOffset = false, w.Offset+s.BackoffBytes
	if len(pending) > 0 && len(rest) == 0 { // do not split the failed chunk again
		s.dueOffset += int64(len(pending[0].text))
	}
	return position
}

// A chunk is a range of the input and the state of its parse.
type chunk struct {
	text       []byte
	reader     bytes.Reader // over text
	parser     Parser
	start, end input.Position
	rest       []byte
	ok         bool
	done       chan struct{} // closed once end, rest and ok are set
	canceled   atomic.Bool
}

func (c *chunk) Read(buffer []byte) (int, error) {
	if c.canceled.Load() {
		return 0, io.ErrClosedPipe
	}
	return c.reader.Read(buffer)
}

func (s *Scheduler) allocateChunk(newParser func() Parser) *chunk {
	if last := len(s.freeChunks) - 1; last >= 0 {
		c := s.freeChunks[last]
		s.freeChunks = s.freeChunks[:last]
		c.canceled.Store(false)
		return c
	}
	return &chunk{text: make([]byte, s.ChunkSize), parser: newParser()}
}

// fillChunk reads up to the last delimiter that fits in c, and reports whether there is one. The
// remainder at the end of the input is too small to split.
func (s *Scheduler) fillChunk(c *chunk, w *input.Window) bool {
	text := c.text[:cap(c.text)]
	n, _ := io.ReadFull(w, text) // w retains the error
	length := 0
	if n == len(text) && bytes.Contains(text[1:], s.Delimiter) { // much faster than a failing backward search
		length = s.findLastSplit(text)
	}
	w.Unread(text[length:n])
	c.text = text[:length]
	return length > 0
}

// findLastSplit returns the last index in text at which a chunk can begin, or 0.
func (s *Scheduler) findLastSplit(text []byte) int {
	for end := len(text) - 1; ; {
		if end = bytes.LastIndex(text[:end], s.Delimiter); end <= 0 {
			return 0
		}
		if next := text[end+len(s.Delimiter)]; next == '\r' || chars.EndsName[next] && (chars.IsSpace(next) || !s.SplitsAtDeclarations()) {
			if s.Delimiter[0] == '\n' {
				return len(bytes.TrimSuffix(text[:end], []byte("\r")))
			}
			return end
		}
	}
}

// startChunk starts parsing c, which begins at start, and returns its predicted end position.
func (s *Scheduler) startChunk(c *chunk, start input.Position, workerPermit chan struct{}) input.Position {
	c.start, c.done = start, make(chan struct{})
	c.reader.Reset(c.text)
	c.parser.Prepare(c, start)
	go s.Semaphore.runWithPermit(workerPermit, func() {
		defer close(c.done)
		defer crash.HandlePanic()
		c.end, c.rest, c.ok = c.parser.Parse()
	})
	cursor := input.Cursor{Position: start}
	return cursor.Advance(c.text, len(c.text))
}
