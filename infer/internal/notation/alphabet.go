// Package notation parses and formats words, regular expressions and trees over named symbols, in
// the syntax that docs/learners.md describes.
package notation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/automata"
)

// EmptyWord is the notation for the word of length 0.
const EmptyWord = "ε"

// An Alphabet holds the name of each symbol.
type Alphabet []string

// Name returns the name of symbol, or its decimal number if it is outside the alphabet.
func (a Alphabet) Name(symbol automata.Symbol) string {
	if 0 <= symbol && int(symbol) < len(a) {
		return a[symbol]
	}
	return strconv.Itoa(int(symbol))
}

// HasLongName reports whether some name is longer than one character.
func (a Alphabet) HasLongName() bool { return slices.ContainsFunc(a, isLongName) }

func isLongName(name string) bool { return utf8.RuneCountInString(name) > 1 }

// FormatWord concatenates the names in word, separated by spaces if some name is longer than one character.
func (a Alphabet) FormatWord(word automata.Word) string {
	if len(word) == 0 {
		return EmptyWord
	}
	names := make(Alphabet, len(word))
	for i, symbol := range word {
		names[i] = a.Name(symbol)
	}
	if a.HasLongName() || names.HasLongName() {
		return strings.Join(names, " ")
	}
	return strings.Join(names, "")
}

// Union returns the names of a and b in the order that KRPNI's intervals follow: numbers by value,
// and then the other names lexicographically.
func (a Alphabet) Union(b Alphabet) Alphabet {
	sortKey := func(name string) uint64 {
		if value, err := strconv.ParseUint(name, 10, 31); err == nil {
			return value
		}
		return 1 << 31 // after every number
	}
	union := slices.Concat(a, b)
	slices.SortFunc(union, func(x, y string) int { return cmp.Or(cmp.Compare(sortKey(x), sortKey(y)), cmp.Compare(x, y)) })
	return slices.Compact(union)
}
