// Package passive defines the interface of the learners that infer an automaton from labeled words.
// gold.Learn, rpni.Learn, edsm.Learn and krpni.Learn are each a [Learner].
package passive

import (
	"context"

	"github.com/xmlearn/xmlearn/automata"
)

// A Learner returns an automaton that is consistent with a sample. The result does not depend on
// the order of the words, and the sample is not modified.
//
// It returns an error if a word has both labels or a symbol outside the alphabet, if the prefix tree
// would need more than a gigabyte, or if a limit in the options stops it.
type Learner func(Sample, Options) (Result, error)

// A Sample holds positive and negative examples of a language.
type Sample struct {
	Symbols            automata.Symbol // the size of the alphabet
	Alphabet           []string        // the name of each symbol, for files and traces; may be nil
	Positive, Negative []automata.Word
}

// Options configure a run. The zero value sets no limit and no trace.
type Options struct {
	Budget  int               // the maximum of Result.Merges, or 0 for no limit
	Context context.Context   // cancels the run; may be nil
	Trace   func(line string) // receives each merge, promotion and table; may be nil
}

// A Result holds the learned automaton and the cost of the run.
type Result struct {
	DFA    *automata.DFA // nil after an error
	Merges int           // the number of attempted merges; for Gold's algorithm, of row comparisons

	// IsPrefixTree reports that the learner could not generalize, so DFA is the prefix tree of the
	// positive words. Only Gold's algorithm has this fallback.
	IsPrefixTree bool
}
