package observation

import (
	"errors"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/active"
)

// ErrContradiction reports a counterexample that, by the teacher's own answers to membership
// queries, the conjecture classifies correctly.
var ErrContradiction = errors.New("the teacher's counterexample contradicts its own answers")

// A Strategy holds the steps in which L* and NL* differ. The line numbers are those of Algorithms 4
// and 8 of Björklund, Björklund and Martens, "Learning Algorithms", which are numbered alike.
type Strategy interface {
	// CloseTable makes the table closed (lines 6 to 10).
	CloseTable()
	// RepairInconsistency adds a column to a closed table if it is not consistent, and reports
	// whether it did (lines 11 to 15).
	RepairInconsistency() bool
	// BuildConjecture returns the DFA of a closed and consistent table (lines 16 and 17), and the
	// NFA that it was built from, if any.
	BuildConjecture() (*automata.DFA, *automata.NFA, error)
	// AddCounterexample adds a counterexample to the table (lines 19 and 20).
	AddCounterexample(counterexample automata.Word)
}

// Learn is the main loop of both algorithms (lines 4 to 22). strategy must operate on w.
func (w *WordTable) Learn(strategy Strategy) (result active.Result, err error) {
	for {
		strategy.CloseTable()
		for w.Err == nil && strategy.RepairInconsistency() {
			strategy.CloseTable()
		}
		if result.Queries = w.QueryCount; w.Err != nil {
			return result, w.Err
		}
		dfa, nfa, err := strategy.BuildConjecture()
		if err != nil {
			return result, err
		}
		result.Conjectures++
		stateCount := dfa.StateCount()
		if nfa != nil {
			stateCount = nfa.StateCount()
		}
		w.TraceConjecture(stateCount, "16 and 17")

		word, found, err := w.teacher.FindCounterexample(dfa)
		if err != nil {
			return result, err
		}
		if !found {
			result.DFA, result.NFA = dfa.Minimize(), nfa
			return result, nil
		}
		oldSize := w.Size()
		if strategy.AddCounterexample(word); w.Size() == oldSize { // the same conjecture would follow forever
			return result, ErrContradiction
		}
		w.traceStep("Counterexample: {} (lines 18 to 20).", word)
	}
}
