package diff

import (
	"slices"
	"strconv"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A nameTable holds the element and type names of two schemas, in order to format them briefly.
// Attributes seldom have a namespace, so theirs is always shown.
type nameTable struct {
	namespaces  map[string]string // by local name: the first namespace that has it
	isAmbiguous map[string]bool   // by local name: several namespaces have it
	freshName   string            // a local name that neither schema declares
}

func newNameTable(grammars [2]*grammar) *nameTable {
	n := &nameTable{namespaces: map[string]string{}, isAmbiguous: map[string]bool{}, freshName: "other"}
	for _, g := range grammars {
		for element := range g.Elements() {
			n.addName(element.Name)
			for _, variant := range element.Variants {
				n.addName(variant.Name)
			}
		}
	}
	for suffix := 2; ; suffix++ {
		if _, known := n.namespaces[n.freshName]; !known && !grammars[Old].hasAttribute(n.freshName) && !grammars[New].hasAttribute(n.freshName) {
			return n
		}
		n.freshName = "other" + strconv.Itoa(suffix)
	}
}

func (g *grammar) hasAttribute(local string) bool {
	hasName := func(a schema.Attribute) bool { return a.Name.Local == local }
	return slices.ContainsFunc(g.Attributes, hasName) ||
		slices.ContainsFunc(g.Types, func(t schema.Type) bool { return slices.ContainsFunc(t.Attributes, hasName) })
}

func (n *nameTable) addName(name xmlio.Name) {
	if namespace, known := n.namespaces[name.Local]; !known {
		n.namespaces[name.Local] = name.Space
	} else if namespace != name.Space {
		n.isAmbiguous[name.Local] = true
	}
}

// formatName formats the name of an element or type, with its namespace only if it is ambiguous.
func (n *nameTable) formatName(name xmlio.Name) string {
	switch {
	case name.Local == n.freshName || name == schema.AnyName:
		return "*"
	case n.isAmbiguous[name.Local]:
		return name.String()
	}
	return name.Local
}

// formatStep formats an element in a path. xsiType is the zero Name for none.
func (n *nameTable) formatStep(name, xsiType xmlio.Name) string {
	if xsiType == (xmlio.Name{}) {
		return n.formatName(name)
	}
	return n.formatName(name) + "[xsi:type=" + n.formatName(xsiType) + "]"
}

func formatAttributeName(name xmlio.Name) string {
	if name.Space == xmlio.XMLNamespace {
		return "xml:" + name.Local
	}
	return name.String()
}

// listUndeclaredNames returns a representative of each class of undeclared names that wildcards distinguish.
func (n *nameTable) listUndeclaredNames(wildcards []schema.Wildcard) (names []xmlio.Name) {
	if len(wildcards) == 0 {
		return nil
	}
	var namespaces []string
	for _, w := range wildcards {
		namespaces = append(namespaces, w.Namespaces...)
	}
	unlisted := ""
	for slices.Contains(namespaces, unlisted) {
		unlisted += "urn:other"
	}
	for _, namespace := range append(namespaces, unlisted) {
		names = append(names, xmlio.Name{Space: namespace, Local: n.freshName})
	}
	return names
}

// describeUndeclared describes the class of names that name represents. noun is "element" or "attribute".
func describeUndeclared(noun string, name xmlio.Name, wildcards []schema.Wildcard) string {
	switch {
	case !slices.ContainsFunc(wildcards, func(w schema.Wildcard) bool { return slices.Contains(w.Namespaces, name.Space) }):
		return "any other " + noun
	case name.Space == "":
		return "any other " + noun + " without a namespace"
	}
	return "any other " + noun + " in " + name.Space
}

func sortUniqueNames(names []xmlio.Name) []xmlio.Name {
	slices.SortFunc(names, xmlio.Name.Compare)
	return slices.Compact(names)
}
