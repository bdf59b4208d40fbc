package reader

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/readutil"
	"github.com/xmlearn/xmlearn/schema/internal/regex"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// maxValueSize limits the size of a simple type, which can double with each level of nested unions.
const maxValueSize = 1000

func (r *reader) defineSimpleType(d *typeDefinition) {
	d.isSimple, d.kind, d.base = true, schema.Simple, r.builtins["anySimpleType"]
	switch n := d.node.requireChild("restriction", "list", "union"); n.tag {
	case "restriction":
		d.setBase(n, requireSimpleType(n, r.findType(n, "base")))
		d.value, d.valueSize = applyFacets(n, d.base.value), d.base.valueSize
	case "list":
		item := requireSimpleType(n, r.findType(n, "itemType"))
		if item.checkNotFinal(n); isList(item.value) {
			n.raiseError("the items of a list cannot be lists")
		}
		d.value, d.valueSize = schema.SimpleType{Item: &item.value}, item.valueSize+1
	case "union":
		for reference := range strings.FieldsSeq(n.getAttribute("memberTypes")) {
			d.members = append(d.members, r.resolveTypeName(n, reference))
		}
		for _, inline := range n.children {
			d.members = append(d.members, r.resolveType(inline))
		}
		if len(d.members) == 0 {
			n.raiseError("xs:union has no members")
		}
		for _, member := range d.members {
			requireSimpleType(n, member).checkNotFinal(n)
			d.value.Members = append(d.value.Members, member.value)
			d.valueSize += member.valueSize + 1
		}
	}
	if d.valueSize > maxValueSize {
		d.node.raiseError("%s exceeds the limit of %d member types", d.node, maxValueSize)
	}
}

// requireSimpleType returns d, and fails at n if d is nil or a complex type.
func requireSimpleType(n *node, d *typeDefinition) *typeDefinition {
	if d == nil {
		n.raiseError("%s has neither a type reference nor an inline type", n)
	} else if !d.isSimple {
		n.raiseError("found the complex type %s in %s, expected a simple type", d.preferredName, n)
	}
	return d
}

func isList(v schema.SimpleType) bool {
	return v.Item != nil || v.Type == xsdtype.NMTokens || v.Type == xsdtype.IDRefs || v.Type == xsdtype.Entities
}

// applyFacets returns base restricted by the facets among the children of n. A restriction can only
// narrow, so each facet overrides that of base. Patterns accumulate, as those of every step must match.
func applyFacets(n *node, base schema.SimpleType) schema.SimpleType {
	v := base
	var enumeration []*node
	var patterns []string
	for _, facet := range n.children {
		if !strings.Contains(facetTags, " "+facet.tag+" ") {
			continue
		}
		facet.requireAttribute("value")
		if !isApplicableFacet(facet.tag, base) {
			facet.raiseError("xs:%s does not apply to the type that it restricts", facet.tag)
		}
		switch text, _ := facet.attributes.lookup("value"); facet.tag {
		case "enumeration":
			enumeration = append(enumeration, facet)
		case "pattern":
			if _, err := regex.Parse(text); err != nil {
				facet.raiseError("invalid xs:pattern: %v", err)
			}
			patterns = append(patterns, text)
		default:
			applyFacet(&v, facet)
		}
	}
	if patterns != nil {
		v.Patterns = append(slices.Clip(v.Patterns), strings.Join(patterns, "|"))
	}
	validator, err := simpletype.Compile(v)
	if err != nil {
		n.raiseError("cannot use the restriction: %v", err)
	}
	if enumeration == nil {
		return v
	}
	// Invalid members are dropped, as they could make the enumeration wider than that of base.
	var members []string
	for _, facet := range enumeration {
		text, _ := facet.attributes.lookup("value")
		if literal, isValid := facet.parseLiteral(validator, text); isValid {
			members = append(members, literal)
		} else if v.UsesQName() && validator.Accepts([]byte(text), nil) && readutil.IsQName(facet.getAttribute("value")) {
			facet.resolveQName(facet.getAttribute("value")) // fails if the prefix is undeclared
		}
	}
	if v.Enumeration = normalizeEnumeration(v, members); len(members) == 0 {
		n.raiseError("none of the enumerated values is valid for the type")
	}
	return v
}

