package sample

import (
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/regex"
)

// parsePatterns returns the patterns of t that parse.
func parsePatterns(t schema.SimpleType) (parsed []*syntax.Regexp) {
	for _, pattern := range t.AllPatterns() {
		if re, err := regex.Parse(pattern); err == nil {
			parsed = append(parsed, re)
		}
	}
	return parsed
}

// listPatternSamples returns matches that take the first, the last and random options of each
// pattern of t, followed by those matches with the last character removed or duplicated.
func listPatternSamples(t schema.SimpleType) []string {
	var matches, mutations []string
	r := NewRandom(0)
	for _, re := range parsePatterns(t) {
		for _, choose := range []func(int) int{func(int) int { return 0 }, func(n int) int { return n - 1 }, r.IntN, r.IntN, r.IntN} {
			match := matchGenerator{choose, defaultExtraRepeats}.generateMatch(re)
			runes := []rune(match)
			last := max(len(runes)-1, 0)
			matches, mutations = append(matches, match), append(mutations, string(runes[:last]), match+string(runes[last:]))
		}
	}
	return append(matches, mutations...)
}

const defaultExtraRepeats = 3

// A matchGenerator generates strings that match a regular expression.
type matchGenerator struct {
	choose       func(optionCount int) int
	extraRepeats int // how far an unbounded repetition may exceed its minimum
}

func (g matchGenerator) generateMatch(re *syntax.Regexp) string {
	var out strings.Builder
	g.writeMatch(&out, re)
	return out.String()
}

func (g matchGenerator) writeMatch(out *strings.Builder, re *syntax.Regexp) {
	minCount, maxCount := 1, 1
	switch re.Op {
	case syntax.OpLiteral:
		out.WriteString(string(re.Rune))
	case syntax.OpCharClass:
		g.writeChar(out, re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		g.writeChar(out, regex.CharSet{' ', '~'})
	case syntax.OpAlternate:
		g.writeMatch(out, re.Sub[g.choose(len(re.Sub))])
		return
	case syntax.OpQuest:
		minCount = 0
	case syntax.OpStar:
		minCount, maxCount = 0, -1
	case syntax.OpPlus:
		maxCount = -1
	case syntax.OpRepeat:
		minCount, maxCount = re.Min, re.Max
	}
	if maxCount < 0 {
		maxCount = minCount + g.extraRepeats
	}
	for count := minCount + g.choose(maxCount-minCount+1); count > 0 && out.Len() < maxSampleLength; count-- {
		for _, sub := range re.Sub {
			g.writeMatch(out, sub)
		}
	}
}

// preferredChars are readable, and have the same categories in every version of Unicode.
var preferredChars = [][]rune{
	[]rune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"),
	[]rune(" éÉαЖ中"),
}

// writeChar writes a character of set, or nothing if it finds none that XML allows.
func (g matchGenerator) writeChar(out *strings.Builder, set regex.CharSet) {
	isExcluded := func(r rune) bool { return !set.Contains(r) || !regex.XMLChars.Contains(r) }
	for _, candidates := range append(slices.Clip(preferredChars), set, []rune("\t\n\r")) {
		if allowed := slices.DeleteFunc(slices.Clone(candidates), isExcluded); len(allowed) > 0 {
			out.WriteRune(allowed[g.choose(len(allowed))])
			return
		}
	}
}
