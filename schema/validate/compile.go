package validate

import (
	"fmt"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/counter"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// An elementType is a compiled [schema.Type].
type elementType struct {
	kind  schema.Kind
	value valueType

	attributes        []attribute
	attributeIndex    nameTable
	requiredCount     int
	anyAttributes     bool
	attributeWildcard *schema.Wildcard
	defaulted         []*attribute
	hasDefaultIDRef   bool // the default of some attribute may refer to an ID

	children   []child
	childIndex nameTable
	wildcards  []*child
	content    contentModel
}

// An attribute is a compiled [schema.Attribute].
type attribute struct {
	name         xmlio.Name
	index        nameIndex
	required     bool
	value        valueType
	defaultValue []byte
}

// A child is a compiled [schema.Element].
type child struct {
	index     nameIndex
	class     counter.Class
	maxOccurs int // in one parent, or math.MaxInt if the child has no counter
	nillable  bool
	typ       *elementType // nil if the element needs an xsi:type
	variants  []variant
	name      xmlio.Name

	defaultValue []byte
	constraints  []int // indexes into Validator.constraints
	wildcard     schema.Wildcard
}

// A variant is a type that xsi:type can select.
type variant struct {
	name xmlio.Name
	typ  *elementType
}

// Compile prepares s for validation. It fails if s refers to an undefined type or child, has an
// invalid pattern, or has a content model that is too large for an automaton.
func Compile(s *schema.Schema) (*Validator, error) {
	c := compiler{
		Validator: &Validator{names: newNameIndexes(), isDTD: s.NamespaceUnaware},
		types:     make([]elementType, len(s.Types)),
	}
	if c.isDTD {
		c.entities = xmlio.NewEntitySet(s.Entities)
	}
	for i := range s.Types {
		if err := c.compileType(&c.types[i], &s.Types[i]); err != nil {
			return nil, fmt.Errorf("type %s: %w", s.Types[i].Name, err)
		}
	}
	anyRoot := &automata.Expr{Op: automata.OpChoice}
	for i := range s.Roots {
		anyRoot.Subs = append(anyRoot.Subs, automata.Atom(automata.Symbol(i)))
	}
	document := schema.Type{Kind: schema.Elements, Content: anyRoot, Children: s.Roots, Attributes: s.Attributes}
	if err := c.compileType(&c.document, &document); err != nil {
		return nil, fmt.Errorf("roots: %w", err)
	}
	c.compileConstraints(s.Constraints)
	c.compileKeys(s)
	return c.Validator, nil
}

type compiler struct {
	*Validator
	types       []elementType
	simpleTypes simpletype.Compiler
}

func (c *compiler) internName(name xmlio.Name) nameIndex {
	index, known := c.names[name]
	if !known {
		index = nameIndex(len(c.names))
		c.names[name] = index
	}
	return index
}

func (c *compiler) compileType(t *elementType, source *schema.Type) (err error) {
	t.kind, t.anyAttributes, t.attributeWildcard = source.Kind, source.AnyAttributes, source.AttributeWildcard
	if t.value, err = c.compileValueType(source.Value); err != nil {
		return err
	}
	if err := c.compileAttributes(t, source.Attributes); err != nil {
		return err
	}
	t.childIndex, t.children = newNameTable(len(source.Children)), make([]child, len(source.Children))
	for i, element := range source.Children {
		if t.children[i], err = c.compileChild(element); err != nil {
			return fmt.Errorf("element %s: %w", element.Name, err)
		}
		if compiled := &t.children[i]; compiled.isWildcard() {
			t.wildcards = append(t.wildcards, compiled)
		} else {
			t.childIndex.add(compiled.index, i)
		}
	}
	return t.compileContent(source.Content)
}

func (c *compiler) compileAttributes(t *elementType, attributes []schema.Attribute) error {
	t.attributeIndex, t.attributes = newNameTable(len(attributes)), make([]attribute, 0, len(attributes))
	for _, source := range attributes {
		index := c.internName(source.Name)
		if index == xsiSchemaLocation || index == xsiNoNamespaceSchemaLocation {
			continue // valid on every element, regardless of its type
		}
		value, err := c.compileValueType(source.Value)
		if err != nil {
			return fmt.Errorf("attribute %s: %w", source.Name, err)
		}
		t.attributeIndex.add(index, len(t.attributes))
		t.attributes = append(t.attributes, attribute{source.Name, index, source.Required, value, []byte(source.DefaultText())})
		if source.Default != nil {
			t.defaulted = append(t.defaulted, &t.attributes[len(t.attributes)-1])
			t.hasDefaultIDRef = t.hasDefaultIDRef || value.usesID
		}
		if source.Required {
			t.requiredCount++
		}
	}
	return nil
}

func (c *compiler) compileChild(element schema.Element) (compiled child, err error) {
	compiled = child{
		name: element.Name, index: c.internName(element.Name), nillable: element.Nillable,
		defaultValue: []byte(element.Default), constraints: element.Constraints, wildcard: element.Wildcard,
	}
	if element.Type != schema.NoType {
		if compiled.typ, err = c.getType(element.Type); err != nil {
			return child{}, err
		}
	}
	for _, source := range element.Variants {
		typ, err := c.getType(source.Type)
		if err != nil {
			return child{}, err
		}
		compiled.variants = append(compiled.variants, variant{source.Name, typ})
	}
	return compiled, nil
}

func (c *compiler) getType(id schema.TypeID) (*elementType, error) {
	if id < 0 || int(id) >= len(c.types) {
		return nil, fmt.Errorf("type index %d is out of range: the schema has %d types", id, len(c.types))
	}
	return &c.types[id], nil
}

// findChild returns the declaration of the child with the given name, or nil.
func (t *elementType) findChild(name nameIndex) *child {
	if index := t.childIndex.find(name); index != notFound {
		return &t.children[index]
	}
	return nil
}

// findAttribute returns the declaration of the attribute with the given name, or nil.
func (t *elementType) findAttribute(name nameIndex) *attribute {
	if index := t.attributeIndex.find(name); index != notFound {
		return &t.attributes[index]
	}
	return nil
}
