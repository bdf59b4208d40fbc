package simpletype

import (
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A PrefixResolver returns the namespace bound to a prefix, and whether the prefix is declared.
// The prefix "" is always declared, and gives the default namespace or "".
type PrefixResolver func(prefix string) (namespace string, declared bool)

func isQNameType(b xsdtype.Builtin) bool { return b == xsdtype.QName || b == xsdtype.Notation }

// HasExpandedNames reports whether t is a QName or NOTATION whose enumeration contains expanded
// names. In a model file of version 1, the members are the prefixed names of the source schema.
func HasExpandedNames(t schema.SimpleType) bool {
	return isQNameType(t.Type) && len(t.Enumeration) > 0 && !slices.ContainsFunc(t.Enumeration, func(member string) bool {
		_, isExpanded := schema.ParseExpandedName(member)
		return !isExpanded
	})
}

// WithResolver returns a Validator for document content, which looks up QName prefixes with
// resolve. A Validator without a resolver checks literals of a schema: it also accepts expanded
// names, and assumes that every prefix is declared.
func (v *Validator) WithResolver(resolve PrefixResolver) *Validator {
	bound := *v
	bound.resolve = resolve
	if v.item != nil {
		bound.item = v.item.WithResolver(resolve)
	}
	bound.members = slices.Clone(v.members)
	for i, member := range v.members {
		bound.members[i] = member.WithResolver(resolve)
	}
	return &bound
}

// ExpandNames returns a valid text with each QName replaced by its expanded name.
func (v *Validator) ExpandNames(text string) string {
	var items []string
	replaced := false
	v.VisitAtoms([]byte(text), nil, func(b xsdtype.Builtin, atom []byte) {
		item := string(atom)
		if isQNameType(b) {
			item, _ = v.expandQName(atom)
			replaced = true
		}
		items = append(items, item)
	})
	if !replaced {
		return text
	}
	return strings.Join(items, " ")
}

// expandQName returns the expanded name of text, and whether text is a QName with a declared
// prefix. Without a resolver, a prefixed name is returned unchanged.
func (v *Validator) expandQName(text []byte) (expanded string, valid bool) {
	name := string(xsdtype.QName.Normalize(text, nil))
	if !xsdtype.QName.Accepts(text) {
		_, isExpanded := schema.ParseExpandedName(name)
		return name, isExpanded && v.resolve == nil
	}
	prefix, local, prefixed := strings.Cut(name, ":")
	if !prefixed {
		prefix, local = "", name
	}
	switch {
	case prefix == "xml":
		return "{" + xmlio.XMLNamespace + "}" + local, true
	case v.resolve != nil:
		namespace, declared := v.resolve(prefix)
		return "{" + namespace + "}" + local, declared
	case prefixed:
		return name, true
	}
	return "{}" + local, true
}
