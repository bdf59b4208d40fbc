package schema

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema/internal/modelfile"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// MarshalModel returns the model file of a schema. It fails only if [Schema.Check] does, so that
// no file is written that [ReadModel] would reject.
func (s *Schema) MarshalModel() ([]byte, error) {
	if err := s.Check(); err != nil {
		return nil, fmt.Errorf("invalid schema: %w", err)
	}
	w := modelWriter{s, s.Prefixes(), map[string]string{}}
	file := modelfile.File{
		Format: modelfile.Format, Version: s.getModelVersion(),
		Entities:         mapSlice(s.Entities, func(e xmlio.EntityDeclaration) modelfile.Entity { return modelfile.Entity(e) }),
		NamespaceUnaware: s.NamespaceUnaware,
		Namespaces:       w.namespaces,
		Attributes:       mapSlice(s.Attributes, w.encodeAttribute),
		Constraints:      mapSlice(s.Constraints, w.encodeConstraint),
		Roots:            mapSlice(s.Roots, w.encodeElement),
		Types:            mapSlice(s.Types, w.encodeType),
		Keys:             mapSlice(s.Keys, w.encodeKey),
		PrefixUsages:     mapSlice(s.PrefixUsages, w.encodePrefixUsage),
	}
	if s.Trees != nil {
		file.Trees = &modelfile.TreeAutomaton{Labels: s.Trees.Labels, JSONAutomaton: s.Trees.Automaton.Encode()}
	}
	return file.Encode()
}

// The keywords of the model file, indexed by constant.
var (
	kindKeywords            = []string{Empty: "empty", Simple: "simple", Elements: "elements", Mixed: "mixed"}
	processContentsKeywords = []string{Skip: "", Lax: "lax", Strict: "strict"}
	constraintKindKeywords  = []string{Unique: "unique", RequiredKey: "key", KeyRef: "keyref"}
)

// getModelVersion returns the lowest version of the model file that can hold s.
func (s *Schema) getModelVersion() int {
	if len(s.Entities) > 0 || len(s.ValueNames()) > 0 || slices.ContainsFunc(s.PrefixUsages, PrefixUsage.IsWildcard) {
		return 2
	}
	return 1
}

type modelWriter struct {
	schema     *Schema
	prefixes   map[string]string
	namespaces map[string]string // those used so far, by prefix
}

func (w modelWriter) encodeName(name xmlio.Name) modelfile.Name {
	if name == AnyName {
		return modelfile.AnyName
	}
	prefix := w.prefixes[name.Space]
	if prefix != "" {
		w.namespaces[prefix] = name.Space
	}
	return modelfile.Name(xmlio.QName{Name: name, Prefix: prefix}.String())
}

func (w modelWriter) encodeElement(e Element) modelfile.Element {
	m := modelfile.Element{Name: w.encodeName(e.Name), Nillable: e.Nillable, Default: e.Default}
	if e.IsWildcard() {
		m.Wildcard = encodeWildcard(e.Wildcard)
	}
	for _, index := range e.Constraints {
		m.Constraints = append(m.Constraints, w.schema.Constraints[index].Name)
	}
	if e.Type != NoType {
		m.Type = w.schema.Types[e.Type].Name
	}
	for _, variant := range e.Variants {
		m.Variants = append(m.Variants, modelfile.Variant{Name: w.encodeName(variant.Name), Type: w.schema.Types[variant.Type].Name})
	}
	return m
}

func (w modelWriter) encodeType(t Type) modelfile.Type {
	m := modelfile.Type{
		Name: t.Name, Kind: kindKeywords[t.Kind], AnyAttributes: t.AnyAttributes,
		Value: encodeSimpleType(t.Value), Children: mapSlice(t.Children, w.encodeElement), Attributes: mapSlice(t.Attributes, w.encodeAttribute),
	}
	if t.AttributeWildcard != nil {
		m.AttributeWildcard = new(encodeWildcard(*t.AttributeWildcard))
	}
	wildcardCount := 0
	for i, child := range t.Children {
		if child.IsWildcard() {
			if wildcardCount++; wildcardCount > 1 {
				m.Children[i].Name += modelfile.Name(strconv.Itoa(wildcardCount))
			}
		}
	}
	if !t.Content.IsEpsilon() {
		m.Content, m.Automaton = new(encodeExpr(t.Content, m.Children)), encodeAutomaton(&t)
	}
	return m
}

