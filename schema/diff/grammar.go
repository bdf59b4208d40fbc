package diff

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff/internal/sequences"
	"github.com/xmlearn/xmlearn/schema/diff/internal/values"
	"github.com/xmlearn/xmlearn/schema/generate"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A grammar is a schema with the derived data that a comparison needs.
type grammar struct {
	*schema.Schema                // converted by addNamespaces if only this side is a DTD
	original       *schema.Schema // as passed to Compare

	rootsByName  map[xmlio.Name]*schema.Element
	isProductive []bool // by type: some finite element is valid for it
	hasIDRefs    bool

	// These are built on first use, because equal schemas need none.
	generator  *instance.Builder
	validator  *validate.Validator
	nearMisses []generate.Document
}

func newGrammar(s, other *schema.Schema) *grammar {
	g := &grammar{Schema: s, original: s, rootsByName: map[xmlio.Name]*schema.Element{}}
	if s.NamespaceUnaware && !other.NamespaceUnaware {
		g.Schema = addNamespaces(s, other)
	}
	for i := range g.Roots {
		g.rootsByName[g.Roots[i].Name] = &g.Roots[i]
	}
	g.hasIDRefs = slices.ContainsFunc(g.Types, func(t schema.Type) bool {
		return values.IsReference(t.Value) || slices.ContainsFunc(t.Attributes, func(a schema.Attribute) bool { return values.IsReference(a.Value) })
	})
	g.isProductive = make([]bool, len(g.Types))
	for changed := true; changed; {
		changed = false
		// Children mostly follow their parents, so the reverse order reaches the fixed point sooner.
		for id := len(g.Types) - 1; id >= 0; id-- {
			if !g.isProductive[id] && g.hasProductiveContent(&g.Types[id]) {
				g.isProductive[id], changed = true, true
			}
		}
	}
	return g
}

// hasProductiveContent reports whether t allows a sequence of children that are known to be productive.
func (g *grammar) hasProductiveContent(t *schema.Type) bool {
	return t.Content.IsNullable() || sequences.Substitute(t.Content, func(symbol automata.Symbol) *automata.Expr {
		child := &t.Children[symbol]
		if g.canOccur(child) || lookup.UsesGlobalDeclaration(*child) && slices.ContainsFunc(g.Roots, func(root schema.Element) bool {
			return child.Wildcard.Admits(root.Name.Space) && g.canOccur(&root)
		}) {
			return automata.Epsilon()
		}
		return nil
	}) != nil
}

// canOccur reports whether some finite element is valid for the declaration e.
func (g *grammar) canOccur(e *schema.Element) bool {
	return g.canOccurAs(e, e.Type) || slices.ContainsFunc(e.Variants, func(v schema.Variant) bool { return g.canOccurAs(e, v.Type) })
}

func (g *grammar) canOccurAs(e *schema.Element, id schema.TypeID) bool {
	return id != schema.NoType && (e.Nillable || g.isProductive[id])
}

// resolveType returns the type of e under xsiType, which is the zero Name for no xsi:type. It
// returns NoType if no such element is valid.
func (g *grammar) resolveType(e *schema.Element, xsiType xmlio.Name) schema.TypeID {
	id := e.Type
	if index := slices.IndexFunc(e.Variants, func(v schema.Variant) bool { return v.Name == xsiType }); index >= 0 {
		id = e.Variants[index].Type
	} else if xsiType != (xmlio.Name{}) && !g.isOrdinaryAttribute(id, schema.XSIType) {
		return schema.NoType
	}
	if !g.canOccurAs(e, id) {
		return schema.NoType
	}
	return id
}

// isOrdinaryAttribute reports whether a type accepts name, xsi:type or xsi:nil, without interpreting it.
func (g *grammar) isOrdinaryAttribute(id schema.TypeID, name xmlio.Name) bool {
	return id != schema.NoType && (g.Types[id].AnyAttributes || lookup.FindAttribute(g.Types[id].Attributes, name) != nil)
}

// listExplicitVariants returns the variants of e without those that XSD allows implicitly: its own
// type, and any type that derives from its simple type or from xs:anyType. With those, every renamed
// type would be a change. All variants of a learned schema were observed, so they are kept.
func (g *grammar) listExplicitVariants(e *schema.Element) []schema.Variant {
	if len(e.Variants) == 0 || e.Type == schema.NoType || len(g.PrefixUsages) > 0 {
		return e.Variants
	}
	t := &g.Types[e.Type]
	if isSimpleType(t) || t.Kind == schema.Mixed && len(t.Children) == 1 && t.Children[0].IsWildcard() && hasAttributeWildcard(t) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.Variants), func(v schema.Variant) bool { return v.Type == e.Type })
}

func hasAttributeWildcard(t *schema.Type) bool { return t.AnyAttributes || t.AttributeWildcard != nil }

// isSimpleType reports whether t has simple content and no attributes.
func isSimpleType(t *schema.Type) bool {
	return t.Kind == schema.Simple && len(t.Attributes) == 0 && !hasAttributeWildcard(t)
}

// newContentLanguage returns the child sequences of t, with indexes into t.Children as symbols.
func newContentLanguage(t *schema.Type) *sequences.Language {
	return sequences.New(sequences.Substitute(t.Content, automata.Atom), len(t.Children))
}

func (g *grammar) getBuilder() *instance.Builder {
	if g.generator == nil {
		g.generator = instance.New(g.Schema)
	}
	return g.generator
}

// computeMinSize returns the size of the smallest element that is valid for e.
func (g *grammar) computeMinSize(e *schema.Element) int {
	minSize := 1 << 20 // if the generator cannot produce one
	for id := range e.Types() {
		if size, ok := g.getBuilder().MinSubtreeSize(id); ok {
			minSize = min(minSize, size)
		}
	}
	return minSize
}
