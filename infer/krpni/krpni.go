// Package krpni learns a regular language over an ordered alphabet from labeled words, as an
// automaton whose edges carry intervals. It needs examples only at the bounds of an interval.
//
// It follows KRPNI, Figure 2 of Jitpattanakul and Surarerks, "Characteristic Sets for Learning
// k-Acceptable Languages", and departs from the listing in these ways:
//
//   - A child is merged into the first compatible state, where the listing goes on to try all.
//   - A child that is compatible with none is promoted and secured.
//   - Secure, which the paper does not define, merges adjacent children from left to right
//     while they are compatible, and widens the interval over the symbols between them.
//   - Adjacent edges with the same target are merged.
package krpni

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/interval"
	"github.com/xmlearn/xmlearn/infer/internal/merging"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// Learn is a [passive.Learner]. It returns the result of [LearnIntervals] as a minimal DFA.
func Learn(sample passive.Sample, options passive.Options) (passive.Result, error) {
	if alphabet := listSymbols(sample); len(alphabet) > 0 && (alphabet[0] < 0 || alphabet[len(alphabet)-1] >= sample.Symbols) {
		return passive.Result{}, merging.ErrSymbol
	}
	result, err := LearnIntervals(sample, Options{Options: options})
	if err != nil {
		return passive.Result{Merges: result.Merges}, err
	}
	return passive.Result{DFA: expandIntervals(result.Automaton, sample.Symbols).Minimize(), Merges: result.Merges}, nil
}

// Options extend the options of a passive learner.
type Options struct {
	passive.Options

	// NearMisses uses the negative words only to prevent merges: a prefix of no positive word is
	// then not a state, as in RPNI. In the paper it is a state, and unless the sample is
	// characteristic, merging it lets the automaton accept words unlike any positive one.
	NearMisses bool
}

// A Result holds the learned automaton and the cost of the run.
type Result struct {
	Automaton *interval.Automaton // nil after an error
	Merges    int                 // the number of attempted merges
}

// LearnIntervals returns an automaton that is consistent with sample, and that accepts the target
// language if sample includes a characteristic sample. The symbols may be any numbers, such as code
// points, and sample.Symbols is ignored.
func LearnIntervals(sample passive.Sample, options Options) (Result, error) {
	l, policy := learner{alphabet: listSymbols(sample)}, merging.AllPrefixes
	if options.NearMisses {
		policy = merging.PositivePrefixes
	}
	ranked := samples.MapSymbols(sample, l.getRank)
	if ranked.Symbols = l.symbolCount(); options.Trace != nil {
		for _, symbol := range l.alphabet {
			ranked.Alphabet = append(ranked.Alphabet, notation.Alphabet(sample.Alphabet).Name(symbol))
		}
	}
	var err error
	if l.Merger, err = merging.New(ranked, policy, options.Options); err != nil {
		return Result{}, err
	}
	if err := l.Run(l.secure); err != nil {
		return Result{Merges: l.MergeCount}, err
	}
	return Result{l.buildAutomaton(), l.MergeCount}, nil
}

// A learner works on the ranks of the symbols that the sample has, so that its cost does not
// depend on how far apart they are.
type learner struct {
	*merging.Merger
	alphabet []automata.Symbol // by rank
}

func listSymbols(sample passive.Sample) (alphabet []automata.Symbol) {
	for word := range samples.All(sample) {
		for _, symbol := range word {
			if rank, known := slices.BinarySearch(alphabet, symbol); !known {
				alphabet = slices.Insert(alphabet, rank, symbol)
			}
		}
	}
	return alphabet
}

func (l *learner) symbolCount() automata.Symbol { return automata.Symbol(len(l.alphabet)) }

func (l *learner) getRank(symbol automata.Symbol) automata.Symbol {
	rank, _ := slices.BinarySearch(l.alphabet, symbol)
	return automata.Symbol(rank)
}

// secure is the paper's Secure: it merges the children of a newly promoted state into intervals.
func (l *learner) secure(parent merging.Node) {
	left, gap := merging.None, merging.Edge{From: parent}
	for symbol := range l.symbolCount() {
		child := l.Next(parent, symbol)
		if !l.IsState(child) {
			continue
		}
		if gap.High = symbol; left == merging.None || !l.Merge(gap, left) {
			left = child
		}
		gap.Low = symbol + 1
	}
}

// buildAutomaton converts ranks back to symbols. An edge that spans several ranks also covers the
// symbols between them, which do not occur in the sample.
func (l *learner) buildAutomaton() *interval.Automaton {
	a := groupIntervals(l.DFA())
	for _, state := range a.States {
		for i, edge := range state.Edges {
			state.Edges[i].Low, state.Edges[i].High = l.alphabet[edge.Low], l.alphabet[edge.High]
		}
	}
	return a
}
