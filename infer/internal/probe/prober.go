package probe

import (
	"math"
	"slices"

	"github.com/xmlearn/xmlearn/xmlio"
)

// A elementLocation is an element with its position in its document.
type elementLocation struct {
	*element
	parent *elementLocation // nil for the root
	index  int              // among the parent's children
}

// replace returns the root of the document with replacement at the location.
func (s *elementLocation) replace(replacement *element) *element {
	for ; s.parent != nil; s = s.parent {
		siblings := slices.Clone(s.parent.children)
		siblings[s.index] = replacement
		replacement = s.parent.withContent(s.parent.text, siblings...)
	}
	return replacement
}

// pruneDocument returns the location in a copy of its document in which no element has more than
// maxCount children of one name. It always keeps the location and its ancestors, and does not prune the
// child at keepIndex, whose new index it returns.
func (s *elementLocation) pruneDocument(maxCount, keepIndex int) (pruned *elementLocation, newIndex int) {
	pruned = &elementLocation{}
	if s.parent != nil {
		pruned.parent, pruned.index = s.parent.pruneDocument(maxCount, s.index)
	}
	pruned.element, newIndex = s.pruneSubtree(maxCount, keepIndex)
	return pruned, newIndex
}

// pruneSubtree is pruneDocument for the descendants of e. keepIndex may be -1.
func (e *element) pruneSubtree(maxCount, keepIndex int) (pruned *element, newIndex int) {
	var children []*element
	counts := map[xmlio.Name]int{}
	if keepIndex >= 0 {
		counts[e.children[keepIndex].label.Name]++
	}
	for i, child := range e.children {
		if i == keepIndex {
			newIndex, children = len(children), append(children, child)
		} else if counts[child.label.Name]++; counts[child.label.Name] <= maxCount {
			child, _ = child.pruneSubtree(maxCount, -1)
			children = append(children, child)
		}
	}
	return e.withContent(e.text, children...), newIndex
}

// A prober asks the oracle about elements at one location. Once err is set, it rejects every
// document without a query.
type prober struct {
	*elementLocation
	err         error
	queryOracle func(document []byte) (bool, error)
}

// newProber returns a prober in the smallest pruned version of s's document that the oracle
// accepts, or nil if it accepts none as they are serialized here.
func newProber(s *elementLocation, ask func(document []byte) (bool, error)) *prober {
	for _, maxCount := range []int{1, 4, math.MaxInt} {
		pruned, _ := s.pruneDocument(maxCount, -1)
		if p := (&prober{elementLocation: pruned, queryOracle: ask}); p.accepts(p.element) || p.err != nil {
			return p
		}
	}
	return nil
}

// accepts reports whether the oracle accepts the document with e at the location.
func (p *prober) accepts(e *element) (isAccepted bool) {
	var document []byte
	if p.err == nil {
		document, p.err = p.replace(e).serialize()
	}
	if p.err == nil {
		isAccepted, p.err = p.queryOracle(document)
	}
	return isAccepted
}
