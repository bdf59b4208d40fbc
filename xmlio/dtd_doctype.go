package xmlio

import (
	"strings"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
	"github.com/xmlearn/xmlearn/xmlio/internal/dtd"
)

// resetDTD discards all declarations, and sets the standalone status.
func (s *Scanner) resetDTD(standalone bool) {
	for _, element := range s.attlistNames {
		element.attlist = nil
	}
	s.dtd.Reset()
	s.attlistNames, s.dtd.Standalone = s.attlistNames[:0], standalone
}

func (s *Scanner) readDoctype() {
	s.dtd.HasDoctype, s.doctype = true, doctypeCopy{s.doctype.text[:0], s.pos}
	var hasSubset bool
	s.readWithRetry(func(s *Scanner) {
		if s.expectString("<!"); !s.acceptString("DOCTYPE") {
			s.failExpected("DOCTYPE or '--' after '<!'")
		}
		s.expectSpace()
		s.readName("the name of the root element")
		if s.skipSpace() && s.peekByte() != '[' && s.peekByte() != '>' {
			s.readExternalID(false)
			s.dtd.HasExternalSubset = s.err == nil
			s.skipSpace()
		}
		if hasSubset = s.acceptByte('['); !hasSubset {
			s.expectString(">")
		}
	})
	if hasSubset {
		s.readInternalSubset()
	}
	if s.err == nil {
		s.copyDoctype()
	}
	s.doctype.offset = noOffset
}

// readInternalSubset reads from after '[' through the end of the DOCTYPE.
func (s *Scanner) readInternalSubset() {
	for s.err == nil {
		switch hasMore := s.seekNonSpace(); {
		case !hasMore && s.inEntity():
			s.popEntity()
		case !hasMore:
			s.failTruncated("inside the DOCTYPE")
		case s.peekByte() == ']' && !s.inEntity():
			s.readWithRetry(func(s *Scanner) {
				s.pos++
				s.expectDeclarationEnd()
			})
			return
		default:
			s.readWithRetry((*Scanner).readDeclaration)
		}
	}
}

func (s *Scanner) readDeclaration() {
	switch {
	case s.peekByte() == '%':
		s.readParameterReference()
	case s.acceptCommentOrPI():
	case s.acceptString("<!ELEMENT"):
		s.readElementDeclaration()
	case s.acceptString("<!ATTLIST"):
		s.readAttlistDeclaration()
	case s.acceptString("<!ENTITY"):
		s.readEntityDeclaration()
	case s.acceptString("<!NOTATION"):
		s.expectSpace()
		s.readNCName("a notation name")
		s.expectSpace()
		s.readExternalID(true)
		s.expectDeclarationEnd()
	case s.acceptString("<!"):
		s.failExpected("ELEMENT, ATTLIST, ENTITY, NOTATION or '--' after '<!'")
	default:
		s.failExpected("a declaration or ']'")
	}
}

func (s *Scanner) expectDeclarationEnd() {
	s.skipSpace()
	s.expectString(">")
}

// readParameterReference reads %name; and continues parsing in the entity, if its text is available.
func (s *Scanner) readParameterReference() {
	start := s.pos
	s.pos++
	s.readName("the name of a parameter entity")
	if s.expectString(";"); s.err != nil {
		return
	}
	s.dtd.HasParameterRefs = true
	reference := s.data[start:s.pos]
	switch e := s.dtd.Lookup(reference); {
	case e == nil && s.external != nil:
		s.fail(start, codeEntity, "found the undeclared entity "+string(reference))
	case e == nil && s.dtd.Standalone:
		s.fail(start, codeEntity, "found the undeclared entity "+string(reference)+" in a standalone document")
	case e != nil && e.Kind == dtd.Internal:
		s.pushEntity(e, start)
	case s.external != nil:
		s.pushExternalEntity(e, start)
	default:
		s.dtd.Suspended = !s.dtd.Standalone
	}
}

// readExternalID reads a SYSTEM or PUBLIC identifier without opening it. In a notation, the system
// identifier after a public one is optional.
func (s *Scanner) readExternalID(isNotation bool) (systemID []byte) {
	switch {
	case s.acceptString("SYSTEM"):
		s.expectSpace()
	case s.acceptString("PUBLIC"):
		s.expectSpace()
		s.readPublicID()
		if !isNotation {
			s.expectSpace()
		} else if !s.skipSpace() || !chars.IsQuote(s.peekByte()) {
			return nil
		}
	default:
		s.failExpected("SYSTEM or PUBLIC")
	}
	systemID, _ = s.readLiteral("a system identifier")
	return systemID
}

func (s *Scanner) readPublicID() {
	const punctuation = "-'()+,./:=?;!*#@$_%"
	id, offset := s.readLiteral("a public identifier")
	for i, c := range id {
		if !chars.IsLetter(c) && strings.IndexByte("0123456789 \r\n"+punctuation, c) < 0 {
			s.pos = offset + i
			s.failExpected("a letter, a digit or one of " + punctuation + " in a public identifier")
			return
		}
	}
}

func (s *Scanner) readEntityDeclaration() {
	s.expectSpace()
	sigil := "&"
	if s.acceptByte('%') {
		sigil = "%"
		s.expectSpace()
	}
	offset := s.pos
	name, notation := string(s.readNCName("an entity name")), ""
	e := &dtd.Entity{Reference: sigil + name + ";"}
	s.expectSpace()
	if chars.IsQuote(s.peekByte()) {
		e.Text = s.readEntityValue()
	} else {
		e.Kind, e.SystemID = dtd.External, string(s.readExternalID(false))
		if s.skipSpace() && sigil == "&" && s.acceptString("NDATA") {
			s.expectSpace()
			e.Kind, notation = dtd.Unparsed, string(s.readName("a notation name"))
		}
	}
	if s.expectDeclarationEnd(); s.err != nil || !s.dtd.Declare(e) {
		return
	}
	if s.countName(offset); s.external != nil {
		e.DeclaredIn = s.external.location.File
		if sigil == "&" {
			s.external.Entities = append(s.external.Entities, EntityDeclaration{name, string(e.Text), e.Kind != dtd.Internal, e.SystemID, notation})
		}
	}
}

// readEntityValue returns an entity's replacement text, followed by chars.Padding. Character and
// parameter entity references are expanded now, and general entities when the text is used.
func (s *Scanner) readEntityValue() (text []byte) {
	quote, entityDepth := s.peekByte(), len(s.entities.frames)
	s.pos++
	for s.err == nil {
		s.entities.inValue = len(s.entities.frames) > entityDepth
		switch start := s.pos; {
		case start == s.end && s.entities.inValue:
			s.popEntity()
		case start == s.end:
			s.failUnterminated(string(quote))
		case !s.entities.inValue && s.acceptByte(quote):
			return chars.Pad(text)
		case s.peekByte() == '%' && s.external != nil:
			s.readParameterReference()
		case s.peekByte() == '%':
			s.fail(start, codeEntity, "found '%' in an entity value, where the internal subset allows no parameter entity: write it as &#37;")
		case s.peekByte() != '&':
			text = append(text, s.peekByte())
			s.pos++
		default:
			if char, name := s.readReference(); name == nil {
				text = utf8.AppendRune(text, char)
			} else {
				text = append(text, s.data[start:s.pos]...)
			}
		}
	}
	return nil
}
