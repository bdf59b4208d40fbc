package notation

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner reads tokens from text. It records its first error, and is then at the end of the input.
type scanner struct {
	text, rest string
	err        error
}

// fail records an error at the current column, which counts characters from 1.
func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		column := 1 + utf8.RuneCountInString(strings.TrimSuffix(s.text, s.rest))
		s.err, s.rest = fmt.Errorf("column %d: %s", column, fmt.Sprintf(format, args...)), ""
	}
}

func (s *scanner) skipSpace() { s.rest = strings.TrimLeftFunc(s.rest, unicode.IsSpace) }

// peek skips white space, and reports whether token comes next.
func (s *scanner) peek(token string) bool {
	s.skipSpace()
	return strings.HasPrefix(s.rest, token)
}

// accept skips white space, and consumes token if it comes next.
func (s *scanner) accept(token string) (found bool) {
	s.skipSpace()
	s.rest, found = strings.CutPrefix(s.rest, token)
	return found
}
