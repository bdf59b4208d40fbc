// Package simpletype validates texts against a [schema.SimpleType].
package simpletype

import (
	"bytes"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/regex"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// A Validator checks texts against a [schema.SimpleType]. It is immutable and safe for concurrent use.
// Its methods take a scratch buffer, which the caller reuses to avoid allocations, or nil.
type Validator struct {
	Value schema.SimpleType

	isUnconstrained bool             // there is only a datatype or an enumeration to check
	patterns        []*regex.Matcher // in the order of Value.AllPatterns
	item            *Validator
	members         []*Validator

	isQName, usesQName bool           // of Value itself, and of it or any of its parts
	resolve            PrefixResolver // nil for the literals of a schema

	literals   map[string]bool // the enumeration, if it is long
	identities map[string]bool // the identity keys of the enumeration
}

// A Facet is the part of a [schema.SimpleType] that a text violates.
type Facet uint8

const (
	NoFacet       Facet = iota // the text is valid
	FacetDatatype              // Type, or all of Members
	FacetItem
	FacetEnumeration
	FacetPattern
	FacetMin
	FacetMax
	FacetMinLength
	FacetMaxLength
	FacetTotalDigits
	FacetFractionDigits
)

// maxLinearSearch is the longest enumeration that is faster to search linearly than to hash.
const maxLinearSearch = 8

// Compile prepares t for checking texts. It fails if a pattern does not parse.
func Compile(t schema.SimpleType) (*Validator, error) { return new(Compiler).Compile(t) }

// A Compiler compiles simple types and caches their patterns. The zero value is ready to use.
type Compiler struct {
	patterns map[patternSource]*regex.Matcher
}

type patternSource struct {
	text  string
	isXSD bool // XML Schema syntax rather than that of package regexp
}

// Compile is like the function [Compile], but uses the cache.
func (c *Compiler) Compile(t schema.SimpleType) (v *Validator, err error) {
	v = &Validator{Value: t, isUnconstrained: t.Pattern == "" && !t.HasFacets() && t.IsAtomic()}
	v.isQName, v.usesQName = isQNameType(t.Type), t.UsesQName()
	for i, text := range t.AllPatterns() {
		compiled, err := c.compilePattern(patternSource{text, i < len(t.Patterns)})
		if err != nil {
			return nil, err
		}
		v.patterns = append(v.patterns, compiled)
	}
	if t.Item != nil {
		if v.item, err = c.Compile(*t.Item); err != nil {
			return nil, err
		}
	}
	for _, member := range t.Members {
		compiled, err := c.Compile(member)
		if err != nil {
			return nil, err
		}
		v.members = append(v.members, compiled)
	}
	v.indexEnumeration()
	return v, nil
}

func (c *Compiler) compilePattern(source patternSource) (compiled *regex.Matcher, err error) {
	if compiled = c.patterns[source]; compiled != nil {
		return compiled, nil
	}
	text := source.text
	if source.isXSD {
		if text, err = regex.Translate(text); err != nil {
			return nil, err
		}
	}
	if compiled, err = regex.Compile(text); err != nil {
		return nil, err
	}
	if c.patterns == nil {
		c.patterns = map[patternSource]*regex.Matcher{}
	}
	c.patterns[source] = compiled
	return compiled, nil
}

func (v *Validator) indexEnumeration() {
	enumeration := v.Value.Enumeration
	if len(enumeration) == 0 {
		return
	}
	v.identities = make(map[string]bool, len(enumeration))
	if len(enumeration) > maxLinearSearch {
		v.literals = make(map[string]bool, len(enumeration))
	}
	for _, member := range enumeration {
		if v.literals != nil {
			v.literals[member] = true
		}
		if v.checkDatatype([]byte(member), nil) == NoFacet {
			v.identities[string(v.AppendIdentity(nil, []byte(member), nil))] = true
		}
	}
}

// Accepts reports whether text is valid. It does not check that an ID is unique.
func (v *Validator) Accepts(text []byte, scratch *[]byte) bool {
	return v.Check(text, scratch) == NoFacet
}

// Check returns the first facet that a text violates.
func (v *Validator) Check(text []byte, scratch *[]byte) Facet {
	switch {
	case v.Value.OrBlank && xsdtype.IsBlank(text):
		return NoFacet
	case v.usesQName && v.checkDatatype(text, scratch) != NoFacet: // before the enumeration, whose members are not valid in a document
		return v.checkDatatype(text, scratch)
	case v.identities != nil && !v.isEnumerated(text, scratch):
		return FacetEnumeration
	case v.identities != nil && v.isUnconstrained:
		return NoFacet
	}
	if violated := v.checkDatatype(text, scratch); violated != NoFacet || v.isUnconstrained {
		return violated
	}
	return v.checkFacets(v.Normalize(text, scratch))
}

func (v *Validator) isEnumerated(text []byte, scratch *[]byte) bool {
	// Most values are identical to a literal of the schema.
	if v.literals[string(text)] || v.literals == nil && slices.ContainsFunc(v.Value.Enumeration, func(member string) bool { return member == string(text) }) {
		return true
	}
	return v.checkDatatype(text, scratch) == NoFacet && v.identities[string(v.AppendIdentity(nil, text, scratch))]
}

func (v *Validator) checkDatatype(text []byte, scratch *[]byte) Facet {
	switch {
	case v.item != nil:
		if item, _ := v.FindInvalidItem(text, scratch); item != nil {
			return FacetItem
		}
	case v.members != nil:
		if v.findMember(text, scratch) == nil {
			return FacetDatatype
		}
	case v.isQName:
		if _, valid := v.expandQName(text); !valid {
			return FacetDatatype
		}
	case v.Value.Colons && !v.Value.Type.AcceptsWithColons(text), !v.Value.Colons && !v.Value.Type.Accepts(text):
		return FacetDatatype
	}
	return NoFacet
}

// FindInvalidItem returns the first item of a list that is invalid, or nil, and the Validator of the items.
func (v *Validator) FindInvalidItem(list []byte, scratch *[]byte) ([]byte, *Validator) {
	for item := range xsdtype.Items(list) {
		if !v.item.Accepts(item, scratch) {
			return item, v.item
		}
	}
	return nil, v.item
}

// findMember returns the first member of a union that accepts text, or nil.
func (v *Validator) findMember(text []byte, scratch *[]byte) *Validator {
	for _, member := range v.members {
		if member.Accepts(text, scratch) {
			return member
		}
	}
	return nil
}

// Normalize normalizes the white space of text, as [xsdtype.Builtin.Normalize] does.
func (v *Validator) Normalize(text []byte, scratch *[]byte) []byte {
	if v.item != nil {
		return xsdtype.Token.Normalize(text, scratch)
	} else if member := v.findMember(text, scratch); member != nil {
		return member.Normalize(text, scratch)
	}
	return v.Value.Type.Normalize(text, scratch)
}

// FindViolatedPattern returns the index in [schema.SimpleType.AllPatterns] of the first pattern
// that normalized does not match, or -1.
func (v *Validator) FindViolatedPattern(normalized []byte) int {
	return slices.IndexFunc(v.patterns, func(p *regex.Matcher) bool { return !p.Match(normalized) })
}

func (v *Validator) checkFacets(normalized []byte) Facet {
	t := &v.Value
	if v.usesQName && v.resolve == nil && bytes.HasPrefix(normalized, []byte("{")) && v.item == nil {
		return NoFacet // patterns apply to a prefixed name, and an expanded name has no prefix
	}
	length, total, fraction := 0, 0, 0
	if t.MinLength > 0 || t.MaxLength != nil {
		length = v.measureLength(normalized)
	}
	if t.TotalDigits != nil || t.FractionDigits != nil {
		total, fraction = xsdtype.CountDigits(normalized)
	}
	exceeds := func(count int, limit *int) bool { return limit != nil && count > *limit }
	switch {
	case v.FindViolatedPattern(normalized) >= 0:
		return FacetPattern
	case v.isQName: // every QName satisfies the length facets
		return NoFacet
	case !v.satisfiesBound(normalized, t.Min, +1):
		return FacetMin
	case !v.satisfiesBound(normalized, t.Max, -1):
		return FacetMax
	case length < t.MinLength:
		return FacetMinLength
	case exceeds(length, t.MaxLength):
		return FacetMaxLength
	case exceeds(total, t.TotalDigits):
		return FacetTotalDigits
	case exceeds(fraction, t.FractionDigits):
		return FacetFractionDigits
	}
	return NoFacet
}

func (v *Validator) measureLength(normalized []byte) int {
	if v.item != nil {
		return min(len(normalized), 1) + bytes.Count(normalized, []byte{' '})
	}
	return v.Value.Type.Length(normalized)
}

// satisfiesBound reports whether value satisfies bound. direction is +1 for a minimum, -1 for a maximum.
func (v *Validator) satisfiesBound(value []byte, bound schema.Bound, direction int) bool {
	if bound.Value == "" {
		return true
	}
	order, isComparable := v.Value.Type.Compare(value, []byte(bound.Value))
	return isComparable && (order == direction || order == 0 && !bound.Exclusive)
}

// VisitAtoms calls visit with the datatype and text of each atomic value in a valid text.
func (v *Validator) VisitAtoms(text []byte, scratch *[]byte, visit func(xsdtype.Builtin, []byte)) {
	itemType, isBuiltinList := v.Value.Type.Item()
	switch {
	case v.Value.OrBlank && xsdtype.IsBlank(text):
	case v.members != nil:
		v.findMember(text, scratch).VisitAtoms(text, scratch, visit)
	case v.item != nil:
		for item := range xsdtype.Items(text) {
			v.item.VisitAtoms(item, scratch, visit)
		}
	case isBuiltinList:
		for item := range xsdtype.Items(text) {
			visit(itemType, item)
		}
	default:
		visit(v.Value.Type, text)
	}
}

// AppendIdentity appends to dst a key that two valid texts share if and only if their values are
// equal. The key of each atomic value ends in a zero byte.
func (v *Validator) AppendIdentity(dst, text []byte, scratch *[]byte) []byte {
	v.VisitAtoms(text, scratch, func(b xsdtype.Builtin, atom []byte) {
		if isQNameType(b) {
			expanded, _ := v.expandQName(atom)
			atom = []byte(expanded)
		}
		dst = append(b.AppendIdentity(dst, atom, scratch), 0)
	})
	return dst
}
