package xsdtype

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/schema/internal/regex"
)

func isNameStart(r rune) bool {
	if r < utf8.RuneSelf {
		return isLetter(byte(r)) || r == '_' || r == ':'
	}
	return unicode.In(r, regex.NameStartCategories...)
}

func isNameChar(r rune) bool {
	if r < utf8.RuneSelf {
		return isNameStart(r) || isDigit(byte(r)) || r == '-' || r == '.'
	}
	return isNameStart(r) || r == '·' || unicode.In(r, regex.NameExtraCategories...)
}

func isNameToken(text []byte) bool {
	return len(text) > 0 && !bytes.ContainsFunc(text, func(r rune) bool { return !isNameChar(r) })
}

func isName(text []byte) bool {
	first, _ := utf8.DecodeRune(text)
	return isNameStart(first) && isNameToken(text)
}

func isNCName(text []byte) bool { return isName(text) && bytes.IndexByte(text, ':') < 0 }

func isQName(text []byte) bool {
	first, local, prefixed := bytes.Cut(text, []byte{':'})
	return isNCName(first) && (!prefixed || isNCName(local))
}

// newListCheck returns a predicate for one or more items separated by white space.
func newListCheck(isItem func([]byte) bool) func([]byte) bool {
	return func(text []byte) bool {
		for {
			item, rest := cutToken(text)
			if ok := isItem(item); !ok || len(rest) == 0 {
				return ok
			}
			text = rest
		}
	}
}

// LanguagePattern is the lexical space of xs:language.
const LanguagePattern = `[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*`

var isLanguage = regexp.MustCompile(`^` + LanguagePattern + `$`).Match

func isHex(text []byte) bool {
	for _, c := range text {
		if !isDigit(c) && toLower(c)-'a' > 'f'-'a' {
			return false
		}
	}
	return len(text)%2 == 0
}

func isBase64(text []byte) bool {
	var digitCount, paddingCount int
	var last byte
	for _, c := range text {
		switch {
		case isSpace(c):
		case c == '=':
			paddingCount++
		case paddingCount == 0 && (isLetter(c) || isDigit(c) || c == '+' || c == '/'):
			digitCount, last = digitCount+1, c
		default:
			return false
		}
	}
	// The unused bits of the last digit before the padding must be zero.
	lastDigits := [...]string{1: "AEIMQUYcgkosw048", 2: "AQgw"}
	return (digitCount+paddingCount)%4 == 0 &&
		(paddingCount == 0 || paddingCount < len(lastDigits) && strings.IndexByte(lastDigits[paddingCount], last) >= 0)
}

func isLetter(c byte) bool { return toLower(c)-'a' <= 'z'-'a' }

// toLower converts an ASCII letter to lowercase. It maps no other byte to a letter.
func toLower(c byte) byte { return c | ('a' - 'A') }
