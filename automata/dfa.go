// Package automata implements finite automata and regular expressions over words. Symbols and
// states are small integers, which the caller interprets.
package automata

import "slices"

// A Symbol is a letter of an alphabet, numbered from 0.
type Symbol int32

// A Word is a sequence of symbols.
type Word []Symbol

// A State is a state of an automaton, numbered from 0.
type State int32

const (
	// Start is the initial state of every DFA.
	Start State = 0
	// Dead is the target of every missing transition: a rejecting sink state.
	Dead State = -1
)

// A DFA is a deterministic automaton over words. Its transition function may be partial.
type DFA struct {
	symbolCount int
	next        []State // the transition table, with symbolCount entries for each state
	accepting   []bool
}

// NewDFA returns an automaton of the empty language over symbolCount symbols. Its only state is
// [Start]. Build other automata with [ImplicitDFA.Explore].
func NewDFA(symbolCount int) *DFA {
	d := &DFA{symbolCount: symbolCount}
	d.addState()
	return d
}

// addState adds a rejecting state without transitions.
func (d *DFA) addState() State {
	for range d.symbolCount {
		d.next = append(d.next, Dead)
	}
	d.accepting = append(d.accepting, false)
	return d.StateCount() - 1
}

// StateCount returns the number of states, not counting Dead.
func (d *DFA) StateCount() State { return State(len(d.accepting)) }

// SymbolCount returns the size of the alphabet.
func (d *DFA) SymbolCount() Symbol { return Symbol(d.symbolCount) }

// Next returns the target of the transition from a state on a symbol, or Dead.
func (d *DFA) Next(from State, symbol Symbol) State {
	if from == Dead {
		return Dead
	}
	return d.next[int(from)*d.symbolCount+int(symbol)]
}

// IsAccepting reports whether state is an accepting state.
func (d *DFA) IsAccepting(state State) bool { return state != Dead && d.accepting[state] }

// Accepts reports whether a word is in the language.
func (d *DFA) Accepts(word Word) bool {
	state := Start
	for _, symbol := range word {
		state = d.Next(state, symbol)
	}
	return d.IsAccepting(state)
}

// Equal reports whether d and other have identical transition tables and accepting states. For
// results of [DFA.Minimize], this is language equivalence.
func (d *DFA) Equal(other *DFA) bool {
	return slices.Equal(d.next, other.next) && slices.Equal(d.accepting, other.accepting)
}

func (d *DFA) getRow(state State) []State {
	return d.next[int(state)*d.symbolCount:][:d.symbolCount]
}

// An ImplicitDFA is a deterministic automaton defined by functions over states of type S.
type ImplicitDFA[S comparable] struct {
	SymbolCount Symbol
	Start       S
	Next        func(from S, on Symbol) (to S, alive bool)
	IsAccepting func(S) bool
}

// Unlimited disables a limit on the number of states.
const Unlimited State = 1<<31 - 1

// Explore returns the DFA of the reachable states, numbered breadth first, or nil if there are more
// than limit.
func (m ImplicitDFA[S]) Explore(limit State) *DFA {
	d := NewDFA(int(m.SymbolCount))
	states, stateIDs := []S{m.Start}, map[S]State{m.Start: Start}
	for from := Start; from < d.StateCount(); from++ {
		d.accepting[from] = m.IsAccepting(states[from])
		for symbol := range m.SymbolCount {
			next, alive := m.Next(states[from], symbol)
			if !alive {
				continue
			}
			to, known := stateIDs[next]
			if !known {
				if d.StateCount() >= limit {
					return nil
				}
				to = d.addState()
				states, stateIDs[next] = append(states, next), to
			}
			d.getRow(from)[symbol] = to
		}
	}
	return d
}
