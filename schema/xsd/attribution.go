package xsd

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/internal/readutil"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
)

// Unique Particle Attribution (UPA) requires that no child element can match two particles. In
// a schema.Type a wildcard may compete with another child, so such particles are merged here.

const (
	// maxMergeRounds limits the rounds that merge only competing particles. Later rounds merge all
	// overlapping particles.
	maxMergeRounds = 16

	// maxDeterminizedSize limits the positions of a content model that is rebuilt from its
	// automaton. Each may add two levels of nesting, and libxml2 reads 256 levels.
	maxDeterminizedSize = 120
)

// A replacement records the children of one type that wildcards replace.
type replacement struct {
	children []schema.Element
	comments []string
}

// enforceUniqueAttribution returns a copy of s in which wildcards replace the children that XSD
// cannot declare, and every content model satisfies UPA. A replaced child stays in Children,
// though not in Content, as documents still contain it and its descendants.
func enforceUniqueAttribution(s *schema.Schema) (*schema.Schema, map[schema.TypeID]replacement) {
	needsSkipping, replacements, id := newSkipPredicate(s), map[schema.TypeID]replacement{}, schema.TypeID(0)
	return writeutil.RewriteTypes(s, func(t *schema.Type) {
		t.Children = slices.Clip(t.Children)
		m := particleMerger{Type: t, roots: s.Roots}
		m.replaceUndeclarableChildren(needsSkipping)
		m.mergeCompetingParticles()
		if len(m.comments) > 0 {
			replacements[id] = m.replacement
		}
		id++
	}), replacements
}

// newSkipPredicate returns a function that reports whether only a skip wildcard can accept an
// element of s. Validators enforce xsi:nil and xsi:type on every element that they assess, so that is
// true if the element contradicts them. It is also true for an element of xs:anyType with such a
// descendant, since no wildcard can be added inside that type.
func newSkipPredicate(s *schema.Schema) func(schema.Element) bool {
	hasContradiction := slices.ContainsFunc(slices.Collect(s.Elements()), s.ContradictsXSI) // avoids a search below each element
	return func(element schema.Element) bool {
		return hasContradiction && (s.ContradictsXSI(element) ||
			hasBuiltinVariant(element) && slices.ContainsFunc(listDescendants(s, listLaxTypes(element)), s.ContradictsXSI))
	}
}

// A particleMerger rewrites the content model of one type.
type particleMerger struct {
	*schema.Type
	replacement
	roots []schema.Element
}

// replaceUndeclarableChildren replaces the children whose name or xsi:type is not portable, and
// those for which needsSkipping is true.
func (m *particleMerger) replaceUndeclarableChildren(needsSkipping func(schema.Element) bool) {
	var namespaces []string
	symbolsByNamespace := map[string][]automata.Symbol{}
	for i, child := range m.Children {
		switch variantIndex := slices.IndexFunc(child.Variants, isNonPortableVariant); {
		case child.IsWildcard():
			continue
		case isNonPortable(child.Name):
			m.comments = append(m.comments, writeutil.DescribeNonPortableName("element", child.Name))
		case variantIndex >= 0:
			m.comments = append(m.comments, writeutil.DescribeNonPortableName("xsi:type", child.Variants[variantIndex].Name))
		case needsSkipping(child):
			m.comments = append(m.comments, "Wider: only a wildcard can accept "+child.Name.Local+", which contradicts xsi:nil or xsi:type in some documents.")
		default:
			continue
		}
		namespace := child.Name.Space
		if symbolsByNamespace[namespace] == nil {
			namespaces = append(namespaces, namespace)
		}
		symbolsByNamespace[namespace] = append(symbolsByNamespace[namespace], automata.Symbol(i))
	}
	for _, namespace := range namespaces {
		m.replaceSymbols(symbolsByNamespace[namespace], newSkipWildcard(schema.Wildcard{Only: true, Namespaces: []string{namespace}}))
	}
}

func newSkipWildcard(wildcard schema.Wildcard) schema.Element {
	wildcard.ProcessContents = schema.Skip
	return schema.Element{Name: schema.AnyName, Type: schema.NoType, Wildcard: toExpressibleWildcard(wildcard)}
}

func (m *particleMerger) mergeCompetingParticles() {
	var names []string
	round := 0
	for ; ; round++ { // each round removes a symbol from Content
		symbols := findCompetingParticles(m.Children, m.Content)
		if symbols == nil {
			break
		}
		if round >= maxMergeRounds {
			symbols = append(symbols[:1], listOverlapping(m.Children, symbols[0], listSymbols(m.Content))...)
		}
		for _, symbol := range symbols {
			if child := m.Children[symbol]; !child.IsWildcard() {
				names = append(names, child.Name.Local)
			}
		}
		m.replaceSymbols(symbols, m.uniteParticles(symbols))
	}
	if len(names) > 0 {
		m.comments = append(m.comments, "Wider: a wildcard replaces "+strings.Join(names, ", ")+", as Unique Particle Attribution forbids it to compete with an element.")
	} else if round > 0 {
		m.comments = append(m.comments, "Wider: wildcards are merged, as Unique Particle Attribution forbids them to compete.")
	}
}

