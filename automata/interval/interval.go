// Package interval implements automata over an ordered alphabet whose edges carry intervals of symbols,
// so that their size does not depend on the alphabet's.
//
// They are the k-edge deterministic finite automata of Jitpattanakul and Surarerks,
// "Characteristic Sets for Learning k-Acceptable Languages". The paper's rejecting states are
// here all those that do not accept.
package interval

import (
	"cmp"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// An Automaton is a list of states, of which [automata.Start] is the initial one.
type Automaton struct {
	States []State
}

// A State has sorted, disjoint edges. A symbol outside all of them leads to [automata.Dead].
type State struct {
	Accepting bool
	Edges     []Edge
}

// An Edge is a transition on every symbol from Low to High, inclusive.
type Edge struct {
	Low, High automata.Symbol
	To        automata.State
}

// Next returns the target of the transition from a state on a symbol, or [automata.Dead].
func (a *Automaton) Next(from automata.State, on automata.Symbol) automata.State {
	if from == automata.Dead {
		return automata.Dead
	}
	edges := a.States[from].Edges
	index, _ := slices.BinarySearchFunc(edges, on, func(e Edge, on automata.Symbol) int { return cmp.Compare(e.High, on) })
	if index == len(edges) || on < edges[index].Low {
		return automata.Dead
	}
	return edges[index].To
}

// IsAccepting reports whether state is an accepting state.
func (a *Automaton) IsAccepting(state automata.State) bool {
	return state != automata.Dead && a.States[state].Accepting
}
