// Package gold implements Gold's algorithm with timid state characterization, which learns a regular
// language from labeled words.
//
// It follows Algorithms 1 to 3 of Björklund, Björklund and Martens, "Learning Algorithms". As
// printed they stop at the first hole in the table, which nearly every sample has, so the code
// departs from them in these ways:
//
//   - The rows of both S and S·A are filled, and holes are left.
//   - A row joins S only if it conflicts with every row of S. Any other is mapped to the first
//     compatible row. Rows are processed shortest first.
//   - A state accepts only if its word is positive.
//   - The result is minimized, which drops the dead state.
package gold

import (
	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/merging"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// Learn is a [passive.Learner] (Algorithm 1). It returns the language's minimal automaton if the
// sample includes a characteristic sample, and otherwise often the prefix tree.
func Learn(sample passive.Sample, options passive.Options) (passive.Result, error) {
	prefixTree, err := merging.New(sample, merging.PositivePrefixes, passive.Options{}) // also validates the sample
	if err != nil {
		return passive.Result{}, err
	}
	l := &learner{table: newTable(sample), options: options}
	d, err := l.characterizeStates()
	if err != nil {
		return passive.Result{Merges: l.comparisonCount}, err
	}
	for word, positive := range samples.All(sample) { // lines 6 and 7
		if d.Accepts(word) != positive {
			l.traceFallback(word)
			return passive.Result{DFA: prefixTree.DFA(), Merges: l.comparisonCount, IsPrefixTree: true}, nil
		}
	}
	return passive.Result{DFA: d.Minimize(), Merges: l.comparisonCount}, nil
}

type learner struct {
	*table
	options         passive.Options
	upperRows       []int // S, in the order of promotion
	comparisonCount int
}

// characterizeStates is timid state characterization (Algorithm 2). One breadth-first pass is enough:
// rows never change and S only grows, so the first compatible state of a row stays the first.
func (l *learner) characterizeStates() (d *automata.DFA, err error) {
	l.promoteRow(emptyWord)
	d = automata.ImplicitDFA[int]{ // a state is an index into upperRows
		SymbolCount: l.symbolCount,
		Next: func(from int, on automata.Symbol) (int, bool) {
			if err != nil {
				return 0, false
			}
			row := 1 + from*int(l.symbolCount) + int(on) // each promotion appends a row for each symbol
			to, found := l.findCompatibleState(row)
			if err = merging.CheckLimits(l.options, l.comparisonCount); err == nil && !found { // lines 4 to 6
				l.promoteRow(row)
			}
			return to, err == nil
		},
		IsAccepting: func(state int) bool {
			accepting, _ := l.Cell(l.upperRows[state], emptyWord)
			return accepting
		},
	}.Explore(automata.Unlimited)
	return d, err
}

func (l *learner) promoteRow(row int) {
	l.upperRows = append(l.upperRows, row)
	l.addExtensions(row)
	l.tracePromotion(row)
}

// findCompatibleState returns the first state whose row is compatible with row. If there is none,
// it returns the number of states.
func (l *learner) findCompatibleState(row int) (state int, found bool) {
	for state, upper := range l.upperRows {
		l.comparisonCount++
		column, conflict := l.FindConflict(row, upper)
		if l.options.Trace != nil {
			l.traceComparison(row, upper, column, conflict)
		}
		if !conflict {
			return state, true
		}
	}
	return len(l.upperRows), false
}