// uniteParticles returns a wildcard that accepts everything that symbols do. symbols[0] is a wildcard.
func (m *particleMerger) uniteParticles(symbols []automata.Symbol) schema.Element {
	union := m.Children[symbols[0]]
	keepsProcessContents := lookup.UsesGlobalDeclaration(union)
	for _, symbol := range symbols[1:] {
		if child := m.Children[symbol]; child.IsWildcard() {
			keepsProcessContents = keepsProcessContents && child.Wildcard.ProcessContents == union.Wildcard.ProcessContents
			union.Wildcard = *readutil.UniteWildcards(&union.Wildcard, &child.Wildcard)
		} else {
			keepsProcessContents = keepsProcessContents && slices.ContainsFunc(m.roots, func(root schema.Element) bool { return reflect.DeepEqual(root, child) })
		}
	}
	if !keepsProcessContents {
		return newSkipWildcard(union.Wildcard)
	}
	union.Wildcard = toExpressibleWildcard(union.Wildcard)
	return union
}

// replaceSymbols substitutes a new child, wildcard, for symbols, and restores determinism.
func (m *particleMerger) replaceSymbols(symbols []automata.Symbol, wildcard schema.Element) {
	if !lookup.UsesGlobalDeclaration(wildcard) {
		for _, symbol := range symbols {
			m.children = append(m.children, m.Children[symbol])
		}
	}
	wildcardSymbol := automata.Symbol(len(m.Children))
	m.Children = append(m.Children, wildcard)
	// An any-order group may neither contain a wildcard nor overlap one.
	content := m.Content.Rewrite(func(part *automata.Expr) *automata.Expr {
		if part.Op == automata.OpAnyOrder && listOverlapping(m.Children, wildcardSymbol, listSymbols(part)) != nil {
			return part.WidenAnyOrder()
		}
		return part
	})
	content = content.Substitute(func(symbol automata.Symbol) *automata.Expr {
		if slices.Contains(symbols, symbol) {
			symbol = wildcardSymbol
		}
		return automata.Atom(symbol)
	})
	m.Content = determinize(content, wildcardSymbol+1)
}

// determinize returns a deterministic expression that matches at least the words of e.
func determinize(e *automata.Expr, symbolCount automata.Symbol) *automata.Expr {
	if e.WithFewCopies().IsDeterministic() {
		return e
	}
	if small, _ := writeutil.WidenLargeCounts(e.WidenAnyOrder(), maxUnrolledCopies); writeutil.CountPositions(small) <= maxDeterminizedSize {
		if dfa := small.NFA(symbolCount).Determinize(maxDeterminizedSize); dfa != nil {
			if rebuilt, _ := dfa.Minimize().DeterministicExpr(); writeutil.CountPositions(rebuilt) <= maxDeterminizedSize {
				return rebuilt.WidenAnyOrder()
			}
		}
	}
	return writeutil.RepeatChoice(0, listSymbols(e)...)
}

// findCompetingParticles returns a wildcard followed by the other symbols that compete with it
// at some position of content, or nil if there is no such wildcard.
func findCompetingParticles(children []schema.Element, content *automata.Expr) []automata.Symbol {
	if len(children) < 2 || !slices.ContainsFunc(children, schema.Element.IsWildcard) {
		return nil
	}
	for _, edges := range content.WidenAnyOrder().WithFewCopies().NFA(automata.Symbol(len(children))).Edges {
		next := writeutil.MapSlice(edges, func(edge automata.Edge) automata.Symbol { return edge.Symbol })
		slices.Sort(next)
		next = slices.Compact(next)
		for _, symbol := range next {
			if !children[symbol].IsWildcard() {
				continue
			}
			if competitors := listOverlapping(children, symbol, next); competitors != nil {
				return append([]automata.Symbol{symbol}, competitors...)
			}
		}
	}
	return nil
}

// listOverlapping returns the candidates, other than wildcardSymbol, that share a name with that wildcard.
func listOverlapping(children []schema.Element, wildcardSymbol automata.Symbol, candidates []automata.Symbol) (overlapping []automata.Symbol) {
	wildcard := toExpressibleWildcard(children[wildcardSymbol].Wildcard)
	for _, symbol := range candidates {
		child := children[symbol]
		overlaps := wildcard.Admits(child.Name.Space)
		if child.IsWildcard() {
			overlaps = wildcardsIntersect(wildcard, toExpressibleWildcard(child.Wildcard))
		}
		if overlaps && symbol != wildcardSymbol {
			overlapping = append(overlapping, symbol)
		}
	}
	return overlapping
}

// listSymbols returns the distinct symbols of e in ascending order.
func listSymbols(e *automata.Expr) []automata.Symbol {
	return slices.Sorted(maps.Keys(writeutil.CountSymbols(e)))
}

func wildcardsIntersect(a, b schema.Wildcard) bool {
	if b.Only {
		a, b = b, a
	}
	return !a.Only || slices.ContainsFunc(a.Namespaces, b.Admits)
}