func (w modelWriter) encodeAttribute(a Attribute) modelfile.Attribute {
	return modelfile.Attribute{Name: w.encodeName(a.Name), Required: a.Required, Default: a.Default, SimpleType: encodeSimpleType(a.Value)}
}

func encodeWildcard(w Wildcard) modelfile.Wildcard {
	if w.Only {
		return modelfile.Wildcard{Only: append([]string{}, w.Namespaces...), Process: processContentsKeywords[w.ProcessContents]}
	}
	return modelfile.Wildcard{Except: w.Namespaces, Process: processContentsKeywords[w.ProcessContents]}
}

func encodeSimpleType(v SimpleType) modelfile.SimpleType {
	m := modelfile.SimpleType{
		Pattern: v.Pattern, OrBlank: v.OrBlank, Patterns: v.Patterns, Min: modelfile.Bound(v.Min), Max: modelfile.Bound(v.Max),
		MinLength: v.MinLength, MaxLength: v.MaxLength, TotalDigits: v.TotalDigits, FractionDigits: v.FractionDigits,
		Members: mapSlice(v.Members, encodeSimpleType), Colons: v.Colons,
	}
	if v.Item != nil {
		m.Item = new(encodeSimpleType(*v.Item))
	}
	if v.Type != xsdtype.String {
		m.Datatype = v.Type.String()
	}
	if len(v.Enumeration) > 0 {
		m.Enumeration = v.Enumeration
	}
	return m
}

func encodeExpr(e *automata.Expr, children []modelfile.Element) modelfile.Expr {
	subs := make([]modelfile.Expr, len(e.Subs))
	for i, sub := range e.Subs {
		subs[i] = encodeExpr(sub, children)
	}
	switch e.Op {
	case automata.OpSymbol:
		return modelfile.Expr{Child: children[e.Symbol].Name}
	case automata.OpSequence:
		return modelfile.Expr{Sequence: subs}
	case automata.OpChoice:
		return modelfile.Expr{Choice: subs}
	case automata.OpAnyOrder:
		return modelfile.Expr{AnyOrder: subs}
	}
	m := modelfile.Expr{Repeat: &subs[0], Min: new(e.Min)}
	if e.Max != automata.Unbounded {
		m.Max = new(e.Max)
	}
	return m
}

func encodeAutomaton(t *Type) *modelfile.WordAutomaton {
	d, sorted := t.Automaton()
	if d == nil {
		return nil
	}
	return &modelfile.WordAutomaton{Sorted: sorted, States: d.NFA().EncodeStates()}
}

func (w modelWriter) encodeKey(k Key) modelfile.Key {
	return modelfile.Key{Field: w.encodeField(k.Field), References: mapSlice(k.References, w.encodeField)}
}

func (w modelWriter) encodeField(f Field) modelfile.Field {
	return modelfile.Field{Element: w.encodeName(f.Element), Attribute: w.encodeName(f.Attribute)}
}

func (w modelWriter) encodeConstraint(c Constraint) modelfile.Constraint {
	m := modelfile.Constraint{Name: c.Name, Kind: constraintKindKeywords[c.Kind], Selector: w.encodePaths(c.Selector), Fields: mapSlice(c.Fields, w.encodePaths)}
	if c.Kind == KeyRef {
		m.Refers = w.schema.Constraints[c.Refers].Name
	}
	return m
}

func (w modelWriter) encodePaths(paths []Path) []modelfile.Path {
	return mapSlice(paths, func(p Path) modelfile.Path {
		return modelfile.Path{Descendants: p.Descendants, Steps: mapSlice(p.Steps, w.encodeName), Attribute: p.Attribute}
	})
}

func (w modelWriter) encodePrefixUsage(s PrefixUsage) modelfile.PrefixUsage {
	return modelfile.PrefixUsage{
		Name: w.encodeName(s.Name), Attribute: s.Attribute, Prefixes: s.Prefixes, Declares: s.Declares,
		OnlyComments: s.OnlyComments, StandaloneWhitespace: s.StandaloneWhitespace, Types: mapSlice(s.Types, w.encodeName),
	}
}

// mapSlice returns the result of convert for each item, or nil if there are no items.
func mapSlice[From, To any](items []From, convert func(From) To) []To {
	converted := slices.Grow([]To(nil), len(items))
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
