package values

import (
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
)

// narrowestFirst lists the datatypes that are inferred. A field with only 0 and 1 is an integer, since
// other integers may occur, unless it also has true or false.
var narrowestFirst = []datatype.Builtin{
	datatype.Integer, datatype.Boolean, datatype.Decimal, datatype.Double,
	datatype.Date, datatype.DateTime, datatype.Time, datatype.Duration,
}

// findBestDatatype returns the narrowest of the datatypes that reject the fewest values, and those values.
func (s *FieldModel) findBestDatatype() (best datatype.Builtin, violations corpus.Support) {
	best, violations = datatype.String, CountNonBlank(s.ValueStats)
	for _, builtin := range narrowestFirst {
		if rejected := countUncovered(s.ValueStats, builtin.Covers); rejected.Occurrences < violations.Occurrences {
			best, violations = builtin, rejected
		}
	}
	return best, violations
}

// FindDatatype returns the narrowest datatype that covers all the values, whether or not its rule is selected.
func (s *FieldModel) FindDatatype() datatype.Builtin {
	if builtin, violations := s.findBestDatatype(); !violations.IsObserved() {
		return builtin
	}
	return datatype.String
}

// proposeDatatype proposes the best datatype, and reports whether its rule holds. An integer takes
// two rules: that the value is a decimal, and that it is a whole number.
func (s *FieldModel) proposeDatatype(selector *rule.Selector) bool {
	builtin, violations := s.findBestDatatype()
	switch builtin {
	case datatype.String:
		return false
	case datatype.Integer:
		builtin = datatype.Decimal
	}
	var omitted corpus.Support
	trials := rule.CapDocuments(CountNonBlank(s.ValueStats), s.Trials)
	if rule.IsRare(violations, trials, s.policy.MinSupport) {
		omitted, violations = violations, corpus.Support{}
	}
	datatypeRule := selector.AddCandidate(rule.Candidate{Kind: rule.Datatype, Subject: s.Subject, Object: rule.Literal(builtin.String()), Trials: trials, Violations: violations})
	s.datatype = &candidateType{schema.SimpleType{Type: builtin}, []*rule.Candidate{datatypeRule}, omitted}
	if datatypeRule.Holds() && builtin == datatype.Decimal {
		integerRule := selector.AddCandidate(rule.Candidate{Kind: rule.IntegerLiteral, Subject: s.Subject, Trials: trials, Violations: s.Forms[datatype.FormDecimal]})
		s.integer = &candidateType{schema.SimpleType{Type: datatype.Integer}, []*rule.Candidate{integerRule, datatypeRule}, omitted}
	}
	return datatypeRule.Holds()
}

// CountNonBlank returns the support of the values that are not blank.
func CountNonBlank(values *corpus.ValueStats) corpus.Support {
	return countUncovered(values, func(datatype.Form) bool { return false })
}

// countUncovered returns the support of the values that are not blank and whose form is not covered.
func countUncovered(values *corpus.ValueStats, covers func(datatype.Form) bool) (sum corpus.Support) {
	for form := datatype.FormBlank + 1; form < datatype.FormCount; form++ {
		if !covers(form) {
			rule.Add(&sum, values.Forms[form])
		}
	}
	return sum
}
