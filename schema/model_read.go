package schema

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema/internal/modelfile"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// ReadModel reads a model file. The returned schema has passed [Schema.Check].
func ReadModel(r io.Reader) (*Schema, error) {
	file, err := modelfile.Decode(r)
	if err != nil {
		return nil, err
	}
	reader := modelReader{file: file, typeIDs: map[string]TypeID{}, constraints: map[string]int{}}
	s := reader.readSchema()
	if reader.err == nil {
		reader.err = s.Check()
	}
	if reader.err != nil {
		return nil, fmt.Errorf("invalid model: %w", reader.err)
	}
	return s, nil
}

// A modelReader resolves the names in a model file, and leaves all other checks to [Schema.Check].
type modelReader struct {
	errorRecorder
	file        *modelfile.File
	typeIDs     map[string]TypeID
	constraints map[string]int
}

func (r *modelReader) readSchema() *Schema {
	for id, t := range r.file.Types {
		r.typeIDs[t.Name] = TypeID(id)
	}
	for index, c := range r.file.Constraints {
		r.constraints[c.Name] = index
	}
	s := &Schema{NamespaceUnaware: r.file.NamespaceUnaware, Roots: mapSlice(r.file.Roots, r.readElement), Types: mapSlice(r.file.Types, r.readType)}
	r.prefix = ""
	s.Attributes, s.Constraints = mapSlice(r.file.Attributes, r.readAttribute), mapSlice(r.file.Constraints, r.readConstraint)
	s.Keys, s.PrefixUsages = mapSlice(r.file.Keys, r.readKey), mapSlice(r.file.PrefixUsages, r.readPrefixUsage)
	s.Entities = mapSlice(r.file.Entities, func(m modelfile.Entity) xmlio.EntityDeclaration { return xmlio.EntityDeclaration(m) })
	if stored := r.file.Trees; stored != nil {
		automaton, err := stored.Decode(automata.Symbol(len(stored.Labels)))
		r.require(err == nil, "tree automaton: %v", err)
		s.Trees = &TreeAutomaton{stored.Labels, automaton}
	}
	return s
}

func (r *modelReader) readName(name modelfile.Name) xmlio.Name {
	prefix, local, prefixed := strings.Cut(string(name), ":")
	if strings.TrimRight(string(name), "0123456789") == string(modelfile.AnyName) {
		return AnyName
	} else if !prefixed || r.file.NamespaceUnaware {
		return xmlio.Name{Local: string(name)}
	}
	space := r.file.Namespaces[prefix]
	r.require(space != "", "the prefix of %q is not among the namespaces", name)
	return xmlio.Name{Space: space, Local: local}
}

func (r *modelReader) resolveType(name string) TypeID {
	id, known := r.typeIDs[name]
	r.require(known, "undefined type %q", name)
	return id
}

func (r *modelReader) readElement(m modelfile.Element) Element {
	e := Element{
		Name: r.readName(m.Name), Type: NoType, Nillable: m.Nillable, Default: m.Default,
		Constraints: mapSlice(m.Constraints, r.resolveConstraint), Wildcard: r.readWildcard(m.Wildcard),
	}
	if m.Type != "" {
		e.Type = r.resolveType(m.Type)
	}
	for _, variant := range m.Variants {
		e.Variants = append(e.Variants, Variant{r.readName(variant.Name), r.resolveType(variant.Type)})
	}
	return e
}

func (r *modelReader) readWildcard(m modelfile.Wildcard) Wildcard {
	process := slices.Index(processContentsKeywords, m.Process)
	r.require(process >= 0, "unknown process %q", m.Process)
	r.require(m.Only == nil || m.Except == nil, `a wildcard has both "only" and "except"`)
	return Wildcard{slices.Concat(m.Only, m.Except), m.Only != nil, ProcessContents(process)}
}

func (r *modelReader) readAttribute(m modelfile.Attribute) Attribute {
	return Attribute{r.readName(m.Name), m.Required, r.readSimpleType(m.SimpleType), m.Default}
}

func (r *modelReader) readType(m modelfile.Type) Type {
	r.enterType(m.Name)
	kind := slices.Index(kindKeywords, m.Kind)
	r.require(kind >= 0, "unknown kind %q", m.Kind)
	t := Type{
		Name: m.Name, Attributes: mapSlice(m.Attributes, r.readAttribute), AnyAttributes: m.AnyAttributes, Kind: Kind(kind),
		Value: r.readSimpleType(m.Value), Content: automata.Epsilon(), Children: mapSlice(m.Children, r.readElement),
	}
	if m.AttributeWildcard != nil {
		t.AttributeWildcard = new(r.readWildcard(*m.AttributeWildcard))
	}
	if m.Content != nil {
		symbols := map[modelfile.Name]automata.Symbol{}
		for i, child := range m.Children {
			symbols[child.Name] = automata.Symbol(i)
		}
		t.Content = r.readExpr(*m.Content, symbols)
	}
	return t
}

