package chars

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// Padding must follow any text that is searched. It allows whole-word loads, and '<' is a sentinel
// that stops every search, so none needs an end-of-text check.
const Padding = "<<<<<<<<<<<<<<<<"

// Pad returns a copy of text with Padding beyond its length.
func Pad(text []byte) []byte { return slices.Concat(text, []byte(Padding))[:len(text)] }

// The searches test eight bytes at a time (SWAR). A test sets the high bit of each matching byte.
const (
	lowBits  = 0x0101010101010101
	highBits = 0x80 * lowBits
)

func loadWord(data []byte, i int) uint64 { return binary.LittleEndian.Uint64(data[i : i+8 : i+8]) }

// matchLess sets the high bit of the ASCII bytes less than c, and matchEqual of those equal to c.
// The other bits are undefined, so several tests can be ORed before one call of maskMatches.
func matchLess(word uint64, c byte) uint64  { return word - uint64(c)*lowBits }
func matchEqual(word uint64, c byte) uint64 { return matchLess(word^uint64(c)*lowBits, 1) }

// maskMatches clears the undefined bits of tests on word. Only the first match is reliable, because
// its borrow may propagate to later bytes.
func maskMatches(tests, word uint64) uint64 { return tests &^ word & highBits }

func indexFirstMatch(matches uint64) int { return bits.TrailingZeros64(matches) >> 3 }

// IndexNonSpace returns the first index from i on whose byte is not white space.
func IndexNonSpace(data []byte, i int) int {
	for ; ; i += 8 {
		word := loadWord(data, i)
		if matches := (word | (word + (0x80-'!')*lowBits)) & highBits; matches != 0 {
			return i + indexFirstMatch(matches)
		}
	}
}

// IndexTextDelimiter returns the first index from i on whose byte is '<', '&' or ']'.
func IndexTextDelimiter(data []byte, i int) int {
	for ; ; i += 8 {
		word := loadWord(data, i)
		if matches := maskMatches(matchEqual(word, '<')|matchEqual(word, '&')|matchEqual(word, ']'), word); matches != 0 {
			return i + indexFirstMatch(matches)
		}
	}
}

// IndexValueDelimiter returns the first index from i on whose byte is quote, '<', '&' or a control
// character, none of which an attribute value copies verbatim.
func IndexValueDelimiter(data []byte, i int, quote byte) int {
	// Either quote differs from '&' in one bit, so with that bit set one test finds both.
	bit := uint64(quote^'&') * lowBits
	both := '&'*lowBits | bit
	for ; ; i += 8 {
		word := loadWord(data, i)
		if matches := maskMatches(matchLess((word|bit)^both, 1)|matchEqual(word, '<')|matchLess(word, ' '), word); matches != 0 {
			return i + indexFirstMatch(matches)
		}
	}
}

// CountRunes returns the number of characters in text, which is valid UTF-8. It is several times as
// fast as [utf8.RuneCount], which matters for a file of one long line.
func CountRunes(text []byte) int {
	n, i := len(text), 0
	for ; i+8 <= len(text); i += 8 {
		word := loadWord(text, i)
		n -= bits.OnesCount64(word &^ (word << 1) & highBits)
	}
	for _, c := range text[i:] {
		if !utf8.RuneStart(c) {
			n--
		}
	}
	return n
}
