package xmlio

import (
	"fmt"

	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

// A Position is a line and a column in characters, both counted from 1.
type Position struct{ Line, Column int }

// noOffset replaces a window offset whose byte is no longer in the window.
const noOffset = -1

// A positionTracker stores window offsets, and converts them to positions lazily: on request, or
// before they leave the window.
type positionTracker struct {
	tagOffset, textOffset int

	// The tag and the text each have a cursor, so that no order of requests moves one backward.
	origin, tagCursor, textCursor input.Cursor

	savedText input.Position // valid if textOffset is noOffset
}

func (p *positionTracker) reset(origin input.Position) {
	p.tagOffset, p.textOffset = 0, 0
	p.setOrigin(input.Cursor{Position: origin})
}

func (p *positionTracker) setOrigin(c input.Cursor) { p.origin, p.tagCursor, p.textCursor = c, c, c }

// skipByteOrderMark consumes the byte order mark at s.pos without counting a column.
func (s *Scanner) skipByteOrderMark() {
	p := &s.positions
	position := p.tagCursor.Advance(s.window.Text, s.pos)
	s.pos += len(input.ByteOrderMark)
	p.tagOffset, p.textOffset = s.pos, s.pos
	p.setOrigin(input.Cursor{Offset: s.pos, Position: position})
}

// Position returns the position of the current tag's '<', or of the entity reference if the tag is
// inside an entity. Immediately after NextDocument it is the start of that document.
func (s *Scanner) Position() Position {
	return Position(s.positions.tagCursor.Advance(s.window.Text, s.positions.tagOffset))
}

// TextPosition returns the position of the first character of Text that is not white space, or of
// the start of Text if it is blank.
func (s *Scanner) TextPosition() Position {
	if s.positions.textOffset == noOffset {
		return Position(s.positions.savedText)
	}
	return Position(s.positions.textCursor.Advance(s.window.Text, s.positions.textOffset))
}

// toWindowOffset returns the window offset at which data[offset] is reported: inside an entity,
// that of the outermost reference.
func (s *Scanner) toWindowOffset(offset int) int {
	if s.inEntity() {
		return s.entities.referenceOffset
	}
	return offset
}

// locateOffset returns the position of any window offset.
func (s *Scanner) locateOffset(offset int) input.Position {
	cursor := s.positions.origin
	return cursor.Advance(s.window.Text, offset)
}

// describeEndTag returns "</name> verb the element opened on line N" for the innermost open element.
func (s *Scanner) describeEndTag(verb string) string {
	element := s.open[len(s.open)-1]
	if element.offset != noOffset {
		element.line = s.locateOffset(element.offset).Line
	}
	return fmt.Sprintf("</%s> %s the element opened on line %d", element.rawName.text, verb, element.line)
}

// savePositions computes the positions still needed in the parsed text, before that is discarded.
func (s *Scanner) savePositions() {
	p, cursor := &s.positions, s.positions.origin
	first := len(s.open)
	for first > 0 && s.open[first-1].offset != noOffset {
		first--
	}
	for i := first; i < len(s.open); i++ {
		element := &s.open[i]
		element.line, element.offset = cursor.Advance(s.window.Text, element.offset).Line, noOffset
		element.evictionOffset = s.inputOffset()
	}
	if p.textOffset != noOffset {
		p.savedText, p.textOffset = cursor.Advance(s.window.Text, p.textOffset), noOffset
	}
	p.setOrigin(input.Cursor{Position: cursor.Advance(s.window.Text, s.pos)})
	p.tagOffset = 0
}
