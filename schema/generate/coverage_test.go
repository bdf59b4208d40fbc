package generate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/generate"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A coverageRecorder records the child sequences and attributes of each type. It parses the documents, and shares no code
// with the generator.
type coverageRecorder struct {
	*schema.Schema
	words      map[schema.TypeID][]automata.Word
	attributes map[schema.TypeID][]xmlio.Name
}

func (c coverageRecorder) resolveName(e *etree.Element, prefix, local string) xmlio.Name {
	switch {
	case c.NamespaceUnaware:
		return xmlio.Name{Local: strings.TrimPrefix(prefix+":"+local, ":")}
	case prefix == "xml":
		return xmlio.Name{Space: xmlio.XMLNamespace, Local: local}
	}
	for ; e != nil && prefix != ""; e = e.Parent() {
		if binding := e.SelectAttr("xmlns:" + prefix); binding != nil {
			return xmlio.Name{Space: binding.Value, Local: local}
		}
	}
	return xmlio.Name{Local: local}
}

// visit records an element, and returns its symbol in its parent.
func (c coverageRecorder) visit(e *etree.Element, parent *schema.Type) automata.Symbol {
	name := c.resolveName(e, e.Space, e.Tag)
	symbol := slices.Collect(lookup.MatchChildren(parent, name))[0]
	declaration, _ := lookup.FindDeclaration(c.Schema, parent.Children[symbol], name)
	id := declaration.Type
	if xsiType := e.SelectAttrValue("xsi:type", ""); xsiType != "" {
		prefix, local, prefixed := strings.Cut(xsiType, ":")
		if !prefixed {
			prefix, local = "", xsiType
		}
		variant := c.resolveName(e, prefix, local)
		id = declaration.Variants[slices.IndexFunc(declaration.Variants, func(v schema.Variant) bool { return v.Name == variant })].Type
	}
	for _, a := range e.Attr {
		c.attributes[id] = append(c.attributes[id], c.resolveName(e, a.Space, a.Key))
	}
	var word automata.Word
	for _, child := range e.ChildElements() {
		word = append(word, c.visit(child, &c.Types[id]))
	}
	if e.SelectAttr("xsi:nil") == nil {
		c.words[id] = append(c.words[id], word)
	}
	return automata.Symbol(symbol)
}

func needsDeclaration(v schema.SimpleType) bool {
	return v.Uses(xsdtype.Entity, xsdtype.Entities, xsdtype.Notation) && len(v.Enumeration) == 0
}

// checkCoverage checks that documents have every root, type, attribute and transition of a schema
// in which all of those are possible.
func checkCoverage(t *testing.T, s *schema.Schema, documents []generate.Document) {
	t.Helper()
	c := coverageRecorder{s, map[schema.TypeID][]automata.Word{}, map[schema.TypeID][]xmlio.Name{}}
	roots := map[automata.Symbol]bool{}
	for _, document := range documents {
		parsed := etree.NewDocument()
		if err := parsed.ReadFromBytes(document.Data); err != nil {
			t.Fatal(err)
		}
		roots[c.visit(parsed.Root(), &schema.Type{Children: s.Roots})] = true
	}
	if len(roots) != len(s.Roots) {
		t.Errorf("%d of %d roots are covered", len(roots), len(s.Roots))
	}
	for id := range findReachableTypes(s) {
		typ := &s.Types[id]
		if len(c.words[id]) == 0 && !needsDeclaration(typ.Value) {
			t.Errorf("no element has the type %s", typ.Name)
		}
		for _, a := range typ.Attributes {
			if !slices.Contains(c.attributes[id], a.Name) && !needsDeclaration(a.Value) {
				t.Errorf("no %s has the attribute %s", typ.Name, a.Name)
			}
		}
		if count := countUncoveredTransitions(typ, c.words[id]); count > 0 {
			t.Errorf("%d transitions of %s are not taken", count, typ.Name)
		}
	}
}

func findReachableTypes(s *schema.Schema) map[schema.TypeID]bool {
	reached := map[schema.TypeID]bool{}
	for queue := slices.Clone(s.Roots); len(queue) > 0; queue = queue[1:] {
		for id := range queue[0].Types() {
			if !reached[id] && queue[0].Wildcard.ProcessContents != schema.Strict {
				reached[id], queue = true, append(queue, s.Types[id].Children...)
			}
		}
	}
	return reached
}

// countUncoveredTransitions counts the transitions of a type that none of words takes.
func countUncoveredTransitions(typ *schema.Type, words []automata.Word) (count int) {
	type transition struct {
		from   automata.State
		symbol automata.Symbol
	}
	d, _ := typ.Automaton()
	taken := map[transition]bool{}
	for _, word := range words {
		for state, i := automata.Start, 0; i < len(word) && d.Accepts(word); i++ {
			taken[transition{state, word[i]}], state = true, d.Next(state, word[i])
		}
	}
	for from := range d.StateCount() {
		for symbol := range d.SymbolCount() {
			if d.Next(from, symbol) != automata.Dead && !taken[transition{from, symbol}] {
				count++
			}
		}
	}
	return count
}
