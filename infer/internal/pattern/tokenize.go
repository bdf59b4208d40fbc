package pattern

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/corpus"
)

// A tokenizedMask is a mask split into runs.
type tokenizedMask struct {
	word automata.Word // a symbol for each run
	runs []run
}

// getClassSymbol starts a run wherever the class changes.
func getClassSymbol(maskByte byte) automata.Symbol { return automata.Symbol(maskByte) }

// getWordSymbol keeps letters and digits together in one run.
func getWordSymbol(maskByte byte) automata.Symbol {
	if alphanumerics.contains(maskByte) {
		return corpus.MaskLower
	}
	return getClassSymbol(maskByte)
}

func tokenizeMasks(masks []string, getSymbol func(maskByte byte) automata.Symbol) []tokenizedMask {
	tokenized := make([]tokenizedMask, len(masks))
	for i, mask := range masks {
		current := &tokenized[i]
		for index, maskByte := range []byte(mask) {
			if index == 0 || getSymbol(maskByte) != current.word[len(current.word)-1] {
				current.word, current.runs = append(current.word, getSymbol(maskByte)), append(current.runs, run{})
			}
			last := &current.runs[len(current.runs)-1]
			last.class, last.length = last.class.union(getMaskClass(maskByte)), last.length+1
		}
	}
	return tokenized
}

// listWords returns the distinct words of masks, in order.
func listWords(masks []tokenizedMask) []automata.Word {
	words := make([]automata.Word, len(masks))
	for i, current := range masks {
		words[i] = current.word
	}
	return sortDistinct(words)
}

func sortDistinct(words []automata.Word) []automata.Word {
	slices.SortFunc(words, slices.Compare)
	return slices.CompactFunc(words, slices.Equal)
}

// hasUnorderedClasses reports whether letters and digits have no order within a word, as in A9A9 and 99AA:
// two classes follow each other both ways, and masks differ in nothing but their order.
func hasUnorderedClasses(fine, coarse []tokenizedMask) bool {
	words := listWords(fine)
	if len(words) == len(listWords(coarse)) {
		return false
	}
	inWord := func(s automata.Symbol) bool { return s != boundary && alphanumerics.contains(byte(s)) }
	bigrams := collectBigrams(words)
	for pair := range bigrams {
		if inWord(pair.before) && inWord(pair.after) && bigrams[bigram{pair.after, pair.before}] {
			return true
		}
	}
	return false
}
