package regex

import (
	_ "embed"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"
)

// A CharSet is a set of characters: sorted, disjoint, inclusive ranges, each stored as its first and
// last character. That is also the representation of package regexp/syntax.
type CharSet []rune

var (
	// XMLChars is the Char production of XML 1.0.
	XMLChars = CharSet{'\t', '\n', '\r', '\r', ' ', 0xD7FF, 0xE000, 0xFFFD, 0x10000, unicode.MaxRune}
	// WhiteSpace is the S production of XML 1.0.
	WhiteSpace = CharSet{'\t', '\n', '\r', '\r', ' ', ' '}

	// XSD 1.0 uses the names of the second edition of XML 1.0, which derives their characters from
	// Unicode categories. NameExtraCategories are allowed only after the first character.
	NameStartCategories = []*unicode.RangeTable{unicode.Ll, unicode.Lu, unicode.Lo, unicode.Lt, unicode.Nl}
	NameExtraCategories = []*unicode.RangeTable{unicode.M, unicode.Lm, unicode.Nd}
)

// newCharSet returns the characters of chars and of tables.
func newCharSet(chars string, tables ...*unicode.RangeTable) CharSet {
	var ranges CharSet
	addRange := func(first, last, stride rune) {
		if stride == 1 {
			ranges = append(ranges, first, last)
			return
		}
		for r := first; r <= last; r += stride {
			ranges = append(ranges, r, r)
		}
	}
	for _, r := range chars {
		addRange(r, r, 1)
	}
	for _, table := range tables {
		for _, r := range table.R16 {
			addRange(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
		for _, r := range table.R32 {
			addRange(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
	}
	return ranges.complement().complement()
}

// Contains reports whether r is in s.
func (s CharSet) Contains(r rune) bool {
	index := 2 * sort.Search(len(s)/2, func(i int) bool { return s[2*i+1] >= r })
	return index < len(s) && s[index] <= r
}

func (s CharSet) isSingleton() bool { return len(s) == 2 && s[0] == s[1] }

// complement returns the characters that are not in s. The ranges of s may overlap and be unsorted.
func (s CharSet) complement() (result CharSet) {
	next := rune(0)
	for _, pair := range slices.SortedFunc(slices.Chunk(s, 2), slices.Compare) {
		if pair[0] > next {
			result = append(result, next, pair[0]-1)
		}
		next = max(next, pair[1]+1)
	}
	if next <= unicode.MaxRune {
		result = append(result, next, unicode.MaxRune)
	}
	return result
}

// String formats s as a character class in the syntax of package regexp.
func (s CharSet) String() string {
	if len(s) == 0 {
		return `[^\x00-\x{10FFFF}]`
	}
	class := []byte{'['}
	for pair := range slices.Chunk(s, 2) {
		class = fmt.Appendf(class, `\x{%X}-\x{%X}`, pair[0], pair[1])
	}
	return string(class) + "]"
}

// lookupEscape returns the characters of \s, \i, \c, \d or \w, or nil for any other letter.
func lookupEscape(letter rune) CharSet {
	switch letter {
	case 's':
		return WhiteSpace
	case 'i':
		return newCharSet("_:", NameStartCategories...)
	case 'c':
		return newCharSet("_:-.·", slices.Concat(NameStartCategories, NameExtraCategories)...)
	case 'd':
		return newCharSet("", unicode.Nd)
	case 'w':
		return newCharSet("", unicode.L, unicode.M, unicode.N, unicode.S)
	}
	return nil
}

//go:embed blocks.txt
var blocks string

// lookupProperty returns the characters of a category such as Lu or a block such as IsGreek, or nil.
func lookupProperty(name string) CharSet {
	if table := unicode.Categories[name]; table != nil {
		return newCharSet("", table)
	}
	block, isBlock := strings.CutPrefix(name, "Is")
	_, bounds, known := strings.Cut(blocks, "\n"+block+" ")
	set := make(CharSet, 2)
	if _, err := fmt.Sscanf(bounds, "%X %X", &set[0], &set[1]); !isBlock || !known || err != nil {
		return nil
	}
	return set
}
