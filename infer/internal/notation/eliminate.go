package notation

import (
	"cmp"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// Size limits of [FindShortExpr]. The expression of a larger automaton is rarely short.
const (
	maxStateCount         = 40
	maxSymbolCount        = 128
	maxResidualStateCount = 16 // bounds the subset constructions
	maxResidualEdgeCount  = 200
)

// FindShortExpr returns an expression of exactly the language of d with at most maxSize occurrences
// of symbols or symbol classes, or nil if it finds none. The expression may be nondeterministic.
func FindShortExpr(d *automata.DFA, maxSize int) *automata.Expr {
	minimal := d.Minimize()
	if minimal.StateCount() > maxStateCount || minimal.SymbolCount() > maxSymbolCount {
		return nil
	}
	if _, isNonEmpty := minimal.ShortestWord(); !isNonEmpty {
		return automata.Choice()
	}
	var candidates []*automata.Expr
	if e, exact := minimal.DeterministicExpr(); exact {
		candidates = append(candidates, e)
	}
	if minimal.StateCount() <= maxResidualStateCount {
		candidates = append(candidates, eliminateStates(removeRedundantEdges(minimal.Residual(), minimal), maxSize))
	}
	candidates = append(candidates, eliminateStates(minimal.NFA(), maxSize))
	candidates = slices.DeleteFunc(candidates, func(e *automata.Expr) bool { return e == nil || countOccurrences(e) > maxSize })
	if len(candidates) == 0 {
		return nil
	}
	return slices.MinFunc(candidates, func(a, b *automata.Expr) int {
		return cmp.Or(cmp.Compare(countOccurrences(a), countOccurrences(b)), cmp.Compare(countRepetitions(a), countRepetitions(b)))
	})
}

// countOccurrences returns the number of symbols in e. A symbol class counts as one.
func countOccurrences(e *automata.Expr) (count int) {
	if e.Op == automata.OpSymbol || isSymbolClass(e) {
		return 1
	}
	for _, sub := range e.Subs {
		count += countOccurrences(sub)
	}
	return count
}

func countRepetitions(e *automata.Expr) (count int) {
	for part := range e.All() {
		if part.Op == automata.OpRepeat {
			count++
		}
	}
	return count
}

// removeRedundantEdges removes the edges that n does not need to accept language, last first, and returns n.
func removeRedundantEdges(n *automata.NFA, language *automata.DFA) *automata.NFA {
	if len(slices.Concat(n.Edges...)) > maxResidualEdgeCount {
		return n
	}
	for from := range slices.Backward(n.Edges) {
		for i := range slices.Backward(n.Edges[from]) {
			edges := n.Edges[from]
			n.Edges[from] = slices.Concat(edges[:i], edges[i+1:])
			if _, same := n.Determinize(automata.Unlimited).Includes(language); !same {
				n.Edges[from] = edges
			}
		}
	}
	return n
}

// eliminateStates is the state elimination of Brzozowski and McCluskey. It eliminates the state with
// the fewest paths through it first, and returns nil once a label has more than maxSize symbols.
func eliminateStates(n *automata.NFA, maxSize int) *automata.Expr {
	source, sink := n.StateCount(), n.StateCount()+1
	labels := make(labelMatrix, n.StateCount()+2)
	for from := range labels {
		labels[from] = make([]*automata.Expr, len(labels))
	}
	for _, state := range n.Initial {
		labels.addEdge(source, state, automata.Epsilon())
	}
	var remaining []automata.State
	for from := range n.StateCount() {
		for _, edge := range n.Edges[from] {
			labels.addEdge(from, edge.To, automata.Atom(edge.Symbol))
		}
		if remaining = append(remaining, from); n.Accepting[from] {
			labels.addEdge(from, sink, automata.Epsilon())
		}
	}
	for len(remaining) > 0 {
		state := slices.MinFunc(remaining, func(a, b automata.State) int { return cmp.Compare(labels.countPaths(a), labels.countPaths(b)) })
		if !labels.removeState(state, maxSize) {
			return nil
		}
		remaining = slices.DeleteFunc(remaining, func(other automata.State) bool { return other == state })
	}
	return labels[source][sink]
}

// A labelMatrix is a generalized NFA: the expression on the edge between each two states, or nil.
type labelMatrix [][]*automata.Expr

func (l labelMatrix) addEdge(from, to automata.State, e *automata.Expr) {
	if l[from][to] != nil {
		e = automata.Choice(l[from][to], e)
	}
	l[from][to] = e
}

// listNeighbors returns the predecessors and successors of state, other than state itself.
func (l labelMatrix) listNeighbors(state automata.State) (predecessors, successors []automata.State) {
	for other := range automata.State(len(l)) {
		if other != state && l[other][state] != nil {
			predecessors = append(predecessors, other)
		}
		if other != state && l[state][other] != nil {
			successors = append(successors, other)
		}
	}
	return predecessors, successors
}

func (l labelMatrix) countPaths(through automata.State) int {
	predecessors, successors := l.listNeighbors(through)
	return len(predecessors) * len(successors)
}

// removeState replaces the paths through state by direct edges. It reports false if a label then
// has more than maxSize symbols.
func (l labelMatrix) removeState(state automata.State, maxSize int) bool {
	loop := automata.Repeat(cmp.Or(l[state][state], automata.Epsilon()), 0, automata.Unbounded)
	predecessors, successors := l.listNeighbors(state)
	for _, from := range predecessors {
		for _, to := range successors {
			if l.addEdge(from, to, automata.Sequence(l[from][state], loop, l[state][to])); countOccurrences(l[from][to]) > maxSize {
				return false
			}
		}
		l[from][state] = nil
	}
	clear(l[state])
	return true
}
