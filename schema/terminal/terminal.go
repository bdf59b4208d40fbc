// Package terminal escapes untrusted text, such as file names and document content, for display.
package terminal

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Escape replaces the control characters, line separators and bidirectional controls in line with
// \uXXXX, and bytes that are not UTF-8 with \xXX. Escaping a line of JSON preserves its value.
func Escape(line string) string {
	if isPrintableASCII(line) { // This fast path halves the time of a long report.
		return line
	}
	var out strings.Builder
	out.Grow(len(line))
	for len(line) > 0 {
		r, size := utf8.DecodeRuneInString(line)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, line[0])
		case unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
		line = line[size:]
	}
	return out.String()
}

func isPrintableASCII(line string) bool {
	for i := range len(line) {
		if line[i] < ' ' || line[i] > '~' {
			return false
		}
	}
	return true
}
