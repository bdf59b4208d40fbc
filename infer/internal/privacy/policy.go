// Package privacy decides which literals from the documents a schema may contain.
//
// Schemas are committed and shared, and no list of sensitive names is complete. So the policy
// fails closed: a literal is written only on positive evidence that it belongs to the format.
package privacy

import (
	"slices"
	"strings"
	"unicode"

	"github.com/xmlearn/xmlearn/corpus"
)

// A Mode selects how many literals a [Policy] allows.
type Mode uint8

const (
	FormatValues Mode = iota // the literals that evidently belong to the format
	NoValues                 // no enumeration or pattern
	AllValues                // every closed set, pattern and map key
)

// A Policy is the one filter for the literals that inference takes from the documents.
type Policy struct {
	Mode Mode
	// Names holds the local names of the collection's elements and attributes, without map keys.
	Names map[string]bool
}

// AllowsEnumeration reports whether a schema may list values as the members of field.
func (p Policy) AllowsEnumeration(field Field, values []string) bool {
	switch {
	case p.Mode != FormatValues:
		return p.Mode == AllValues
	case FindBooleanPair(values) != nil: // it discloses no more than xs:boolean does
		return true
	case field.IsSensitive():
		return false
	}
	isPublic := func(value string) bool { return p.Names[value] || isInLexicon(value) }
	isLabel := func(value string) bool { return isPublic(value) || isKeywordLike(value) }
	return allSatisfy(values, isPublic) || isCodeList(values) || field.isClassifier() && len(values) >= 2 && allSatisfy(values, isLabel)
}

// AllowsPattern reports whether a schema may contain a pattern learned from the masks of values.
//
// A pattern replaces letters and digits by their classes, but contains punctuation literally.
// Punctuation belongs to the format if it is the minority of each value, and distinct values share it.
func (p Policy) AllowsPattern(field Field, values *corpus.ValueStats) bool {
	switch {
	case p.Mode != FormatValues:
		return p.Mode == AllValues
	case field.isSecret():
		return false
	}
	masks := values.Masks.Members
	masksAreShared := values.DistinctValues.Overflowed || len(values.DistinctValues.Members) >= 2*len(masks)
	for mask := range masks {
		if count := countPunctuation(mask); count > 0 && (!masksAreShared || 2*count > len(mask)) {
			return false
		}
	}
	return true
}

// AllowsMapKeys reports whether a DTD may declare the names that only a wildcard admits.
func (p Policy) AllowsMapKeys() bool { return p.Mode == AllValues }

func countPunctuation(mask string) int {
	return len(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return -1
		}
		return r
	}, mask))
}

func allSatisfy(values []string, predicate func(string) bool) bool {
	return !slices.ContainsFunc(values, func(value string) bool { return !predicate(value) })
}
