package xmlio

import (
	"slices"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
	"github.com/xmlearn/xmlearn/xmlio/internal/dtd"
)

// An openElement is an element whose end tag has not been read.
type openElement struct {
	rawName        *rawName
	name           NameID
	shadowedCount  int   // the number of shadowed bindings before its start tag
	offset         int   // the window offset of its start tag, or noOffset
	line           int   // the line of its start tag, valid if offset is noOffset
	evictionOffset int64 // the input offset at which its start tag left the window
}

// A rawAttr is an attribute's unresolved name and its offset. Names are resolved only at the end of
// the tag, because a prefix may be declared after its use.
type rawAttr struct {
	name   *rawName
	offset int
}

// readTag reads the tag at s.pos, of which at least two bytes are in data.
func (s *Scanner) readTag() Event {
	if s.err != nil {
		return Done
	}
	// The first iteration of readWithRetry is inlined, which saves an indirect call for most tags.
	start, expandedBytes := s.pos, s.entities.expandedBytes
	event, read := Start, (*Scanner).readStartTag
	if s.data[start+1] == '/' {
		event, read = End, (*Scanner).readEndTag
		s.readEndTag()
	} else {
		s.readStartTag()
	}
	if s.err != nil || s.pos-start > s.limits.TextLength {
		s.prepareRetry(start, expandedBytes)
		s.readWithRetry(read)
	}
	return event
}

func (s *Scanner) readStartTag() {
	start := s.pos
	s.positions.tagOffset = s.toWindowOffset(start)
	s.pos++
	element := s.names.nextElement[0]
	if element == nil || !s.acceptRawName(element) {
		if element = s.readMispredictedName(s.names.nextElement, "an element name after '<' (write a literal < as &lt;)"); element == nil {
			return
		}
	}
	hasBindings := s.readAttributes(element)
	nextState := inContent
	if s.acceptByte('/') {
		nextState = inEmptyElement
	}
	if !s.acceptByte('>') {
		s.failExpected("'>' after '/'")
	}
	if s.err != nil {
		return
	}
	if len(s.open) >= s.limits.Depth {
		s.failLimit(start, codeDepthLimit, s.limits.Depth, "levels of nested elements")
	}

	shadowedCount := len(s.names.shadowed)
	if element.attlist != nil {
		hasBindings = s.applyAttlist(element.attlist, start) || hasBindings
	}
	if hasBindings {
		s.declareNamespaces()
	}
	s.name = s.resolveName(element, elementName, start)
	if s.hasPrefixedAttr = false; len(s.rawAttrs) > 0 {
		s.resolveAttributes()
	}
	s.open = slices.Grow(s.open, 1)[:len(s.open)+1]
	opened := &s.open[len(s.open)-1]
	opened.rawName, opened.name, opened.shadowedCount, opened.offset = element, s.name, shadowedCount, s.positions.tagOffset
	s.names.nextElement = &element.firstChild
	s.state = nextState
}

// readAttributes reads up to the '/' or '>' that ends the start tag of element, and reports whether
// any attribute is a namespace declaration.
func (s *Scanner) readAttributes(element *rawName) (hasBindings bool) {
	s.attrs, s.rawAttrs, s.valueBuffer = s.attrs[:0], s.rawAttrs[:0], s.valueBuffer[:0]
	s.names.tagEpoch++
	for data := s.data; s.err == nil; {
		offset := s.pos
		for chars.IsSpace(data[offset]) {
			offset++
		}
		hasSpace := offset > s.pos
		if s.pos = offset; data[offset] == '>' || data[offset] == '/' {
			break
		}
		if !hasSpace {
			s.failExpected("white space, '>' or '/>'")
			break
		}
		if len(s.attrs) >= s.limits.Attributes && offset < s.end {
			s.failLimit(offset, codeAttributesLimit, s.limits.Attributes, "attributes in one tag")
		}
		predicted := element.predictAttribute(len(s.attrs))
		name := predicted[0]
		if name == nil || !s.acceptRawName(name) {
			if name = s.readMispredictedName(predicted, "an attribute name, '>' or '/>'"); name == nil {
				break
			}
		}
		if name.tagEpoch == s.names.tagEpoch {
			s.fail(offset, codeDuplicateAttribute, "found the attribute "+name.text+" twice in one tag")
		}
		name.tagEpoch = s.names.tagEpoch
		hasBindings = hasBindings || name.declaredPrefix != nil
		if data[s.pos] == '=' && !chars.IsSpace(data[s.pos+1]) {
			s.pos++
		} else {
			s.expectEquals()
		}
		s.rawAttrs = append(s.rawAttrs, rawAttr{name, offset})
		s.attrs = slices.Grow(s.attrs, 1)[:len(s.attrs)+1]
		attr := &s.attrs[len(s.attrs)-1]
		attr.Defaulted = false
		attr.Value, attr.Unresolved = s.readValue()
	}
	return hasBindings
}

