package values

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/regex"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// An approximation is the direction of the error where a regular language cannot be exact.
type approximation bool

const (
	overApproximate  approximation = true  // all valid texts, and perhaps more
	underApproximate approximation = false // only valid texts, but perhaps not all
)

const (
	matchAll  = `(?s).*`
	matchNone = `[^\x00-\x{10FFFF}]`

	integer   = `[+-]?\d+`
	decimal   = `[+-]?(\d+(\.\d*)?|\.\d+)`
	float     = decimal + `([Ee]` + integer + `)?|-?INF|NaN`
	year      = `-?\d{4,}`
	timeOfDay = `\d\d:\d\d:\d\d(\.\d+)?`
	zone      = `(Z|[+-]\d\d:\d\d)?`
)

// nameExpressions match the name datatypes. Their character classes are large, so each is parsed once.
var nameExpressions = map[xsdtype.Builtin]func() (*syntax.Regexp, error){
	xsdtype.Name:    parseLazily(`\i\c*`),
	xsdtype.NCName:  parseLazily(`[\i-[:]][\c-[:]]*`),
	xsdtype.NMToken: parseLazily(`\c+`),
	xsdtype.QName:   parseLazily(`[\i-[:]][\c-[:]]*(:[\i-[:]][\c-[:]]*)?`),
}

func parseLazily(pattern string) func() (*syntax.Regexp, error) {
	return sync.OnceValues(func() (*syntax.Regexp, error) { return regex.Parse(pattern) })
}

// exactPatterns match the normalized texts of the other datatypes whose lexical space is regular.
var exactPatterns = map[xsdtype.Builtin]string{
	xsdtype.Boolean:   `true|false|1|0`,
	xsdtype.Integer:   integer,
	xsdtype.Decimal:   decimal,
	xsdtype.Double:    float,
	xsdtype.Float:     float,
	xsdtype.Language:  xsdtype.LanguagePattern,
	xsdtype.AnyURI:    xsdtype.URIPattern,
	xsdtype.HexBinary: `([0-9A-Fa-f]{2})*`,
}

// supersetPatterns match a superset of the lexical space of the remaining datatypes.
var supersetPatterns = map[xsdtype.Builtin]string{
	xsdtype.Date:         year + `-\d\d-\d\d` + zone,
	xsdtype.DateTime:     year + `-\d\d-\d\dT` + timeOfDay + zone,
	xsdtype.Time:         timeOfDay + zone,
	xsdtype.GYear:        year + zone,
	xsdtype.GYearMonth:   year + `-\d\d` + zone,
	xsdtype.GMonth:       `--\d\d` + zone,
	xsdtype.GMonthDay:    `--\d\d-\d\d` + zone,
	xsdtype.GDay:         `---\d\d` + zone,
	xsdtype.Duration:     `-?P[\dYMDTHS.]+`,
	xsdtype.Base64Binary: `[A-Za-z0-9+/= ]*`,
}

// parseLexicalSpace returns an expression for the normalized texts of b, a datatype that [simplify] can return.
func parseLexicalSpace(b xsdtype.Builtin, mode approximation) (*syntax.Regexp, error) {
	pattern := matchNone
	switch {
	case nameExpressions[b] != nil:
		return nameExpressions[b]()
	case b.AcceptsAll():
		pattern = matchAll
	case exactPatterns[b] != "":
		pattern = exactPatterns[b]
	case mode == overApproximate:
		pattern = supersetPatterns[b]
	}
	return syntax.Parse(pattern, syntax.Perl)
}

// buildEnumerationPattern returns a pattern for the normalized texts of the enumeration of t.
func buildEnumerationPattern(t schema.SimpleType, mode approximation) string {
	var alternatives []string
	for _, member := range t.Enumeration {
		pattern, exact := buildValuePattern(t, member)
		if !exact && mode == overApproximate {
			return matchAll
		}
		alternatives = append(alternatives, pattern)
	}
	return "(?:" + strings.Join(alternatives, "|") + ")"
}

// buildValuePattern returns a pattern for lexical forms of member, and whether it matches all of them.
func buildValuePattern(t schema.SimpleType, member string) (pattern string, exact bool) {
	canonical := string(t.Type.Canonical([]byte(member), nil))
	switch t.Type.Primitive() {
	case xsdtype.Boolean:
		return canonical + map[string]string{"true": "|1", "false": "|0"}[canonical], true
	case xsdtype.Decimal:
		unsigned, negative := strings.CutPrefix(canonical, "-")
		integerPart, fraction, _ := strings.Cut(strings.TrimPrefix(unsigned, "0"), ".")
		sign, suffix := `\+?`, `(\.0*)?`
		if negative {
			sign = "-"
		} else if unsigned == "0" {
			sign = `[+-]?`
		}
		if fraction != "" {
			suffix = `\.` + fraction + `0*`
		}
		return sign + `0*` + regexp.QuoteMeta(integerPart) + suffix, true
	case xsdtype.String, xsdtype.AnyURI:
		return regexp.QuoteMeta(canonical), t.IsAtomic()
	}
	return regexp.QuoteMeta(string(t.Type.Normalize([]byte(member), nil))), false
}
