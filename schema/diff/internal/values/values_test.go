package values

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bits-and-blooms/bitset"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/sample"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

type simpleType = schema.SimpleType

func newType(b xsdtype.Builtin, members ...string) simpleType {
	return simpleType{Type: b, Enumeration: members}
}

func newRange(b xsdtype.Builtin, minValue, maxValue string) simpleType {
	return simpleType{Type: b, Min: schema.Bound{Value: minValue}, Max: schema.Bound{Value: maxValue}}
}

func newPatternType(b xsdtype.Builtin, pattern string) simpleType {
	return simpleType{Type: b, Patterns: []string{pattern}}
}

var (
	anyText     = simpleType{}
	integerType = newType(xsdtype.Integer)
	dateType    = newType(xsdtype.Date)
)

// widenings lists chains in which each type accepts more than the one before.
var widenings = [][]simpleType{
	{newType(xsdtype.UnsignedByte), newType(xsdtype.Short), newType(xsdtype.Int), integerType, newType(xsdtype.Decimal), newType(xsdtype.Double), anyText},
	{newType(xsdtype.Integer, "1", "2"), newRange(xsdtype.Int, "1", "3"), newType(xsdtype.PositiveInteger)},
	{newRange(xsdtype.Decimal, "0", "1"), newRange(xsdtype.Decimal, "0", "1.05"), newRange(xsdtype.Double, "-1", "2")},
	{newRange(xsdtype.Date, "2020-01-01", ""), newRange(xsdtype.Date, "2010-01-01", ""), dateType, {Type: xsdtype.Date, OrBlank: true}},
	{newType(xsdtype.String, "a"), newType(xsdtype.Token, "a"), newType(xsdtype.Token, "a", "b"), newType(xsdtype.Language), newType(xsdtype.NCName), newType(xsdtype.QName), newType(xsdtype.Name), newType(xsdtype.NMToken), newType(xsdtype.NMTokens)},
	{newPatternType(xsdtype.String, `[A-C]{2}-[0-9]`), newPatternType(xsdtype.String, `[A-Z]+-\d+`), newPatternType(xsdtype.Token, `[A-Z]+-\d+`), newType(xsdtype.AnyURI)},
	{newPatternType(xsdtype.Token, `[1-9][0-9]*`), integerType, {Members: []simpleType{dateType, integerType}}, {Members: []simpleType{newType(xsdtype.Decimal), dateType}}},
	{{Type: xsdtype.Token, Pattern: `[Aa]b`}, {Type: xsdtype.Token, MaxLength: new(2)}, {Type: xsdtype.Token, MaxLength: new(50000)}},
	{newType(xsdtype.Int), {Item: new(newType(xsdtype.Int))}, {Item: &integerType}},
	{{Item: &integerType, MaxLength: new(2)}, {Item: &integerType, MaxLength: new(3)}},
	{{Type: xsdtype.Decimal, FractionDigits: new(2)}, {Type: xsdtype.Decimal, FractionDigits: new(3)}},
	{EmptyString, Blank, {Type: xsdtype.Boolean, OrBlank: true}},
}

func TestWideningsAreProvedAndTheirReversalsRefuted(t *testing.T) {
	for _, chain := range widenings {
		for i, wide := range chain[1:] {
			if forward, reverse := Compare(chain[i], wide), Compare(wide, chain[i]); !forward.Included || !reverse.Refuted {
				t.Errorf("%s to %s: actual %+v and in reverse %+v; expected proved and refuted", Describe(chain[i], 9), Describe(wide, 9), forward, reverse)
			}
		}
	}
}

func TestEquivalentTypesIncludeEachOther(t *testing.T) {
	for _, pair := range [][2]simpleType{
		{newType(xsdtype.Boolean), newType(xsdtype.Token, "0", "1", "false", "true")},
		{newType(xsdtype.PositiveInteger), {Type: xsdtype.Integer, Min: schema.Bound{Value: "0", Exclusive: true}}},
		{{Type: xsdtype.Integer, TotalDigits: new(2)}, newRange(xsdtype.Integer, "-99", "99")},
		{{Type: xsdtype.Date, OrBlank: true}, {Members: []simpleType{dateType, newPatternType(xsdtype.String, `\s*`)}}},
		{newPatternType(xsdtype.Token, `on|off`), newType(xsdtype.NMToken, "off", "on")},
		{newPatternType(xsdtype.String, `aa*`), newPatternType(xsdtype.String, `a+`)},
	} {
		if !Compare(pair[0], pair[1]).Included || !Compare(pair[1], pair[0]).Included {
			t.Errorf("%s and %s differ", Describe(pair[0], 9), Describe(pair[1], 9))
		}
	}
}

func TestProofsHaveNoCounterexample(t *testing.T) {
	types := slices.Concat(widenings...)
	for b := range xsdtype.BuiltinCount {
		types = append(types, newType(b))
	}
	texts, random := slices.Clone(sample.CommonValues), sample.NewRandom(0)
	for _, v := range types {
		candidates := sample.ListCandidates(v)
		texts = append(texts, candidates...)
		for _, text := range candidates[:4] {
			texts = append(texts, sample.ListLexicalVariants(text)...)
			texts = append(texts, text+"x", strings.ToUpper(text), " "+text+" ", strings.ReplaceAll(text, " ", "  "), strings.ReplaceAll(text, " ", "\t"))
		}
		for range 24 {
			texts = append(texts, sample.Draw(random, v))
		}
	}
	for _, text := range texts {
		texts = append(texts, " "+text, "0"+text, "+"+text, text+"\n", text+":", text+" "+text)
	}
	accepted := make([]bitset.BitSet, len(types))
	for i, v := range types {
		validator, err := simpletype.Compile(v)
		if err != nil {
			t.Fatal(err)
		}
		for index, text := range texts {
			accepted[i].SetTo(uint(index), validator.Accepts([]byte(text), nil))
		}
	}
	for i, v := range types {
		for j, other := range types {
			if testing.Short() && (i+j)%5 != 0 {
				continue
			}
			if index, found := accepted[i].Difference(&accepted[j]).NextSet(0); found && proveInclusion(simplify(v), simplify(other)) {
				t.Errorf("%s was proved included in %s, but %q is a counterexample", Describe(v, math.MaxInt), Describe(other, math.MaxInt), texts[index])
			}
		}
	}
}
