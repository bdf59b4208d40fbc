// Package samples reads, writes and transforms samples of labeled examples, and builds the
// characteristic sample of a language.
package samples

import (
	"errors"
	"iter"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// ErrContradiction reports a sample that has a word with both labels.
var ErrContradiction = errors.New("a word is both positive and negative")

// AddWord adds word to s with the given label.
func AddWord(s *passive.Sample, word automata.Word, positive bool) {
	if positive {
		s.Positive = append(s.Positive, word)
	} else {
		s.Negative = append(s.Negative, word)
	}
}

// CountWords returns the number of words in s.
func CountWords(s passive.Sample) int { return len(s.Positive) + len(s.Negative) }

// All yields each word of s and whether it is positive, the positive words first.
func All(s passive.Sample) iter.Seq2[automata.Word, bool] {
	return func(yield func(automata.Word, bool) bool) {
		for i, words := range [...][]automata.Word{s.Positive, s.Negative} {
			for _, word := range words {
				if !yield(word, i == 0) {
					return
				}
			}
		}
	}
}

// ComputeAccuracy returns the fraction of the words of s that d labels correctly, or 1 if there are
// none. d rejects a word that has a symbol outside its alphabet.
func ComputeAccuracy(s passive.Sample, d *automata.DFA) float64 {
	isUnknown := func(symbol automata.Symbol) bool { return symbol >= d.SymbolCount() }
	correctCount := 0
	for word, positive := range All(s) {
		if positive == (!slices.ContainsFunc(word, isUnknown) && d.Accepts(word)) {
			correctCount++
		}
	}
	if correctCount == CountWords(s) {
		return 1
	}
	return float64(correctCount) / float64(CountWords(s))
}

// Renumber returns the words of s over alphabet, which must contain every name that they use.
func Renumber(s passive.Sample, alphabet notation.Alphabet) passive.Sample {
	symbolByName, newSymbols := make(map[string]automata.Symbol, len(alphabet)), make([]automata.Symbol, s.Symbols)
	for symbol, name := range alphabet {
		symbolByName[name] = automata.Symbol(symbol)
	}
	for symbol := range s.Symbols {
		newSymbols[symbol] = symbolByName[notation.Alphabet(s.Alphabet).Name(symbol)]
	}
	s = MapSymbols(s, func(symbol automata.Symbol) automata.Symbol { return newSymbols[symbol] })
	s.Symbols, s.Alphabet = automata.Symbol(len(alphabet)), alphabet
	return s
}

// MapSymbols returns a copy of the words of s with replace applied to each symbol. The caller sets
// the alphabet of the result.
func MapSymbols(s passive.Sample, replace func(automata.Symbol) automata.Symbol) passive.Sample {
	mapWords := func(words []automata.Word) []automata.Word {
		symbols := slices.Concat(words...) // one allocation for all words
		for i, symbol := range symbols {
			symbols[i] = replace(symbol)
		}
		copies := make([]automata.Word, len(words))
		for i, word := range words {
			copies[i], symbols = symbols[:len(word):len(word)], symbols[len(word):]
		}
		return copies
	}
	return passive.Sample{Positive: mapWords(s.Positive), Negative: mapWords(s.Negative)}
}
