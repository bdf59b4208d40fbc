package dtd

import (
	"cmp"
	"errors"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/readutil"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// Read reads the DTD at path, with the local files that it refers to. The schema is
// [schema.Schema.NamespaceUnaware], and has a root and a type for each declared element. An error
// inside a file is an [*xmlio.PlacedError].
func Read(path string) (*schema.Schema, error) { return ReadWith(path, readutil.ReadFile) }

// ReadWith is [Read] with readFile as its only access to files.
func ReadWith(path string, readFile func(path string) ([]byte, error)) (*schema.Schema, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return parseDTD(path, data, func(basePath, systemID string) (path string, data []byte, err error) {
		if path, err = readutil.ResolveLocation(basePath, systemID); err == nil {
			data, err = readFile(path)
		}
		return path, data, err
	})
}

func parseDTD(path string, data []byte, open xmlio.Opener) (*schema.Schema, error) {
	parsed, err := xmlio.ReadDTD(path, data, open)
	if err != nil {
		return nil, err
	}
	start := xmlio.Location{File: path, Line: 1}
	if len(parsed.Elements) == 0 {
		return nil, readutil.ErrorAt(start, "the DTD declares no element")
	}

	s := &schema.Schema{NamespaceUnaware: true, Entities: parsed.Entities}
	slices.SortFunc(s.Entities, func(a, b xmlio.EntityDeclaration) int { return cmp.Compare(a.Name, b.Name) })
	ids := map[string]schema.TypeID{}
	var locations []xmlio.Location
	for i, element := range parsed.Elements {
		if previous, isDuplicate := ids[element.Name]; isDuplicate {
			return nil, readutil.ErrorAt(element.Location, "the element %s is declared twice, first at %s", element.Name, locations[previous])
		}
		if !readutil.IsQName(element.Name) {
			return nil, readutil.ErrorAt(element.Location, "found %q, expected a name or prefix:name", element.Name)
		}
		ids[element.Name] = schema.TypeID(i)
		locations = append(locations, element.Location)
		s.Roots = append(s.Roots, schema.Element{Name: xmlio.Name{Local: element.Name}, Type: schema.TypeID(i)})
	}
	typeNames := readutil.NameAllocator{}
	for _, element := range parsed.Elements {
		t := (&contentReader{ids: ids}).readContent(element)
		t.Name = typeNames.Allocate(element.Name)
		s.Types = append(s.Types, t)
	}
	for _, definition := range parsed.Attributes {
		a, err := readAttribute(definition)
		if err != nil {
			return nil, err
		}
		if id, isDeclared := ids[definition.Element]; isDeclared { // XML allows an ATTLIST for an undeclared element
			s.Types[id].Attributes = append(s.Types[id].Attributes, a)
		}
	}
	for _, t := range s.Types {
		slices.SortFunc(t.Attributes, func(a, b schema.Attribute) int { return a.Name.Compare(b.Name) })
	}
	if err := readutil.Finalize(s, locations, start); err != nil {
		return nil, err
	}
	return s, nil
}

// A contentReader translates the content specification of one element.
type contentReader struct {
	readutil.ContentBuilder
	ids map[string]schema.TypeID // of the declared elements
}

// readContent returns the type of element, without its name and attributes.
func (c *contentReader) readContent(element xmlio.ElementDeclaration) schema.Type {
	switch element.Keyword {
	case "EMPTY":
		return c.BuildType(schema.Empty, automata.Epsilon())
	case "ANY":
		symbol, _ := c.AddChild(schema.AnyName, schema.Element{Name: schema.AnyName, Type: schema.NoType, Wildcard: schema.Wildcard{ProcessContents: schema.Strict}})
		return c.BuildType(schema.Mixed, writeutil.RepeatChoice(0, symbol))
	case "#PCDATA":
		if len(element.Content.Parts) == 0 {
			return c.BuildType(schema.Simple, automata.Epsilon())
		}
		return c.BuildType(schema.Mixed, c.readParticle(element.Content))
	}
	return c.BuildType(schema.Elements, c.readParticle(element.Content))
}

// readParticle returns nil if p matches nothing, as it requires an undeclared element.
func (c *contentReader) readParticle(p xmlio.Particle) (term *automata.Expr) {
	switch id, isDeclared := c.ids[p.Name]; {
	case isDeclared:
		name := xmlio.Name{Local: p.Name}
		symbol, _ := c.AddChild(name, schema.Element{Name: name, Type: id})
		term = automata.Atom(symbol)
	case p.Name != "":
	case p.Choice:
		term = readutil.Choice(writeutil.MapSlice(p.Parts, c.readParticle))
	default:
		term = readutil.Sequence(writeutil.MapSlice(p.Parts, c.readParticle))
	}
	switch p.Quantifier {
	case "?":
		return readutil.Repeat(term, 0, 1)
	case "*":
		return readutil.Repeat(term, 0, automata.Unbounded)
	case "+":
		return readutil.Repeat(term, 1, automata.Unbounded)
	}
	return term
}

// valuesByAttributeType has the simple type of each DTD attribute type. The key "" is an enumeration.
var valuesByAttributeType = map[string]schema.SimpleType{
	"CDATA":    {},
	"":         {Type: xsdtype.Token},
	"NOTATION": {Type: xsdtype.Token},
	"NMTOKEN":  {Type: xsdtype.NMToken},
	"NMTOKENS": {Type: xsdtype.NMTokens},
	"ID":       {Type: xsdtype.ID, Colons: true},
	"IDREF":    {Type: xsdtype.IDRef, Colons: true},
	"IDREFS":   {Type: xsdtype.IDRefs, Colons: true},
	"ENTITY":   {Type: xsdtype.Entity, Colons: true},
	"ENTITIES": {Type: xsdtype.Entities, Colons: true},
}

func readAttribute(d xmlio.AttributeDeclaration) (schema.Attribute, error) {
	a := schema.Attribute{Name: xmlio.Name{Local: d.Name}, Value: valuesByAttributeType[d.Type], Required: d.Presence == "#REQUIRED"}
	a.Value.Enumeration = slices.Compact(slices.Sorted(slices.Values(d.Tokens)))
	if a.Required || d.Presence == "#IMPLIED" {
		return a, nil
	}
	validator, err := simpletype.Compile(a.Value)
	if err == nil && !validator.Accepts([]byte(d.Default), new([]byte)) {
		err = errors.New("it is invalid for the attribute type")
	}
	if err != nil {
		return a, readutil.ErrorAt(d.Location, "%q cannot be the default of %s in %s: %v", d.Default, d.Name, d.Element, err)
	}
	if a.Default = &d.Default; d.Presence == "#FIXED" {
		a.Value.Enumeration = []string{d.Default}
	}
	return a, nil
}
