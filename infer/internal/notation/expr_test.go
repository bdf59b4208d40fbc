package notation_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
)

var abc = notation.Alphabet{"a", "b", "c"}

func parseDFA(t *testing.T, text string, alphabet notation.Alphabet) *automata.DFA {
	t.Helper()
	e, err := alphabet.ParseExpr(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return e.DFA(automata.Symbol(len(alphabet)))
}

// A random token string that both parsers accept must have the same language as in Go's regexp.
func TestParseAgreesWithRegexp(t *testing.T) {
	tokens := strings.Fields("a a b b c ( ( ) ) )* | | * + ? {2} {0,2} {2,} {0} . [ab] [^a] [a-c] ()")
	lazy := regexp.MustCompile(`[*+?}]\?`) // Go parses this ? as a non-greedy modifier
	words, compared := automatatest.Words(4, 3), 0
	for seed := range 4000 {
		r, text := automatatest.NewRand(seed), ""
		for range seed % 9 {
			text += tokens[r.IntN(len(tokens))]
		}
		e, err := abc.ParseExpr(text)
		reference, referenceErr := regexp.Compile("^(?:" + text + ")$")
		if err != nil || referenceErr != nil || lazy.MatchString(text) {
			continue
		}
		compared++
		d := e.DFA(3)
		for _, word := range words {
			input := strings.TrimPrefix(abc.FormatWord(word), notation.EmptyWord)
			if d.Accepts(word) != reference.MatchString(input) {
				t.Fatalf("%s: misclassified %q", text, input)
			}
		}
	}
	if compared < 500 {
		t.Errorf("only %d expressions were compared", compared)
	}
}

func TestParseExprErrors(t *testing.T) {
	for text, expected := range map[string]string{
		"(a|b":             "column 5: unexpected end of expression, expected )",
		"a)":               "column 2: found ) without a matching (",
		"ε|*":              "column 3: found *, expected a symbol",
		"^a":               `write \^ for the character itself`,
		`\d`:               `unsupported escape \d`,
		`a\`:               "expected a symbol",
		"a{3,2}":           "the minimum exceeds the maximum",
		"a{x}":             "expected a count",
		"[c-a]":            "the start exceeds the end",
		"[a":               "expected ]",
		"<>":               "empty symbol name",
		"z":                `the symbol "z" is not in the alphabet`,
		"a\xff":            "invalid UTF-8",
		"((ab){900}){900}": "more than 2000 symbols",
		"∅{999999999}":     "more than 2000 symbols",
	} {
		if _, err := abc.ParseExpr(text); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: got %v, expected %s", text, err, expected)
		}
	}
}

func TestListNames(t *testing.T) {
	if actual, err := notation.ListNames(`<head> [x-z-]* \* x .`); err != nil || !slices.Equal(actual, []string{"head", "x", "y", "z", "-", "*"}) {
		t.Errorf("got %q, %v", actual, err)
	}
}

func TestShortExprIsExactAndRoundTrips(t *testing.T) {
	alphabet, found := notation.Alphabet{"*", "a <b>", "ε"}, 0
	for seed := range 300 {
		d := automatatest.DFA(automatatest.NewRand(seed), 1+seed%6, 3)
		if e := notation.FindShortExpr(d, 40); e != nil {
			if found++; !parseDFA(t, alphabet.FormatExpr(e), alphabet).Equal(d) {
				t.Fatalf("seed %d: %s is another language", seed, e)
			}
		}
	}
	if found < 150 {
		t.Errorf("only %d automata had a short expression", found)
	}
}

func TestShortExprFindsTheSimplestForm(t *testing.T) {
	for _, text := range []string{"(a|b)*b(a|b)", "ab*c?", "(ab)*", "ε", "∅"} {
		if actual := abc.FormatExpr(notation.FindShortExpr(parseDFA(t, text, abc), 20)); actual != text {
			t.Errorf("got %s, expected %s", actual, text)
		}
	}
}

func TestFormatExprWritesClasses(t *testing.T) {
	for _, text := range []string{"[_a-z][0-9_a-z]*", `[\-\[-\^ab]+`} {
		alphabet, _ := notation.ListNames(text)
		if actual := alphabet.FormatExpr(notation.FindShortExpr(parseDFA(t, text, alphabet), 20)); actual != text {
			t.Errorf("got %s, expected %s", actual, text)
		}
	}
}