// parseLiteral reports whether validator accepts text, an attribute value of n, and returns it with
// its QNames expanded.
func (n *node) parseLiteral(validator *simpletype.Validator, text string) (literal string, isValid bool) {
	if !validator.Value.UsesQName() {
		return text, validator.Accepts([]byte(text), nil)
	}
	validator = validator.WithResolver(func(prefix string) (string, bool) {
		namespace, isDeclared := n.lookupPrefix(prefix)
		if strings.ContainsFunc(namespace, unicode.IsSpace) {
			n.raiseError("the QName value %q is not supported: its namespace %q contains white space", text, namespace)
		}
		return namespace, isDeclared
	})
	if !validator.Accepts([]byte(text), nil) {
		return text, false
	}
	return validator.ExpandNames(text), true
}

// normalizeEnumeration applies the white space rule of v to members, then sorts and deduplicates them.
func normalizeEnumeration(v schema.SimpleType, members []string) []string {
	for i, member := range members {
		members[i] = string(v.Type.Normalize([]byte(member), new([]byte)))
	}
	slices.Sort(members)
	return slices.Compact(members)
}

// applyFacet applies a facet other than xs:enumeration and xs:pattern to v.
func applyFacet(v *schema.SimpleType, facet *node) {
	if (v.Type == xsdtype.QName || v.Type == xsdtype.Notation) && strings.HasSuffix(facet.tag, "ength") {
		facet.parseCount("value") // every QName satisfies the length facets
		return
	}
	switch facet.tag {
	case "whiteSpace":
		rule := facet.parseKeyword("value", "preserve", "replace", "collapse")
		if isString := v.Item == nil && (v.Type == xsdtype.String || v.Type == xsdtype.NormalizedString); isString && rule == "replace" {
			v.Type = xsdtype.NormalizedString
		} else if isString && rule == "collapse" {
			v.Type = xsdtype.Token
		}
	case "length":
		v.MinLength, v.MaxLength = facet.parseCount("value"), new(facet.parseCount("value"))
	case "minLength":
		v.MinLength = facet.parseCount("value")
	case "maxLength":
		v.MaxLength = new(facet.parseCount("value"))
	case "totalDigits":
		v.TotalDigits = new(facet.parseCount("value"))
	case "fractionDigits":
		v.FractionDigits = new(facet.parseCount("value"))
	default:
		bound := schema.Bound{Value: facet.getAttribute("value"), Exclusive: strings.HasSuffix(facet.tag, "Exclusive")}
		if !v.Type.Accepts([]byte(bound.Value)) {
			facet.raiseError("the bound %q is not a valid %s", bound.Value, v.Type)
		}
		if strings.HasPrefix(facet.tag, "min") {
			v.Min = bound
		} else {
			v.Max = bound
		}
	}
}

var primitivesWithLength = []xsdtype.Builtin{
	xsdtype.String, xsdtype.AnySimpleType, xsdtype.AnyURI, xsdtype.QName, xsdtype.Notation,
	xsdtype.Base64Binary, xsdtype.HexBinary,
}

func isApplicableFacet(tag string, v schema.SimpleType) bool {
	primitive := v.Type.Primitive()
	hasLength := isList(v) || slices.Contains(primitivesWithLength, primitive)
	switch {
	case tag == "pattern" || tag == "enumeration":
		return true
	case v.Members != nil:
		return false
	case strings.HasSuffix(tag, "Digits"):
		return primitive == xsdtype.Decimal
	case strings.HasSuffix(tag, "clusive"):
		return !hasLength && primitive != xsdtype.Boolean
	}
	return hasLength || tag == "whiteSpace"
}

// parseValueConstraint returns the default or fixed value of the declaration n, or nil. It also
// returns v, the type of n, restricted to the fixed value if there is one.
func (n *node) parseValueConstraint(v schema.SimpleType) (value *string, constrained schema.SimpleType) {
	fixedText, isFixed := n.attributes.lookup("fixed")
	defaultText, hasDefault := n.attributes.lookup("default")
	if isFixed && hasDefault {
		n.raiseError("%s cannot have both default and fixed", n)
	} else if !isFixed && !hasDefault {
		return nil, v
	}
	text := cmp.Or(fixedText, defaultText)
	validator, err := simpletype.Compile(v)
	if err != nil {
		n.raiseError("%q cannot be the value of %s: %v", text, n, err)
	}
	literal, isValid := n.parseLiteral(validator, text)
	if !isValid {
		n.raiseError("%q cannot be the value of %s: it is invalid for the type", text, n)
	}
	if isFixed {
		v.Enumeration = normalizeEnumeration(v, []string{literal})
	}
	return &literal, v
}
