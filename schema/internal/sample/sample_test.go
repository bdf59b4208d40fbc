package sample_test

import (
	"slices"
	"testing"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/sample"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

func newDomain(t schema.SimpleType) *sample.Domain {
	return sample.NewDomain(new(simpletype.Compiler), t)
}

func TestDrawnURIsArePortable(t *testing.T) {
	domain := newDomain(schema.SimpleType{Type: xsdtype.AnyURI, Patterns: []string{`[a7]{1,2}:[a\[]?`}})
	random := sample.NewRandom(1)
	for range 200 {
		if uri, found := domain.DrawMember(random, func(string) bool { return true }); !found || !xsdtype.IsPortableURI([]byte(uri)) {
			t.Fatalf("DrawMember returned %q, %t; expected a portable URI", uri, found)
		}
	}
}

func TestCandidatesDistinguishTypes(t *testing.T) {
	withMax := func(b xsdtype.Builtin, maxValue string, exclusive bool) schema.SimpleType {
		return schema.SimpleType{Type: b, Max: schema.Bound{Value: maxValue, Exclusive: exclusive}}
	}
	enumerate := func(b xsdtype.Builtin, members ...string) schema.SimpleType {
		return schema.SimpleType{Type: b, Enumeration: members}
	}
	integer := schema.SimpleType{Type: xsdtype.Integer}
	for _, pair := range []struct{ wide, narrow schema.SimpleType }{
		{schema.SimpleType{Type: xsdtype.Long}, schema.SimpleType{Type: xsdtype.Int}},
		{schema.SimpleType{Type: xsdtype.Double}, schema.SimpleType{Type: xsdtype.Decimal}},
		{schema.SimpleType{Type: xsdtype.Name}, schema.SimpleType{Type: xsdtype.NCName}},
		{schema.SimpleType{Type: xsdtype.Date, OrBlank: true}, schema.SimpleType{Type: xsdtype.Date}},
		{withMax(xsdtype.Decimal, "7.25", false), withMax(xsdtype.Decimal, "7.25", true)},
		{schema.SimpleType{Type: xsdtype.Time}, withMax(xsdtype.Time, "23:59:58", false)},
		{enumerate(xsdtype.Token, "a", "b", "c"), enumerate(xsdtype.Token, "a", "c")},
		{enumerate(xsdtype.Token, "a"), enumerate(xsdtype.String, "a")},
		{schema.SimpleType{Pattern: "[A-Z]{2,3}"}, schema.SimpleType{Pattern: "[A-Z]{2}"}},
		{schema.SimpleType{}, schema.SimpleType{MaxLength: new(80)}},
		{schema.SimpleType{Type: xsdtype.Decimal}, schema.SimpleType{Type: xsdtype.Decimal, FractionDigits: new(4)}},
		{schema.SimpleType{Item: &integer}, integer},
	} {
		wide, narrow := newDomain(pair.wide), newDomain(pair.narrow)
		if wide.IsEmpty || narrow.IsEmpty {
			t.Fatalf("the domain of %+v or %+v is empty", pair.wide, pair.narrow)
		}
		texts := slices.Concat(wide.Candidates(), narrow.Candidates(), sample.ListLexicalVariants(wide.Simplest))
		if !slices.ContainsFunc(texts, func(text string) bool { return wide.Contains(text) && !narrow.Contains(text) }) {
			t.Errorf("no candidate distinguishes %+v from %+v", pair.wide, pair.narrow)
		}
	}
}
