package input

import (
	"io"
	"slices"
)

// maxEmptyReads is how many consecutive reads may return neither data nor an error.
const maxEmptyReads = 100

// A source is a reader with a pushback buffer.
type source struct {
	Err    error // the error that reader has returned, if any
	reader io.Reader
	buffer []byte
	next   int // the index in buffer of the first unread byte
}

// Buffered returns the unread bytes of the pushback buffer.
func (src *source) Buffered() []byte { return src.buffer[src.next:] }

// isDrained reports whether Read can only return a permanent error.
func (src *source) isDrained() bool {
	return src.Err != nil && src.Err != errPaused && len(src.Buffered()) == 0
}

func (src *source) Read(p []byte) (int, error) {
	if n := copy(p, src.Buffered()); n > 0 {
		src.next += n
		return n, nil
	}
	if n := src.readUnbuffered(p); n > 0 {
		return n, nil
	}
	return 0, src.Err
}

// readUnbuffered reads from the underlying reader. It returns 0 only if Err is set.
func (src *source) readUnbuffered(p []byte) (n int) {
	for attempts := 0; n == 0 && src.Err == nil; attempts++ {
		if attempts == maxEmptyReads {
			src.Err = io.ErrNoProgress
		} else {
			n, src.Err = src.reader.Read(p)
		}
	}
	return n
}

// Unread makes text the next bytes to be read.
func (src *source) Unread(text []byte) {
	if len(text) > src.next {
		src.buffer, src.next = slices.Replace(src.buffer, 0, src.next, text...), 0
		return
	}
	src.next -= len(text)
	copy(src.Buffered(), text)
}

// Peek returns the next n bytes without consuming them, or fewer if Err is set.
func (src *source) Peek(n int) []byte {
	for len(src.Buffered()) < n && src.Err == nil {
		kept := len(src.Buffered())
		buffer := slices.Grow(append(src.buffer[:0], src.Buffered()...), 2*n)
		src.buffer, src.next = buffer[:kept+src.readUnbuffered(buffer[kept:kept+2*n])], 0
	}
	return src.Buffered()[:min(n, len(src.Buffered()))]
}
