package schema

import (
	"slices"

	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// ListsAttribute reports whether name is among t.Attributes.
func (t *Type) ListsAttribute(name xmlio.Name) bool {
	_, listed := slices.BinarySearchFunc(t.Attributes, name, func(a Attribute, name xmlio.Name) int { return a.Name.Compare(name) })
	return listed
}

// ContradictsXSI reports whether e allows what XML Schema forbids on every declared element:
// content in spite of xsi:nil, an xsi:type that names no type, or content or attributes that a
// built-in xsi:type does not have.
func (s *Schema) ContradictsXSI(e Element) bool {
	for id := range e.Types() {
		if t := &s.Types[id]; t.ListsAttribute(XSINil) || t.ListsAttribute(XSIType) {
			return true
		}
	}
	return slices.ContainsFunc(e.Variants, func(v Variant) bool {
		builtin, known := xsdtype.Lookup(v.Name.Local)
		return known && v.Name.Space == xmlio.XSDNamespace && s.Types[v.Type].exceedsBuiltin(builtin)
	})
}

// lexicalSubstitutes maps a datatype that refers to declarations or IDs to the one with the same
// lexical space, which a writer may put in its position.
var lexicalSubstitutes = map[xsdtype.Builtin]xsdtype.Builtin{
	xsdtype.IDRef: xsdtype.NCName, xsdtype.IDRefs: xsdtype.NMTokens, xsdtype.Notation: xsdtype.QName,
}

func (t *Type) exceedsBuiltin(builtin xsdtype.Builtin) bool {
	substitute, hasSubstitute := lexicalSubstitutes[builtin]
	hasSameTexts := t.Value.Type == builtin || hasSubstitute && t.Value.Type == substitute
	return t.Kind != Simple || !hasSameTexts || t.Value.OrBlank && !builtin.Accepts(nil) || t.AnyAttributes ||
		slices.ContainsFunc(t.Attributes, func(a Attribute) bool { return !isSchemaLocation(a.Name) })
}

func isSchemaLocation(name xmlio.Name) bool {
	return name.Space == xmlio.XSINamespace && (name.Local == "schemaLocation" || name.Local == "noNamespaceSchemaLocation")
}
