package xsd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

var (
	// A pattern on xs:string matches whether or not a validator collapses white space first.
	blankValue = schema.SimpleType{Pattern: `\s*`}
	emptyValue = schema.SimpleType{Enumeration: []string{""}}
)

// A simpleType is a user-defined xs:simpleType. It is written once all its references are known,
// since they determine whether it needs a name.
type simpleType struct {
	value         schema.SimpleType
	preferredName string
	references    []typeReference
}

// A typeReference is an attribute of node, "type" or "base", that refers to a simple type.
type typeReference struct {
	file      *file
	node      *etree.Element
	attribute string
}

// setSimpleType makes attribute of node refer to value. A new type is named after ownerName.
func (w *writer) setSimpleType(f *file, node *etree.Element, attribute string, value schema.SimpleType, ownerName string) {
	if value = normalizeValue(value); isBuiltin(value) {
		node.CreateAttr(attribute, "xs:"+value.Type.String())
		return
	}
	key := formatValueKey(value)
	simple := w.simpleTypesByKey[key]
	if simple == nil {
		simple = &simpleType{value: value, preferredName: chooseTypeName(value, ownerName)}
		w.simpleTypes, w.simpleTypesByKey[key] = append(w.simpleTypes, simple), simple
	}
	node.CreateAttr(attribute, "") // reserves its position among the attributes
	simple.references = append(simple.references, typeReference{f, node, attribute})
}

// rewriteValue applies update to value, and then recursively to its item and member types.
func rewriteValue(value schema.SimpleType, update func(schema.SimpleType) schema.SimpleType) schema.SimpleType {
	if value = update(value); value.Item != nil {
		value.Item = new(rewriteValue(*value.Item, update))
	}
	value.Members = writeutil.MapSlice(value.Members, func(member schema.SimpleType) schema.SimpleType { return rewriteValue(member, update) })
	return value
}

// rewriteAllValues returns a copy of s with [rewriteValue] applied to every text and attribute type.
func rewriteAllValues(s *schema.Schema, update func(schema.SimpleType) schema.SimpleType) *schema.Schema {
	s = writeutil.RewriteTypes(s, func(t *schema.Type) { t.Value = rewriteValue(t.Value, update) })
	return writeutil.RewriteAttributes(s, func(a schema.Attribute) schema.Attribute {
		a.Value = rewriteValue(a.Value, update)
		return a
	})
}

// normalizeValue replaces the datatypes in value that XSD cannot restrict, and clears a redundant OrBlank.
func normalizeValue(value schema.SimpleType) schema.SimpleType {
	return rewriteValue(value, func(v schema.SimpleType) schema.SimpleType {
		switch {
		case v.Type == xsdtype.Entity: // validators would require an entity declaration
			v.Type = xsdtype.NCName
		case v.Type == xsdtype.Entities:
			v.Type = xsdtype.NMTokens
		case v.Type == xsdtype.AnySimpleType:
			v.Type = xsdtype.String
		case v.Type == xsdtype.Boolean && len(v.Enumeration) > 0: // xs:boolean has no enumeration facet
			v.Type, v.Enumeration = xsdtype.Token, listBooleanLiterals(v.Enumeration)
		}
		v.OrBlank = v.OrBlank && !v.AcceptsAll()
		return v
	})
}

// listBooleanLiterals returns all lexical forms of the boolean values in members.
func listBooleanLiterals(members []string) []string {
	canonicalize := func(s string) string { return string(xsdtype.Boolean.Canonical([]byte(s), nil)) }
	values := writeutil.MapSlice(members, canonicalize)
	return slices.DeleteFunc([]string{"0", "1", "false", "true"}, func(literal string) bool { return !slices.Contains(values, canonicalize(literal)) })
}

func isBuiltin(value schema.SimpleType) bool {
	return !value.IsRestricted() && !value.OrBlank && value.IsAtomic()
}