// readValue reads a quoted attribute value and normalizes it: references are expanded, and each
// white space character becomes a space.
func (s *Scanner) readValue() (value []byte, unresolved bool) {
	data, start := s.data, s.pos+1
	quote := data[start-1]
	if !chars.IsQuote(quote) {
		s.failExpected("an attribute value in quotes")
		return nil, false
	}
	end := chars.IndexValueDelimiter(data, start, quote)
	if s.pos = end; data[end] != quote {
		return s.readValueSlow(data[start:end], quote)
	}
	s.pos++
	return data[start:end], false
}

// readValueSlow reads the rest of a value that begins with prefix, and normalizes it in valueBuffer.
func (s *Scanner) readValueSlow(prefix []byte, quote byte) (value []byte, unresolved bool) {
	valueStart, entityDepth := len(s.valueBuffer), len(s.entities.frames)
	s.valueBuffer = append(s.valueBuffer, prefix...)
	for s.err == nil {
		s.entities.inValue = len(s.entities.frames) > entityDepth
		start := s.pos
		s.pos = chars.IndexValueDelimiter(s.data, start, quote)
		s.valueBuffer = append(s.valueBuffer, s.data[start:s.pos]...)
		switch c := s.peekByte(); {
		case s.entities.inValue && len(s.valueBuffer) > s.limits.TextLength:
			s.failMarkupLength(s.pos)
		case s.pos == s.end && s.entities.inValue:
			s.popEntity()
		case s.pos == s.end:
			s.failIncomplete()
		case c == '<':
			s.fail(s.pos, codeSyntax, "found '<' in an attribute value: close the quotes, or write it as &lt;")
		case c == '&':
			unresolved = s.readReferenceInValue() || unresolved
		case c == quote && !s.entities.inValue:
			s.pos++
			return s.valueBuffer[valueStart:], unresolved
		default:
			s.valueBuffer = append(s.valueBuffer, max(c, ' ')) // a quote from an entity, or white space
			s.pos++
		}
	}
	return nil, false
}

func (s *Scanner) readReferenceInValue() (unresolved bool) {
	start := s.pos
	char, e := s.resolveReference()
	switch {
	case s.err != nil:
	case e == nil:
		s.valueBuffer = utf8.AppendRune(s.valueBuffer, char)
	case e.Kind == dtd.Internal:
		s.pushEntity(e, start)
	case e.Kind == dtd.External:
		s.fail(start, codeEntity, "found the external entity "+e.Reference+" in an attribute value, where only internal ones are allowed")
	default:
		s.recordUnresolved(s.data[start:s.pos])
		return true
	}
	return false
}

func (s *Scanner) readEndTag() {
	start := s.pos
	s.positions.tagOffset = s.toWindowOffset(start)
	s.pos += len("</")
	element := &s.open[len(s.open)-1]
	if !s.acceptRawName(element.rawName) {
		if element.rawName == chunkAncestor && !s.inEntity() {
			s.pos, s.err = start, errChunkEnd
			return
		}
		if name := s.readName("an element name after '</'"); string(name) != element.rawName.text {
			s.fail(start, codeMismatchedTag, "found </"+string(name)+">, expected "+s.describeEndTag("to close"))
		}
	}
	s.skipSpace()
	if !s.acceptByte('>') {
		s.failExpected("'>'")
	}
	if s.inEntity() && len(s.open) == s.entities.top().elementDepth {
		s.fail(start, codeEntity, "found </"+element.rawName.text+">, which closes an element opened outside the entity")
	}
	if s.err == nil {
		s.closeElement()
	}
}

func (s *Scanner) closeElement() {
	element := &s.open[len(s.open)-1]
	s.open = s.open[:len(s.open)-1]
	s.name = element.name
	s.names.restoreBindings(element.shadowedCount)
	s.names.nextElement = &element.rawName.nextSibling
	s.state = inContent
	if len(s.open) == s.selection.depth {
		s.state = afterSelected
		if len(s.open) == 0 {
			s.state = inEpilog
		}
	}
}
