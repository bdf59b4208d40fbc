package writeutil

import (
	"slices"
	"strconv"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// A Facet is a constraining facet of XML Schema. RELAX NG uses the same names for parameters.
type Facet struct{ Name, Value string }

// ListLimitFacets returns the bound, length and digit facets of v.
func ListLimitFacets(v schema.SimpleType) (facets []Facet) {
	addBound := func(prefix string, bound schema.Bound) {
		if bound.Exclusive {
			facets = append(facets, Facet{prefix + "Exclusive", bound.Value})
		} else if bound.Value != "" {
			facets = append(facets, Facet{prefix + "Inclusive", bound.Value})
		}
	}
	addCount := func(name string, limit *int) {
		if limit != nil {
			facets = append(facets, Facet{name, strconv.Itoa(*limit)})
		}
	}
	addBound("min", v.Min)
	addBound("max", v.Max)
	if v.MinLength > 0 {
		addCount("minLength", &v.MinLength)
	}
	addCount("maxLength", v.MaxLength)
	addCount("totalDigits", v.TotalDigits)
	addCount("fractionDigits", v.FractionDigits)
	return facets
}

// HasLexicalVariants reports whether a value of t can have lexical forms that differ in more than
// white space, such as +01 and 1.
func HasLexicalVariants(t xsdtype.Builtin) bool {
	return t.IsOrdered() || t == xsdtype.Boolean || t == xsdtype.HexBinary || t == xsdtype.Base64Binary
}

// FilterEnumeration returns the members of v.Enumeration that the other facets of v do not exclude.
func FilterEnumeration(v schema.SimpleType) []string {
	// A pattern that rejects a member may accept another lexical form of it.
	if !v.HasFacets() || (HasLexicalVariants(v.Type) || v.UsesQName()) && len(v.Patterns) > 0 {
		return v.Enumeration
	}
	validator, err := simpletype.Compile(v)
	return slices.DeleteFunc(slices.Clone(v.Enumeration), func(member string) bool { return err == nil && !validator.Accepts([]byte(member), nil) })
}
