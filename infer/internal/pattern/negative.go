package pattern

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// maxSplices bounds the time that learning takes. Words with more have too little in common
// for a short pattern.
const maxSplices = 1 << 10

// listNearMisses returns negative words for the positive words, or false if there would be too many.
//
// Merging two states lets a prefix of one word continue with a suffix of another, so those splices
// are the relevant near misses. One is negative if it has a bigram that no positive word has, or a
// count of some class outside its range.
func listNearMisses(words []automata.Word) (negative []automata.Word, ok bool) {
	var prefixes, suffixes []automata.Word
	for _, word := range words {
		for index := range len(word) + 1 {
			prefixes, suffixes = append(prefixes, word[:index]), append(suffixes, word[index:])
		}
	}
	if prefixes, suffixes = sortDistinct(prefixes), sortDistinct(suffixes); len(prefixes)*len(suffixes) > maxSplices {
		return nil, false
	}
	bigrams, ranges := collectBigrams(words), collectCountRanges(words)
	for _, prefix := range prefixes {
		for _, suffix := range suffixes {
			splice := slices.Concat(prefix, suffix)
			isViolated := func(r countRange) bool { return !r.allows(splice) }
			if !bigrams[getBigram(splice, len(prefix))] || slices.ContainsFunc(ranges, isViolated) {
				negative = append(negative, splice)
			}
		}
	}
	return negative, true
}

// A bigram is two adjacent runs.
type bigram struct{ before, after automata.Symbol }

// boundary is the symbol for the start or the end of a word in a bigram.
const boundary automata.Symbol = -1

func getBigram(word automata.Word, index int) bigram {
	pair := bigram{boundary, boundary}
	if index > 0 {
		pair.before = word[index-1]
	}
	if index < len(word) {
		pair.after = word[index]
	}
	return pair
}

func collectBigrams(words []automata.Word) map[bigram]bool {
	bigrams := map[bigram]bool{}
	for _, word := range words {
		for index := range len(word) + 1 {
			bigrams[getBigram(word, index)] = true
		}
	}
	return bigrams
}

// A countRange is the minimum and maximum number of runs of one class in a word.
type countRange struct {
	symbol             automata.Symbol
	minCount, maxCount int
}

func collectCountRanges(words []automata.Word) (ranges []countRange) {
	for _, symbol := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(words...)))) {
		r := countRange{symbol: symbol, minCount: len(words[0])}
		for _, word := range words {
			count := r.countIn(word)
			r.minCount, r.maxCount = min(r.minCount, count), max(r.maxCount, count)
		}
		ranges = append(ranges, r)
	}
	return ranges
}

func (r countRange) countIn(word automata.Word) (count int) {
	for _, symbol := range word {
		if symbol == r.symbol {
			count++
		}
	}
	return count
}

// allows sets no upper limit to a number of runs that varies, unless the run is merely optional.
func (r countRange) allows(word automata.Word) bool {
	count, unbounded := r.countIn(word), r.maxCount > max(r.minCount, 1)
	return r.minCount <= count && (unbounded || count <= r.maxCount)
}
