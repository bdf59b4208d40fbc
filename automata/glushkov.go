package automata

import "slices"

// NFA returns the position automaton of e (Glushkov's construction): a start state, and a state
// for each occurrence of a symbol. Any-order groups are widened by [Expr.WidenAnyOrder], so the
// caller must check their counts.
func (e *Expr) NFA(symbolCount Symbol) *NFA {
	n := &NFA{SymbolCount: symbolCount, Initial: []State{Start}, Edges: make([][]Edge, 1)}
	result := n.addPositions(e.WidenAnyOrder().UnrollCounts())
	n.Edges[Start] = result.first
	n.Accepting = make([]bool, len(n.Edges))
	n.Accepting[Start] = result.nullable
	for _, state := range result.last {
		n.Accepting[state] = true
	}
	return n
}

// DFA returns the minimal automaton of [Expr.NFA]. It may be exponentially larger than an
// expression that is not deterministic.
func (e *Expr) DFA(symbolCount Symbol) *DFA {
	return e.NFA(symbolCount).Determinize(Unlimited).Minimize()
}

// IsDeterministic reports whether each symbol of a word matches a unique position in e without
// lookahead, as DTD and XSD require. (a, b) | (a, c) does not; a, (b | c) does.
func (e *Expr) IsDeterministic() bool {
	symbolCount := Symbol(0)
	for part := range e.All() {
		symbolCount = max(symbolCount, part.Symbol+1)
	}
	target := make([]State, symbolCount)
	for _, edges := range e.NFA(symbolCount).Edges {
		clear(target) // no edge leads to Start, so it means "no edge"
		for _, edge := range edges {
			if target[edge.Symbol] != Start && target[edge.Symbol] != edge.To {
				return false
			}
			target[edge.Symbol] = edge.To
		}
	}
	return true
}

// A fragment holds the first and last positions of a subexpression, and whether it is nullable.
type fragment struct {
	first    []Edge
	last     []State
	nullable bool
}

func (n *NFA) addPositions(e *Expr) fragment {
	var result fragment
	switch e.Op {
	case OpSymbol:
		position := State(len(n.Edges))
		n.Edges = append(n.Edges, nil)
		result = fragment{first: []Edge{{e.Symbol, position}}, last: []State{position}}
	case OpRepeat:
		result = n.addPositions(e.Subs[0])
		result.nullable = result.nullable || e.Min == 0
		if e.Max == Unbounded {
			n.addEdges(result.last, result.first)
		}
	case OpChoice:
		for _, sub := range e.Subs {
			part := n.addPositions(sub)
			result.first, result.last = append(result.first, part.first...), append(result.last, part.last...)
			result.nullable = result.nullable || part.nullable
		}
	case OpSequence:
		result.nullable = true
		for _, sub := range e.Subs {
			part := n.addPositions(sub)
			n.addEdges(result.last, part.first)
			if result.nullable {
				result.first = append(result.first, part.first...)
			}
			if part.nullable {
				part.last = slices.Concat(result.last, part.last)
			}
			result.last, result.nullable = part.last, result.nullable && part.nullable
		}
	}
	return result
}

func (n *NFA) addEdges(from []State, to []Edge) {
	for _, state := range from {
		n.Edges[state] = append(n.Edges[state], to...)
	}
}
