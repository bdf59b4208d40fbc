// Package lstar implements Angluin's L*, which learns a regular language from a minimally adequate
// teacher.
//
// It follows Algorithm 4 of Björklund, Björklund and Martens, "Learning Algorithms", whose line
// numbers the comments give. It departs from the listing in one way: it closes the table
// completely before it looks for an inconsistency.
package lstar

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/observation"
)

// Run is an [active.Learner]. It returns the minimal automaton of the teacher's language.
func Run(teacher active.Teacher, options active.Options) (active.Result, error) {
	table := observation.NewWordTable(teacher, options) // lines 1 to 3
	return table.Learn(&learner{table, map[observation.Row]int{}})
}

type learner struct {
	table  *observation.WordTable
	states map[observation.Row]int // the first word of S_pre with each row, as of the last CloseTable
}

// CloseTable promotes each extension whose row no word of S_pre has (lines 6 to 10).
func (l *learner) CloseTable() {
	t := l.table
	clear(l.states)
	for _, prefix := range slices.Backward(t.Upper) {
		l.states[t.Row(prefix)] = prefix
	}
	for i := 0; i < len(t.Upper); i++ {
		for symbol := range t.SymbolCount {
			extension := t.Extension(t.Upper[i], symbol)
			if _, known := l.states[t.Row(extension)]; !known {
				l.states[t.Row(extension)] = extension
				t.RepairClosure(extension)
			}
		}
	}
}

// RepairInconsistency adds a column that distinguishes two words of S_pre whose rows are equal but
// whose extensions' rows are not (lines 11 to 15).
func (l *learner) RepairInconsistency() bool {
	t := l.table
	for _, prefix := range t.Upper {
		representative := l.states[t.Row(prefix)]
		for symbol := range t.SymbolCount {
			if a, b := t.Extension(prefix, symbol), t.Extension(representative, symbol); t.Row(a) != t.Row(b) {
				t.RepairConsistency(symbol, t.FindSeparator(a, b))
				return true
			}
		}
	}
	return false
}

// BuildConjecture creates a state for each row (lines 16 and 17).
func (l *learner) BuildConjecture() (*automata.DFA, *automata.NFA, error) {
	t := l.table
	return automata.ImplicitDFA[int]{
		SymbolCount: t.SymbolCount,
		Next: func(prefix int, on automata.Symbol) (int, bool) {
			return l.states[t.Row(t.Extension(prefix, on))], true
		},
		IsAccepting: func(prefix int) bool { return t.Cell(prefix, 0) },
	}.Explore(automata.Unlimited), nil, nil
}

// AddCounterexample adds a counterexample and all its prefixes to S_pre (lines 19 and 20).
func (l *learner) AddCounterexample(counterexample automata.Word) {
	prefix := 0
	for _, symbol := range counterexample {
		prefix = l.table.Extension(prefix, symbol)
		l.table.Promote(prefix)
	}
}