// formatValueKey returns a string that is equal for simple types with the same definition.
func formatValueKey(value schema.SimpleType) string {
	key := fmt.Sprintf("%d %q %q %q %t", value.Type, value.Enumeration, value.AllPatterns(), writeutil.ListLimitFacets(value), value.OrBlank)
	if value.Item != nil {
		key += " list(" + formatValueKey(*value.Item) + ")"
	}
	return key + " union(" + strings.Join(writeutil.MapSlice(value.Members, formatValueKey), ", ") + ")"
}

func isSameValue(a, b schema.SimpleType) bool { return formatValueKey(a) == formatValueKey(b) }

func chooseTypeName(value schema.SimpleType, ownerName string) string {
	switch {
	case isSameValue(value, blankValue):
		return "blank"
	case isSameValue(value, emptyValue):
		return "empty"
	case !value.IsRestricted() && value.IsAtomic():
		return value.Type.String() + "-or-blank"
	}
	return ownerName + "-value"
}

// writeSimpleTypes writes each simple type inline if it has one reference, and otherwise as a named type.
func (w *writer) writeSimpleTypes() {
	for _, simple := range w.simpleTypes {
		first := simple.references[0]
		node := writeSimpleType(first.file.simpleTypes, simple.value)
		if len(simple.references) == 1 && first.node.Tag != "extension" { // the base of an extension must be named
			first.node.RemoveAttr(first.attribute)
			first.node.InsertChildAt(0, node)
			continue
		}
		name := w.allocateTypeName(first.file.namespace, simple.preferredName)
		node.CreateAttr("name", name.Local)
		for _, reference := range simple.references {
			reference.node.CreateAttr(reference.attribute, reference.file.formatReference(name))
		}
	}
}

// writeSimpleType adds an anonymous xs:simpleType for value to parent, and returns it.
func writeSimpleType(parent *etree.Element, value schema.SimpleType) *etree.Element {
	node := addNode(parent, "simpleType")
	switch {
	case value.OrBlank:
		value.OrBlank = false
		union := addNode(node, "union")
		writeOperandType(union, "memberTypes", value)
		writeSimpleType(union, blankValue)
	case value.IsRestricted() || value.IsAtomic():
		// The patterns of one derivation step are alternatives, so each pattern needs its own step.
		base := schema.SimpleType{Type: value.Type, Item: value.Item, Members: value.Members}
		if patterns := value.AllPatterns(); len(patterns) > 1 {
			base.Patterns = patterns[:len(patterns)-1]
		}
		restriction := addNode(node, "restriction")
		writeOperandType(restriction, "base", base)
		writeAddedFacets(restriction, value, base)
	case value.Item != nil:
		writeSimpleType(addNode(node, "list"), *value.Item)
	default:
		union := addNode(node, "union")
		for _, member := range value.Members {
			writeSimpleType(union, member)
		}
	}
	return node
}

// writeOperandType names value in attribute of node if it is built in, and otherwise defines it inline.
func writeOperandType(node *etree.Element, attribute string, value schema.SimpleType) {
	if isBuiltin(value) {
		node.CreateAttr(attribute, "xs:"+value.Type.String())
	} else {
		writeSimpleType(node, value)
	}
}

// writeAddedFacets adds to restriction the facets that value has and base does not.
func writeAddedFacets(restriction *etree.Element, value, base schema.SimpleType) {
	for _, member := range writeutil.FilterEnumeration(value) {
		addNode(restriction, "enumeration", "value", member)
	}
	for _, pattern := range listAddedPatterns(value, base) {
		addNode(restriction, "pattern", "value", pattern)
	}
	for _, facet := range writeutil.ListLimitFacets(value) {
		if !slices.Contains(writeutil.ListLimitFacets(base), facet) {
			addNode(restriction, facet.Name, "value", facet.Value)
		}
	}
}

func listAddedPatterns(value, base schema.SimpleType) []string {
	return slices.DeleteFunc(slices.Clone(value.AllPatterns()), func(p string) bool { return slices.Contains(base.AllPatterns(), p) })
}
