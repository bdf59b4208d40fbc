package relaxng

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// datatypeReplacements replace the datatypes that RELAX NG lacks or treats specially. Jing rejects a
// schema in which an attribute is an ID in one context and not in another.
var datatypeReplacements = map[string]string{
	"ID": "NCName", "IDREF": "NCName", "ENTITY": "NCName", "IDREFS": "NMTOKENS", "ENTITIES": "NMTOKENS",
	"NOTATION": "QName", "anySimpleType": "string",
}

// maxUnrolledItems is the largest length facet of a list that is unrolled.
const maxUnrolledItems = 16

func (t *translator) translateSimpleType(v schema.SimpleType) *pattern {
	typeName := cmp.Or(datatypeReplacements[v.Type.String()], v.Type.String())
	if v.Type == xsdtype.ID || v.Type == xsdtype.IDRef || v.Type == xsdtype.IDRefs {
		t.addComment("Wider: IDs and references to them are checked only as names.")
	}
	var alternatives []*pattern
	switch {
	case !v.IsAtomic():
		alternatives = append(alternatives, t.translateListOrUnion(v))
	case simpletype.HasExpandedNames(v):
		for _, member := range v.Enumeration {
			name, _ := schema.ParseExpandedName(member)
			alternatives = append(alternatives, t.translateQName("QName value", name))
		}
	case len(v.Enumeration) > 0:
		// Most datatypes compare their values as strings with collapsed white space, as token does.
		if !writeutil.HasLexicalVariants(v.Type) && typeName != "string" && typeName != "normalizedString" {
			typeName = "token"
		}
		for _, member := range writeutil.FilterEnumeration(v) {
			alternatives = append(alternatives, newValue(typeName, member))
		}
	case !v.IsRestricted() && (typeName == "string" || typeName == "token"):
		return &pattern{kind: text}
	default:
		alternatives = append(alternatives, &pattern{kind: data, name: typeName, facets: listParameters(v)})
	}
	if v.OrBlank {
		alternatives = append(alternatives, newValue("token", ""))
	}
	return join(choice, alternatives...)
}

// listParameters returns the facets of v. The digit limits become patterns, as Jing would count trailing zeros.
func listParameters(v schema.SimpleType) []writeutil.Facet {
	patterns := slices.Clip(v.AllPatterns())
	if limit := v.TotalDigits; limit != nil {
		patterns = append(patterns, fmt.Sprintf(`[+\-]?0*\d{0,%d}(\..*)?`, *limit), fmt.Sprintf(`[+\-]?0*(\.?\d){0,%d}\.?0*`, *limit))
	}
	if limit := v.FractionDigits; limit != nil {
		patterns = append(patterns, fmt.Sprintf(`[^.]*(\.\d{0,%d}0*)?`, *limit))
	}
	v.TotalDigits, v.FractionDigits = nil, nil
	facets := writeutil.ListLimitFacets(v)
	for _, source := range patterns {
		facets = append(facets, writeutil.Facet{Name: "pattern", Value: source})
	}
	return facets
}

// translateQName returns the pattern of a QName value, which comments refer to as role. A name in a
// namespace always gets a prefix, as libxml2 does not apply the ns attribute to a QName value.
func (t *translator) translateQName(role string, name xmlio.Name) *pattern {
	switch {
	case !writeutil.IsPortableName(name.Local):
		t.addComment(writeutil.DescribeNonPortableName(role, name))
	case !isBindable(name.Space):
		t.addComment("Wider: the " + role + " name " + name.Local + " is not checked, as libxml2 misreads a prefix whose namespace contains an ampersand.")
	default:
		return newValue("QName", t.formatPrefixedName(name))
	}
	return &pattern{kind: data, name: "token"}
}

// translateListOrUnion returns the pattern of a list or union, which cannot have facets in RELAX NG.
func (t *translator) translateListOrUnion(v schema.SimpleType) *pattern {
	isTooLong := v.MinLength > maxUnrolledItems || v.MaxLength != nil && *v.MaxLength > maxUnrolledItems
	if len(v.Enumeration)+len(v.AllPatterns()) > 0 || isTooLong {
		t.addComment("Wider: RELAX NG does not check the patterns, enumerations and large lengths of lists and unions.")
	}
	if v.Item == nil {
		return join(choice, writeutil.MapSlice(v.Members, t.translateMemberType)...)
	}
	item := t.translateMemberType(*v.Item)
	optionalItems := wrap(zeroOrMore, item)
	if v.MaxLength != nil && !isTooLong {
		optionalItems = repeatPattern(wrap(optional, item), max(*v.MaxLength-v.MinLength, 0))
	}
	return wrap(list, join(group, repeatPattern(item, min(v.MinLength, maxUnrolledItems)), optionalItems))
}

// translateMemberType is like translateSimpleType, but never returns text, which a list cannot contain.
func (t *translator) translateMemberType(v schema.SimpleType) *pattern {
	if p := t.translateSimpleType(v); p.kind != text {
		return p
	}
	return &pattern{kind: data, name: "string"}
}
