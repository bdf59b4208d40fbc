package diff

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff/internal/sequences"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/xmlio"
)

// maxNodeCount is the value at which a count of selected nodes saturates.
const maxNodeCount = 2

// mayViolate reports whether an element that is valid for scope, a declaration of g, may violate a
// rule of the other schema. It returns false only if that is impossible.
func (g *grammar) mayViolate(scope *schema.Element, r keyRule) bool {
	fields := r.constraint.Fields
	isTarget := func(t *schema.Type) bool {
		return slices.ContainsFunc(slices.Concat(fields...), func(path schema.Path) bool { return g.mayHaveField(t, path) })
	}
	minViolatingCount := 1
	switch r.constraint.Kind {
	case schema.RequiredKey:
		isTarget = func(t *schema.Type) bool {
			return slices.ContainsFunc(fields, func(field []schema.Path) bool {
				name, isOwn := getOwnAttribute(field)
				attribute := lookup.FindAttribute(t.Attributes, name)
				return !isOwn || attribute == nil || !attribute.Required
			})
		}
	case schema.Unique:
		// One target violates it only by a field that matches several nodes or a complex element.
		if !slices.ContainsFunc(fields, func(field []schema.Path) bool { _, isOwn := getOwnAttribute(field); return !isOwn }) {
			minViolatingCount = maxNodeCount
		}
	}
	targetCount := 0
	for _, path := range r.constraint.Selector {
		targetCount += getMaxOverTypes(scope, g.countSelected(path, isTarget))
	}
	return targetCount >= minViolatingCount
}

// getOwnAttribute returns the attribute's name if field has the form @name.
func getOwnAttribute(field []schema.Path) (name xmlio.Name, isOwn bool) {
	if path := field[0]; len(field) == 1 && path.Attribute && !path.Descendants && len(path.Steps) == 1 {
		return path.Steps[0], path.Steps[0].Local != schema.AnyName.Local
	}
	return name, false
}

// mayHaveField reports whether a field's path may match a node from an element of type t.
func (g *grammar) mayHaveField(t *schema.Type, path schema.Path) bool {
	if name, isOwn := getOwnAttribute([]schema.Path{path}); isOwn {
		_, allowed := lookup.FindAttributeType(g.Schema, t, name)
		return allowed || name.Space == xmlio.XSINamespace
	}
	return !startsAtChild(path) || slices.ContainsFunc(t.Children, func(child schema.Element) bool {
		return child.IsWildcard() || lookup.MatchStep(path.Steps[0], child.Name)
	})
}

// countSelected returns, by type, an upper bound on the elements that path selects from an element
// of that type and whose own type passes isTarget. Bounds saturate at maxNodeCount.
func (g *grammar) countSelected(path schema.Path, isTarget func(*schema.Type) bool) []int {
	counts := make([]int, len(g.Types))
	for id := range g.Types {
		if isTarget(&g.Types[id]) {
			counts[id] = 1
		}
	}
	for _, step := range slices.Backward(path.Steps) {
		parentCounts := make([]int, len(g.Types))
		for id := range g.Types {
			parentCounts[id] = g.sumOverChildren(id, step, counts)
		}
		counts = parentCounts
	}
	directCounts := slices.Clone(counts)
	for changed := path.Descendants; changed; {
		changed = false
		for id := len(g.Types) - 1; id >= 0; id-- {
			if total := min(directCounts[id]+g.sumOverChildren(id, schema.AnyName, counts), maxNodeCount); total > counts[id] {
				counts[id], changed = total, true
			}
		}
	}
	return counts
}

// sumOverChildren bounds the sum of counts over the children that match step, in one element of a
// type. A child that a wildcard admits may contain anything.
func (g *grammar) sumOverChildren(id int, step xmlio.Name, counts []int) (sum int) {
	t := &g.Types[id]
	var content *sequences.Language
	for index := range t.Children {
		child := &t.Children[index]
		if child.IsWildcard() && (step == schema.AnyName || child.Wildcard.Admits(step.Space)) {
			return maxNodeCount
		}
		if count := getMaxOverTypes(child, counts); count > 0 && lookup.MatchStep(step, child.Name) {
			if content == nil {
				content = newContentLanguage(t)
			}
			sum += count * int(min(content.Range(automata.Symbol(index)).Max, maxNodeCount))
		}
	}
	return min(sum, maxNodeCount)
}

func getMaxOverTypes(e *schema.Element, counts []int) (maxCount int) {
	for id := range e.Types() {
		maxCount = max(maxCount, counts[id])
	}
	return maxCount
}
