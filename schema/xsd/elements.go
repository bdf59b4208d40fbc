package xsd

import (
	"slices"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/xmlio"
)

func (w *writer) writeRoots() {
	if hasWildcardRoot(w.schema) {
		addComment(w.files.main.globals, "The root may have any name, which XSD cannot express. These are the observed names.")
	}
	for _, root := range listNamedRoots(w.schema) {
		w.requirePortableName("root element", root.Name)
		if matchesAny(w.laxElements, root.Name) {
			w.declareAnyTypeElement(root.Name, "Wider: not checked, as this declaration also applies inside xs:anyType, where the name has another type.")
			w.requireVariants(root)
			continue
		}
		f := w.files.importIntoMain(root.Name.Space)
		w.writeKeys(f, w.declareElement(f, f.globals, root), root)
	}
}

func hasWildcardRoot(s *schema.Schema) bool { return len(s.Roots) == 1 && s.Roots[0].IsWildcard() }

// listNamedRoots returns the roots of s. A wildcard root is expanded to every observed element name.
func listNamedRoots(s *schema.Schema) (roots []schema.Element) {
	if !hasWildcardRoot(s) {
		return s.Roots
	}
	for _, usage := range lookup.ListNamedPrefixUsages(s) {
		if root := s.Roots[0]; !usage.Attribute {
			root.Name = usage.Name
			roots = append(roots, root)
		}
	}
	return roots
}

// declareElement adds an xs:element to parent. The element is in the namespace of f, or in none.
func (w *writer) declareElement(f *file, parent *etree.Element, element schema.Element) *etree.Element {
	node := addNode(parent, "element", "name", element.Name.Local)
	if len(element.Variants) > 0 {
		w.setPolymorphicType(f, node, element)
	} else if value, ok := w.asSimpleType(element.Type); ok {
		w.setSimpleType(f, node, "type", value, element.Name.Local)
	} else {
		node.CreateAttr("type", w.referToType(f, w.defaultTypes[element.Type]))
	}
	if element.Name.Space != f.namespace {
		node.CreateAttr("form", "unqualified")
	}
	if w.isNillable(element) {
		node.CreateAttr("nillable", "true")
	}
	if element.Default != "" && element.Type != schema.NoType && w.schema.Types[element.Type].Kind == schema.Simple {
		node.CreateAttr("default", element.Default)
	}
	w.writeCountConstraints(f, node, element)
	w.writeConstraints(f, node, element)
	return node
}

// isNillable reports whether element may have xsi:nil, which an attribute wildcard cannot allow.
func (w *writer) isNillable(element schema.Element) bool {
	return element.Nillable || element.Type != schema.NoType &&
		(w.schema.Types[element.Type].AnyAttributes || w.schema.Types[element.Type].ListsAttribute(schema.XSINil))
}

// matchesAny reports whether one of elements has the given name, or is a wildcard that admits it.
func matchesAny(elements []schema.Element, name xmlio.Name) bool {
	return slices.ContainsFunc(elements, func(e schema.Element) bool { return e.Name == name || e.IsWildcard() && e.Wildcard.Admits(name.Space) })
}

// listDescendants returns the element declarations that are reachable from the types ids, including
// the roots that lax and strict wildcards resolve to. It skips [schema.NoType].
func listDescendants(s *schema.Schema, ids []schema.TypeID) (descendants []schema.Element) {
	visited := map[schema.TypeID]bool{schema.NoType: true}
	for ; len(ids) > 0; ids = ids[1:] {
		if visited[ids[0]] {
			continue
		}
		visited[ids[0]] = true
		children := s.Types[ids[0]].Children
		for _, child := range slices.Concat(children, listResolvedRoots(s, children)) {
			descendants = append(descendants, child)
			ids = slices.AppendSeq(ids, child.Types())
		}
	}
	return descendants
}

// listResolvedRoots returns the roots that the lax and strict wildcards among elements admit.
func listResolvedRoots(s *schema.Schema, elements []schema.Element) []schema.Element {
	wildcards := slices.DeleteFunc(slices.Clone(elements), func(e schema.Element) bool { return !lookup.UsesGlobalDeclaration(e) })
	if len(wildcards) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Roots), func(root schema.Element) bool { return !matchesAny(wildcards, root.Name) })
}