func (r *modelReader) readSimpleType(m modelfile.SimpleType) SimpleType {
	v := SimpleType{
		Enumeration: m.Enumeration, Pattern: m.Pattern, OrBlank: m.OrBlank, Patterns: m.Patterns, Min: Bound(m.Min), Max: Bound(m.Max),
		MinLength: m.MinLength, MaxLength: m.MaxLength, TotalDigits: m.TotalDigits, FractionDigits: m.FractionDigits,
		Members: mapSlice(m.Members, r.readSimpleType), Colons: m.Colons,
	}
	if m.Item != nil {
		v.Item = new(r.readSimpleType(*m.Item))
	}
	r.require(m.Enumeration == nil || len(m.Enumeration) > 0, "an enumeration has no values")
	if m.Datatype != "" {
		var known bool
		v.Type, known = xsdtype.Lookup(m.Datatype)
		r.require(known, "unknown datatype %q", m.Datatype)
	}
	return v
}

// readExpr builds the expression verbatim, without the simplifications of the constructors.
func (r *modelReader) readExpr(m modelfile.Expr, symbols map[modelfile.Name]automata.Symbol) *automata.Expr {
	var candidates []*automata.Expr
	read := func(sub modelfile.Expr) *automata.Expr { return r.readExpr(sub, symbols) }
	group := func(op automata.Op, subs []modelfile.Expr) {
		if subs != nil {
			candidates = append(candidates, &automata.Expr{Op: op, Subs: mapSlice(subs, read)})
		}
	}
	group(automata.OpSequence, m.Sequence)
	group(automata.OpChoice, m.Choice)
	group(automata.OpAnyOrder, m.AnyOrder)
	if m.Child != "" {
		symbol, known := symbols[m.Child]
		r.require(known, "the content names %q, which is not among the children", m.Child)
		candidates = append(candidates, automata.Atom(symbol))
	}
	if m.Repeat != nil && r.require(m.Min != nil, `a "repeat" has no "min"`) {
		e := &automata.Expr{Op: automata.OpRepeat, Min: *m.Min, Max: automata.Unbounded, Subs: []*automata.Expr{read(*m.Repeat)}}
		if m.Max != nil && r.require(*m.Max >= 0, `a "max" is negative`) {
			e.Max = *m.Max
		}
		candidates = append(candidates, e)
	}
	r.require(m.Repeat != nil || m.Min == nil && m.Max == nil, `"min" and "max" belong to a "repeat"`)
	if !r.require(len(candidates) == 1, `each part of the content needs exactly one of "child", "sequence", "choice", "any_order" and "repeat"`) {
		return automata.Epsilon()
	}
	return candidates[0]
}

func (r *modelReader) readKey(m modelfile.Key) Key {
	return Key{r.readField(m.Field), mapSlice(m.References, r.readField)}
}

func (r *modelReader) readField(m modelfile.Field) Field {
	return Field{r.readName(m.Element), r.readName(m.Attribute)}
}

func (r *modelReader) resolveConstraint(name string) int {
	index, known := r.constraints[name]
	r.require(known, "undefined constraint %q", name)
	return index
}

func (r *modelReader) readConstraint(m modelfile.Constraint) Constraint {
	kind := slices.Index(constraintKindKeywords, m.Kind)
	r.require(kind >= 0, "unknown constraint kind %q", m.Kind)
	c := Constraint{Name: m.Name, Kind: ConstraintKind(kind), Selector: r.readPaths(m.Selector), Fields: mapSlice(m.Fields, r.readPaths)}
	if c.Kind == KeyRef {
		c.Refers = r.resolveConstraint(m.Refers)
	}
	return c
}

func (r *modelReader) readPaths(paths []modelfile.Path) []Path {
	return mapSlice(paths, func(m modelfile.Path) Path { return Path{m.Descendants, mapSlice(m.Steps, r.readName), m.Attribute} })
}

func (r *modelReader) readPrefixUsage(m modelfile.PrefixUsage) PrefixUsage {
	return PrefixUsage{r.readName(m.Name), m.Attribute, m.Prefixes, m.Declares, m.OnlyComments, m.StandaloneWhitespace, mapSlice(m.Types, r.readName)}
}
