package learn

import (
	"errors"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
)

// BuildCharacteristicSet returns a sample file from which Gold's algorithm, RPNI and KRPNI identify
// the word automaton in the file at path, whatever correctly labeled words are added to it. With
// forIntervals it returns only the subset that KRPNI needs. Its errors do not repeat path.
func BuildCharacteristicSet(path string, forIntervals bool) (content []byte, wordCount int, err error) {
	a, err := readAutomaton(path)
	if err != nil {
		return nil, 0, err
	}
	if a.WordAutomaton == nil {
		return nil, 0, errors.New("only an automaton of words has a characteristic set")
	}
	// A parsed sample has a sorted alphabet, and the required words depend on the order of the symbols.
	alphabet := a.Alphabet.Union(nil)
	for _, edges := range a.WordAutomaton.Edges {
		for i, edge := range edges {
			edges[i].Symbol = automata.Symbol(slices.Index(alphabet, a.Alphabet[edge.Symbol]))
		}
	}
	target, err := determinizeTarget(a.WordAutomaton)
	if err != nil {
		return nil, 0, err
	}
	sample := samples.BuildCharacteristicSample(target, forIntervals)
	sample.Alphabet = alphabet
	content, err = samples.FormatWords(sample)
	return content, samples.CountWords(sample), err
}
