package diff

import (
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// addNamespaces converts the prefixed names of dtd to expanded names, for a comparison with other.
// A prefix is resolved by the xmlns defaults of dtd, or else by the prefixes of other.
func addNamespaces(dtd, other *schema.Schema) *schema.Schema {
	namespaces := map[string]string{} // by prefix
	for namespace, prefix := range other.Prefixes() {
		namespaces[prefix] = namespace
	}
	if len(other.Roots) > 0 && other.Roots[0].Name != schema.AnyName {
		namespaces[""] = other.Roots[0].Name.Space
	}
	unprefixed := map[string]string{} // the namespaces of elements, by local name
	for element := range other.Elements() {
		if element.Name.Space == "" {
			unprefixed[element.Name.Local] = ""
		}
	}
	for _, usage := range other.PrefixUsages {
		for _, prefix := range usage.Prefixes {
			if prefix != "" {
				namespaces[prefix] = usage.Name.Space
			} else if !usage.Attribute {
				unprefixed[usage.Name.Local] = usage.Name.Space
			}
		}
	}
	for _, t := range dtd.Types {
		for _, a := range t.Attributes {
			if prefix, isXMLNS := parseXMLNS(a.Name); isXMLNS && a.DefaultText() != "" {
				namespaces[prefix] = a.DefaultText()
			}
		}
	}

	resolvePrefix := func(name xmlio.Name) xmlio.Name {
		if prefix, local, ok := strings.Cut(name.Local, ":"); ok && namespaces[prefix] != "" {
			return xmlio.Name{Space: namespaces[prefix], Local: local}
		}
		return name
	}
	resolveElements := func(elements []schema.Element) []schema.Element {
		elements = slices.Clone(elements)
		for i := range elements {
			name := &elements[i].Name
			if namespace, known := unprefixed[name.Local]; known {
				name.Space = namespace
			} else if strings.Contains(name.Local, ":") {
				*name = resolvePrefix(*name)
			} else if *name != schema.AnyName {
				name.Space = namespaces[""]
			}
		}
		return elements
	}
	s := &schema.Schema{Roots: resolveElements(dtd.Roots), Types: slices.Clone(dtd.Types)}
	for id := range s.Types {
		t := &s.Types[id]
		t.Children, t.Attributes = resolveElements(t.Children), nil
		for _, a := range dtd.Types[id].Attributes {
			if _, isXMLNS := parseXMLNS(a.Name); !isXMLNS {
				a.Name = resolvePrefix(a.Name)
				t.Attributes = append(t.Attributes, a)
			}
		}
		slices.SortStableFunc(t.Attributes, func(a, b schema.Attribute) int { return a.Name.Compare(b.Name) })
	}
	return s
}

// parseXMLNS returns the prefix that an xmlns attribute binds, which is "" for the default namespace.
func parseXMLNS(attribute xmlio.Name) (prefix string, isXMLNS bool) {
	head, prefix, _ := strings.Cut(attribute.Local, ":")
	return prefix, head == "xmlns"
}
