package writeutil

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// ResolveNamespaces converts a namespace-unaware schema to a namespace-aware one, and returns any
// other unchanged. Each prefix is bound to the default value of its xmlns attribute.
// The comments describe where the result differs from s.
func ResolveNamespaces(s *schema.Schema) (_ *schema.Schema, comments []string) {
	if !s.NamespaceUnaware {
		return s, nil
	}
	r := resolver{namespaces: map[string]string{"xml": xmlio.XMLNamespace}, defaults: map[xmlio.Name]string{}, comments: map[string]bool{}}
	for _, root := range s.Roots {
		for id := range root.Types() {
			r.addBindings(root.Name, s.Types[id].Attributes)
		}
	}
	s = RewriteTypes(RewriteElements(s, r.resolveElement), r.resolveAttributes)
	return &schema.Schema{Roots: s.Roots, Types: s.Types}, slices.Sorted(maps.Keys(r.comments))
}

type resolver struct {
	namespaces map[string]string     // by prefix, with "" for the first default namespace
	defaults   map[xmlio.Name]string // by element, the default namespace that it declares
	comments   map[string]bool
}

// parseNamespaceDeclaration returns the prefix that attribute binds, if it is xmlns or xmlns:prefix.
func parseNamespaceDeclaration(attribute xmlio.Name) (prefix string, isDeclaration bool) {
	first, prefix, _ := strings.Cut(attribute.Local, ":")
	return prefix, first == "xmlns"
}

func (r *resolver) addBindings(element xmlio.Name, attributes []schema.Attribute) {
	for _, a := range attributes {
		prefix, isDeclaration := parseNamespaceDeclaration(a.Name)
		if !isDeclaration {
			continue
		}
		if a.Default == nil || len(a.Value.Enumeration) != 1 {
			r.comments["The DTD does not fix "+a.Name.Local+", so its documents may use other namespaces."] = true
		}
		if prefix == "" && a.DefaultText() != "" {
			r.defaults[element] = a.DefaultText()
		}
		r.namespaces[prefix] = cmp.Or(r.namespaces[prefix], a.DefaultText())
	}
}

// resolveName expands a qualified name. If its prefix is unbound, the namespace is a placeholder.
func (r *resolver) resolveName(qualified xmlio.Name, defaultNamespace string) (name xmlio.Name, isBound bool) {
	prefix, local, hasPrefix := strings.Cut(qualified.Local, ":")
	if !hasPrefix {
		return xmlio.Name{Space: defaultNamespace, Local: prefix}, true
	}
	if namespace := r.namespaces[prefix]; namespace != "" && xmlio.IsNCName(local) {
		return xmlio.Name{Space: namespace, Local: local}, true
	}
	return xmlio.Name{Space: "urn:x-prefix:" + prefix, Local: strings.ReplaceAll(local, ":", "_")}, false
}

func (r *resolver) resolveElement(e schema.Element) schema.Element {
	if e.IsWildcard() {
		return e
	}
	name, isBound := r.resolveName(e.Name, cmp.Or(r.defaults[e.Name], r.namespaces[""]))
	if e.Name = name; !isBound {
		r.comments["Replace "+name.Space+": the DTD does not bind that prefix to a namespace."] = true
	}
	return e
}

// colonSupertypes replace the datatypes whose values may contain colons only in a DTD.
var colonSupertypes = map[xsdtype.Builtin]xsdtype.Builtin{
	xsdtype.ID: xsdtype.Name, xsdtype.IDRef: xsdtype.Name, xsdtype.Entity: xsdtype.Name,
	xsdtype.IDRefs: xsdtype.NMTokens, xsdtype.Entities: xsdtype.NMTokens,
}

func (r *resolver) resolveAttributes(t *schema.Type) {
	var attributes []schema.Attribute
	for _, a := range t.Attributes {
		if _, isDeclaration := parseNamespaceDeclaration(a.Name); isDeclaration {
			continue
		}
		name, isBound := r.resolveName(a.Name, "")
		if !isBound || name.Space == xmlio.XSINamespace {
			r.comments["Wider: where the DTD declares "+a.Name.Local+", any namespace-qualified attribute is allowed."] = true
			t.AttributeWildcard = &schema.Wildcard{Namespaces: []string{""}}
			continue
		}
		if supertype, ok := colonSupertypes[a.Value.Type]; ok && a.Value.Colons {
			r.comments["Wider: ID, IDREF and ENTITY values are checked only as names, as a DTD allows colons in them."] = true
			a.Value.Type, a.Value.Colons = supertype, false
		}
		a.Name = name
		attributes = append(attributes, a)
	}
	slices.SortFunc(attributes, func(a, b schema.Attribute) int { return a.Name.Compare(b.Name) })
	t.Attributes = attributes
}
