package content

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
)

// Hints and the minimum support change a content model's evidence, so that all its rules stay consistent.

// Prune returns the evidence without the sequences that have a feature for which omit returns true.
// An overflowed sample is unchanged, as its summary does not say which documents have a feature.
func Prune(children *corpus.Children, all corpus.Support, omit func(rule.Feature, corpus.Support) bool) corpus.Children {
	if children.Summary != nil || len(children.Sample) == 0 {
		return *children
	}
	f := computeStats(children, all)
	// Rarity is judged on the whole sample. Judged on what is left, each drop would bring on more.
	whole := f.examples
	drop := func(feature rule.Feature, hasFeature func(automata.Word) bool) {
		var support corpus.Support
		for _, seen := range whole {
			if hasFeature(seen.word) {
				rule.Add(&support, seen.Support)
			}
		}
		kept := slices.DeleteFunc(slices.Clone(f.examples), func(seen example) bool { return hasFeature(seen.word) })
		if len(kept) > 0 && omit(feature, support) {
			f.examples = kept
		}
	}
	for i, name := range children.Names {
		child, subject := automata.Symbol(i), rule.Elements(name)
		drop(rule.Feature{Kind: rule.HasChild, Subject: subject}, func(word automata.Word) bool { return count(word, child) > 0 })
		drop(rule.Feature{Kind: rule.LacksChild, Subject: subject}, func(word automata.Word) bool { return count(word, child) == 0 })
		drop(rule.Feature{Kind: rule.RepeatsChild, Subject: subject}, func(word automata.Word) bool { return count(word, child) > 1 })
	}
	for _, l := range f.bigrams {
		if l.joinsDistinctChildren() && f.getBigram(l.after, l.before).Documents > l.Documents {
			drop(rule.Feature{Kind: rule.HasBigram, Subject: rule.Elements(children.Names[l.before]), Object: rule.Elements(children.Names[l.after])}, l.occursIn)
		}
	}

	pruned := corpus.Children{Sample: map[corpus.Sequence]corpus.Support{}}
	renamed := make([]rune, len(children.Names))
	for i, name := range children.Names {
		if slices.ContainsFunc(f.examples, func(seen example) bool { return count(seen.word, automata.Symbol(i)) > 0 }) {
			renamed[i], pruned.Names = rune(len(pruned.Names)), append(pruned.Names, name)
		}
	}
	for _, seen := range f.examples {
		var sequence []rune
		for _, child := range seen.word {
			sequence = append(sequence, renamed[child])
		}
		pruned.Sample[corpus.Sequence(sequence)] = seen.Support
	}
	return pruned
}

func count(word automata.Word, child automata.Symbol) int {
	times := 0
	for _, other := range word {
		if other == child {
			times++
		}
	}
	return times
}

func (l bigram) occursIn(word automata.Word) bool {
	for i := 1; i < len(word); i++ {
		if word[i-1] == l.before && word[i] == l.after {
			return true
		}
	}
	return false
}

// hypotheticalSupport is the support of what a hint says may happen: enough that the rule is never selected.
var hypotheticalSupport = corpus.Support{Documents: 2, Occurrences: 2}

// AllowAbsent makes the model as it would be if each sequence had also been seen without a child.
func (m *Builder) AllowAbsent(child automata.Symbol) {
	rule.Add(&m.required[child].Violations, hypotheticalSupport)
	bigrams := slices.Clone(m.bigrams)
	for _, in := range bigrams {
		for _, out := range bigrams {
			if in.after == child && out.before == child && in.before != child && out.after != child {
				m.addHypotheticalBigram(in.before, out.after)
			}
		}
	}
	for _, seen := range m.examples {
		without := slices.DeleteFunc(slices.Clone(seen.word), func(other automata.Symbol) bool { return other == child })
		m.examples = append(m.examples, example{without, hypotheticalSupport})
	}
}

// AllowRepeats makes the model as it would be if a child had also been seen many times in a row.
func (m *Builder) AllowRepeats(child automata.Symbol) {
	rule.Add(&m.single[child].Violations, hypotheticalSupport)
	m.addHypotheticalBigram(child, child)
	m.examples = append(m.examples, example{automata.Word{child, child, child}, hypotheticalSupport})
}

func (f *sequenceStats) addHypotheticalBigram(before, after automata.Symbol) {
	l := bigram{before, after, hypotheticalSupport}
	if index, found := slices.BinarySearchFunc(f.bigrams, l, compareBigrams); !found {
		f.bigrams = slices.Insert(f.bigrams, index, l)
	}
}

// Required returns the candidate that a child is always there.
func (m *Builder) Required(child automata.Symbol) *rule.Candidate { return m.required[child] }

// Single returns the candidate that a child occurs at most once.
func (m *Builder) Single(child automata.Symbol) *rule.Candidate { return m.single[child] }

// isImposedOn reports whether the user has fixed the count of a factor's member. Such a factor must
// not become a choice or a pair, which count their members together.
func (m *Builder) isImposedOn(s *factor) bool {
	return slices.ContainsFunc(s.members, func(child automata.Symbol) bool {
		return m.required[child].Override == rule.Imposed || m.single[child].Override == rule.Imposed
	})
}
