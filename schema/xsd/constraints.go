package xsd

import (
	"slices"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

var constraintTags = [...]string{schema.Unique: "unique", schema.RequiredKey: "key", schema.KeyRef: "keyref"}

// addConstraint adds an xs:unique, xs:key or xs:keyref to declaration, and returns it with its name.
func (w *writer) addConstraint(f *file, declaration *etree.Element, tag, preferredName, selector string, fields ...string) (*etree.Element, xmlio.Name) {
	name := w.constraintNames.Reserve(xmlio.Name{Space: f.namespace, Local: preferredName})
	node := addNode(declaration, tag, "name", name.Local)
	addNode(node, "selector", "xpath", selector)
	for _, field := range fields {
		addNode(node, "field", "xpath", field)
	}
	return node, name
}

// writeConstraints adds the identity constraints of element to declaration. Each declaration has
// its own uniquely named copies, so a keyref can refer only to a key of the same declaration.
func (w *writer) writeConstraints(f *file, declaration *etree.Element, element schema.Element) {
	if len(element.Constraints) == 0 {
		return
	}
	if w.isUnchecked(element) || slices.ContainsFunc(listDescendants(w.schema, slices.Collect(element.Types())), w.hasUntypedContent) ||
		slices.ContainsFunc(element.Constraints, w.hasNonPortableStep) {
		addComment(declaration, "Wider: the identity constraints are not checked, as their fields may be untyped.")
		return
	}
	formatPaths := func(paths []schema.Path) string { return schema.FormatPaths(paths, f.formatName) }
	addCopy := func(c schema.Constraint) (*etree.Element, xmlio.Name) {
		return w.addConstraint(f, declaration, constraintTags[c.Kind], c.Name, formatPaths(c.Selector), writeutil.MapSlice(c.Fields, formatPaths)...)
	}
	keyNames := map[int]xmlio.Name{}
	for _, index := range element.Constraints {
		if c := w.schema.Constraints[index]; c.Kind != schema.KeyRef {
			_, keyNames[index] = addCopy(c)
		}
	}
	for _, index := range element.Constraints {
		c := w.schema.Constraints[index]
		if keyName, isLocal := keyNames[c.Refers]; c.Kind == schema.KeyRef && isLocal {
			node, _ := addCopy(c)
			node.CreateAttr("refer", f.formatName(keyName))
		} else if c.Kind == schema.KeyRef {
			addComment(declaration, "Wider: "+c.Name+" is not checked, as it refers to a key of another element.")
		}
	}
}

// hasNonPortableStep reports whether a path of the constraint at index has a name that XSD cannot declare.
func (w *writer) hasNonPortableStep(index int) bool {
	constraint := w.schema.Constraints[index]
	return slices.ContainsFunc(slices.Concat(constraint.Selector, slices.Concat(constraint.Fields...)), func(path schema.Path) bool {
		return slices.ContainsFunc(path.Steps, isNonPortable)
	})
}

// writeKeys adds to the declaration of root the [schema.Schema.Keys] whose elements can occur below it.
func (w *writer) writeKeys(f *file, declaration *etree.Element, root schema.Element) {
	if len(w.schema.Keys) == 0 || w.isUnchecked(root) {
		return
	}
	rootTypes, descendantsByName, isFullyTyped := slices.Collect(root.Types()), map[xmlio.Name][]schema.Element{}, true
	for _, element := range listDescendants(w.schema, rootTypes) {
		descendantsByName[element.Name] = append(descendantsByName[element.Name], element)
		isFullyTyped = isFullyTyped && !element.IsWildcard() && !w.hasUntypedContent(element)
	}
	addField := func(tag string, field schema.Field) (*etree.Element, xmlio.Name) {
		return w.addConstraint(f, declaration, tag, field.Element.Local+"-"+field.Attribute.Local,
			".//"+f.formatName(field.Element), "@"+f.formatName(field.Attribute))
	}
	isUsable := func(field schema.Field) bool {
		if isNonPortable(field.Element) || isNonPortable(field.Attribute) {
			return false
		}
		// In Xerces, .//name also matches the root, which a key excludes.
		if field.Element == root.Name && slices.ContainsFunc(rootTypes, func(id schema.TypeID) bool {
			return w.schema.Types[id].ListsAttribute(field.Attribute) || w.schema.Types[id].AnyAttributes
		}) {
			if len(descendantsByName[field.Element]) > 0 {
				addComment(declaration, "Wider: "+field.Attribute.Local+" is not checked as a key or reference, as the root also has that attribute.")
			}
			return false
		}
		return w.isTypedAttribute(descendantsByName[field.Element], field.Attribute)
	}
	for _, key := range w.schema.Keys {
		if !isUsable(key.Field) {
			continue
		}
		_, keyName := addField("unique", key.Field)
		if !isFullyTyped && len(key.References) > 0 {
			addComment(declaration, "Wider: references to this key are not checked, as their targets may be in content that is not checked.")
			continue
		}
		for _, reference := range key.References {
			if isUsable(reference) {
				node, _ := addField("keyref", reference)
				node.CreateAttr("refer", f.formatName(keyName))
			}
		}
	}
}

// isTypedAttribute reports whether some of elements declare attribute, and none accepts it through
// a wildcard. It would be untyped there, which is an error in a field.
func (w *writer) isTypedAttribute(elements []schema.Element, attribute xmlio.Name) (isTyped bool) {
	for _, element := range elements {
		for id := range element.Types() {
			t := &w.schema.Types[id]
			isDeclared := t.ListsAttribute(attribute)
			if !isDeclared && (t.AnyAttributes || t.AttributeWildcard != nil) || w.hasUntypedContent(element) {
				return false
			}
			isTyped = isTyped || isDeclared
		}
	}
	return isTyped
}
