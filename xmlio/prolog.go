package xmlio

import (
	"bytes"
	"fmt"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
)

// readProlog reads up to the '<' of the root element.
func (s *Scanner) readProlog() {
	isEncodingFixed := s.detectEncoding()
	if s.seekNonSpace() && s.isAtXMLDeclaration() {
		s.recovery.declarationOffset = s.inputOffset() + 1
		s.readWithRetry(func(s *Scanner) { s.readXMLDeclaration(isEncodingFixed) })
	} else if !s.seekNonSpace() {
		s.checkInputEnd()
		s.fail(s.pos, codeEmpty, "the document is empty")
	}
	for seenDoctype := false; s.skipMisc(); seenDoctype = true {
		s.isHTML = s.isHTML || s.isAtKeyword("<!DOCTYPE html") || s.isAtKeyword("<html")
		switch c := s.peekByte(); {
		case c == '{' || c == '[':
			s.fail(s.pos, codeNotXML, "this looks like JSON, not XML: found "+s.describeNextChar()+", expected '<'")
		case c != '<':
			s.fail(s.pos, codeNotXML, "this is not XML: found "+s.describeNextChar()+" before any element, expected '<'")
		case !seenDoctype && string(s.peekBytes(2)) == "<!":
			s.resetDTD(s.dtd.Standalone) // discard the DOCTYPE of an earlier fragment
			s.readDoctype()
		default:
			return
		}
	}
	s.checkInputEnd()
	s.fail(s.pos, codeEmpty, "the document ends before any root element: it is empty or truncated")
}

// readRoot reads the root element's start tag.
func (s *Scanner) readRoot() Event {
	s.readWithRetry((*Scanner).readStartTag)
	s.positions.textOffset = s.positions.tagOffset
	if s.err == nil && s.QName(s.name).Space != "" {
		s.isHTML = false // XHTML must be well-formed XML
	}
	return Start
}

// skipMisc skips white space, comments and processing instructions (the Misc production), and
// reports whether anything follows.
func (s *Scanner) skipMisc() bool {
	for s.seekNonSpace() && s.skipCommentOrPI() {
	}
	return s.err == nil && s.pos < s.end
}

// isAtKeyword reports whether keyword is next, ignoring case, and is followed by the end of a name.
func (s *Scanner) isAtKeyword(keyword string) bool {
	n := len(keyword)
	next := s.peekBytes(n + 1)
	return len(next) > n && chars.EndsName[next[n]] && bytes.EqualFold(next[:n], []byte(keyword))
}

func (s *Scanner) isAtXMLDeclaration() bool {
	rest, ok := bytes.CutPrefix(s.peekBytes(len("<?xml ")), []byte("<?xml"))
	return ok && len(rest) > 0 && (chars.IsSpace(rest[0]) || rest[0] == '?')
}

// readXMLDeclaration reads <?xml ... ?>, and applies its encoding unless isEncodingFixed. Any
// version 1.x is parsed as 1.0, as the fifth edition specifies.
func (s *Scanner) readXMLDeclaration(isEncodingFixed bool) {
	s.expectString("<?xml")
	version, offset, ok := s.readPseudoAttribute("version")
	if minor, hasMajor := bytes.CutPrefix(version, []byte("1.")); !ok && s.external == nil { // optional in a text declaration
		s.skipSpace()
		s.failExpected(`version="1.0"`)
	} else if ok && (!hasMajor || len(minor) == 0 || len(bytes.TrimLeft(minor, "0123456789")) > 0) {
		s.failPseudoAttribute(offset, "version", version, "1.0")
	}
	encoding, encodingOffset, hasEncoding := s.readPseudoAttribute("encoding")
	if hasEncoding && !chars.IsEncodingName(encoding) {
		s.failPseudoAttribute(encodingOffset, "encoding", encoding, "a name such as UTF-8")
	}
	standalone, offset, ok := s.readPseudoAttribute("standalone")
	s.dtd.Standalone = string(standalone) == "yes"
	if ok && !s.dtd.Standalone && string(standalone) != "no" {
		s.failPseudoAttribute(offset, "standalone", standalone, "yes or no")
	}
	s.skipSpace()
	s.expectString("?>")
	if s.err == nil && s.recovery.inheritsEncoding {
		s.checkInheritedEncoding(encoding, encodingOffset)
	}
	if s.err == nil && hasEncoding && !isEncodingFixed {
		s.applyDeclaredEncoding(encoding, encodingOffset)
	}
}

// readPseudoAttribute reads white space and name="value" if they are next.
func (s *Scanner) readPseudoAttribute(name string) (value []byte, offset int, ok bool) {
	start := s.pos
	if !s.skipSpace() || !s.acceptString(name) {
		s.pos = start
		return nil, start, false
	}
	s.expectEquals()
	value, offset = s.readLiteral("a value")
	return value, offset, true
}

func (s *Scanner) failPseudoAttribute(offset int, name string, value []byte, expected string) {
	if s.err == nil {
		s.fail(offset, codeSyntax, fmt.Sprintf("found %s=%.40q, expected %s", name, value, expected))
	}
}
