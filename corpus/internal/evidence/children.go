package evidence

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/xmlio"
)

const (
	// MaxChildNames is the number of child names above which their order is not recorded.
	// No common database allows more columns in a table.
	MaxChildNames = 4096
	// SaturatedCount is the value at which a [ChildCount] saturates.
	SaturatedCount = 3

	// MaxSampleSize bounds a sample, in which each child costs 1 and each sequence another
	// SequenceCost. That allows about 1,500 sequences of typical length.
	MaxSampleSize    = 1 << 16
	SequenceOverhead = 32
)

// Children is the evidence about the child sequences of one context. It has a Sample up to
// [MaxSampleSize], and a Summary above that.
type Children struct {
	Names   []xmlio.Name // sorted
	Sample  map[Sequence]Support
	Summary *Summary
	// Truncated means that there is neither, because Names exceeded a limit such as [MaxChildNames].
	Truncated bool
}

// A Sequence is a child sequence, encoded as one rune per child that indexes [Children.Names].
// Its repetitions are shortened, which preserves every [Bigram] and [ChildCount] of the original.
type Sequence string

// A Summary holds the exact bigrams and child counts of a set of sequences.
type Summary struct {
	Bigrams map[Bigram]int     // occurrences in the shortened sequences
	Counts  map[ChildCount]int // number of sequences
}

// A Bigram is two adjacent children. [Boundary] precedes the first child and follows the last.
type Bigram struct{ Before, After rune }

// Boundary represents the start or the end of a sequence in a [Bigram].
const Boundary rune = -1

// A ChildCount is a child and its number of occurrences in one sequence, from 1 to [SaturatedCount].
type ChildCount struct {
	Child rune
	Count int
}

// NewSummary returns the summary of no sequences.
func NewSummary() *Summary { return &Summary{map[Bigram]int{}, map[ChildCount]int{}} }

// AddSequence adds the given number of occurrences of sequence to summary.
func AddSequence(summary *Summary, sequence []rune, occurrences int) {
	previous := Boundary
	for _, child := range sequence {
		summary.Bigrams[Bigram{previous, child}] += occurrences
		previous = child
	}
	summary.Bigrams[Bigram{previous, Boundary}] += occurrences
	for sorted := slices.Sorted(slices.Values(sequence)); len(sorted) > 0; {
		count, _ := slices.BinarySearch(sorted, sorted[0]+1)
		summary.Counts[ChildCount{sorted[0], min(count, SaturatedCount)}] += occurrences
		sorted = sorted[count:]
	}
}

// An indexMapping translates child indexes from one list of names to another. Nil is the identity.
type indexMapping []rune

func (m indexMapping) mapChild(child rune) rune {
	if m == nil || child == Boundary {
		return child
	}
	return m[child]
}

// MergeSummaries adds source, with its children translated by mapping, to target and returns
// target. A nil summary is empty.
func MergeSummaries(target, source *Summary, mapping indexMapping) *Summary {
	if source == nil {
		return target
	}
	if target == nil {
		target = NewSummary()
	}
	for bigram, occurrences := range source.Bigrams {
		target.Bigrams[Bigram{mapping.mapChild(bigram.Before), mapping.mapChild(bigram.After)}] += occurrences
	}
	for count, occurrences := range source.Counts {
		target.Counts[ChildCount{mapping.mapChild(count.Child), count.Count}] += occurrences
	}
	return target
}

// MergeChildren adds source to target and enforces the limits. source.Names need not be sorted.
func MergeChildren(target, source *Children) {
	names := target.Names
	if !slices.Equal(names, source.Names) {
		names = slices.Concat(target.Names, source.Names)
		slices.SortFunc(names, xmlio.Name.Compare)
		names = slices.Compact(names)
	}
	if len(names) > MaxChildNames || target.Truncated || source.Truncated {
		*target = Children{Names: names, Truncated: true}
		return
	}
	if len(names) > len(target.Names) {
		previous := *target
		*target = Children{Names: names}
		target.addSequences(&previous)
	}
	target.addSequences(source)
	cost := 0
	for sequence := range target.Sample {
		cost += utf8.RuneCountInString(string(sequence)) + SequenceOverhead
	}
	if target.Summary != nil || cost > MaxSampleSize {
		target.Summary, target.Sample = target.Summarize(), nil
	}
}

// addSequences adds the sequences of other, whose names must be a subset of c.Names, in any order.
func (c *Children) addSequences(other *Children) {
	mapping := make(indexMapping, len(other.Names))
	for i, name := range other.Names {
		index, _ := slices.BinarySearchFunc(c.Names, name, xmlio.Name.Compare)
		mapping[i] = rune(index)
	}
	for sequence, support := range other.Sample {
		if c.Sample == nil {
			c.Sample = make(map[Sequence]Support, len(other.Sample))
		}
		sequence = Sequence(strings.Map(func(child rune) rune { return mapping[child] }, string(sequence)))
		c.Sample[sequence] = c.Sample[sequence].Plus(support)
	}
	c.Summary = MergeSummaries(c.Summary, other.Summary, mapping)
}

// Summarize returns a new summary of the sequences in both c.Sample and c.Summary.
func (c *Children) Summarize() *Summary {
	summary := MergeSummaries(NewSummary(), c.Summary, nil)
	for sequence, support := range c.Sample {
		AddSequence(summary, []rune(sequence), support.Occurrences)
	}
	return summary
}

// A Shortener removes cycles from child sequences. It reuses its maps between calls.
type Shortener struct {
	bigrams map[Bigram]bool
	counts  map[rune]int
}

// RemoveCycles removes, in place, each subsequence that returns to the same child without adding a new
// bigram or increasing a count that is below [SaturatedCount]. For example, (term, definition) repeated
// 10,000 times becomes three repetitions.
func (s *Shortener) RemoveCycles(sequence []rune) []rune {
	if s.bigrams == nil {
		s.bigrams, s.counts = map[Bigram]bool{}, map[rune]int{}
	}
	clear(s.bigrams)
	clear(s.counts)
	shortened, lastRequiredIndex, previous := sequence[:0], 0, Boundary
	for _, child := range sequence {
		if bigram := (Bigram{previous, child}); !s.bigrams[bigram] || s.counts[child] < SaturatedCount {
			s.bigrams[bigram] = true
			s.counts[child]++
			lastRequiredIndex = len(shortened)
		} else if offset := slices.Index(shortened[lastRequiredIndex:], child); offset >= 0 {
			shortened = shortened[:lastRequiredIndex+offset]
		}
		shortened, previous = append(shortened, child), child
	}
	return shortened
}
