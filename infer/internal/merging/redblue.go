package merging

import (
	"iter"
	"slices"
)

// Promote makes a state red.
func (m *Merger) Promote(n Node) {
	m.Red, m.isRed[n] = append(m.Red, n), true
	if m.trace != nil {
		m.trace.printf("promote %v", n)
	}
}

// BlueEdges yields the edges from red states to blue ones, in the order of the red states and then of
// the symbols.
func (m *Merger) BlueEdges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for _, from := range m.Red {
			for edge := (Edge{From: from}); edge.Low < m.symbolCount; edge.Low = edge.High + 1 {
				edge.High = edge.Low
				if to := m.Target(edge); m.IsState(to) && !m.isRed[to] {
					for edge.High+1 < m.symbolCount && m.Next(from, edge.High+1) == to {
						edge.High++
					}
					if !yield(edge) {
						return
					}
				}
			}
		}
	}
}

// Run merges each blue state into the first compatible red state, or else promotes it (Algorithm 7).
// It calls onPromote, if not nil, with each promoted state, starting with the root.
func (m *Merger) Run(onPromote func(Node)) error {
	promote := func(n Node) {
		if m.Promote(n); onPromote != nil {
			onPromote(n)
		}
	}
	promote(Root)
	for {
		if err := CheckLimits(m.options, m.MergeCount); err != nil {
			return err
		}
		edge, found := m.findFirstBlue()
		if !found {
			return nil
		}
		if !slices.ContainsFunc(m.Red, func(into Node) bool { return m.Merge(edge, into) }) {
			promote(m.Target(edge))
		}
	}
}

// findFirstBlue returns the edge to the blue state that the shortest word reaches. In [Merger.Run] the
// red states are in the order of their words, so it is the first edge that leaves them.
func (m *Merger) findFirstBlue() (Edge, bool) {
	for edge := range m.BlueEdges() {
		return edge, true
	}
	return Edge{}, false
}
