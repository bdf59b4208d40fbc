package diff

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff/internal/sequences"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A childBound limits how many children of one name an element has.
type childBound struct {
	name xmlio.Name
	sequences.Range
}

// splitConstraints converts to bounds the identity constraints of e that only count its children,
// as those do that xmlearn writes for any-order groups in an XSD, and returns the others unchanged.
func (g *grammar) splitConstraints(e *schema.Element, t *schema.Type) (bounds []childBound, others []schema.Constraint) {
	for _, index := range e.Constraints {
		k := g.Constraints[index]
		if !selectsOwnScope(k) || slices.ContainsFunc(k.Fields, func(field []schema.Path) bool { return !g.countsChild(t, field, k.Kind) }) {
			others = append(others, k)
			continue
		}
		for _, field := range k.Fields {
			bound := childBound{field[0].Steps[0], sequences.Range{Max: 1}}
			if k.Kind == schema.RequiredKey {
				bound.Min = 1
			}
			bounds = append(bounds, bound)
		}
	}
	// Of two bounds on one child, the stricter is kept.
	slices.SortFunc(bounds, func(a, b childBound) int { return cmp.Or(a.name.Compare(b.name), cmp.Compare(b.Min, a.Min)) })
	return slices.CompactFunc(bounds, func(a, b childBound) bool { return a.name == b.name }), others
}

// selectsOwnScope reports whether k is a key or unique constraint with the selector ".".
func selectsOwnScope(k schema.Constraint) bool {
	return k.Kind != schema.KeyRef && len(k.Selector) == 1 && !k.Selector[0].Descendants && len(k.Selector[0].Steps) == 0
}

// startsAtChild reports whether the first step of path selects children by name.
func startsAtChild(path schema.Path) bool {
	return !path.Descendants && len(path.Steps) > 0 && (!path.Attribute || len(path.Steps) > 1)
}

// countsChild reports whether, in an element of type t, field matches once for each child of some name.
func (g *grammar) countsChild(t *schema.Type, field []schema.Path, kind schema.ConstraintKind) bool {
	path := field[0]
	if len(field) > 1 || !startsAtChild(path) {
		return false
	}
	matching := slices.Collect(lookup.MatchChildren(t, path.Steps[0]))
	if len(matching) == 0 {
		return kind == schema.Unique && path.Steps[0].Local != schema.AnyName.Local
	}
	child := &t.Children[matching[0]]
	return len(matching) == 1 && !child.IsWildcard() && g.matchesOnce(child, path)
}

// matchesOnce reports whether path, whose first step matches e, selects exactly one value in every
// element that is valid for e.
func (g *grammar) matchesOnce(e *schema.Element, path schema.Path) bool {
	if e.Type == schema.NoType || len(g.listExplicitVariants(e)) > 0 {
		return false
	}
	t := &g.Types[e.Type]
	switch path.Steps = path.Steps[1:]; {
	case path.Attribute && len(path.Steps) == 1:
		a := lookup.FindAttribute(t.Attributes, path.Steps[0])
		return a != nil && a.Required
	case e.Nillable:
		return false
	case len(path.Steps) == 0:
		return t.Kind == schema.Simple
	}
	for _, index := range e.Constraints {
		k := g.Constraints[index]
		if k.Kind == schema.RequiredKey && selectsOwnScope(k) &&
			slices.ContainsFunc(k.Fields, func(field []schema.Path) bool { return reflect.DeepEqual(field, []schema.Path{path}) }) {
			return true
		}
	}
	index := slices.IndexFunc(t.Children, func(child schema.Element) bool { return child.Name == path.Steps[0] })
	return index >= 0 && newContentLanguage(t).Range(automata.Symbol(index)) == sequences.Range{Min: 1, Max: 1} && g.matchesOnce(&t.Children[index], path)
}
