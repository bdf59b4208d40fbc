package chars

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSkipValidAgreesWithUTF8Package(t *testing.T) {
	skipValidRunes := func(text []byte) (n int) {
		for {
			r, size := utf8.DecodeRune(text[n:])
			if r == utf8.RuneError && size <= 1 || !IsChar(r) {
				return n
			}
			n += size
		}
	}
	// Every pair of bytes is tested inside a block and across two blocks, followed by the boundary
	// values of the later continuation bytes.
	suffixes := []string{"xx", "\x80x", "\xBDx", "\xBEx", "\xBFx", "\xC0x", "\x80\x80", "\xBF\xBF", "\xBF\xC0"}
	for _, index := range []int{3, 30} {
		text := []byte(strings.Repeat("x", 70))
		for pair := range 1 << 16 {
			text[index], text[index+1] = byte(pair>>8), byte(pair)
			for _, suffix := range suffixes {
				copy(text[index+2:], suffix)
				if actual, expected := SkipValid(text), skipValidRunes(text); actual != expected {
					t.Fatalf("SkipValid(%q) = %d, expected %d", text, actual, expected)
				}
			}
		}
	}
}
