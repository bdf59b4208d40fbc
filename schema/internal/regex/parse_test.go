package regex_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/schema/internal/regex"
)

func TestPatternsFollowXSDSemantics(t *testing.T) {
	for _, test := range []struct{ pattern, matched, unmatched string }{
		{`^a$`, "^a$", "a"},
		{`\d\w`, "٣é", "1_"},
		{`\i\c*`, "_a-1", "1a"},
		{`[a-z-[aeiou]]+`, "xyz", "xa"},
		{`[^a-c-[x]]`, "d", "x"},
		{`[+-][-a]\S`, "--b", "+a "},
		{`\p{IsGreek}\P{Lu}`, "λa", "λA"},
		{`.|`, "", "\r"},
		{`a{1500,2500}`, strings.Repeat("a", 2500), strings.Repeat("a", 1499)},
	} {
		parsed, err := regex.Parse(test.pattern)
		if err != nil {
			t.Fatal(err)
		}
		if anchored := regexp.MustCompile(`^(?:` + parsed.String() + `)$`); !anchored.MatchString(test.matched) || anchored.MatchString(test.unmatched) {
			t.Errorf("%s must match %.20q and not %.20q", test.pattern, test.matched, test.unmatched)
		}
		matcher, err := regex.Compile(parsed.String())
		if err != nil {
			t.Fatal(err)
		}
		if !matcher.Match([]byte(test.matched)) || matcher.Match([]byte(test.unmatched)) {
			t.Errorf("the Matcher of %s must match %.20q and not %.20q", test.pattern, test.matched, test.unmatched)
		}
	}
}

func TestInvalidPatternsAreRejected(t *testing.T) {
	for _, pattern := range []string{`(a`, `a)`, `[a`, `[]`, `[b-a]`, `a**`, `a+?`, `(?i)a`, `a{2,1}`, `a{x}`, `\b`, `\`, `\p{Xx}`, `\p{IsNowhere}`, `(a{999}){999}`} {
		if _, err := regex.Parse(pattern); err == nil {
			t.Errorf("Parse(%q) succeeded, expected an error", pattern)
		}
	}
}
