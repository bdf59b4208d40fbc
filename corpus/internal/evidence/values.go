package evidence

import (
	"encoding/binary"

	"github.com/xmlearn/xmlearn/schema/datatype"
)

// Limits on the sets in [ValueStats].
const (
	MaxDistinctValues = 64 // more values than a hand-written enumeration lists
	MaxMasks          = 24 // more masks than a short pattern describes
	MaxValueBytes     = 64 // a longer value is free text, not a token or a code
)

// ValueStats is the evidence about the values of one attribute or of one context's text.
type ValueStats struct {
	Seen           Support
	Forms          [datatype.FormCount]Support
	DistinctValues StringSet // excluding blank values
	Masks          StringSet // the character class at each position of a value; see [ComputeMask]
}

func (v *ValueStats) merge(other *ValueStats) {
	v.Seen = v.Seen.Plus(other.Seen)
	for form := range v.Forms {
		v.Forms[form] = v.Forms[form].Plus(other.Forms[form])
	}
	v.DistinctValues.merge(other.DistinctValues, MaxDistinctValues)
	v.Masks.merge(other.Masks, MaxMasks)
}

// A StringSet is a bounded set of strings with the support of each.
type StringSet struct {
	Members    map[string]Support
	Overflowed bool // there were too many strings, or an ineligible one; Members is then empty
}

func (s *StringSet) merge(other StringSet, maxSize int) {
	if s.Overflowed = s.Overflowed || other.Overflowed; !s.Overflowed {
		s.Members = addSupports(s.Members, other.Members)
		s.Overflowed = len(s.Members) > maxSize
	}
	if s.Overflowed {
		s.Members = nil
	}
}

// The character classes in a mask. Any other byte in it is literal punctuation.
const (
	MaskDigit    = '9'
	MaskUpper    = 'A'
	MaskLower    = 'a'
	MaskUpperHex = 'F' // a digit or A to F
	MaskLowerHex = 'f' // a digit or a to f
)

// Character categories, as bit flags.
const (
	digit = 1 << iota
	lowerHex
	upperHex
	otherLetter
	punctuation
	unmaskable // white space, or not ASCII
)

var byteCategories, byteMasks = func() (categories, masks [256]byte) {
	for c := range 256 {
		switch categories[c], masks[c] = otherLetter, byte(c); {
		case '0' <= c && c <= '9':
			categories[c], masks[c] = digit, MaskDigit
		case 'a' <= c && c <= 'f':
			categories[c], masks[c] = lowerHex, MaskLower
		case 'A' <= c && c <= 'F':
			categories[c], masks[c] = upperHex, MaskUpper
		case 'g' <= c && c <= 'z':
			masks[c] = MaskLower
		case 'G' <= c && c <= 'Z':
			masks[c] = MaskUpper
		case ' ' < c && c <= '~':
			categories[c] = punctuation
		default:
			categories[c] = unmaskable
		}
	}
	return categories, masks
}()

// minHexLength is the length of a 32-bit checksum. A shorter mixture of digits and the letters
// A to F is more often a code such as AB1234.
const minHexLength = 8

// ComputeMask writes the mask of value into buffer and returns it: GZ-4841 gives AA-9999. A
// hexadecimal value uses one class throughout, or every checksum would have a different mask.
// The result is nil if value is longer than buffer or has an unmaskable character.
func ComputeMask(value []byte, buffer *[MaxValueBytes]byte) []byte {
	if len(value) > len(buffer) {
		return nil
	}
	var categories byte
	mask := buffer[:len(value)]
	for i, c := range value {
		categories, mask[i] = categories|byteCategories[c], byteMasks[c]
	}
	var hexClass byte
	switch letters := categories &^ (digit | punctuation); {
	case categories&unmaskable != 0:
		return nil
	case len(value) >= minHexLength && letters == lowerHex:
		hexClass = MaskLowerHex
	case len(value) >= minHexLength && letters == upperHex:
		hexClass = MaskUpperHex
	default:
		return mask
	}
	for i := 0; i < len(value); i += 8 {
		binary.LittleEndian.PutUint64(buffer[i:], uint64(hexClass)*0x0101010101010101)
	}
	for i := 0; categories&punctuation != 0 && i < len(value); i++ {
		if byteCategories[value[i]] == punctuation {
			mask[i] = value[i]
		}
	}
	return mask
}
