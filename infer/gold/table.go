package gold

import (
	"cmp"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/infer/internal/observation"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// emptyWord is the index of ε, both as a row and as a column.
const emptyWord = 0

// A table is the observation table of a sample (Algorithm 3). Nearly all of it is holes, so a row
// is filled from the examples that start with its prefix, not by a lookup for each column.
type table struct {
	*observation.PartialTable[prefix]
	symbolCount automata.Symbol
	alphabet    notation.Alphabet
	suffixes    []automata.Word // T, shortest first
}

type prefix struct {
	word     automata.Word
	examples []*example // the examples that start with word
}

// An example is a word of the sample.
type example struct {
	word     automata.Word
	positive bool
	columns  []int // columns[i] is the column of word[i:]
}

// newTable returns the table with all its columns, and the row of the empty word.
func newTable(sample passive.Sample) *table {
	var examples []*example
	for word, positive := range samples.All(sample) {
		examples = append(examples, &example{word, positive, make([]int, len(word)+1)})
	}
	suffixes := indexSuffixes(examples)
	t := &table{observation.NewPartialTable[prefix](len(suffixes)), sample.Symbols, sample.Alphabet, suffixes}
	t.addRow(prefix{examples: examples})
	return t
}

// indexSuffixes returns the suffixes of the examples in shortlex order, and sets the columns of each
// example. A suffix is sorted by its first symbol and the column of its remainder, so no two words
// are ever compared.
func indexSuffixes(examples []*example) []automata.Word {
	type occurrence struct {
		key     int64
		example *example
	}
	suffixes, pending := []automata.Word{{}}, make([]occurrence, len(examples))
	for i, e := range examples {
		pending[i].example = e
	}
	for length := 1; len(pending) > 0; length++ {
		pending = slices.DeleteFunc(pending, func(o occurrence) bool { return len(o.example.word) < length })
		for i, o := range pending {
			index := len(o.example.word) - length
			pending[i].key = int64(o.example.word[index])<<32 | int64(o.example.columns[index+1])
		}
		slices.SortFunc(pending, func(a, b occurrence) int { return cmp.Compare(a.key, b.key) })
		for i, o := range pending {
			index := len(o.example.word) - length
			if i == 0 || o.key != pending[i-1].key {
				suffixes = append(suffixes, o.example.word[index:])
			}
			o.example.columns[index] = len(suffixes) - 1
		}
	}
	return suffixes
}

// addExtensions adds a row for each one-symbol extension of the word of row.
func (t *table) addExtensions(row int) {
	parent := t.Prefixes()[row]
	bySymbol := make([][]*example, t.symbolCount)
	for _, e := range parent.examples {
		if index := len(parent.word); index < len(e.word) {
			bySymbol[e.word[index]] = append(bySymbol[e.word[index]], e)
		}
	}
	for on := range t.symbolCount {
		t.addRow(prefix{slices.Concat(parent.word, automata.Word{on}), bySymbol[on]})
	}
}

func (t *table) addRow(p prefix) {
	cells := make([]observation.KnownCell, len(p.examples))
	for i, e := range p.examples {
		cells[i] = observation.KnownCell{Column: e.columns[len(p.word)], IsMember: e.positive}
	}
	t.AddPrefix(p, cells)
}
