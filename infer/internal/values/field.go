// Package values is the stage that learns the simple type of each attribute and text: a datatype,
// an enumeration or a pattern.
package values

import (
	"context"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/privacy"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
)

// A FieldModel holds the value statistics and candidate types of one attribute, or the text, of a cluster of elements.
type FieldModel struct {
	privacy.Field
	Subject rule.Operand // the attribute, or [rule.Text]
	*corpus.ValueStats
	Trials corpus.Support // the values, with no document counted twice

	policy Policy
	// The candidate types, of which the first to be selected applies. Most stay nil, and are large.
	imposed, integer, datatype, enumeration, pattern *candidateType
}

// A candidateType is a simple type that a field may get.
type candidateType struct {
	schema.SimpleType
	rules   []*rule.Candidate // all must be selected; the first is reported
	omitted corpus.Support    // the rare values that it rejects
}

func (c *candidateType) isSelected() bool {
	return c != nil && !slices.ContainsFunc(c.rules, func(r *rule.Candidate) bool { return !r.IsSelected() })
}

// A Policy is the user's options for values.
type Policy struct {
	Privacy    privacy.Policy
	MinSupport int // omit the values that are rare by [rule.IsRare]
}

// ProposeRules adds the candidates about fields to selector, except where a type is imposed.
func ProposeRules(ctx context.Context, selector *rule.Selector, fields []*FieldModel, policy Policy) error {
	untyped := ProposeDatatypes(selector, fields, policy)
	if policy.Privacy.Mode == privacy.NoValues {
		return nil
	}
	proposeEnumerations(selector, untyped)
	for _, s := range untyped {
		if err := ctx.Err(); err != nil {
			return err
		}
		s.proposePattern(selector)
	}
	return nil
}

// ProposeDatatypes is [ProposeRules] for datatypes alone. It returns the fields that have none.
func ProposeDatatypes(selector *rule.Selector, fields []*FieldModel, policy Policy) (untyped []*FieldModel) {
	for _, s := range fields {
		if s.policy = policy; !s.IsImposed() && !s.proposeDatatype(selector) {
			untyped = append(untyped, s)
		}
	}
	return untyped
}

// CloneEvidence returns a field with the same values and no candidates.
func (s *FieldModel) CloneEvidence() *FieldModel {
	return &FieldModel{Field: s.Field, Subject: s.Subject, ValueStats: s.ValueStats, Trials: s.Trials}
}

// SelectType returns the field's type, the rule that justifies it or nil, and the values that it rejects.
func (s *FieldModel) SelectType() (simpleType schema.SimpleType, reason *rule.Candidate, omitted corpus.Support) {
	for _, c := range []*candidateType{s.imposed, s.integer, s.datatype, s.enumeration, s.pattern} {
		if c.isSelected() && (c == s.imposed || s.isAllowed(c.SimpleType)) {
			simpleType = c.SimpleType
			simpleType.OrBlank = HasBlanks(s.ValueStats) && (!c.Type.AcceptsAll() || c.Enumeration != nil || c.Pattern != "")
			return simpleType, s.getReason(c), c.omitted
		}
	}
	return schema.SimpleType{}, nil, corpus.Support{}
}

// getReason returns c's first rule with s as its subject. Several fields may share an enumeration's rule.
func (s *FieldModel) getReason(c *candidateType) *rule.Candidate {
	reason := *c.rules[0]
	reason.Subject = s.Subject
	return &reason
}

// isAllowed applies the privacy policy to the literals of t.
func (s *FieldModel) isAllowed(t schema.SimpleType) bool {
	return (t.Enumeration == nil || s.policy.Privacy.AllowsEnumeration(s.Field, t.Enumeration)) &&
		(t.Pattern == "" || s.policy.Privacy.AllowsPattern(s.Field, s.ValueStats))
}

// IsWithheld reports whether the field has a closed set of values that the privacy policy does not allow.
func (s *FieldModel) IsWithheld() bool {
	return s.imposed == nil && s.enumeration.isSelected() && !s.isAllowed(s.enumeration.SimpleType)
}

// HasBlanks reports whether some value was empty or white space.
func HasBlanks(values *corpus.ValueStats) bool {
	return values.Forms[datatype.FormEmpty].IsObserved() || values.Forms[datatype.FormBlank].IsObserved()
}

// ListTokens returns the distinct values in order, or nil if they overflowed or are not normalized.
func (s *FieldModel) ListTokens() []string {
	tokens := slices.Sorted(maps.Keys(s.DistinctValues.Members))
	if slices.ContainsFunc(tokens, isUnnormalized) {
		return nil
	}
	return tokens
}

// ListEnumerationCandidates is [FieldModel.ListTokens] if they may form an enumeration that the privacy policy allows, or else nil.
func (s *FieldModel) ListEnumerationCandidates() []string {
	tokens := s.ListTokens()
	if !s.isEnumerable(tokens) || !s.isAllowed(schema.SimpleType{Enumeration: tokens}) {
		return nil
	}
	return tokens
}

// EstimateOmissionRisk returns the risk factor of requiring the attribute. Keywords and booleans have
// default values, and so may be omitted; names and numbers seldom do.
func (s *FieldModel) EstimateOmissionRisk() float64 {
	if s.hasKeywordValues() || s.Forms[datatype.FormBoolean].IsObserved() {
		return 4
	}
	return 1
}

// splitRare returns the members of set that are not rare, and the support of the others. If rare
// values are the majority, they are typical of the field and all are kept.
func (s *FieldModel) splitRare(set corpus.StringSet) (members map[string]corpus.Support, rare corpus.Support) {
	isRare := func(_ string, support corpus.Support) bool {
		return rule.IsRare(support, s.Trials, s.policy.MinSupport)
	}
	if rare = sumSupport(set.Members, isRare); !rare.IsObserved() || 2*rare.Occurrences >= s.Seen.Occurrences {
		return set.Members, corpus.Support{}
	}
	members = maps.Clone(set.Members)
	maps.DeleteFunc(members, isRare)
	return members, rare
}

// sumSupport returns the support of the members that satisfy predicate.
func sumSupport(members map[string]corpus.Support, predicate func(string, corpus.Support) bool) (sum corpus.Support) {
	for _, member := range slices.Sorted(maps.Keys(members)) {
		if predicate(member, members[member]) {
			rule.Add(&sum, members[member])
		}
	}
	return sum
}

// countSingletons returns the support of the members that only one document has.
func countSingletons(members map[string]corpus.Support) corpus.Support {
	return sumSupport(members, func(_ string, support corpus.Support) bool { return support.Documents == 1 })
}

// countRejected returns the support of the distinct values for which accepts returns false.
func countRejected(values *corpus.ValueStats, accepts func(string) bool) corpus.Support {
	return sumSupport(values.DistinctValues.Members, func(value string, _ corpus.Support) bool { return !accepts(value) })
}

func normalizeToken(value string) string { return string(datatype.Token.Normalize([]byte(value), nil)) }

func isUnnormalized(value string) bool { return value != normalizeToken(value) }
