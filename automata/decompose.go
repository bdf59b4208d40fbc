package automata

import (
	"github.com/bits-and-blooms/bitset"

	"github.com/xmlearn/xmlearn/automata/graph"
)

// DeterministicExpr returns a short deterministic expression that matches every word of d, and
// reports whether it matches no others. Not every regular language has a deterministic expression,
// and the shortest may be exponentially long, so the language is widened where necessary. It is
// exact if the language has an expression in which each symbol occurs once.
//
// The automaton is converted to a graph with symbols on its nodes, which is decomposed recursively
// into choices, sequences and loops.
func (d *DFA) DeterministicExpr() (e *Expr, exact bool) {
	minimal := d.Minimize()
	unrolled := minimal.cloneStartState()
	var widened *Expr
	for _, positionOf := range positionMappings {
		e := newPositionGraph(unrolled, positionOf).buildExpr()
		if !e.IsDeterministic() {
			continue
		}
		if e.DFA(d.SymbolCount()).Equal(minimal) {
			return e, true
		}
		if widened == nil {
			widened = e
		}
	}
	return widened, false
}

// cloneStartState returns d with a copy of its start state, to which no transition leads.
func (d *DFA) cloneStartState() *DFA {
	type taggedState struct {
		state   State
		isStart bool
	}
	return ImplicitDFA[taggedState]{
		SymbolCount: d.SymbolCount(),
		Start:       taggedState{Start, true},
		Next: func(from taggedState, symbol Symbol) (taggedState, bool) {
			to := d.Next(from.state, symbol)
			return taggedState{state: to}, to != Dead
		},
		IsAccepting: func(v taggedState) bool { return d.IsAccepting(v.state) },
	}.Explore(Unlimited)
}

// A position is an occurrence of a symbol in the resulting expression.
type position struct {
	on        Symbol
	to        State
	isInitial bool
}

// positionMappings map each transition to a position. They are tried in order of preference.
var positionMappings = []func(from State, on Symbol, to State) position{
	func(_ State, on Symbol, to State) position { return position{on: on, to: to} },
	// Separate positions for the initial symbols unroll a loop that is entered in the middle: a, (b, a)*.
	func(from State, on Symbol, to State) position { return position{on, to, from == Start} },
	// With one position per symbol, any expression is deterministic.
	func(_ State, on Symbol, _ State) position { return position{on: on} },
}

// A positionGraph is the follow relation restricted to nodes. Its words are the paths from an entry to an exit.
type positionGraph struct {
	symbols               []Symbol
	follows               graph.Graph
	nodes, entries, exits *bitset.BitSet
	nullable              bool
}

func newPositionGraph(d *DFA, positionOf func(State, Symbol, State) position) positionGraph {
	g := positionGraph{exits: bitset.New(0), nullable: d.IsAccepting(Start)}
	nodeIDs := map[position]uint{}
	entering, leaving := graph.New(int(d.StateCount())), graph.New(int(d.StateCount()))
	for symbol := range d.SymbolCount() {
		for from := range d.StateCount() {
			to := d.Next(from, symbol)
			if to == Dead {
				continue
			}
			node, known := nodeIDs[positionOf(from, symbol, to)]
			if !known {
				node = uint(len(g.symbols))
				nodeIDs[positionOf(from, symbol, to)], g.symbols = node, append(g.symbols, symbol)
			}
			leaving[from].Set(node)
			entering[to].Set(node)
		}
	}
	g.follows = graph.New(len(g.symbols))
	g.nodes, g.entries = g.follows.Nodes(), leaving[Start]
	for state := range d.StateCount() {
		for node := range entering[state].EachSet() {
			g.follows[node].InPlaceUnion(leaving[state])
		}
		if d.IsAccepting(state) {
			g.exits.InPlaceUnion(entering[state])
		}
	}
	return g
}

func (g positionGraph) buildExpr() *Expr {
	var e *Expr
	if branches := g.follows.WeakComponents(g.nodes); len(branches) != 1 {
		e = g.buildChoice(branches)
	} else if components := g.follows.StrongComponents(g.nodes); len(components) > 1 {
		e = g.buildSequence(components)
	} else if node, _ := g.nodes.NextSet(0); g.nodes.Count() > 1 || g.follows[node].Test(node) {
		e = g.buildLoop()
	} else {
		e = Atom(g.symbols[node])
	}
	if g.nullable {
		return Choice(Epsilon(), e)
	}
	return e
}

// buildSubgraph returns g restricted to nodes.
func (g positionGraph) buildSubgraph(nodes *bitset.BitSet) positionGraph {
	return positionGraph{g.symbols, g.follows, nodes, g.entries.Intersection(nodes), g.exits.Intersection(nodes), false}
}

func (g positionGraph) buildChoice(branches []*bitset.BitSet) *Expr {
	parts := make([]*Expr, len(branches))
	for i, branch := range branches {
		parts[i] = g.buildSubgraph(branch).buildExpr()
	}
	return Choice(parts...)
}

// buildSequence splits g between two components so that the fewest edges are added. Ties go to the
// split nearest the middle, which keeps the recursion shallow.
func (g positionGraph) buildSequence(components []*bitset.BitSet) *Expr {
	var head, tail positionGraph
	minAdded := -1
	before := bitset.New(0)
	for i, component := range components[:len(components)-1] {
		before = before.Union(component)
		h, t, added := g.split(before)
		if minAdded < 0 || added < minAdded || added == minAdded && i < len(components)/2 {
			head, tail, minAdded = h, t, added
		}
	}
	return Sequence(head.buildExpr(), tail.buildExpr())
}

// split divides g into a head (the nodes in before) and a tail, and returns the number of edges that
// concatenating them adds.
func (g positionGraph) split(before *bitset.BitSet) (head, tail positionGraph, added int) {
	head, tail = g.buildSubgraph(before), g.buildSubgraph(g.nodes.Difference(before))
	head.nullable, tail.nullable = tail.entries.Any(), head.exits.Any()
	existing := head.exits.Count() + tail.entries.Count()
	if g.nullable && head.nullable && tail.nullable {
		existing++
	}
	for node := range before.EachSet() {
		if crossEdgeCount := g.follows[node].IntersectionCardinality(tail.nodes); crossEdgeCount > 0 {
			existing += crossEdgeCount
			head.exits.Set(node)
			tail.entries.InPlaceUnion(g.follows[node])
		}
	}
	tail.entries.InPlaceIntersection(tail.nodes)
	countEndpoints := func(nodes *bitset.BitSet, nullable bool) uint {
		if nullable {
			return nodes.Count() + 1
		}
		return nodes.Count()
	}
	return head, tail, int(countEndpoints(head.exits, head.nullable)*countEndpoints(tail.entries, tail.nullable) - existing)
}

// buildLoop removes the edges from exits to entries, which the + operator restores.
func (g positionGraph) buildLoop() *Expr {
	body := g.buildSubgraph(g.nodes)
	returning := bitset.New(0)
	for node := range g.nodes.EachSet() {
		if g.follows[node].IntersectionCardinality(g.entries) > 0 {
			returning.Set(node)
		}
	}
	if returning.IntersectionCardinality(g.exits) == 0 {
		body.exits.InPlaceUnion(returning)
	}
	for node := range body.exits.EachSet() {
		g.follows[node].InPlaceDifference(g.entries)
	}
	return Repeat(body.buildExpr(), 1, Unbounded)
}
