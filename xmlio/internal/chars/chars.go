// Package chars implements the character classes of XML 1.0 (fifth edition), and the scanner's
// word-at-a-time searches and UTF-8 validation.
package chars

import (
	"bytes"
	"unicode/utf8"
)

// IsChar reports whether r matches the Char production.
func IsChar(r rune) bool {
	if r < ' ' {
		return r == '\t' || r == '\n' || r == '\r'
	}
	return utf8.ValidRune(r) && r != 0xFFFE && r != 0xFFFF
}

// IsSpace reports whether c is white space. Validated text has no other byte below '!'.
func IsSpace(c byte) bool { return c <= ' ' }

// IsQuote reports whether c can delimit a literal.
func IsQuote(c byte) bool { return c == '"' || c == '\'' }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// EndsName is true for the bytes that may follow a name in a tag.
var EndsName = [256]bool{' ': true, '\t': true, '\n': true, '=': true, '/': true, '>': true}

// A runeSet is a list of inclusive ranges in ascending order.
type runeSet [][2]rune

func (set runeSet) contains(r rune) bool {
	for _, span := range set {
		if r <= span[1] {
			return r >= span[0]
		}
	}
	return false
}

// The NameStartChar production, and the rest of NameChar.
var (
	nameStartChars = runeSet{
		{':', ':'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'},
		{0xC0, 0xD6}, {0xD8, 0xF6}, {0xF8, 0x2FF}, {0x370, 0x37D},
		{0x37F, 0x1FFF}, {0x200C, 0x200D}, {0x2070, 0x218F}, {0x2C00, 0x2FEF},
		{0x3001, 0xD7FF}, {0xF900, 0xFDCF}, {0xFDF0, 0xFFFD}, {0x10000, 0xEFFFF},
	}
	otherNameChars = runeSet{{'-', '.'}, {'0', '9'}, {0xB7, 0xB7}, {0x300, 0x36F}, {0x203F, 0x2040}}
)

func isNameChar(r rune) bool { return nameStartChars.contains(r) || otherNameChars.contains(r) }

var isASCIINameChar = func() (table [256]bool) {
	for r := range rune(utf8.RuneSelf) {
		table[r] = isNameChar(r)
	}
	return table
}()

// HasNameStart reports whether text begins with a NameStartChar.
func HasNameStart(text []byte) bool {
	if len(text) > 0 && text[0] < utf8.RuneSelf {
		return text[0] >= ':' && isASCIINameChar[text[0]] // '-', '.' and the digits are below ':'
	}
	r, size := utf8.DecodeRune(text)
	return size > 1 && nameStartChars.contains(r)
}

// SkipName returns the length in bytes of the NameChars that text begins with.
func SkipName(text []byte) int {
	for i := 0; i < len(text); {
		if isASCIINameChar[text[i]] {
			i++
			continue
		}
		if text[i] < utf8.RuneSelf {
			return i
		}
		r, size := utf8.DecodeRune(text[i:])
		if size == 1 || !isNameChar(r) {
			return i
		}
		i += size
	}
	return len(text)
}

// SplitQName splits name at its colon, if it has one, and reports whether it is a QName.
func SplitQName(name []byte) (prefix, local []byte, ok bool) {
	colon := bytes.IndexByte(name, ':')
	prefix, local = name[:max(colon, 0)], name[colon+1:]
	ok = colon != 0 && HasNameStart(name) && SkipName(name) == len(name) &&
		HasNameStart(local) && bytes.IndexByte(local, ':') < 0
	return prefix, local, ok
}

// IsEncodingName reports whether name matches the EncName production.
func IsEncodingName(name []byte) bool {
	for _, c := range name {
		if !isASCIINameChar[c] || c == ':' {
			return false
		}
	}
	return len(name) > 0 && IsLetter(name[0])
}
