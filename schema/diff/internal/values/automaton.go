package values

import (
	"regexp/syntax"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/regex"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// maxStateCount limits the automaton of one pattern or length facet.
const maxStateCount = 1 << 13

// findRegularDifference returns a shortest text that is in the over-approximation of t and not in the
// given approximation of other. Both types must be results of [simplify].
func findRegularDifference(t, other schema.SimpleType, otherMode approximation) (text string, found bool) {
	a := regex.NewAlphabet(append(listNestedExpressions(t, overApproximate), listNestedExpressions(other, otherMode)...))
	word, included := buildTypeDFA(a, other, otherMode).Includes(buildTypeDFA(a, t, overApproximate))
	chars := make([]rune, len(word))
	for i, symbol := range word {
		chars[i] = a[symbol]
	}
	return string(chars), !included
}

// listExpressions returns the regular expressions that every normalized text of t must match.
func listExpressions(t schema.SimpleType, mode approximation) (expressions []*syntax.Regexp) {
	add := func(re *syntax.Regexp, err error) {
		if err == nil {
			expressions = append(expressions, re)
		} else if mode == underApproximate {
			expressions = append(expressions, &syntax.Regexp{Op: syntax.OpNoMatch})
		}
	}
	add(parseLexicalSpace(t.Type, mode))
	if len(t.Enumeration) > 0 {
		add(syntax.Parse(buildEnumerationPattern(t, mode), syntax.Perl))
	}
	if t.Pattern != "" {
		add(syntax.Parse(t.Pattern, syntax.Perl))
	}
	for _, pattern := range t.Patterns {
		add(regex.Parse(pattern))
	}
	return expressions
}

// listNestedExpressions is like [listExpressions], but includes the item and member types of t.
func listNestedExpressions(t schema.SimpleType, mode approximation) []*syntax.Regexp {
	expressions := listExpressions(t, mode)
	if t.Item != nil {
		expressions = append(expressions, listNestedExpressions(*t.Item, mode)...)
	}
	for _, member := range t.Members {
		expressions = append(expressions, listNestedExpressions(member, mode)...)
	}
	return expressions
}

// buildTypeDFA returns a DFA that approximates the texts of t before white space normalization.
func buildTypeDFA(a regex.Alphabet, t schema.SimpleType, mode approximation) *automata.DFA {
	empty := automata.NewDFA(len(a))
	if len(t.Members) > 0 {
		if mode == underApproximate && t.IsRestricted() {
			return empty
		}
		union := empty
		for _, member := range t.Members {
			union = automata.Product(union, buildTypeDFA(a, member, mode), func(x, y bool) bool { return x || y }).Minimize()
		}
		return union
	}

	// A nil constraint is one that is not regular, or whose automaton is too large.
	var constraints []*automata.DFA
	for _, re := range listExpressions(t, mode) {
		d := a.BuildDFA(re, maxStateCount)
		if d != nil {
			d = d.Minimize()
		}
		constraints = append(constraints, d)
	}
	if t.Item != nil {
		constraints = append(constraints, buildListDFA(a, buildTypeDFA(a, *t.Item, mode)))
	}
	hasLength := t.MinLength > 0 || t.MaxLength != nil
	isBinary := t.Type == xsdtype.HexBinary || t.Type == xsdtype.Base64Binary
	if hasLength && !isBinary {
		constraints = append(constraints, buildLengthDFA(a, t.MinLength, t.MaxLength, t.Item != nil))
	}
	if hasLength && isBinary || t.Min.Value != "" || t.Max.Value != "" || t.TotalDigits != nil || t.FractionDigits != nil {
		constraints = append(constraints, nil)
	}

	normalized := buildLengthDFA(a, 0, nil, false)
	for _, constraint := range constraints {
		if constraint != nil {
			normalized = automata.Product(normalized, constraint, func(x, y bool) bool { return x && y })
		} else if mode == underApproximate {
			return empty
		}
	}
	if t.Type == xsdtype.String && t.Item == nil {
		return normalized
	}
	return invertNormalization(a, normalized, t.Type != xsdtype.NormalizedString)
}
