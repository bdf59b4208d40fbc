package samples

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// FormatWords is the inverse of [ParseWords]. It uses the Abbadingo format if each symbol is named
// by its number, and the labeled format otherwise.
func FormatWords(s passive.Sample) ([]byte, error) {
	for _, name := range s.Alphabet {
		if name == "" || name == notation.EmptyWord || strings.ContainsFunc(name, unicode.IsSpace) {
			return nil, fmt.Errorf("a sample file cannot represent the symbol %q", name)
		}
	}
	if slices.Equal(s.Alphabet, newNumberedAlphabet(len(s.Alphabet))) {
		return formatAbbadingo(s), nil
	}
	return formatLabeled(s), nil
}

func formatAbbadingo(s passive.Sample) []byte {
	out := fmt.Appendln(nil, CountWords(s), s.Symbols)
	for word, positive := range All(s) {
		label := 0
		if positive {
			label = 1
		}
		out = fmt.Append(out, label, len(word))
		for _, symbol := range word {
			out = fmt.Append(out, " ", symbol)
		}
		out = append(out, '\n')
	}
	return out
}

func formatLabeled(s passive.Sample) (out []byte) {
	// Unless some line has a space after its first name, long names would be parsed as characters.
	hasSpace := func(word automata.Word) bool { return len(word) > 1 }
	alphabet, suffix := notation.Alphabet(s.Alphabet), "\n"
	if alphabet.HasLongName() && !slices.ContainsFunc(s.Positive, hasSpace) && !slices.ContainsFunc(s.Negative, hasSpace) {
		suffix = " " + notation.EmptyWord + "\n"
	}
	for word, positive := range All(s) {
		label := "- "
		if positive {
			label = "+ "
		}
		out = fmt.Append(out, label, alphabet.FormatWord(word), suffix)
	}
	return out
}
