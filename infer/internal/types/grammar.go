package types

import (
	"context"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/keys"
	"github.com/xmlearn/xmlearn/infer/internal/rules"
	"github.com/xmlearn/xmlearn/infer/internal/util"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Grammar is the result of this stage: a schema, and where its types came from.
type Grammar struct {
	*rules.SelectedRules
	Schema      *schema.Schema
	Definitions [][]*Definition // by type
	ByCluster   map[*contexts.Cluster]*Definition
	Merging     Merging
	Warnings    []string
}

// BuildGrammar returns the schema of definitions. It modifies only copies of them.
func BuildGrammar(ctx context.Context, selection *rules.SelectedRules, definitions []*Definition) (*Grammar, error) {
	g := &Grammar{SelectedRules: selection, Schema: &schema.Schema{}, ByCluster: map[*contexts.Cluster]*Definition{}}
	g.linkTypes(definitions)
	g.addKeys()
	var err error
	if g.Merging, err = FindEquivalentTypes(ctx, g.Schema, func(id schema.TypeID) contexts.Label { return g.Definitions[id][0].Label }); err != nil {
		return nil, err
	}
	g.Schema.Trees = g.Merging.Trees
	g.renumberTypes(g.Merging.Representatives)
	g.nameTypes()
	addPrefixUsages(g.Schema, selection.Clustering.Evidence, selection.Privacy)
	for _, root := range g.Schema.Roots {
		if g.Schema.ContradictsXSI(root) {
			g.Warnings = append(g.Warnings, "the root element "+root.Name.Local+" contradicts its xsi:nil or xsi:type, which no XSD can accept; the model, RELAX NG and DTD accept it")
		}
	}
	if g.Schema.Trees == nil {
		g.Warnings = append(g.Warnings, "the grammar is too large for the tree learner, so equivalent types were not merged")
	}
	return g, nil
}

// linkTypes declares the types and their children. A cluster whose children are in several clusters
// gets a type for each of its parents, since a parent's type and a child's name must determine the
// child's type.
func (g *Grammar) linkTypes(definitions []*Definition) {
	typeIDs := map[*contexts.Node]schema.TypeID{}
	var children []map[contexts.Label]*contexts.Node // by type
	for _, original := range definitions {
		d := new(*original)
		d.Rules, d.Type.Attributes = slices.Clip(d.Rules), slices.Clone(d.Type.Attributes)
		d.allowXSIContradictions()
		g.ByCluster[d.Cluster] = d

		defaults, isAmbiguous := d.FindChildNodes()
		maps.Copy(defaults, d.ExtraChildren)
		groups := [][]*contexts.Node{d.Nodes}
		if isAmbiguous {
			groups = util.GroupAdjacent(d.Nodes, contexts.HaveSameParent)
		}
		for _, group := range groups {
			own := maps.Clone(defaults)
			for _, node := range group {
				typeIDs[node] = schema.TypeID(len(children))
				maps.Copy(own, node.ChildNodes)
			}
			children, g.Definitions = append(children, own), append(g.Definitions, []*Definition{d})
		}
	}
	g.Schema.Types = make([]schema.Type, len(children))
	for id := range children {
		g.Schema.Types[id] = g.Definitions[id][0].Type
		g.Schema.Types[id].Children = declareElements(children[id], typeIDs)
	}
	g.Schema.Roots = declareElements(g.Clustering.Document.ChildNodes, typeIDs)
}

// allowXSIContradictions widens d.Type for the elements that contradict their xsi:nil or xsi:type.
// The type is then learned from the content, and lists the attribute as an ordinary one.
func (d *Definition) allowXSIContradictions() {
	t := &d.Type
	if d.ContradictsXSI(schema.XSIType) && !d.Label.HasXSIType() {
		t.Attributes = append(t.Attributes, schema.Attribute{Name: schema.XSIType})
	}
	if d.ContradictsXSI(schema.XSINil) {
		t.Attributes = append(t.Attributes, schema.Attribute{Name: schema.XSINil})
		// xsi:nil no longer exempts an element from its content.
		if t.Kind == schema.Simple && !t.Value.AcceptsAll() {
			t.Value.OrBlank = true
		} else if !t.Content.IsNullable() {
			t.Content = automata.Repeat(t.Content, 0, 1)
		}
	}
	slices.SortFunc(t.Attributes, CompareAttributes)
}

// declareElements returns the declarations of children, in order of name.
func declareElements(children map[contexts.Label]*contexts.Node, typeIDs map[*contexts.Node]schema.TypeID) (elements []schema.Element) {
	for _, label := range slices.SortedFunc(maps.Keys(children), contexts.Label.Compare) {
		if len(elements) == 0 || elements[len(elements)-1].Name != label.Name {
			elements = append(elements, schema.Element{Name: label.Name, Type: schema.NoType})
		}
		element, child := &elements[len(elements)-1], children[label]
		element.Nillable = element.Nillable || child.Cluster.Nillable && !child.Cluster.ContradictsXSI(schema.XSINil)
		if label.HasXSIType() {
			element.Variants = append(element.Variants, schema.Variant{Name: label.XSIType, Type: typeIDs[child]})
		} else {
			element.Type = typeIDs[child]
		}
	}
	return elements
}

// addKeys adds the selected keys, and gives their attributes the key's datatype.
func (g *Grammar) addKeys() {
	var members []keys.Member
	g.Schema.Keys, members = keys.Select(g.Schema, g.Keys, func(id schema.TypeID, attribute xmlio.Name) bool {
		return g.Definitions[id][0].HasImposedType(attribute)
	})
	for _, member := range members {
		g.Schema.Types[member.Type].Attributes[member.AttributeIndex].Value.Type = member.Datatype
		if d := g.Definitions[member.Type][0]; !slices.Contains(d.Rules, member.Rule) {
			d.Rules = append(d.Rules, member.Rule)
		}
	}
}

// renumberTypes replaces each type by its representative, and orders the remaining types depth first
// from the roots, following the order of symbols in the content models.
func (g *Grammar) renumberTypes(representatives []schema.TypeID) {
	s, oldTypes, oldDefinitions := g.Schema, g.Schema.Types, g.Definitions
	s.Types = make([]schema.Type, 0, len(oldTypes))
	newIDs := map[schema.TypeID]schema.TypeID{}
	var renumberElement func(*schema.Element)
	renumberType := func(id schema.TypeID) schema.TypeID {
		id = representatives[id]
		if _, found := newIDs[id]; !found {
			newIDs[id], s.Types = schema.TypeID(len(s.Types)), append(s.Types, oldTypes[id])
			for _, child := range ListSymbols(oldTypes[id].Content) {
				renumberElement(&oldTypes[id].Children[child])
			}
		}
		return newIDs[id]
	}
	renumberElement = func(element *schema.Element) {
		if element.Type != schema.NoType {
			element.Type = renumberType(element.Type)
		}
		for i, variant := range element.Variants {
			element.Variants[i].Type = renumberType(variant.Type)
		}
	}
	for i := range s.Roots {
		renumberElement(&s.Roots[i])
	}
	g.Definitions = make([][]*Definition, len(s.Types))
	for id, definitions := range oldDefinitions {
		if newID, isReachable := newIDs[representatives[id]]; isReachable && !slices.Contains(g.Definitions[newID], definitions[0]) {
			g.Definitions[newID] = append(g.Definitions[newID], definitions[0])
		}
	}
}

// ListSymbols returns the distinct symbols of expr in order of first occurrence.
func ListSymbols(expr *automata.Expr) (symbols []automata.Symbol) {
	seen := map[automata.Symbol]bool{}
	for part := range expr.All() {
		if part.Op == automata.OpSymbol && !seen[part.Symbol] {
			seen[part.Symbol], symbols = true, append(symbols, part.Symbol)
		}
	}
	return symbols
}
