package automata

import (
	"encoding/binary"
	"slices"
)

// An NFA is a nondeterministic automaton over words, without ε-transitions.
type NFA struct {
	SymbolCount Symbol
	Initial     []State
	Edges       [][]Edge // indexed by source state
	Accepting   []bool
}

// An Edge is a transition of an NFA.
type Edge struct {
	Symbol Symbol
	To     State
}

// StateCount returns the number of states.
func (n *NFA) StateCount() State { return State(len(n.Edges)) }

// NFA returns d as a nondeterministic automaton with the same states.
func (d *DFA) NFA() *NFA {
	n := &NFA{d.SymbolCount(), []State{Start}, make([][]Edge, d.StateCount()), slices.Clone(d.accepting)}
	for from := range d.StateCount() {
		for symbol, to := range d.getRow(from) {
			if to != Dead {
				n.Edges[from] = append(n.Edges[from], Edge{Symbol(symbol), to})
			}
		}
	}
	return n
}

// Determinize applies the subset construction. It returns nil if the result has more than limit states.
func (n *NFA) Determinize(limit State) *DFA {
	var subsets [][]State
	subsetIDs := map[string]int{}
	var key []byte
	internSubset := func(subset []State) int {
		slices.Sort(subset)
		subset = slices.Compact(subset)
		key = key[:0]
		for _, state := range subset {
			key = binary.AppendUvarint(key, uint64(state))
		}
		id, known := subsetIDs[string(key)]
		if !known {
			id = len(subsets)
			subsets, subsetIDs[string(key)] = append(subsets, slices.Clone(subset)), id
		}
		return id
	}

	// Explore requests all transitions of a state consecutively, so its successors are computed once.
	targets, cachedSubset := make([][]State, n.SymbolCount), -1
	return ImplicitDFA[int]{
		SymbolCount: n.SymbolCount,
		Start:       internSubset(slices.Clone(n.Initial)),
		Next: func(from int, symbol Symbol) (int, bool) {
			if from != cachedSubset {
				n.collectSuccessors(subsets[from], targets)
				cachedSubset = from
			}
			if len(targets[symbol]) == 0 {
				return 0, false
			}
			return internSubset(targets[symbol]), true
		},
		IsAccepting: func(id int) bool {
			return slices.ContainsFunc(subsets[id], func(state State) bool { return n.Accepting[state] })
		},
	}.Explore(limit)
}

// collectSuccessors fills targets with the successors of the states in from, indexed by symbol.
func (n *NFA) collectSuccessors(from []State, targets [][]State) {
	for symbol := range targets {
		targets[symbol] = targets[symbol][:0]
	}
	for _, state := range from {
		for _, edge := range n.Edges[state] {
			targets[edge.Symbol] = append(targets[edge.Symbol], edge.To)
		}
	}
}
