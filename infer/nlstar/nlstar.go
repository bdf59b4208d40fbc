// Package nlstar implements the NL* of Bollig, Habermehl, Kern and Leucker, which learns the
// canonical residual automaton of a regular language from a minimally adequate teacher. That
// automaton can be exponentially smaller than the minimal DFA.
//
// It follows Algorithm 8 of Björklund, Björklund and Martens, "Learning Algorithms", whose line
// numbers the comments give. It departs from the listing in these ways:
//
//   - It promotes all the new prime rows that it finds before it recomputes the primes, and
//     closes the table completely before it looks for an inconsistency.
//   - The teacher receives the determinized conjecture, so that one teacher serves L* and NL*.
package nlstar

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/observation"
)

// maxSubsetCount limits the determinized conjecture to a few hundred megabytes.
const maxSubsetCount = 1 << 20

// Run is an [active.Learner]. Its result has the canonical residual automaton as its NFA.
func Run(teacher active.Teacher, options active.Options) (active.Result, error) {
	table := observation.NewWordTable(teacher, options) // lines 1 to 3
	return table.Learn(&learner{table: table, rows: rowSets{table: table}})
}

type learner struct {
	table  *observation.WordTable
	rows   rowSets
	states []int // a word for each row of Primes_pre, as of the last CloseTable
}

// CloseTable promotes each word whose row is prime and is not yet in S_pre (lines 6 to 10).
func (l *learner) CloseTable() {
	for promoted := true; promoted; {
		oldUpperCount := len(l.table.Upper)
		l.rows.update()
		l.states = l.rows.findPrimes()
		for _, prefix := range l.states {
			if !l.table.IsUpper(prefix) {
				l.table.RepairClosure(prefix)
			}
		}
		promoted = len(l.table.Upper) > oldUpperCount
	}
}

// RepairInconsistency looks for a word of S_pre that covers another while its extension does not
// cover the other's (lines 11 to 15).
func (l *learner) RepairInconsistency() bool {
	t := l.table
	for _, small := range t.Upper {
		for _, large := range t.Upper {
			if small == large || !l.rows.covers(large, small) {
				continue
			}
			for symbol := range t.SymbolCount {
				if column, found := l.rows.findUncoveredColumn(t.Extension(large, symbol), t.Extension(small, symbol)); found {
					t.RepairConsistency(symbol, t.Columns[column])
					return true
				}
			}
		}
	}
	return false
}

// BuildConjecture creates a state for each prime row, and an edge to each state that the row of
// the extension covers (lines 16 and 17).
func (l *learner) BuildConjecture() (*automata.DFA, *automata.NFA, error) {
	t := l.table
	t.SortPrefixes(l.states)
	nfa := automata.Residuals[int]{
		SymbolCount: t.SymbolCount, Primes: l.states,
		Next: t.Extension, Includes: l.rows.covers,
		Accepting: func(prefix int) bool { return t.Cell(prefix, 0) },
	}.BuildNFA()
	dfa := nfa.Determinize(maxSubsetCount)
	if dfa == nil {
		return nil, nil, fmt.Errorf("determinizing a conjecture of %d states exceeds the limit of %d states", nfa.StateCount(), maxSubsetCount)
	}
	return dfa, nfa, nil
}

// AddCounterexample adds a counterexample and all its suffixes to S_suff (lines 19 and 20).
func (l *learner) AddCounterexample(counterexample automata.Word) {
	word := slices.Clone(counterexample)
	for start := range slices.Backward(word) {
		suffix := word[start:]
		if !slices.ContainsFunc(l.table.Columns, func(column automata.Word) bool { return slices.Equal(column, suffix) }) {
			l.table.AddColumn(suffix)
		}
	}
}
