package pattern

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/interval"
)

// A run is characters of one class, a certain number of times.
type run struct {
	class  charClass
	length int // or variableLength
}

// variableLength is the length of a union of runs of different lengths.
const variableLength = -1

func (r run) union(other run) run {
	if r.length != other.length {
		r.length = variableLength
	}
	return run{r.class.union(other.class), r.length}
}

// isCompatible reports whether two runs at one position should be merged. AA and 99 should, and so should
// 99 and ffff, but AAA and 99999 are alternatives.
func (r run) isCompatible(other run) bool {
	return r.length == other.length || r.class.includes(other.class) || other.class.includes(r.class)
}

// A transition is the union of the runs that lead from one state to another.
type transition struct {
	from, to automata.State
	symbol   automata.Symbol // of the first of them
	run
}

// buildRunAutomaton traces masks through learned. It returns an automaton over runs with only the
// transitions that they take, so that an interval adds no class that the values lack.
func buildRunAutomaton(learned *interval.Automaton, masks []tokenizedMask) (*automata.DFA, []run) {
	// The first run has a start state of its own, or a loop back to it would lose the lengths of 9999-99.
	start := automata.State(len(learned.States))
	var transitions []transition
	for _, mask := range masks {
		from, to := start, automata.Start
		for i, symbol := range mask.word {
			to = learned.Next(to, symbol)
			transitions = addTransition(transitions, transition{from, to, symbol, mask.runs[i]}, func(a, b transition) bool { return a.symbol == b.symbol })
			from = to
		}
	}
	var joined []transition
	for _, t := range transitions {
		joined = addTransition(joined, t, func(a, b transition) bool { return a.isCompatible(b.run) })
	}

	order := automata.NFA{Initial: []automata.State{start}, Edges: make([][]automata.Edge, start+1), Accepting: make([]bool, start+1)}
	var runs []run
	for _, t := range joined {
		if !slices.Contains(runs, t.run) {
			runs = append(runs, t.run)
		}
		order.Edges[t.from] = append(order.Edges[t.from], automata.Edge{Symbol: automata.Symbol(slices.Index(runs, t.run)), To: t.to})
		order.Accepting[t.to] = learned.IsAccepting(t.to)
	}
	order.SymbolCount = automata.Symbol(len(runs))
	return order.Determinize(automata.Unlimited), runs
}

// addTransition merges added into the first transition between the same states that canMerge allows, or else appends it.
func addTransition(transitions []transition, added transition, canMerge func(a, b transition) bool) []transition {
	for i, t := range transitions {
		if t.from == added.from && t.to == added.to && canMerge(t, added) {
			transitions[i].run = t.union(added.run)
			return transitions
		}
	}
	return append(transitions, added)
}
