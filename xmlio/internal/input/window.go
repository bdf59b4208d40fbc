// Package input turns a byte stream in any encoding into a sliding window of validated UTF-8.
package input

import (
	"bytes"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
)

// DefaultReadSize makes system calls rare and still keeps the window in the CPU cache between
// validation and parsing.
const DefaultReadSize = 64 << 10

// A Window holds a range of the input as legal XML characters in UTF-8, with normalized line ends.
// The methods of its embedded source access the unvalidated bytes after that range.
type Window struct {
	source
	Text     []byte // followed by chars.Padding
	Offset   int64  // the input offset of Text[0]
	ReadSize int
	Invalid  bool // Buffered begins with an illegal character, so Text cannot grow
	atEnd    bool // Text includes the end of the source

	Encoding   string   // the name of the encoding being decoded, or "" if none is
	decoder    *decoder // the source's reader, if Encoding is set
	Paused     bool     // Text ends where the decoder paused
	Terminator string   // ends the markup being parsed; the next Slide ignores pauses before it
}

// Reset makes w an empty window on r, and keeps its buffers.
func (w *Window) Reset(r io.Reader) {
	*w = Window{reader: r, buffer: Recycle(w.buffer), Text: Recycle(w.Text), ReadSize: w.ReadSize, decoder: w.decoder}
}

// Recycle returns buffer emptied, or nil if an unusual document has made it too large to retain.
func Recycle(buffer []byte) []byte {
	if cap(buffer) > 16*DefaultReadSize {
		return nil
	}
	return buffer[:0]
}

// IsExhausted reports whether Slide can add no more text.
func (w *Window) IsExhausted() bool { return w.Invalid || w.atEnd }

// Slide discards Text[:n] and reads readSize more bytes. It blocks until it has them all, so that
// results do not depend on the sizes of the reader's reads.
func (w *Window) Slide(n, readSize int) {
	w.Offset += int64(n)
	kept := copy(w.Text, w.Text[n:])
	size := kept + min(len(w.Buffered()), utf8.UTFMax) + readSize
	buffer := slices.Grow(w.Text[:kept], size-kept+len(chars.Padding))[:size]
	filled := w.fillBuffer(buffer, kept)
	w.setText(buffer[:kept+w.validateText(buffer[kept:filled])])
}

// Rewind discards Text[:n], returns the rest to the source, and leaves the window empty.
func (w *Window) Rewind(n int) {
	w.Unread(w.Text[n:])
	w.setText(w.Text[:0])
	w.Offset += int64(n)
	w.Invalid, w.atEnd, w.Paused, w.Terminator = false, false, false, ""
}

// fillBuffer reads into buffer[filled:], and returns the index at which the data ends.
func (w *Window) fillBuffer(buffer []byte, filled int) int {
	w.Paused = false
	for searched := filled; filled < len(buffer) && !w.Paused && !w.isDrained(); {
		n, err := w.Read(buffer[filled:])
		filled += n
		if err == errPaused {
			// Stopping at every pause inside one long CDATA section would take quadratic time.
			w.Paused = bytes.Contains(buffer[max(0, searched-len(w.Terminator)):filled], []byte(w.Terminator)) ||
				searched+chars.SkipValid(buffer[searched:filled]) < filled
			w.Err, searched = nil, filled
		}
	}
	w.atEnd, w.Terminator = w.isDrained(), ""
	return filled
}

func (w *Window) setText(text []byte) { w.Text = append(text, chars.Padding...)[:len(text)] }

// validateText validates and normalizes newly read text in place, and returns the length of the
// prefix that is ready to parse. It returns the rest to the source.
func (w *Window) validateText(text []byte) int {
	n := chars.SkipValid(text)
	w.Invalid = n < len(text) && (utf8.FullRune(text[n:]) || w.atEnd && w.Err == io.EOF)
	w.Paused = w.Paused && !w.Invalid
	if !w.IsExhausted() && !w.Paused && n > 0 && text[n-1] == '\r' {
		n-- // a line feed may follow
	}
	w.Unread(text[n:])
	return normalizeLineEnds(text[:n])
}

// normalizeLineEnds replaces each CR LF and lone CR with LF, in place, and returns the new length.
func normalizeLineEnds(text []byte) int {
	n := bytes.IndexByte(text, '\r')
	if n < 0 {
		return len(text)
	}
	for rest, found := text[n+1:], true; found; {
		if len(rest) == 0 || rest[0] != '\n' {
			text[n] = '\n'
			n++
		}
		var line []byte
		line, rest, found = bytes.Cut(rest, []byte{'\r'})
		n += copy(text[n:], line)
	}
	return n
}

// StartDecoding returns Text[n:] to the source, and decodes it and the rest of the input as enc.
// For UTF-8 it does nothing.
func (w *Window) StartDecoding(n int, enc Encoding) {
	if enc.codec == unicode.UTF8 {
		return
	}
	if w.decoder == nil {
		w.decoder = &decoder{}
	}
	w.Unread(w.Text[n:])
	w.decoder.reset(w.source, enc)
	w.source = source{reader: w.decoder}
	w.Invalid, w.atEnd, w.Encoding = false, false, enc.name
	w.setText(w.Text[:n])
}

// StopDecoding reads the source directly again. The decoder must be paused.
func (w *Window) StopDecoding() { w.source, w.Encoding = w.decoder.raw, "" }

// IsDecodingNarrow reports whether the source is decoded, with one byte per ASCII character.
func (w *Window) IsDecodingNarrow() bool { return w.Encoding != "" && w.decoder.unitSize == 1 }

// SkipToDeclaration discards the source's bytes, legal or not, up to the next XML declaration that is
// not at excludedOffset, and reports whether it found one. It advances cursor. Text must be empty.
func (w *Window) SkipToDeclaration(cursor *Cursor, excludedOffset int64) bool {
	if w.Encoding != "" && w.decoder.hasPaused && w.Err == nil {
		w.Err = errPaused
	}
	for found := false; !found; {
		if w.Err == errPaused && len(w.Buffered()) == 0 {
			w.StopDecoding()
			break
		}
		text := w.Peek(decodeBlockSize)
		skipped := indexDeclaration(text, 1, false)
		if found = skipped < len(text); !found && len(text) == decodeBlockSize {
			// Split neither the start of a declaration nor a CR LF.
			skipped = len(bytes.TrimSuffix(text[:skipped-MaxDeclarationPrefix], []byte("\r")))
		}
		cursor.Offset = 0
		cursor.Advance(text, normalizeLineEnds(text[:skipped]))
		w.next, w.Offset = w.next+skipped, w.Offset+int64(skipped)
		if !found && w.isDrained() {
			return false
		}
	}
	if w.Offset != excludedOffset || len(w.Peek(1)) == 0 {
		return true
	}
	w.next, w.Offset, cursor.Column = w.next+1, w.Offset+1, cursor.Column+1
	return w.SkipToDeclaration(cursor, excludedOffset)
}

// A Position is a line and a column in characters, both counted from 1.
type Position struct{ Line, Column int }

// A Cursor is an offset in a text and its position.
type Cursor struct {
	Offset int
	Position
}

// Advance moves c forward to offset in text, and returns the position there.
func (c *Cursor) Advance(text []byte, offset int) Position {
	skipped := text[c.Offset:offset]
	if lineCount := bytes.Count(skipped, []byte{'\n'}); lineCount > 0 {
		c.Line, c.Column = c.Line+lineCount, 1
		skipped = skipped[bytes.LastIndexByte(skipped, '\n')+1:]
	}
	c.Column += chars.CountRunes(skipped)
	c.Offset = offset
	return c.Position
}
