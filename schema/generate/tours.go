package generate

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
)

const (
	// maxTourLength keeps child sequences short enough to read.
	maxTourLength = 40
	// maxTransitionCount limits the automata whose transitions are covered. A sequence of a thousand
	// optional children has half a million.
	maxTransitionCount = 20000
)

type transition struct {
	from, to automata.State
	symbol   automata.Symbol
}

// A transitionGraph is the part of a content automaton that feasible words use.
type transitionGraph struct {
	transitions []transition            // by source state; self-loops first, so that a tour takes them before it leaves
	prefixes    []instance.WeightedWord // by state: the cheapest word from the start state
	suffixes    []instance.WeightedWord // by state: the cheapest word to an accepting state
}

// newTransitionGraph computes the prefixes and suffixes of dfa by the Bellman-Ford algorithm.
func newTransitionGraph(dfa *automata.DFA, costs instance.SymbolCosts) *transitionGraph {
	var transitions []transition
	prefixes := slices.Repeat([]instance.WeightedWord{{Cost: instance.Infeasible}}, int(dfa.StateCount()))
	suffixes := slices.Clone(prefixes)
	for from := range dfa.StateCount() {
		for _, isSelfLoop := range []bool{true, false} {
			for symbol := range dfa.SymbolCount() {
				if to := dfa.Next(from, symbol); to != automata.Dead && costs[symbol] < instance.Infeasible && isSelfLoop == (to == from) {
					transitions = append(transitions, transition{from, to, symbol})
				}
			}
		}
		if dfa.IsAccepting(from) {
			suffixes[from].Cost = 0
		}
	}
	prefixes[automata.Start].Cost = 0
	for changed := true; changed; {
		changed = false
		for i, t := range transitions {
			if cost := prefixes[t.from].Cost.Add(costs[t.symbol]); cost < prefixes[t.to].Cost {
				prefixes[t.to].Cost, prefixes[t.to].Word, changed = cost, append(slices.Clip(prefixes[t.from].Word), t.symbol), true
			}
			t = transitions[len(transitions)-1-i]
			if cost := suffixes[t.to].Cost.Add(costs[t.symbol]); cost < suffixes[t.from].Cost {
				suffixes[t.from].Cost, suffixes[t.from].Word, changed = cost, append(automata.Word{t.symbol}, suffixes[t.to].Word...), true
			}
		}
	}
	transitions = slices.DeleteFunc(transitions, func(t transition) bool {
		return prefixes[t.from].Cost.Add(costs[t.symbol]).Add(suffixes[t.to].Cost) == instance.Infeasible
	})
	return &transitionGraph{transitions, prefixes, suffixes}
}

// A tour is a sequence of consecutive transitions.
type tour []transition

// listTours partitions the transitions into tours.
func (g *transitionGraph) listTours() (tours []tour) {
	remaining := make([][]transition, len(g.prefixes)) // by source state
	for _, t := range g.transitions {
		remaining[t.from] = append(remaining[t.from], t)
	}
	for start := range automata.State(len(remaining)) {
		for len(remaining[start]) > 0 {
			var current tour
			for state := start; len(remaining[state]) > 0 && len(current) < maxTourLength; {
				t := remaining[state][0]
				current, remaining[state], state = append(current, t), remaining[state][1:], t.to
			}
			tours = append(tours, current)
		}
	}
	return tours
}

// completeTour returns the cheapest accepted word that contains the tour.
func (g *transitionGraph) completeTour(transitions tour) automata.Word {
	word := slices.Clone(g.prefixes[transitions[0].from].Word)
	for _, t := range transitions {
		word = append(word, t.symbol)
	}
	return append(word, g.suffixes[transitions[len(transitions)-1].to].Word...)
}
