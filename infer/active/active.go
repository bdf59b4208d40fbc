// Package active defines the interface of the learners that query Angluin's minimally adequate
// teacher. lstar.Run and nlstar.Run are each a [Learner].
package active

import (
	"context"
	"errors"

	"github.com/xmlearn/xmlearn/automata"
)

// A Teacher answers membership and equivalence queries about a regular language.
type Teacher interface {
	// SymbolCount returns the size of the alphabet.
	SymbolCount() automata.Symbol
	// IsMember reports whether a word is in the language. It must not retain the word.
	IsMember(automata.Word) (bool, error)
	// FindCounterexample returns a word that conjecture misclassifies, if any.
	FindCounterexample(conjecture *automata.DFA) (word automata.Word, found bool, err error)
}

// A Learner queries a teacher until the teacher accepts its conjecture. It returns an error if the
// teacher does, if the teacher contradicts itself, or if a limit in the options stops it.
type Learner func(Teacher, Options) (Result, error)

// Options configure a run. The zero value sets no limit and no trace.
type Options struct {
	Budget   int               // the maximum number of membership queries, or 0 for no limit
	Context  context.Context   // cancels the run; may be nil
	Trace    func(line string) // receives each step and the table after it; may be nil
	Alphabet []string          // the name of each symbol, for Trace; may be nil
}

// A Result holds the learned automata, which are nil after an error, and the cost of the run.
type Result struct {
	DFA         *automata.DFA // minimal
	NFA         *automata.NFA // only from a learner with nondeterministic conjectures
	Queries     int           // the number of membership queries
	Conjectures int           // the number of equivalence queries
}

// ErrBudget reports that a run needs more queries than its limit.
var ErrBudget = errors.New("the query limit was exceeded")
