package learnertest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// CountSeeds returns fullCount, or a fifth of it in short mode.
func CountSeeds(fullCount int) int {
	if testing.Short() {
		return fullCount / 5
	}
	return fullCount
}

// GenerateCompleteDFA returns a random automaton without missing transitions. Long random words are
// informative about it, whereas nearly all of them would reach the dead state of a partial one.
func GenerateCompleteDFA(r *rand.Rand, stateCount, symbolCount int) *automata.DFA {
	n := &automata.NFA{SymbolCount: automata.Symbol(symbolCount), Initial: []automata.State{automata.Start}, Edges: make([][]automata.Edge, stateCount)}
	for from := range n.Edges {
		n.Accepting = append(n.Accepting, r.IntN(2) == 0)
		for on := range n.SymbolCount {
			n.Edges[from] = append(n.Edges[from], automata.Edge{Symbol: on, To: automata.State(r.IntN(stateCount))})
		}
	}
	return n.Determinize(automata.Unlimited)
}

// GenerateSample returns wordCount random words of at most maxLength symbols, labeled by target. As
// in the Abbadingo competition, the words are about uniformly distributed, so most are long.
func GenerateSample(r *rand.Rand, target *automata.DFA, wordCount, maxLength int) passive.Sample {
	sample := passive.Sample{Symbols: target.SymbolCount()}
	for range wordCount {
		length := maxLength
		for length > 0 && r.IntN(int(sample.Symbols)) == 0 {
			length--
		}
		word := automatatest.Word(r, length, int(sample.Symbols))
		samples.AddWord(&sample, word, target.Accepts(word))
	}
	return sample
}

// ListTuples returns every tuple of rank states.
func ListTuples(states []automata.State, rank int) (tuples [][]automata.State) {
	if rank == 0 {
		return [][]automata.State{nil}
	}
	for _, prefix := range ListTuples(states, rank-1) {
		for _, state := range states {
			tuples = append(tuples, append(slices.Clip(prefix), state))
		}
	}
	return tuples
}

// GenerateTreeAutomaton returns a random automaton, not necessarily minimal, over symbols of the
// given ranks. The fraction of the possible rules that it has decreases with the rank.
func GenerateTreeAutomaton(r *rand.Rand, stateCount int, ranks []int) *tree.Automaton {
	a := &tree.Automaton{}
	states := make([]automata.State, stateCount)
	for i := range states {
		states[i] = a.AddState(r.IntN(3) == 0)
	}
	for symbol, rank := range ranks {
		for _, args := range ListTuples(states, rank) {
			if r.IntN(1+rank*rank*rank) == 0 {
				a.AddRule(tree.Rule{Symbol: automata.Symbol(symbol), Args: args, To: states[r.IntN(stateCount)]})
			}
		}
	}
	return a
}
