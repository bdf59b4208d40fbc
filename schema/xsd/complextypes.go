package xsd

import (
	"cmp"
	"slices"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A complexType is a named xs:complexType. It is written only if it is referenced.
type complexType struct {
	name         xmlio.Name
	id           schema.TypeID  // for a synthetic base type, only the sort key
	hasFixedName bool           // documents use the name in xsi:type; otherwise the first reference allocates it
	hierarchy    *typeHierarchy // nil if xsi:type does not involve it

	container *etree.Element // holds the definition and its comments; nil until the first reference
}

// referToType returns the prefixed name of c for use in f, and queues c for writing.
func (w *writer) referToType(f *file, c *complexType) string {
	w.requireType(f.namespace, c)
	return f.formatReference(c.name)
}

// requireType queues c for writing. Unless its name is fixed, c is defined in namespace.
func (w *writer) requireType(namespace string, c *complexType) {
	if c.container != nil {
		return
	}
	if c.hasFixedName {
		w.requirePortableName("xsi:type", c.name)
	} else {
		c.name = w.allocateTypeName(namespace, c.name.Local)
	}
	c.container = new(etree.Element)
	w.complexTypes = append(w.complexTypes, c)
}

// allocateTypeName returns an unused type name. It skips the built-in names, which can collide when
// the documents are themselves XSD files.
func (w *writer) allocateTypeName(namespace, preferred string) xmlio.Name {
	for {
		if name := w.typeNames.Reserve(xmlio.Name{Space: namespace, Local: preferred}); !isBuiltinName(name) {
			return name
		}
	}
}

// writeComplexTypes writes all referenced types to their files, in order of TypeID.
func (w *writer) writeComplexTypes() {
	// Writing a type queues the types that it references.
	for i := 0; i < len(w.complexTypes); i++ {
		w.writeComplexType(w.complexTypes[i])
	}
	slices.SortStableFunc(w.complexTypes, func(a, b *complexType) int { return cmp.Compare(a.id, b.id) })
	for _, c := range w.complexTypes {
		moveChildren(w.files.getFile(c.name.Space).complexTypes, c.container)
	}
}

func (w *writer) writeComplexType(c *complexType) {
	f, t := w.files.getFile(c.name.Space), &w.schema.Types[c.id]
	node := addNode(c.container, "complexType", "name", c.name.Local)
	method, inherited := underived, &schema.Type{}
	if h := c.hierarchy; h != nil && h.base != c {
		if method = h.method; method == extendsDefault || method == restrictsValue {
			inherited = &w.schema.Types[h.base.id]
		}
	} else if h != nil && h.method != extendsDefault {
		writeSyntheticBase(node, h)
		return
	}
	for _, comment := range w.replacements[c.id].comments {
		insertCommentBefore(node, comment)
	}
	if w.madeEmptiable[c.id] {
		insertCommentBefore(node, "Wider: may be empty, as xsi:nil has no effect inside xs:anyType.")
	}
	// An empty type gets a value only for a count constraint, which never selects a variant.
	if value, ok := w.getSimpleContent(c.id); ok && (t.Kind != schema.Empty || c.hierarchy == nil) {
		node = addNode(addNode(node, "simpleContent"), method.tag())
		if method == underived {
			w.setSimpleType(f, node, "base", value, c.name.Local)
		} else {
			node.CreateAttr("base", w.referToType(f, c.hierarchy.base))
		}
		switch method {
		case restrictsValue:
			writeAddedFacets(node, normalizeValue(value), normalizeValue(inherited.Value))
		case restrictsOpen:
			w.setSimpleType(f, addNode(addNode(node, "simpleType"), "restriction"), "base", value, c.name.Local)
		}
	} else {
		if t.Kind == schema.Mixed {
			node.CreateAttr("mixed", "true")
		}
		if method != underived {
			node = addNode(addNode(node, "complexContent"), method.tag(), "base", w.referToType(f, c.hierarchy.base))
		}
		w.writeContent(f, node, c.id, inherited)
	}
	w.writeAttributes(f, node, t, inherited)
}

func writeSyntheticBase(node *etree.Element, h *typeHierarchy) {
	if h.isAbstract {
		node.CreateAttr("abstract", "true")
	}
	if h.method == restrictsOpen {
		node.CreateAttr("mixed", "true")
		setOccurs(addNode(addNode(node, "sequence"), "any", "processContents", "skip"), 0, automata.Unbounded)
		addNode(node, "anyAttribute", "processContents", "skip")
	}
}

// getSimpleContent returns the value of type id, if it is written with simple content. In XSD a
// content model without particles rejects white space, so white space alone is also simple content.
func (w *writer) getSimpleContent(id schema.TypeID) (schema.SimpleType, bool) {
	switch t := &w.schema.Types[id]; {
	case t.Kind == schema.Simple:
		return t.Value, true
	case t.Kind == schema.Empty:
		return emptyValue, w.needsEmptyValue[id]
	case t.Kind == schema.Elements && len(t.Children) == 0:
		return blankValue, true
	default:
		return schema.SimpleType{}, len(t.Children) == 0
	}
}

// asSimpleType returns the value of type id, if it has simple content and no attributes to declare.
func (w *writer) asSimpleType(id schema.TypeID) (schema.SimpleType, bool) {
	t := &w.schema.Types[id]
	value, ok := w.getSimpleContent(id)
	return value, ok && !t.AnyAttributes && t.AttributeWildcard == nil && !slices.ContainsFunc(t.Attributes, needsDeclaration)
}

// A groupKey identifies a named group by its tag, "group" or "attributeGroup", and its content.
type groupKey struct{ tag, content string }

// referToGroup adds to parent, a node of f, a reference to the group with the given key. On first
// use, it defines the group in the file of the preferred name, and calls fill to add its content.
//
// A group can declare a name of another namespace. Unlike a global declaration, it does not make an
// element a valid root, and the name can have other types elsewhere.
func (w *writer) referToGroup(f *file, parent *etree.Element, key groupKey, preferred xmlio.Name, fill func(*file, *etree.Element)) *etree.Element {
	if _, isDefined := w.groups[key]; !isDefined {
		owner, scope := w.files.getFile(preferred.Space), &w.attributeGroupNames
		if key.tag == "group" {
			scope = &w.groupNames
		}
		w.groups[key] = scope.Reserve(preferred)
		fill(owner, addNode(owner.groups, key.tag, "name", w.groups[key].Local))
	}
	return addNode(parent, key.tag, "ref", f.formatReference(w.groups[key]))
}
