// Package content is the stage that learns the child sequences of each cluster of elements.
//
// A corpus has no negative examples, so the learners need a teacher that can justify a rejection.
// Its language is the intersection of the selected rules about order, count, presence and exclusion.
// A chain expression, L* and RPNI then compete for the shortest description of that language.
package content

import (
	"cmp"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
)

// boundary is the symbol before the first child and after the last.
const boundary = automata.Symbol(corpus.Boundary)

// A bigram is two children that were seen side by side.
type bigram struct {
	before, after automata.Symbol
	corpus.Support
}

// An example is a child sequence that was seen.
type example struct {
	word automata.Word
	corpus.Support
}

// sequenceStats is what the rules are drawn from. All but the examples survive the overflow of a sample.
type sequenceStats struct {
	all      corpus.Support // the elements
	bigrams  []bigram       // in order
	children []childStats
	examples []example // in order; nil unless they are complete
}

type childStats struct {
	present, absent, repeated corpus.Support
	occurrenceCount           int // in all the sequences, as they were shortened
}

// estimateSoleProbability returns the chance that an occurrence of the child is the only one in its parent.
func (c childStats) estimateSoleProbability() float64 {
	return smoothFraction(c.present.Occurrences-c.repeated.Occurrences, c.occurrenceCount)
}

// smoothFraction returns a proportion, which is never quite 0 as that of the next document need not be.
func smoothFraction(part, whole int) float64 { return (float64(part) + 0.5) / (float64(whole) + 0.5) }

func computeStats(children *corpus.Children, all corpus.Support) *sequenceStats {
	f := &sequenceStats{all: all, children: make([]childStats, len(children.Names))}
	follows := map[corpus.Bigram]*corpus.Support{}
	if children.Summary != nil {
		f.addSummary(children.Summarize(), follows)
	} else {
		f.addSample(children.Sample, follows)
	}
	for pair, support := range follows {
		f.bigrams = append(f.bigrams, bigram{automata.Symbol(pair.Before), automata.Symbol(pair.After), rule.CapDocuments(*support, all)})
	}
	slices.SortFunc(f.bigrams, compareBigrams)
	for i, child := range f.children {
		f.children[i].present = rule.CapDocuments(child.present, all)
	}
	return f
}

// CountPresence returns, for each child, which of some elements have it.
func CountPresence(children *corpus.Children, all corpus.Support) []corpus.Support {
	present := make([]corpus.Support, len(children.Names))
	for i, child := range computeStats(children, all).children {
		present[i] = child.present
	}
	return present
}

func compareBigrams(a, b bigram) int {
	return cmp.Or(cmp.Compare(a.before, b.before), cmp.Compare(a.after, b.after))
}

func (f *sequenceStats) addSample(sample map[corpus.Sequence]corpus.Support, follows map[corpus.Bigram]*corpus.Support) {
	counts := make([]int, len(f.children))
	for _, sequence := range slices.Sorted(maps.Keys(sample)) {
		seen, before := example{Support: sample[sequence]}, corpus.Boundary
		for _, after := range append([]rune(sequence), corpus.Boundary) {
			pair := corpus.Bigram{Before: before, After: after}
			if follows[pair] == nil {
				follows[pair] = &corpus.Support{}
			}
			rule.Add(follows[pair], seen.Support)
			if before = after; after != corpus.Boundary {
				seen.word = append(seen.word, automata.Symbol(after))
				counts[after]++
			}
		}
		for child, count := range counts {
			f.children[child].add(count, seen.Support)
		}
		clear(counts)
		f.examples = append(f.examples, seen)
	}
}

// addSummary takes each occurrence to be in a document of its own, as a summary does not say.
func (f *sequenceStats) addSummary(summary *corpus.Summary, follows map[corpus.Bigram]*corpus.Support) {
	support := func(times int) corpus.Support {
		return corpus.Support{Documents: min(times, f.all.Documents), Occurrences: times}
	}
	sequences := 0
	for pair, times := range summary.Bigrams {
		follows[pair] = new(support(times))
		if pair.Before == corpus.Boundary {
			sequences += times
		}
	}
	for child := range f.children {
		for count := 1; count <= corpus.SaturatedCount; count++ {
			f.children[child].add(count, support(summary.Counts[corpus.ChildCount{Child: rune(child), Count: count}]))
		}
		f.children[child].add(0, support(sequences-f.children[child].present.Occurrences))
	}
}

func (c *childStats) add(count int, support corpus.Support) {
	if count == 0 {
		rule.Add(&c.absent, support)
		return
	}
	rule.Add(&c.present, support)
	c.occurrenceCount += count * support.Occurrences
	if count > 1 {
		rule.Add(&c.repeated, support)
	}
}

// getBigram returns how often one child came right after another.
func (f *sequenceStats) getBigram(before, after automata.Symbol) corpus.Support {
	if index, found := slices.BinarySearchFunc(f.bigrams, bigram{before: before, after: after}, compareBigrams); found {
		return f.bigrams[index].Support
	}
	return corpus.Support{}
}

// joinsDistinctChildren reports whether a bigram joins two different children.
func (l bigram) joinsDistinctChildren() bool {
	return l.before != boundary && l.after != boundary && l.before != l.after
}
