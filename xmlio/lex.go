package xmlio

import (
	"bytes"
	"fmt"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

// The methods in this file read tokens. Each records errIncomplete if data ends before it can
// decide. A parameter named expected describes the token for error messages.

// peekByte returns the next byte. At the end of data that is the sentinel '<'.
func (s *Scanner) peekByte() byte { return s.data[s.pos] }

// hasPrefix reports whether the rest of data begins with literal.
func (s *Scanner) hasPrefix(literal string) bool {
	return bytes.HasPrefix(s.data[s.pos:s.end], []byte(literal))
}

// acceptByte consumes c, which must not be '<', if it is next.
func (s *Scanner) acceptByte(c byte) bool {
	if s.peekByte() != c {
		return false
	}
	s.pos++
	return true
}

// acceptString consumes literal if it is next.
func (s *Scanner) acceptString(literal string) bool {
	n := min(len(literal), s.end-s.pos)
	if string(s.data[s.pos:s.pos+n]) != literal[:n] {
		return false
	}
	if n < len(literal) {
		s.failIncomplete()
		return false
	}
	s.pos += n
	return true
}

// acceptAny consumes and returns the first of literals that is next, or returns "".
func (s *Scanner) acceptAny(literals ...string) string {
	for _, literal := range literals {
		if s.acceptString(literal) {
			return literal
		}
	}
	return ""
}

func (s *Scanner) expectString(literal string) {
	if !s.acceptString(literal) {
		s.failExpected("'" + literal + "'")
	}
}

// skipSpace skips white space and reports whether there was any.
func (s *Scanner) skipSpace() bool {
	start := s.pos
	for chars.IsSpace(s.peekByte()) {
		s.pos++
	}
	return s.pos > start
}

func (s *Scanner) expectSpace() {
	if !s.skipSpace() {
		s.failExpected("white space")
	}
}

// seekNonSpace skips white space between pieces of markup, refilling the window as needed, and
// reports whether anything follows.
func (s *Scanner) seekNonSpace() bool {
	for s.err == nil && len(s.peekBytes(1)) > 0 {
		if !s.skipSpace() {
			return true
		}
	}
	return false
}

// expectEquals reads '=' and the white space around it.
func (s *Scanner) expectEquals() {
	s.skipSpace()
	if !s.acceptByte('=') {
		s.failExpected("'=' and a value")
	}
	s.skipSpace()
}

// readNameToken reads an Nmtoken: one or more name characters.
func (s *Scanner) readNameToken(expected string) []byte {
	start := s.pos
	s.pos += chars.SkipName(s.data[start:s.end])
	if s.pos-start > s.limits.NameLength {
		s.failLimit(start, codeNameLengthLimit, s.limits.NameLength, "bytes in a name")
	} else if s.pos == start || s.pos == s.end {
		s.failExpected(expected)
	}
	return s.data[start:s.pos]
}

// readName reads a name with any number of colons.
func (s *Scanner) readName(expected string) []byte {
	if !chars.HasNameStart(s.data[s.pos:]) {
		s.failExpected(expected)
		return nil
	}
	return s.readNameToken(expected)
}

// readNCName reads a name without a colon.
func (s *Scanner) readNCName(expected string) []byte {
	start := s.pos
	name := s.readName(expected)
	if bytes.IndexByte(name, ':') >= 0 {
		s.fail(start, codeNamespace, fmt.Sprintf("found %q, expected %s without a colon", name, expected))
	}
	return name
}

// readUntil returns the text before terminator, and consumes both.
func (s *Scanner) readUntil(terminator string) []byte {
	text, _, found := bytes.Cut(s.data[s.pos:s.end], []byte(terminator))
	if !found {
		s.failUnterminated(terminator)
		return nil
	}
	s.pos += len(text) + len(terminator)
	return text
}

// readLiteral returns the text between a pair of quotes, and its offset.
func (s *Scanner) readLiteral(expected string) (text []byte, offset int) {
	offset = s.pos + 1
	switch {
	case s.acceptByte('"'):
		return s.readUntil(`"`), offset
	case s.acceptByte('\''):
		return s.readUntil("'"), offset
	}
	s.failExpected(expected + " in quotes")
	return nil, s.pos
}

// acceptCommentOrPI consumes a comment or a processing instruction if one is next.
func (s *Scanner) acceptCommentOrPI() bool {
	start := s.pos
	switch {
	case s.acceptString("<!--"):
		content := s.readUntil("--")
		if s.pos == s.end {
			s.failIncomplete()
		} else if !s.acceptByte('>') {
			if s.isStream && !s.inEntity() && bytes.Contains(content, []byte(input.DeclarationPrefix)) {
				s.failTruncatedMarkup(start, "a comment")
			}
			s.fail(s.pos-len("--"), codeSyntax, "found '--' inside a comment, where it is allowed only in the closing '-->'")
		}
	case s.acceptString("<?"):
		target := s.readNCName("the target of a processing instruction")
		if string(target) == "xml" && len(s.open) > 0 {
			s.fail(start, codeTruncated, "the document is truncated: another XML declaration comes before "+s.describeEndTag("closes"))
		} else if bytes.EqualFold(target, []byte("xml")) {
			s.fail(start, codeSyntax, fmt.Sprintf("found '<?%s', which is reserved for the XML declaration, in lower case at the start of a document", target))
		}
		if !s.acceptString("?>") {
			s.expectSpace()
			s.readUntil("?>")
		}
	default:
		return false
	}
	return true
}

// skipCommentOrPI is acceptCommentOrPI, refilling the window as needed.
func (s *Scanner) skipCommentOrPI() (skipped bool) {
	s.readWithRetry(func(s *Scanner) { skipped = s.acceptCommentOrPI() })
	return skipped
}
