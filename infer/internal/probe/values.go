package probe

import (
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
)

// unknownToken is a value that no format lists. It is a valid name, so an oracle can reject it only
// for being unknown, or for not being a number or a date.
const unknownToken = "zqxjv"

// A valueProbe asks the oracle about the values of one attribute or text.
type valueProbe struct {
	accepts  func(value string) bool
	example  string   // an observed value
	observed []string // all of them, or nil if there were too many
}

// unusualValues has a value of each datatype that documents are unlikely to have.
var unusualValues = map[datatype.Builtin]string{
	datatype.Boolean: "0", datatype.Integer: "37", datatype.Decimal: "37.25", datatype.Double: "3.5e1",
	datatype.Date: "2011-11-23", datatype.DateTime: "2011-11-23T13:17:19Z", datatype.Time: "13:17:19", datatype.Duration: "P37D",
}

// learnType returns the type that the oracle accepts, and whether that is a closed set, which then
// includes the accepted keywords. builtin is the narrowest datatype of the observed values. The result
// is fallback if the answers are inconclusive.
func (p valueProbe) learnType(fallback schema.SimpleType, builtin datatype.Builtin, enumerationCandidates []string) (result schema.SimpleType, isClosed bool) {
	if !p.accepts(p.example) {
		return fallback, false
	}
	if p.accepts(unknownToken) {
		return schema.SimpleType{}, false
	}
	acceptsBlank := fallback.OrBlank || p.accepts("")
	if unusual, found := unusualValues[builtin]; found && p.accepts(unusual) {
		if builtin == datatype.Integer && p.accepts(unusualValues[datatype.Decimal]) {
			builtin = datatype.Decimal
		}
		return schema.SimpleType{Type: builtin, OrBlank: acceptsBlank}, false
	}
	acceptsNew := func(value string) bool { return !slices.Contains(p.observed, value) && p.accepts(value) }
	if p.observed == nil || slices.ContainsFunc(listSimilarValues(p.example), acceptsNew) {
		return fallback, false
	}
	members := slices.Concat(p.observed, slices.DeleteFunc(slices.Clone(enumerationCandidates), func(keyword string) bool { return !acceptsNew(keyword) }))
	slices.Sort(members)
	return schema.SimpleType{Type: datatype.Token, Enumeration: members, OrBlank: acceptsBlank}, true
}

// listSimilarValues returns values with the same mask as value. An oracle that accepts one checks a
// pattern or a range, not a list.
func listSimilarValues(value string) (similar []string) {
	for _, class := range []string{"0123456789", "abcdef", "ABCDEF", "ghijklmnopqrstuvwxyz", "GHIJKLMNOPQRSTUVWXYZ"} {
		if index := strings.LastIndexAny(value, class); index >= 0 {
			other := class[(strings.IndexByte(class, value[index])+len(class)/2)%len(class)]
			similar = append(similar, value[:index]+string(other)+value[index+1:])
		}
	}
	return similar
}
