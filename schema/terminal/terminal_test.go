package terminal

import "testing"

func TestEscape(t *testing.T) {
	for line, expected := range map[string]string{
		`dir\état 日本.xml`:    `dir\état 日本.xml`,
		"\x1b[2Ja\r\n\tb":    `\u001b[2Ja\u000d\u000a\u0009b`,
		"\x7f\u009b31m":      `\u007f\u009b31m`,
		"a\u202elmx.b\u2028": `a\u202elmx.b\u2028`,
		"caf\xe9 \uFFFD":     `caf\xe9 ` + "\uFFFD",
	} {
		if actual := Escape(line); actual != expected {
			t.Errorf("Escape(%q) = %s, expected %s", line, actual, expected)
		}
	}
}
