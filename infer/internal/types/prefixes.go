package types

import (
	"cmp"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/privacy"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A nameRole is a name as that of an element, or as that of an attribute.
type nameRole struct {
	name        xmlio.Name
	isAttribute bool
}

// addPrefixUsages records how the documents wrote the names that s declares. The other names are map
// keys or omitted structure, and so are data: the usage of the wildcard summarizes the keys.
func addPrefixUsages(s *schema.Schema, evidence *corpus.Evidence, policy privacy.Policy) {
	declared := findDeclaredNames(s)
	wildcards := map[bool]*schema.PrefixUsage{}
	for _, usage := range collectPrefixUsages(evidence) {
		switch {
		case declared[nameRole{usage.Name, usage.Attribute}] || usage.Name.Space == xmlio.XSINamespace:
			s.PrefixUsages = append(s.PrefixUsages, usage)
		case declared[nameRole{schema.AnyName, usage.Attribute}]:
			wildcard := cmp.Or(wildcards[usage.Attribute], &schema.PrefixUsage{Name: schema.AnyName, Attribute: usage.Attribute})
			wildcard.Types = append(wildcard.Types, usage.Types...)
			wildcards[usage.Attribute] = wildcard
			if policy.AllowsMapKeys() {
				s.MapKeys = append(s.MapKeys, usage)
			}
		}
	}
	for _, isAttribute := range []bool{false, true} {
		if wildcard := wildcards[isAttribute]; wildcard != nil {
			wildcard.Types = sortDistinctNames(wildcard.Types)
			s.PrefixUsages = append(s.PrefixUsages, *wildcard)
		}
	}
	slices.SortStableFunc(s.PrefixUsages, func(a, b schema.PrefixUsage) int { return a.Name.Compare(b.Name) })
}

// findDeclaredNames returns the names that s declares, with [schema.AnyName] for a wildcard.
func findDeclaredNames(s *schema.Schema) map[nameRole]bool {
	declared := map[nameRole]bool{}
	for element := range s.Elements() {
		declared[nameRole{name: element.Name}] = true
	}
	for _, t := range s.Types {
		for _, attribute := range t.Attributes {
			declared[nameRole{attribute.Name, true}] = true
		}
		if t.AnyAttributes {
			declared[nameRole{schema.AnyName, true}] = true
		}
	}
	return declared
}

// collectPrefixUsages returns how the documents wrote each name, in order of name.
func collectPrefixUsages(evidence *corpus.Evidence) []schema.PrefixUsage {
	usages := map[nameRole]*schema.PrefixUsage{}
	for observed := range evidence.PrefixUsages {
		role := nameRole{observed.Name, observed.Kind == corpus.AttributePrefix}
		if usages[role] == nil {
			usages[role] = &schema.PrefixUsage{Name: role.name, Attribute: role.isAttribute}
		}
		switch usage := usages[role]; observed.Kind {
		case corpus.DeclaredPrefix:
			usage.Declares = append(usage.Declares, observed.Prefix)
		case corpus.OnlyComments:
			usage.OnlyComments = true
		case corpus.StandaloneWhitespace:
			usage.StandaloneWhitespace = true
		default:
			usage.Prefixes = append(usage.Prefixes, observed.Prefix)
		}
	}
	for path := range evidence.Contexts {
		if usage := usages[nameRole{name: path[0].Name}]; usage != nil && path[0].XSIType != (xmlio.Name{}) {
			usage.Types = append(usage.Types, path[0].XSIType)
		}
	}
	var sorted []schema.PrefixUsage
	for _, role := range slices.SortedFunc(maps.Keys(usages), compareRoles) {
		usage := usages[role]
		slices.Sort(usage.Prefixes)
		slices.Sort(usage.Declares)
		usage.Types = sortDistinctNames(usage.Types)
		sorted = append(sorted, *usage)
	}
	return sorted
}

// compareRoles orders by name, with an element before an attribute of the same name.
func compareRoles(a, b nameRole) int {
	switch order := a.name.Compare(b.name); {
	case order != 0 || a.isAttribute == b.isAttribute:
		return order
	case a.isAttribute:
		return 1
	}
	return -1
}

func sortDistinctNames(names []xmlio.Name) []xmlio.Name {
	slices.SortFunc(names, xmlio.Name.Compare)
	return slices.Compact(names)
}
