package xsd

import (
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// A validator does not register an ID or a key in content that the XSD leaves untyped, so it would
// reject a valid reference to it. References are written only if all their targets keep their types.

// hasUntypedContent reports whether the XSD leaves element or its children untyped, although the
// schema gives them a type.
func (w *writer) hasUntypedContent(element schema.Element) bool {
	if element.IsWildcard() {
		return w.skipsConstrainedContent(element)
	}
	return w.isUnchecked(element) || matchesAny(w.laxElements, element.Name)
}

// hasUntypedIDs reports whether a value of type ID can occur where the XSD does not give it that type.
func (w *writer) hasUntypedIDs() bool {
	untyped := slices.Clone(w.laxElements)
	for _, replaced := range w.replacements {
		untyped = append(untyped, replaced.children...)
	}
	untyped = append(untyped, listResolvedRoots(w.schema, untyped)...)
	for element := range w.schema.Elements() {
		if w.hasUntypedContent(element) {
			untyped = append(untyped, element)
		}
	}
	var ids []schema.TypeID
	for _, element := range untyped {
		ids = slices.AppendSeq(ids, element.Types())
	}
	for _, descendant := range listDescendants(w.schema, ids) {
		ids = slices.AppendSeq(ids, descendant.Types())
	}
	hasGlobalID := slices.ContainsFunc(w.schema.Attributes, isIDAttribute)
	return slices.ContainsFunc(ids, func(id schema.TypeID) bool {
		t := &w.schema.Types[id]
		return t.Value.Uses(xsdtype.ID) || slices.ContainsFunc(t.Attributes, isIDAttribute) || hasGlobalID && t.AttributeWildcard != nil
	})
}

func isIDAttribute(a schema.Attribute) bool { return a.Value.Uses(xsdtype.ID) }

// hasNonPortableID reports whether [writing.ReplaceNonPortableNames] removes an ID attribute from s.
func hasNonPortableID(s *schema.Schema) bool {
	isRemovedID := func(a schema.Attribute) bool { return isIDAttribute(a) && isNonPortable(a.Name) }
	return slices.ContainsFunc(s.Attributes, isRemovedID) ||
		slices.ContainsFunc(s.Types, func(t schema.Type) bool { return slices.ContainsFunc(t.Attributes, isRemovedID) })
}

// widenIDRefs returns a copy of s with NCName for IDREF and NMTOKENS for IDREFS, and reports
// whether s has either.
func widenIDRefs(s *schema.Schema) (_ *schema.Schema, changed bool) {
	s = rewriteAllValues(s, func(v schema.SimpleType) schema.SimpleType {
		switch v.Type {
		case xsdtype.IDRef:
			v.Type, changed = xsdtype.NCName, true
		case xsdtype.IDRefs:
			v.Type, changed = xsdtype.NMTokens, true
		}
		return v
	})
	return s, changed
}
