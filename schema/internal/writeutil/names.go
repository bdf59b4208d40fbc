package writeutil

import (
	"encoding/xml"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Scope allocates unique names for the definitions of a writer. The zero Scope is empty.
type Scope struct{ requestCounts map[xmlio.Name]int }

// Reserve reserves and returns name if it is unused, and otherwise name-2, name-3 and so on.
// The result satisfies [IsPortableName].
func (s *Scope) Reserve(name xmlio.Name) xmlio.Name {
	name.Local = toPortableName(name.Local)
	if s.requestCounts == nil {
		s.requestCounts = map[xmlio.Name]int{}
	}
	if s.requestCounts[name]++; s.requestCounts[name] == 1 {
		return name
	}
	name.Local += "-" + strconv.Itoa(s.requestCounts[name])
	return s.Reserve(name)
}

// IsPortableName reports whether an NCName is also valid in the fourth edition of XML 1.0. The fifth
// edition allows more characters, such as ț, but XSD and RELAX NG validators reject a schema
// that has them in a name.
func IsPortableName(name string) bool {
	if !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return true
	}
	// Package encoding/xml has the character classes of the fourth edition.
	_, err := xml.NewDecoder(strings.NewReader("<" + name + "/>")).RawToken()
	return err == nil
}

// toPortableName replaces each character of name that [IsPortableName] rejects with an underscore.
func toPortableName(name string) string {
	if IsPortableName(name) {
		return name
	}
	name = strings.Map(func(r rune) rune {
		if IsPortableName("_" + string(r)) {
			return r
		}
		return '_'
	}, name)
	if !IsPortableName(name) { // the first character is not a name start character
		return "_" + name
	}
	return name
}

// DescribeNonPortableName returns the comment for a name that [IsPortableName] rejects. The role
// is the kind of name, such as "element".
func DescribeNonPortableName(role string, name xmlio.Name) string {
	return "Wider: the " + role + " name " + name.Local + " is not checked, as validators accept only the names of XML 1.0, fourth edition."
}

// ReplaceNonPortableNames returns a copy of s whose type names, prefixes and attribute names satisfy
// [IsPortableName]. Wildcards replace the other attributes, and the comments list them. The names of
// elements and variants are unchanged, as each format has its own replacement for them.
func ReplaceNonPortableNames(s *schema.Schema) (_ *schema.Schema, comments []string) {
	commentSet := map[string]bool{}
	partition := func(attributes []schema.Attribute) (kept, removed []schema.Attribute) {
		for _, attribute := range attributes {
			if IsPortableName(attribute.Name.Local) {
				kept = append(kept, attribute)
			} else {
				removed = append(removed, attribute)
				commentSet[DescribeNonPortableName("attribute", attribute.Name)] = true
			}
		}
		return kept, removed
	}
	var typeNames Scope
	for _, t := range s.Types {
		if IsPortableName(t.Name) {
			typeNames.Reserve(xmlio.Name{Local: t.Name})
		}
	}
	keptGlobals, removedGlobals := partition(s.Attributes)
	s = RewriteTypes(s, func(t *schema.Type) {
		if !IsPortableName(t.Name) {
			t.Name = typeNames.Reserve(xmlio.Name{Local: t.Name}).Local
		}
		var removed []schema.Attribute
		t.Attributes, removed = partition(t.Attributes)
		if !t.AnyAttributes && len(removed) > 0 || t.AttributeWildcard != nil && len(removedGlobals) > 0 {
			t.AttributeWildcard = widenAttributeWildcard(t.AttributeWildcard, removed)
		}
	})
	s.Attributes = keptGlobals
	s.PrefixUsages, s.MapKeys = MapSlice(s.PrefixUsages, removeNonPortablePrefixes), MapSlice(s.MapKeys, removeNonPortablePrefixes)
	return s, slices.Sorted(maps.Keys(commentSet))
}

func removeNonPortablePrefixes(usage schema.PrefixUsage) schema.PrefixUsage {
	usage.Prefixes = slices.DeleteFunc(slices.Clone(usage.Prefixes), func(prefix string) bool { return !IsPortableName(prefix) })
	return usage
}

// widenAttributeWildcard returns a wildcard that accepts the undeclared attributes and everything
// that original accepts. original may be nil.
func widenAttributeWildcard(original *schema.Wildcard, undeclared []schema.Attribute) *schema.Wildcard {
	widened := schema.Wildcard{Only: true, Namespaces: []string{""}}
	if original != nil {
		widened = *original
		widened.ProcessContents = min(widened.ProcessContents, schema.Lax)
	}
	if slices.ContainsFunc(undeclared, func(a schema.Attribute) bool { return !widened.Admits(a.Name.Space) }) {
		widened.Only, widened.Namespaces = false, nil
	}
	return &widened
}
