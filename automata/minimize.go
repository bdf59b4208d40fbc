package automata

import "encoding/binary"

// Minimize returns the minimal automaton of the same language. Every state can reach an accepting
// state, except for Start if the language is empty. States are numbered breadth first, so equal
// languages give [DFA.Equal] automata.
func (d *DFA) Minimize() *DFA {
	class := d.computeClasses()
	representative := make([]State, d.StateCount())
	for state, c := range class {
		if c != Dead {
			representative[c] = State(state)
		}
	}
	if class[Start] == Dead {
		return NewDFA(d.symbolCount)
	}
	return ImplicitDFA[State]{
		SymbolCount: d.SymbolCount(),
		Start:       class[Start],
		Next: func(from State, symbol Symbol) (State, bool) {
			to := d.Next(representative[from], symbol)
			if to == Dead {
				return Dead, false
			}
			return class[to], class[to] != Dead
		},
		IsAccepting: func(c State) bool { return d.accepting[representative[c]] },
	}.Explore(Unlimited)
}

// computeClasses returns the equivalence class of each state, with Dead for the empty language. It is
// Moore's partition refinement: quadratic on a long chain, but two rounds on a typical content model.
func (d *DFA) computeClasses() []State {
	class := make([]State, d.StateCount())
	for state, live := range d.findLiveStates() {
		if !live {
			class[state] = Dead
		}
	}
	var signature []byte
	for classCount := 0; ; {
		classIDs := map[string]State{}
		refined := make([]State, len(class))
		for state := range d.StateCount() {
			if class[state] == Dead {
				refined[state] = Dead
				continue
			}
			signature = append(signature[:0], 0)
			if d.accepting[state] {
				signature[0] = 1
			}
			for symbol, to := range d.getRow(state) {
				if to != Dead && class[to] != Dead {
					signature = binary.AppendUvarint(signature, uint64(symbol))
					signature = binary.AppendUvarint(signature, uint64(class[to]))
				}
			}
			id, known := classIDs[string(signature)]
			if !known {
				id = State(len(classIDs))
				classIDs[string(signature)] = id
			}
			refined[state] = id
		}
		if len(classIDs) == classCount {
			return refined
		}
		class, classCount = refined, len(classIDs)
	}
}

// findLiveStates reports, for each state, whether it can reach an accepting state.
func (d *DFA) findLiveStates() []bool {
	predecessors := make([][]State, d.StateCount())
	live := make([]bool, d.StateCount())
	var pending []State
	for from := range d.StateCount() {
		for _, to := range d.getRow(from) {
			if to != Dead {
				predecessors[to] = append(predecessors[to], from)
			}
		}
		if d.accepting[from] {
			live[from], pending = true, append(pending, from)
		}
	}
	for i := 0; i < len(pending); i++ {
		for _, from := range predecessors[pending[i]] {
			if !live[from] {
				live[from], pending = true, append(pending, from)
			}
		}
	}
	return live
}
