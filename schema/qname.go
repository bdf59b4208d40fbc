package schema

import (
	"strings"

	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// UsesQName reports whether v, its items or its members are of type QName or NOTATION.
func (v SimpleType) UsesQName() bool { return v.Uses(xsdtype.QName, xsdtype.Notation) }

// ParseExpandedName parses "{namespace}local", the form of a QName in an enumeration or a default.
func ParseExpandedName(text string) (name xmlio.Name, ok bool) {
	end := strings.LastIndexByte(text, '}')
	if end < 0 || text[0] != '{' || !xsdtype.NCName.Accepts([]byte(text[end+1:])) {
		return xmlio.Name{}, false
	}
	return xmlio.Name{Space: text[1:end], Local: text[end+1:]}, true
}

// FormatNames replaces each expanded name in text, a literal of v, with the result of format.
func (v SimpleType) FormatNames(text string, format func(xmlio.Name) string) string {
	if !v.UsesQName() {
		return text
	}
	items, replaced := strings.Fields(text), false
	for i, item := range items {
		if name, ok := ParseExpandedName(item); ok {
			items[i], replaced = format(name), true
		}
	}
	if !replaced {
		return text
	}
	return strings.Join(items, " ")
}

// ValueNames returns the expanded names in the enumerations and defaults of s.
func (s *Schema) ValueNames() (names []xmlio.Name) {
	collect := func(name xmlio.Name) string {
		names = append(names, name)
		return ""
	}
	var visit func(v SimpleType, defaultText string)
	visit = func(v SimpleType, defaultText string) {
		if !v.UsesQName() {
			return
		}
		v.FormatNames(defaultText+" "+strings.Join(v.Enumeration, " "), collect)
		if v.Item != nil {
			visit(*v.Item, "")
		}
		for _, member := range v.Members {
			visit(member, "")
		}
	}
	visitAttributes := func(attributes []Attribute) {
		for _, a := range attributes {
			visit(a.Value, a.DefaultText())
		}
	}
	visitAttributes(s.Attributes)
	for _, t := range s.Types {
		visit(t.Value, "")
		visitAttributes(t.Attributes)
	}
	for e := range s.Elements() {
		if e.Default != "" && e.Type != NoType {
			visit(s.Types[e.Type].Value, e.Default)
		}
	}
	return names
}
