package diff

import (
	"cmp"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff/internal/sequences"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/xmlio"
)

// An alphabet maps the children of two types to common symbols. It has their names, and one
// representative for each class of other names that their wildcards distinguish.
type alphabet struct {
	names      []xmlio.Name // by symbol, sorted
	isDeclared []bool       // by symbol: either type has a child of that name
	wildcards  []schema.Wildcard

	declarations [2][][]*schema.Element // by side and symbol; several only if a wildcard overlaps
	symbols      [2][][]automata.Symbol // by side and child index
}

func (c *comparison) buildAlphabet(types [2]*schema.Type) *alphabet {
	a := &alphabet{}
	for side, t := range types {
		for i := range t.Children {
			child := &t.Children[i]
			if !child.IsWildcard() {
				a.names = append(a.names, child.Name)
				continue
			}
			a.wildcards = append(a.wildcards, child.Wildcard)
			for _, root := range c.grammars[side].Roots {
				if lookup.UsesGlobalDeclaration(*child) && !root.IsWildcard() && child.Wildcard.Admits(root.Name.Space) {
					a.names = append(a.names, root.Name)
				}
			}
		}
	}
	a.names = sortUniqueNames(append(a.names, c.listUndeclaredNames(a.wildcards)...))
	a.isDeclared = make([]bool, len(a.names))
	for _, side := range sides {
		a.mapChildren(side, c.grammars[side], types[side])
	}
	return a
}

func (a *alphabet) findSymbol(name xmlio.Name) (automata.Symbol, bool) {
	index, found := slices.BinarySearchFunc(a.names, name, xmlio.Name.Compare)
	return automata.Symbol(index), found
}

// mapChildren fills a.declarations and a.symbols for side, whose type is t.
func (a *alphabet) mapChildren(side Side, g *grammar, t *schema.Type) {
	a.declarations[side], a.symbols[side] = make([][]*schema.Element, len(a.names)), make([][]automata.Symbol, len(t.Children))
	addMatch := func(childIndex int, symbol automata.Symbol, declaration *schema.Element) {
		if !g.canOccur(declaration) {
			return
		}
		a.symbols[side][childIndex] = append(a.symbols[side][childIndex], symbol)
		if !slices.ContainsFunc(a.declarations[side][symbol], func(e *schema.Element) bool { return isSameDeclaration(e, declaration) }) {
			a.declarations[side][symbol] = append(a.declarations[side][symbol], declaration)
		}
	}
	for i := range t.Children {
		child := &t.Children[i]
		if symbol, isNamed := a.findSymbol(child.Name); isNamed {
			a.isDeclared[symbol] = true
			addMatch(i, symbol, child)
			continue
		}
		for symbol, name := range a.names {
			if child.Wildcard.Admits(name.Space) && lookup.UsesGlobalDeclaration(*child) {
				addMatch(i, automata.Symbol(symbol), cmp.Or(g.rootsByName[name], child))
			} else if child.Wildcard.Admits(name.Space) {
				addMatch(i, automata.Symbol(symbol), child)
			}
		}
	}
}

func isSameDeclaration(a, b *schema.Element) bool {
	return a.Type == b.Type && a.Nillable == b.Nillable && a.Default == b.Default &&
		slices.Equal(a.Variants, b.Variants) && slices.Equal(a.Constraints, b.Constraints)
}

// buildLanguage returns the child sequences of t, the type of side, that satisfy childBounds.
func (a *alphabet) buildLanguage(side Side, t *schema.Type, childBounds []childBound) *sequences.Language {
	var bounds []sequences.Bound
	for _, b := range childBounds {
		if symbol, known := a.findSymbol(b.name); known {
			bounds = append(bounds, sequences.Bound{Symbol: symbol, Range: b.Range})
		}
	}
	content := sequences.Substitute(t.Content, func(child automata.Symbol) *automata.Expr { return sequences.NewChoice(a.symbols[side][child]) })
	return sequences.New(content, len(a.names), bounds...)
}
