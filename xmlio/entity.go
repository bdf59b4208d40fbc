package xmlio

import (
	"cmp"
	"fmt"
	"slices"
	"unicode"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
	"github.com/xmlearn/xmlearn/xmlio/internal/dtd"
)

// An entityFrame is an entity that is being expanded.
type entityFrame struct {
	*dtd.Entity
	elementDepth int    // the number of open elements at the reference
	outerText    []byte // the text that contains the reference
	resumeOffset int    // in outerText, after the reference
}

type entityStack struct {
	frames          []entityFrame
	referenceOffset int   // the window offset of the outermost reference
	expandedBytes   int64 // counted toward Limits.EntityExpansion
	inValue         bool  // the innermost reference is in the attribute or entity value being read
}

func (stack *entityStack) top() *entityFrame { return &stack.frames[len(stack.frames)-1] }

func (s *Scanner) inEntity() bool { return len(s.entities.frames) > 0 }

// pushEntity continues parsing in the text of e, whose reference begins at data[offset].
func (s *Scanner) pushEntity(e *dtd.Entity, offset int) {
	if e.IsOpen {
		s.fail(offset, codeEntity, "the entity "+e.Reference+" refers to itself")
	}
	if s.countExpansion(len(e.Text), offset); s.err != nil {
		return
	}
	e.IsOpen = true
	s.entities.referenceOffset = s.toWindowOffset(offset)
	s.entities.frames = append(s.entities.frames, entityFrame{e, len(s.open), s.data[:s.end], s.pos})
	s.setData(e.Text, 0)
}

func (s *Scanner) popEntity() {
	frame := s.entities.top()
	frame.IsOpen = false
	s.setData(frame.outerText, frame.resumeOffset)
	s.entities.frames = s.entities.frames[:len(s.entities.frames)-1]
}

// countExpansion counts byteCount bytes, added at data[offset], toward Limits.EntityExpansion.
func (s *Scanner) countExpansion(byteCount, offset int) {
	// Dictionaries use an entity in nearly every entry, so the allowance must grow with the
	// document. A fixed ratio keeps time linear.
	const allowancePerByte = 20
	s.entities.expandedBytes += int64(byteCount)
	allowance := allowancePerByte * (s.window.Offset + int64(s.toWindowOffset(offset)))
	if s.entities.expandedBytes-allowance > int64(s.limits.EntityExpansion) {
		s.failLimit(offset, codeEntityExpansionLimit, s.limits.EntityExpansion, "bytes added by entities and attribute defaults")
	}
}

// resolveReference reads a reference in text or in an attribute value. It returns a parsed or
// unresolved entity, or else a character and nil.
func (s *Scanner) resolveReference() (rune, *dtd.Entity) {
	start := s.pos
	char, name := s.readReference()
	switch string(name) {
	case "":
		return char, nil
	case "lt":
		return '<', nil
	case "gt":
		return '>', nil
	case "amp":
		return '&', nil
	case "apos":
		return '\'', nil
	case "quot":
		return '"', nil
	}
	e := s.dtd.Lookup(s.data[start:s.pos])
	switch {
	case e == nil && s.dtd.IsIncomplete():
		return 0, dtd.UnresolvedEntity
	case e == nil:
		s.fail(start, codeEntity, fmt.Sprintf("found the undeclared entity &%s; (XML predefines only &lt; &gt; &amp; &apos; and &quot;)", name))
	case e.Kind == dtd.Unparsed:
		s.fail(start, codeEntity, "found a reference to the unparsed entity "+e.Reference+", expected a parsed one")
	}
	return 0, e
}

// readReference reads from '&' through ';', and returns a character or the name of an entity.
func (s *Scanner) readReference() (char rune, name []byte) {
	start := s.pos
	s.pos++
	if s.acceptByte('#') {
		return s.readCharReference(start), nil
	}
	if chars.HasNameStart(s.data[s.pos:]) {
		if name = s.readName("an entity name"); s.acceptByte(';') {
			return 0, name
		}
	}
	if s.pos == s.end {
		s.failIncomplete()
	}
	s.fail(start, codeBareAmpersand, "found a bare '&', expected a reference that ends in ';': write a literal & as &amp;")
	return 0, nil
}

// readCharReference reads the rest of the reference whose "&#" is at data[start].
func (s *Scanner) readCharReference(start int) (char rune) {
	base, expected := rune(10), "a digit"
	if s.acceptByte('x') {
		base, expected = 16, "a hexadecimal digit"
	}
	if parseDigit(s.peekByte()) >= base {
		s.failExpected(expected)
	}
	for ; parseDigit(s.peekByte()) < base; s.pos++ {
		char = min(char*base+parseDigit(s.peekByte()), unicode.MaxRune+1)
	}
	if !s.acceptByte(';') {
		s.failExpected("';' to end the character reference")
	}
	if char > unicode.MaxRune {
		s.fail(start, codeCharacter, "found a reference to a code point above U+10FFFF")
	} else if !chars.IsChar(char) {
		s.fail(start, codeCharacter, fmt.Sprintf("found a reference to the character %U, which XML does not allow", char))
	}
	return char
}

// parseDigit returns the value of c as a hexadecimal digit, or at least 16 if it is not one.
func parseDigit(c byte) rune {
	if '0' <= c && c <= '9' {
		return rune(c - '0')
	}
	return rune((c|0x20)-'a') + 10 // bit 0x20 converts to lower case
}

// UnresolvedEntities returns up to four of the references, such as "&name;", that set Unresolved in
// the current Text or Attrs.
func (s *Scanner) UnresolvedEntities() []string { return s.unresolved }

func (s *Scanner) recordUnresolved(reference []byte) {
	const maxUnresolvedCount = 4
	if len(s.unresolved) < maxUnresolvedCount && !slices.Contains(s.unresolved, string(reference)) {
		s.unresolved = append(s.unresolved, string(reference))
	}
}

// An EntitySet holds the general entities of a DTD that substitutes for the external subset of
// documents. It is immutable, so scanners may share it.
type EntitySet struct{ byReference map[string]dtd.Entity }

// NewEntitySet returns the set of declarations, whose names must be distinct.
func NewEntitySet(declarations []EntityDeclaration) *EntitySet {
	set := &EntitySet{make(map[string]dtd.Entity, len(declarations))}
	for _, declaration := range declarations {
		e := dtd.Entity{Reference: "&" + declaration.Name + ";", Text: chars.Pad([]byte(declaration.Text))}
		if declaration.Notation != "" {
			e.Kind = dtd.Unparsed
		} else if declaration.External {
			e.Kind = dtd.External
		}
		set.byReference[e.Reference] = e
	}
	return set
}

// SetEntities replaces [Options.Entities] for the rest of the input.
func (s *Scanner) SetEntities(set *EntitySet) {
	if set != s.entitySet {
		s.entitySet = set
		s.dtd.UseEntitySet(cmp.Or(set, &EntitySet{}).byReference)
	}
}

// LookupUnparsedEntity reports whether name is an unparsed entity of the current document. known is
// false if the answer depends on declarations that were not read.
func (s *Scanner) LookupUnparsedEntity(name []byte) (unparsed, known bool) {
	return s.dtd.LookupUnparsed(name)
}
