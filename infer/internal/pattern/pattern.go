// Package pattern learns a short regular expression from the masks of values.
//
// A mask is tokenized into runs of one character class: AA-9999 is upper-case letters, a hyphen and
// digits. KRPNI learns the order of the runs, with the classes ordered by their characters, from the
// masks and from negative examples derived from them. Each transition then gets the characters and
// the length of the runs that take it. Learning lengths by state merging too would need a state for
// each character, and would find spurious periods.
package pattern

import (
	"cmp"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/krpni"
	"github.com/xmlearn/xmlearn/infer/passive"
)

const (
	// maxLength keeps a pattern readable. The pattern of a UUID has 60 characters.
	maxLength = 64
	// mergeBudget is enough for twice the states that a pattern of maxLength usually has.
	mergeBudget = 2000
)

// Learn returns a pattern that matches the whole of every value that has one of masks, which are as in
// corpus.ValueStats.Masks. It is in the syntax that XSD and Go share, and does not depend on the order
// of masks. Learn reports false if it finds no pattern of up to maxLength bytes.
func Learn(masks []string) (pattern string, ok bool) {
	if len(masks) == 0 || slices.Contains(masks, "") {
		return "", false
	}
	masks = slices.Sorted(slices.Values(masks))
	fine, coarse := tokenizeMasks(masks, getClassSymbol), tokenizeMasks(masks, getWordSymbol)
	var exact bool
	if !hasUnorderedClasses(fine, coarse) {
		pattern, exact = learnPattern(fine)
	}
	// Widening suggests that the classes of a word have no significant order.
	if !exact {
		simpler, _ := learnPattern(coarse)
		pattern = cmp.Or(simpler, pattern)
	}
	return pattern, pattern != ""
}

// learnPattern returns a pattern or "", and whether its language is exactly the one that KRPNI learned.
func learnPattern(masks []tokenizedMask) (pattern string, exact bool) {
	positive := listWords(masks)
	negative, ok := listNearMisses(positive)
	if !ok {
		return "", false
	}
	options := krpni.Options{Budget: mergeBudget, NearMisses: true}
	result, err := krpni.LearnIntervals(passive.Sample{Positive: positive, Negative: negative}, options)
	if err != nil {
		return "", false
	}
	order, runs := buildRunAutomaton(result.Automaton, masks)
	if len(formatExpr(concatenateRuns(runs), runs)) > maxLength {
		return "", false
	}
	e, exact := order.DeterministicExpr()
	if pattern = formatExpr(e, runs); len(pattern) > maxLength {
		pattern = formatExpr(e.Rewrite(foldRepeats), runs)
	}
	if len(pattern) > maxLength || !isUnambiguous(e, runs) {
		return "", false
	}
	return pattern, exact
}

// concatenateRuns returns the sequence of runs, as a cheap estimate of the shortest expression that
// contains them all.
func concatenateRuns(runs []run) *automata.Expr {
	atoms := make([]*automata.Expr, len(runs))
	for i := range atoms {
		atoms[i] = automata.Atom(automata.Symbol(i))
	}
	return automata.Sequence(atoms...)
}

// isUnambiguous reports whether each character of a value can belong to only one run of e.
// The matchers of XSD validators backtrack, and may take exponential time on other patterns.
func isUnambiguous(e *automata.Expr, runs []run) bool {
	positions := e.NFA(automata.Symbol(len(runs)))
	extensions := make([]charClass, len(positions.Edges)) // what may extend the run index each position
	for _, edge := range slices.Concat(positions.Edges...) {
		if p := runs[edge.Symbol]; p.length == variableLength {
			extensions[edge.To] = p.class
		}
	}
	for from, edges := range positions.Edges {
		taken := extensions[from]
		for _, edge := range edges {
			next := runs[edge.Symbol].class
			if taken.overlaps(next) {
				return false
			}
			taken = taken.union(next)
		}
	}
	return true
}
