package krpni

import (
	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/interval"
)

// groupIntervals returns the interval automaton with the states and language of d and the fewest edges.
func groupIntervals(d *automata.DFA) *interval.Automaton {
	a := &interval.Automaton{States: make([]interval.State, d.StateCount())}
	for from := range d.StateCount() {
		state := &a.States[from]
		state.Accepting = d.IsAccepting(from)
		for symbol := range d.SymbolCount() {
			switch to := d.Next(from, symbol); {
			case to == automata.Dead:
			case symbol > 0 && to == d.Next(from, symbol-1):
				state.Edges[len(state.Edges)-1].High = symbol
			default:
				state.Edges = append(state.Edges, interval.Edge{Low: symbol, High: symbol, To: to})
			}
		}
	}
	return a
}

// expandIntervals is the inverse of groupIntervals, for the symbols below symbolCount.
func expandIntervals(a *interval.Automaton, symbolCount automata.Symbol) *automata.DFA {
	return automata.ImplicitDFA[automata.State]{
		SymbolCount: symbolCount,
		Start:       automata.Start,
		Next: func(from automata.State, symbol automata.Symbol) (automata.State, bool) {
			to := a.Next(from, symbol)
			return to, to != automata.Dead
		},
		IsAccepting: a.IsAccepting,
	}.Explore(automata.Unlimited)
}
