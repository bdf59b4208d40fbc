package schema

import (
	"iter"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/xmlio"
)

// The attributes that [Element.Variants] and [Element.Nillable] control.
var (
	XSIType = xmlio.Name{Space: xmlio.XSINamespace, Local: "type"}
	XSINil  = xmlio.Name{Space: xmlio.XSINamespace, Local: "nil"}
)

// Elements yields every declaration of an element: the roots, then the children of each type.
func (s *Schema) Elements() iter.Seq[Element] {
	return func(yield func(Element) bool) {
		for _, root := range s.Roots {
			if !yield(root) {
				return
			}
		}
		for _, t := range s.Types {
			for _, child := range t.Children {
				if !yield(child) {
					return
				}
			}
		}
	}
}

// Types yields the types that an element may have: its own, if any, then those of its variants.
func (e Element) Types() iter.Seq[TypeID] {
	return func(yield func(TypeID) bool) {
		if e.Type != NoType && !yield(e.Type) {
			return
		}
		for _, variant := range e.Variants {
			if !yield(variant.Type) {
				return
			}
		}
	}
}

const (
	// maxPositionCount bounds the expressions that are turned into automata, which may have a
	// transition for every two positions.
	maxPositionCount = 4096
	// maxUnrolledCount bounds the positions added by unrolling repetitions, since a long path of states is slow to minimize.
	maxUnrolledCount = 512
)

// Automaton returns the minimal automaton of a type's child sequences, and reports whether interleaved
// (any-order) groups were replaced by sequences to build it. It is nil if the content is too large to unroll.
func (t *Type) Automaton() (d *automata.DFA, hasAnyOrder bool) {
	symbolCount := 0
	for part := range t.Content.All() {
		hasAnyOrder = hasAnyOrder || part.Op == automata.OpAnyOrder
		if part.Op == automata.OpSymbol {
			symbolCount++
		}
	}
	if countPositions(t.Content) > min(maxPositionCount, symbolCount+maxUnrolledCount) {
		return nil, hasAnyOrder
	}
	d = t.Content.NarrowAnyOrder().NFA(automata.Symbol(len(t.Children))).Determinize(maxPositionCount + 1)
	if d == nil {
		return nil, hasAnyOrder
	}
	return d.Minimize(), hasAnyOrder
}

// countPositions returns how many symbols e has once its bounded repetitions are unrolled, or some number above
// maxPositionCount. An empty group counts as one, as it too is copied.
func countPositions(e *automata.Expr) int {
	sum := 0
	for _, sub := range e.Subs {
		sum += countPositions(sub)
	}
	const overLimit = maxPositionCount + 1
	return min(max(sum, 1), overLimit) * min(max(e.Min, e.Max, 1), overLimit)
}
