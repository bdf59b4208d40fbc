package values

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/pattern"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
)

// This file has the types that hints and invalid documents impose on a field.

// IsImposed reports whether the user has determined the field's type.
func (s *FieldModel) IsImposed() bool { return s.imposed != nil }

// ImposeDatatype makes builtin the field's type, and returns the values that may not be valid for it.
func (s *FieldModel) ImposeDatatype(builtin datatype.Builtin) corpus.Support {
	s.imposed = s.newType(schema.SimpleType{Type: builtin}, rule.Datatype, builtin.String(), rule.Imposed)
	if s.DistinctValues.Overflowed {
		return countUncovered(s.ValueStats, builtin.Covers)
	}
	return countRejected(s.ValueStats, func(value string) bool { return builtin.Accepts([]byte(value)) })
}

// ImposeEnumeration makes the field an enumeration of members, or if they are nil of the observed
// values. It returns the values that the enumeration rejects.
func (s *FieldModel) ImposeEnumeration(members []string) corpus.Support {
	if members == nil {
		members = slices.Collect(maps.Keys(s.DistinctValues.Members))
	}
	tokens := map[string]bool{}
	for _, member := range members {
		tokens[normalizeToken(member)] = true
	}
	s.imposed = s.newEnumeration(slices.Sorted(maps.Keys(tokens)), rule.Imposed)
	// A DTD validator need not normalize an attribute before it looks it up.
	return countRejected(s.ValueStats, func(value string) bool {
		return tokens[normalizeToken(value)] && (s.Attribute == "" || !isUnnormalized(value))
	})
}

// Impose imposes a rule from [FieldModel.ListRejectingRules], if it holds.
func (s *FieldModel) Impose(statement rule.Statement) {
	if statement.Subject != s.Subject {
		return
	}
	for _, c := range s.listConsistentTypes() {
		if s.getReason(c).Statement() == statement {
			s.imposed = s.newType(c.SimpleType, statement.Kind, statement.Object.String(), rule.Imposed)
			s.imposed.omitted = c.omitted
		}
	}
}

// newType returns a candidate type whose rule is not scored.
func (s *FieldModel) newType(t schema.SimpleType, kind rule.Kind, object string, override rule.Override) *candidateType {
	reason := &rule.Candidate{Kind: kind, Subject: s.Subject, Object: rule.Literal(object), Trials: s.Trials, Override: override}
	return &candidateType{SimpleType: t, rules: []*rule.Candidate{reason}}
}

func (s *FieldModel) newEnumeration(members []string, override rule.Override) *candidateType {
	return s.newType(schema.SimpleType{Type: datatype.Token, Enumeration: members}, rule.Enumeration, strings.Join(members, ", "), override)
}

// listConsistentTypes returns the allowed types that accept the field's values, selected or not: the
// proposed ones, an enumeration of its own keywords, and a pattern of all its masks.
func (s *FieldModel) listConsistentTypes() []*candidateType {
	all := []*candidateType{s.datatype, s.integer, s.enumeration, s.pattern}
	if keywords := s.ListEnumerationCandidates(); keywords != nil {
		all = append(all, s.newEnumeration(keywords, rule.NoOverride))
	}
	if learned, ok := pattern.Learn(slices.Collect(maps.Keys(s.Masks.Members))); ok {
		all = append(all, s.newType(schema.SimpleType{Type: datatype.Token, Pattern: learned}, rule.Pattern, learned, rule.NoOverride))
	}
	return slices.DeleteFunc(all, func(c *candidateType) bool {
		return c == nil || !s.isAllowed(c.SimpleType) || slices.ContainsFunc(c.rules, func(r *rule.Candidate) bool { return !r.Holds() })
	})
}

// ListRejectingRules returns the rules that hold, are not selected, and would reject some of other.
func (s *FieldModel) ListRejectingRules(other *corpus.ValueStats) (rejecting []*rule.Candidate) {
	for _, c := range s.listConsistentTypes() {
		if !c.isSelected() && c.mayReject(other) {
			rejecting = append(rejecting, s.getReason(c))
		}
	}
	return rejecting
}

// HasNewValue reports whether other may include a value that the field never had.
func (s *FieldModel) HasNewValue(other *corpus.ValueStats) bool {
	return HasBlanks(other) && !HasBlanks(s.ValueStats) || other.DistinctValues.Overflowed ||
		countRejected(other, func(value string) bool { return s.DistinctValues.Members[value].IsObserved() }).IsObserved()
}

// mayReject may return a false positive if the distinct values of other overflowed.
func (c *candidateType) mayReject(other *corpus.ValueStats) bool {
	if hasEmpty := other.Forms[datatype.FormEmpty].IsObserved(); hasEmpty || c.Type != datatype.Token {
		return hasEmpty || countUncovered(other, c.Type.Covers).IsObserved()
	}
	accepts := func(value string) bool { return slices.Contains(c.Enumeration, value) }
	if c.Pattern != "" {
		accepts = regexp.MustCompile("^(?:" + c.Pattern + ")$").MatchString
	}
	return other.DistinctValues.Overflowed || countRejected(other, accepts).IsObserved()
}
