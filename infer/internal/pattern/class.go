package pattern

import (
	"math/bits"

	"github.com/xmlearn/xmlearn/corpus"
)

// A charClass is a set of ASCII characters.
type charClass [2]uint64

func newRange(low, high byte) (c charClass) {
	for character := low; character <= high; character++ {
		c[character/64] |= 1 << (character % 64)
	}
	return c
}

var (
	digits        = newRange('0', '9')
	uppers        = newRange('A', 'Z')
	lowers        = newRange('a', 'z')
	upperHex      = digits.union(newRange('A', 'F'))
	lowerHex      = digits.union(newRange('a', 'f'))
	alphanumerics = digits.union(uppers).union(lowers)
)

// getMaskClass returns the characters that a byte of a mask represents.
func getMaskClass(maskByte byte) charClass {
	switch maskByte {
	case corpus.MaskDigit:
		return digits
	case corpus.MaskUpper:
		return uppers
	case corpus.MaskLower:
		return lowers
	case corpus.MaskUpperHex:
		return upperHex
	case corpus.MaskLowerHex:
		return lowerHex
	}
	return newRange(maskByte, maskByte)
}

func (c charClass) union(other charClass) charClass {
	return charClass{c[0] | other[0], c[1] | other[1]}
}
func (c charClass) overlaps(other charClass) bool { return c[0]&other[0]|c[1]&other[1] != 0 }
func (c charClass) includes(other charClass) bool { return c.union(other) == c }
func (c charClass) size() int                     { return bits.OnesCount64(c[0]) + bits.OnesCount64(c[1]) }

func (c charClass) contains(character byte) bool {
	return character < 128 && c[character/64]&(1<<(character%64)) != 0
}
