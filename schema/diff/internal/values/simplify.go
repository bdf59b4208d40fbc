package values

import (
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/sample"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// Blank accepts only white space, and Nothing only the empty string.
var (
	Blank       = schema.SimpleType{Type: xsdtype.Token, Enumeration: []string{""}}
	EmptyString = schema.SimpleType{Enumeration: []string{""}}
)

// simplify returns a type that accepts the same texts as t without OrBlank, Colons, built-in lists,
// IDs or references. Every integer type becomes xs:integer with inclusive bounds.
func simplify(t schema.SimpleType) schema.SimpleType {
	if t.OrBlank {
		t.OrBlank = false
		return schema.SimpleType{Members: []schema.SimpleType{simplify(t), Blank}}
	}
	if item, isList := t.Type.Item(); isList {
		t.Type, t.Item, t.MinLength = xsdtype.String, &schema.SimpleType{Type: item, Colons: t.Colons}, max(t.MinLength, 1)
	}
	if t.Item != nil {
		t.Item = new(simplify(*t.Item))
	}
	t.Members = slices.Clone(t.Members)
	for i, member := range t.Members {
		t.Members[i] = simplify(member)
	}
	switch t.Type {
	case xsdtype.ID, xsdtype.IDRef, xsdtype.Entity:
		if t.Type = xsdtype.NCName; t.Colons {
			t.Type = xsdtype.Name
		}
	case xsdtype.Notation:
		t.Type = xsdtype.QName
	case xsdtype.AnySimpleType:
		t.Type = xsdtype.String
	}
	t.Colons = false
	if t.Type.DerivesFrom(xsdtype.Integer) {
		minValue, maxValue := t.Type.IntegerRange()
		t.Type, t.FractionDigits = xsdtype.Integer, nil
		t.Min, t.Max = tightenBound(t.Min, minValue, above), tightenBound(t.Max, maxValue, below)
		if t.TotalDigits != nil && *t.TotalDigits <= sample.MaxBoundaryLength {
			nines := strings.Repeat("9", *t.TotalDigits)
			t.Min, t.Max, t.TotalDigits = tightenBound(t.Min, "-"+nines, above), tightenBound(t.Max, nines, below), nil
		}
	}
	return t
}

// The direction from a bound to the valid values.
const above, below = +1, -1

// tightenBound returns the tighter of an integer bound and limit, which may be "", in inclusive form.
func tightenBound(bound schema.Bound, limit string, direction int) schema.Bound {
	n, ok := new(big.Int).SetString(strings.TrimSpace(bound.Value), 10)
	if ok && bound.Exclusive {
		bound = schema.Bound{Value: n.Add(n, big.NewInt(int64(direction))).String()}
	}
	if other := (schema.Bound{Value: limit}); bound.Value == "" || impliesBound(xsdtype.Decimal, other, bound, direction) {
		return other
	}
	return bound
}

// impliesBound reports whether every value of b that satisfies known also satisfies required.
func impliesBound(b xsdtype.Builtin, known, required schema.Bound, direction int) bool {
	order, isComparable := b.Compare([]byte(known.Value), []byte(required.Value))
	return isComparable && (order == direction || order == 0 && (known.Exclusive || !required.Exclusive))
}

// flattenUnion returns the members of t recursively, or t if it is not a union or has its own facets.
func flattenUnion(t schema.SimpleType) (members []schema.SimpleType) {
	if len(t.Members) == 0 || t.IsRestricted() {
		return []schema.SimpleType{t}
	}
	for _, member := range t.Members {
		members = append(members, flattenUnion(member)...)
	}
	return members
}

// removeImpliedFacets returns required without the facets that the facets of known imply. The result is
// more often regular, so that automata can decide inclusion.
func removeImpliedFacets(known, required schema.SimpleType) schema.SimpleType {
	sameValueSpace := known.Type.Primitive() == required.Type.Primitive() && known.IsAtomic() && required.IsAtomic()
	// Rounding keeps the order of numbers, but may make two of them equal.
	isRounded := known.Type.Primitive() == xsdtype.Decimal && (required.Type == xsdtype.Double || required.Type == xsdtype.Float)
	implies := func(knownBound, bound schema.Bound, direction int) bool {
		knownBound.Exclusive = knownBound.Exclusive && !isRounded
		return (sameValueSpace || isRounded) && (impliesBound(required.Type, knownBound, bound, direction) || allMembersSatisfy(known, func(member string) bool {
			return impliesBound(required.Type, schema.Bound{Value: member}, bound, direction)
		}))
	}
	if implies(known.Min, required.Min, above) {
		required.Min = schema.Bound{}
	}
	if implies(known.Max, required.Max, below) {
		required.Max = schema.Bound{}
	}
	if sameValueSpace && isAtMost(known.TotalDigits, required.TotalDigits) {
		required.TotalDigits = nil
	}
	if sameValueSpace && (known.Type == xsdtype.Integer || isAtMost(known.FractionDigits, required.FractionDigits) || isAtMost(known.TotalDigits, required.FractionDigits)) {
		required.FractionDigits = nil
	}
	if known.Type != required.Type || (known.Item == nil) != (required.Item == nil) || !reflect.DeepEqual(known.Members, required.Members) {
		return required
	}
	if known.MinLength >= required.MinLength {
		required.MinLength = 0
	}
	if isAtMost(known.MaxLength, required.MaxLength) {
		required.MaxLength = nil
	}
	if known.Pattern == required.Pattern {
		required.Pattern = ""
	}
	required.Patterns = slices.DeleteFunc(slices.Clone(required.Patterns), func(p string) bool { return slices.Contains(known.Patterns, p) })
	if sameValueSpace && supersetPatterns[required.Type] != "" && !removePatterns(required).IsRestricted() {
		required.Type = xsdtype.Token
	}
	return required
}

func allMembersSatisfy(t schema.SimpleType, predicate func(string) bool) bool {
	return len(t.Enumeration) > 0 && !slices.ContainsFunc(t.Enumeration, func(member string) bool { return !predicate(member) })
}

func isAtMost(known, required *int) bool {
	return known != nil && required != nil && *known <= *required
}

func removePatterns(t schema.SimpleType) schema.SimpleType {
	t.Pattern, t.Patterns = "", nil
	return t
}
