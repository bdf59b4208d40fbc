package automata

import "slices"

// Distinguish returns the first word in shortlex order that exactly one of a and b accepts, if any.
//
// It is Hopcroft and Karp's equivalence test, breadth first: two states that one word reaches are
// merged in a union-find structure. It visits a linear number of pairs, where the product automaton
// can have a quadratic number.
func Distinguish(a, b *DFA) (Word, bool) {
	// Element 0 is Dead, followed by the states of a and then those of b.
	parent := make([]State, 1+a.StateCount()+b.StateCount())
	for i := range parent {
		parent[i] = State(i)
	}
	find := func(state, offset State) State {
		index := State(0)
		if state != Dead {
			index = 1 + offset + state
		}
		for ; parent[index] != index; index = parent[index] {
			parent[index] = parent[parent[index]]
		}
		return index
	}
	type visit struct {
		a, b   State
		from   int
		symbol Symbol
	}
	var queue []visit
	enqueue := func(v visit) {
		if x, y := find(v.a, 0), find(v.b, a.StateCount()); x != y {
			parent[x], queue = y, append(queue, v)
		}
	}
	enqueue(visit{a: Start, b: Start})
	for index := 0; index < len(queue); index++ {
		v := queue[index]
		if a.IsAccepting(v.a) != b.IsAccepting(v.b) {
			var word Word
			for ; index > 0; index = queue[index].from {
				word = append(word, queue[index].symbol)
			}
			slices.Reverse(word)
			return word, true
		}
		for symbol := range a.SymbolCount() {
			enqueue(visit{a.Next(v.a, symbol), b.Next(v.b, symbol), index, symbol})
		}
	}
	return nil, false
}
