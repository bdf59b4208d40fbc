package xmlio

import (
	"fmt"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
)

// refillWindow discards the parsed text and reads more, or reports false if it cannot. After an
// error the window is left unchanged, because recovery starts from an offset in it.
func (s *Scanner) refillWindow() bool {
	if s.err != nil || s.inEntity() || s.window.IsExhausted() {
		return false
	}
	// Doubling the unparsed text makes all attempts to parse long markup take linear time in total.
	unparsed := s.end - s.pos
	s.slideWindow(max(s.window.ReadSize, min(unparsed, s.limits.TextLength-unparsed)))
	return true
}

// slideWindow discards the parsed text and reads readSize more bytes.
func (s *Scanner) slideWindow(readSize int) {
	s.detachText()
	s.savePositions()
	s.copyDoctype()
	s.window.Slide(s.pos, readSize)
	s.scheduler.UpdateDue(s.window.Offset)
	s.setData(s.window.Text, 0)
}

// setData continues parsing at text[pos]. chars.Padding must follow text.
func (s *Scanner) setData(text []byte, pos int) {
	s.data, s.pos, s.end = text[:len(text)+len(chars.Padding)], pos, len(text)
}

// inputOffset returns the offset of s.pos in the whole input.
func (s *Scanner) inputOffset() int64 { return s.window.Offset + int64(s.pos) }

// peekBytes returns the next n bytes, or fewer if the input ends or the decoder pauses first.
func (s *Scanner) peekBytes(n int) []byte {
	for s.end-s.pos < n && (s.pos == s.end || !s.window.Paused) && s.refillWindow() {
	}
	return s.data[s.pos:min(s.end, s.pos+n)]
}

// peekRawBytes is like peekBytes(len(buffer)), but continues into undecoded, invalid bytes.
func (s *Scanner) peekRawBytes(buffer []byte) []byte {
	n := copy(buffer, s.peekBytes(len(buffer)))
	if s.window.Invalid && s.window.Encoding == "" {
		n += copy(buffer[n:], s.window.Peek(len(buffer)))
	}
	return buffer[:n]
}

// readWithRetry calls read, which parses one piece of markup, and refills the window and calls it
// again while it fails with errIncomplete. The side effects of a failed call must be idempotent.
func (s *Scanner) readWithRetry(read func(*Scanner)) {
	for s.err == nil {
		start, expandedBytes := s.pos, s.entities.expandedBytes
		read(s)
		if s.err == nil && s.pos-start <= s.limits.TextLength {
			return
		}
		s.prepareRetry(start, expandedBytes)
	}
}

// prepareRetry backtracks to the markup at data[start] and refills the window, or else leaves a
// permanent error in s.err. If s.err is nil on entry, the markup was complete but too long.
func (s *Scanner) prepareRetry(start int, expandedBytes int64) {
	switch s.err {
	case nil:
		s.failMarkupLength(start)
	case errIncomplete:
		s.err, s.entities.expandedBytes = nil, expandedBytes
		if s.entities.inValue {
			s.fail(s.end, codeEntity, "the entity ends inside a reference")
			return
		}
		switch s.pos = start; {
		case s.end-start > s.limits.TextLength:
			s.failMarkupLength(start)
		case s.inEntity():
			s.failEntityEnd(s.describeMarkup())
		case !s.refillWindow():
			s.failTruncated(fmt.Sprintf("inside %s that begins on line %d", s.describeMarkup(), s.locateOffset(s.pos).Line))
		}
	}
}
