package validate_test

import (
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/validate"
)

func TestLargeCountsAreEnforced(t *testing.T) {
	atoms := newAtoms(3)
	pair, repeatText := automata.Sequence(atoms[0], atoms[1]), strings.Repeat
	const missing, repeated = findingcode.MissingElement, findingcode.RepeatedElement
	for _, test := range []struct {
		content *automata.Expr
		words   map[string]validate.Code // "" for valid
	}{
		{automata.Repeat(pair, 0, 1<<30), map[string]validate.Code{"": "", repeatText("ab", 3000): "", "aba": missing}},
		{automata.Sequence(automata.Repeat(pair, 2000, 2001), atoms[2]), map[string]validate.Code{
			repeatText("ab", 1999) + "c": missing, repeatText("ab", 2000) + "c": "", repeatText("ab", 2001) + "c": "", repeatText("ab", 2005) + "c": repeated,
		}},
		{automata.Repeat(automata.Sequence(automata.Repeat(atoms[0], 1, 900), automata.Repeat(atoms[1], 0, 1)), 2, 3), map[string]validate.Code{
			"a": missing, "aa": "", repeatText("a", 2700): "", repeatText("a", 2701): repeated, "abababa": repeated,
		}},
	} {
		c := newChecker(t, newParentSchema(test.content, 3))
		for word, expected := range test.words {
			found := collectFindings(t, c, buildParentDocument(word))
			if expected == "" && len(found) > 0 || expected != "" && (len(found) != 1 || found[0].Code != expected) {
				t.Errorf("%s on %d children: actual %v, expected %q", test.content, len(word), found, expected)
			}
		}
	}
}
