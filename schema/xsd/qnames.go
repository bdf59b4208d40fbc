package xsd

import (
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// prefixQNameValues returns a copy of s with prefixed names instead of the expanded names in its
// enumerations and defaults, and makes every file of the set declare those prefixes.
func (set *fileSet) prefixQNameValues(s *schema.Schema) *schema.Schema {
	formatName := func(name xmlio.Name) string {
		if name.Space != "" {
			set.valueNamespaces[name.Space] = true
		}
		return xmlio.QName{Name: name, Prefix: set.prefixes[name.Space]}.String()
	}
	prefixed := writeutil.RewriteElements(s, func(e schema.Element) schema.Element {
		if e.Default != "" && e.Type != schema.NoType {
			e.Default = s.Types[e.Type].Value.FormatNames(e.Default, formatName)
		}
		return e
	})
	prefixed = writeutil.RewriteAttributes(prefixed, func(a schema.Attribute) schema.Attribute {
		if a.Default != nil {
			a.Default = new(a.Value.FormatNames(*a.Default, formatName))
		}
		return a
	})
	return rewriteAllValues(prefixed, func(v schema.SimpleType) schema.SimpleType {
		if !v.UsesQName() {
			return v
		}
		if v.IsAtomic() {
			// A NOTATION would need xs:notation declarations, and an unexpanded member has no known namespace.
			if v.Type = xsdtype.QName; len(v.Enumeration) > 0 && !simpletype.HasExpandedNames(v) {
				v.Type = xsdtype.Token
			}
		}
		v.Enumeration = writeutil.MapSlice(v.Enumeration, func(member string) string { return v.FormatNames(member, formatName) })
		return v
	})
}
