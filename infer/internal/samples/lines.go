package samples

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A line is a line of a sample file that is neither blank nor a comment.
type line struct {
	number int // from 1
	text   string
}

// errorf returns an error that starts with the line number.
func (l line) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", l.number, fmt.Errorf(format, args...))
}

// appendFields lets the caller reuse one slice for all lines. Parsing a sample can take longer than
// learning from it.
func (l line) appendFields(fields []string) []string {
	return slices.AppendSeq(fields, strings.FieldsSeq(l.text))
}

// parseLabel reports whether field, the first field of l, labels a positive example.
func (l line) parseLabel(field string) (positive bool, err error) {
	switch field {
	case "+", "1":
		return true, nil
	case "-", "0":
		return false, nil
	}
	return false, l.errorf("found %q, expected a label (+, -, 1 or 0) and then a space", field)
}

var lineEndNormalizer = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// splitLines decodes a sample file, and skips blank lines and those that start with #. The encoding
// is UTF-8, or UTF-16 with a byte order mark. A line ends with LF, CRLF, CR or a Unicode line
// separator, and may begin with a byte order mark, as in concatenated files.
func splitLines(data []byte) (lines []line, err error) {
	text := strings.TrimPrefix(string(data), "\uFEFF") // BOMOverride would replace invalid UTF-8
	if text, _, err = transform.String(unicode.BOMOverride(transform.Nop), text); err != nil {
		return nil, fmt.Errorf("line 1: %w", err)
	}
	for i, content := range strings.Split(lineEndNormalizer.Replace(strings.TrimSuffix(text, "\x1a")), "\n") {
		l := line{i + 1, strings.TrimPrefix(content, "\uFEFF")}
		if !utf8.ValidString(content) || strings.Contains(content, "\x00") {
			return nil, l.errorf("the text is not UTF-8")
		}
		if trimmed := strings.TrimSpace(l.text); trimmed != "" && trimmed[0] != '#' {
			lines = append(lines, l)
		}
	}
	return lines, nil
}
