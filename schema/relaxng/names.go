package relaxng

import (
	"cmp"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A nameFormatter formats names, and records the namespaces that need a prefix declaration.
type nameFormatter struct {
	defaultNamespace string
	prefixes         map[string]string // by namespace
	usedNamespaces   map[string]bool
	localPrefix      string // denotes the absent namespace in a name class
}

func newNameFormatter(s *schema.Schema) nameFormatter {
	prefixes, localPrefix := s.Prefixes(), "local"
	for slices.Contains(slices.Collect(maps.Values(prefixes)), localPrefix) {
		localPrefix += "_"
	}
	return nameFormatter{chooseDefaultNamespace(s), prefixes, map[string]bool{}, localPrefix}
}

// chooseDefaultNamespace returns the most frequent namespace of the elements. It returns "" if some
// element, xsi:type or QName value has no namespace, since a QName value can express that only by
// omitting the prefix.
func chooseDefaultNamespace(s *schema.Schema) (mostFrequent string) {
	if slices.ContainsFunc(s.ValueNames(), func(name xmlio.Name) bool { return name.Space == "" }) {
		return ""
	}
	counts := map[string]int{}
	for e := range s.Elements() {
		if e.Name.Space == "" || slices.ContainsFunc(e.Variants, func(v schema.Variant) bool { return v.Name.Space == "" }) {
			return ""
		}
		if !e.IsWildcard() && e.Name.Space != xmlio.XMLNamespace {
			counts[e.Name.Space]++
		}
	}
	for _, namespace := range slices.Sorted(maps.Keys(counts)) {
		if counts[namespace] > counts[mostFrequent] {
			mostFrequent = namespace
		}
	}
	return mostFrequent
}

// formatElementName omits the prefix of a name in the default namespace.
func (f nameFormatter) formatElementName(name xmlio.Name) string {
	if name == schema.AnyName || name.Space == f.defaultNamespace {
		return name.Local
	}
	return f.formatPrefixedName(name)
}

// formatPrefixedName formats a name to which the default namespace does not apply, such as that of an attribute.
func (f nameFormatter) formatPrefixedName(name xmlio.Name) string {
	if name.Space != "" && name.Space != xmlio.XMLNamespace {
		f.usedNamespaces[name.Space] = true
	}
	return xmlio.QName{Name: name, Prefix: f.prefixes[name.Space]}.String()
}

// formatNamespaceClass returns prefix:*, the class of all names in namespace.
func (f nameFormatter) formatNamespaceClass(namespace string) string {
	f.usedNamespaces[namespace] = true
	return cmp.Or(f.prefixes[namespace], f.localPrefix) + ":" + anyName
}

func (f nameFormatter) listBindings() (bindings []binding) {
	for namespace := range f.usedNamespaces {
		bindings = append(bindings, binding{cmp.Or(f.prefixes[namespace], f.localPrefix), namespace})
	}
	slices.SortFunc(bindings, func(a, b binding) int { return cmp.Compare(a.prefix, b.prefix) })
	return bindings
}
