package schema

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlearn/xmlearn/xmlio"
)

// Prefixes assigns a distinct prefix to each namespace of the schema: one that the documents used
// if that is free, or else a word from the URI. The namespaces of XML itself, of XML
// Schema and of its instance attributes are always there, as xml, xs and xsi.
func (s *Schema) Prefixes() map[string]string {
	prefixes := map[string]string{xmlio.XMLNamespace: "xml", xmlio.XSDNamespace: "xs", xmlio.XSINamespace: "xsi"}
	used := map[string]bool{"": true, "xml": true, "xmlns": true, "xs": true, "xsd": true, "xsi": true}
	assignIfFree := func(space, prefix string) {
		if space != "" && prefixes[space] == "" && !used[prefix] {
			prefixes[space], used[prefix] = prefix, true
		}
	}
	for _, usage := range s.PrefixUsages {
		for _, prefix := range usage.Prefixes {
			assignIfFree(usage.Name.Space, prefix)
		}
	}
	suffixCounts := map[string]int{}
	for _, space := range s.listNamespaces() {
		word := derivePrefix(space)
		assignIfFree(space, word)
		for prefixes[space] == "" {
			suffixCounts[word]++
			assignIfFree(space, word+strconv.Itoa(suffixCounts[word]+1))
		}
	}
	return prefixes
}

// listNamespaces returns, in order, the namespaces of all the names in the schema.
func (s *Schema) listNamespaces() []string {
	spaces := map[string]bool{}
	for element := range s.Elements() {
		if element.Name != AnyName {
			spaces[element.Name.Space] = true
		}
		for _, space := range element.Wildcard.Namespaces {
			spaces[space] = true
		}
		for _, variant := range element.Variants {
			spaces[variant.Name.Space] = true
		}
	}
	for _, t := range s.Types {
		for _, attribute := range t.Attributes {
			spaces[attribute.Name.Space] = true
		}
		if t.AttributeWildcard != nil {
			for _, space := range t.AttributeWildcard.Namespaces {
				spaces[space] = true
			}
		}
	}
	for _, attribute := range s.Attributes {
		spaces[attribute.Name.Space] = true
	}
	for _, constraint := range s.Constraints {
		for _, path := range slices.Concat(constraint.Selector, slices.Concat(constraint.Fields...)) {
			for _, step := range path.Steps {
				if step != AnyName {
					spaces[step.Space] = true
				}
			}
		}
	}
	for _, usage := range s.PrefixUsages {
		if !usage.IsWildcard() {
			spaces[usage.Name.Space] = true
		}
		for _, name := range usage.Types {
			spaces[name.Space] = true
		}
	}
	for _, name := range s.ValueNames() {
		spaces[name.Space] = true
	}
	delete(spaces, "")
	return slices.Sorted(maps.Keys(spaces))
}

var uriWordPattern = regexp.MustCompile(`[a-z]{2,}`)

// commonWords occur in so many URIs that they identify none.
var commonWords = strings.Fields("com http https namespace namespaces net ns org schema schemas uri urn www xs xsd xsi")

// derivePrefix returns the last word of a URI that is usable as its prefix:
// "atom" for http://www.w3.org/2005/Atom.
func derivePrefix(uri string) string {
	const maxPrefixLength = 10
	for _, word := range slices.Backward(uriWordPattern.FindAllString(strings.ToLower(uri), -1)) {
		// XML reserves the prefixes that begin with "xml".
		if len(word) <= maxPrefixLength && !strings.HasPrefix(word, "xml") && !slices.Contains(commonWords, word) {
			return word
		}
	}
	return "ns"
}
