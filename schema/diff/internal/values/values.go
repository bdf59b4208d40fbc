// Package values decides inclusion between simple types: whether every text that one accepts is
// accepted by the other.
//
// Inclusion is proved by comparing bounds and other facets, and by automata over characters for
// the regular constraints. It is refuted by a counterexample, which the validators of both types
// confirm. Otherwise the result is unknown.
package values

import (
	"reflect"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/sample"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// A Verdict is the result of an inclusion test.
type Verdict struct {
	Included       bool // inclusion is proved
	Refuted        bool // Text is valid for the first type and invalid for the second
	Counterexample string
}

// Compare tests whether other accepts every text that t accepts.
func Compare(t, other schema.SimpleType) Verdict {
	if other.AcceptsAll() || reflect.DeepEqual(t, other) {
		return Verdict{Included: true}
	}
	var compiler simpletype.Compiler
	validator, err := compiler.Compile(t)
	if err != nil {
		return Verdict{}
	}
	otherValidator, err := compiler.Compile(other)
	if err != nil {
		return Verdict{}
	}
	t, other = simplify(t), simplify(other)
	if proveInclusion(t, other) {
		return Verdict{Included: true}
	}
	isCounterexample := func(text string) bool {
		return validator.Accepts([]byte(text), nil) && !otherValidator.Accepts([]byte(text), nil)
	}
	ownValues := slices.Concat(sample.ListBoundaryValues(t), sample.CommonValues)
	for _, text := range append(sample.ListBoundaryValues(other), ownValues...) {
		if isCounterexample(text) {
			return Verdict{Refuted: true, Counterexample: text}
		}
	}
	for _, member := range flattenUnion(t) {
		for _, mode := range []approximation{overApproximate, underApproximate} {
			if text, found := findRegularDifference(member, other, mode); found && isCounterexample(text) {
				return Verdict{Refuted: true, Counterexample: text}
			}
		}
	}
	// Lexical variants make the least readable counterexamples, so they come last.
	for _, value := range ownValues {
		for _, text := range sample.ListLexicalVariants(value) {
			if isCounterexample(text) {
				return Verdict{Refuted: true, Counterexample: text}
			}
		}
	}
	return Verdict{}
}

// proveInclusion tries to prove that other includes t, one union member at a time.
func proveInclusion(t, other schema.SimpleType) bool {
	members := flattenUnion(other)
	return !slices.ContainsFunc(flattenUnion(t), func(known schema.SimpleType) bool {
		if slices.ContainsFunc(members, func(required schema.SimpleType) bool { return proveByFacets(known, required) }) {
			return false
		}
		var remainder schema.SimpleType
		for _, required := range members {
			remainder.Members = append(remainder.Members, removeImpliedFacets(known, required))
		}
		_, found := findRegularDifference(known, remainder, underApproximate)
		return found
	})
}

// proveByFacets tries to prove that required includes known without building an automaton.
func proveByFacets(known, required schema.SimpleType) bool {
	switch remainder := removeImpliedFacets(known, required); {
	case remainder.AcceptsAll() || reflect.DeepEqual(known, required):
		return true
	case len(known.Enumeration) > 0 && dependsOnlyOnValue(known, required):
		validator, err := simpletype.Compile(required)
		return err == nil && allMembersSatisfy(known, func(member string) bool { return validator.Accepts([]byte(member), nil) })
	case remainder.IsRestricted():
		return false
	case known.Item != nil && required.Item != nil:
		return proveInclusion(*known.Item, *required.Item)
	case required.Item != nil && known.Type.IsOrdered(): // an ordered value contains no white space
		return proveInclusion(known, *required.Item)
	}
	return known.Type == required.Type && required.IsAtomic() && known.IsAtomic()
}

// dependsOnlyOnValue reports whether required accepts either all or none of the lexical forms of each value of known.
func dependsOnlyOnValue(known, required schema.SimpleType) bool {
	switch {
	case !known.IsAtomic():
		return len(required.AllPatterns()) == 0 && reflect.DeepEqual(known.Members, required.Members) && reflect.DeepEqual(known.Item, required.Item)
	case known.Type == xsdtype.String:
		return true
	case known.Type.Primitive() == xsdtype.String: // whose lexical forms differ only in white space
		return required.Item != nil || required.Type != xsdtype.String && (required.Type != xsdtype.NormalizedString || known.Type == required.Type)
	}
	return len(required.AllPatterns()) == 0 && (known.Type == required.Type || known.Type == xsdtype.Integer && required.Type == xsdtype.Decimal)
}

// ListRejectedMembers returns the members of t's enumeration that other rejects.
func ListRejectedMembers(t, other schema.SimpleType) []string {
	validator, err := simpletype.Compile(other)
	return slices.DeleteFunc(slices.Sorted(slices.Values(t.Enumeration)), func(member string) bool {
		return err != nil || validator.Accepts([]byte(member), nil)
	})
}

// IsIdentifier reports whether t uses xs:ID.
func IsIdentifier(t schema.SimpleType) bool { return t.Uses(xsdtype.ID) }

// IsReference reports whether t uses xs:IDREF or xs:IDREFS.
func IsReference(t schema.SimpleType) bool { return t.Uses(xsdtype.IDRef, xsdtype.IDRefs) }

// HaveSameEquality reports whether t and other are known to define the same equality on the texts that
// both accept. For example, 1 and 01 are equal as integers but not as strings.
func HaveSameEquality(t, other schema.SimpleType) bool {
	const whiteSpaceProbe = " a\tb"
	describeEquality := func(t schema.SimpleType) (signature []string) {
		for _, member := range flattenUnion(simplify(t)) {
			if member.Item != nil {
				member, signature = *member.Item, append(signature, "list")
			}
			if !reflect.DeepEqual(member, Blank) {
				signature = append(signature, member.Type.Primitive().String(), string(member.Type.Normalize([]byte(whiteSpaceProbe), nil)))
			}
		}
		return signature
	}
	return slices.Equal(describeEquality(t), describeEquality(other))
}
