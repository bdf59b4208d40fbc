package notation_test

import (
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
)

var alphabet, ranks = notation.Alphabet{"f", "a", `b "(x, y)"`}, []int{2, 0, 1}

func TestTermsRoundTrip(t *testing.T) {
	const expected = `f(a, "b \"(x, y)\""(f(a, a)))`
	parsed, err := alphabet.ParseTerm(" "+strings.ReplaceAll(expected, "(a, ", "( a,"), ranks)
	if err != nil {
		t.Fatal(err)
	}
	if actual, complete := alphabet.FormatTerm(parsed, 6); actual != expected || !complete {
		t.Errorf("got %s, expected %s", actual, expected)
	}
	if actual, _ := alphabet.FormatTerm((&tree.Context{Children: []*tree.Tree{tree.New(1), nil}}).FillHole(nil), 6); actual != "f(a, •)" {
		t.Errorf("the context is written %s", actual)
	}
}

func TestAHugeTermIsTruncated(t *testing.T) {
	huge := tree.New(1)
	for range 100 {
		huge = tree.New(0, huge, huge)
	}
	if actual, complete := alphabet.FormatTerm(huge, 2); actual != "f(f(…, …), …)" || complete {
		t.Errorf("got %s, %v", actual, complete)
	}
}

func TestParseTermErrors(t *testing.T) {
	for term, expected := range map[string]string{
		"":                           "column 1: expected a symbol",
		"f(a)":                       "f has rank 2, not 1",
		"f(a a)":                     "column 5: expected , or )",
		"a a":                        "column 3: expected the end",
		"f(a, z)":                    `column 6: the symbol "z" is not in the alphabet`,
		strings.Repeat("f(", 20_000): "depth",
	} {
		if _, err := alphabet.ParseTerm(term, ranks); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%.20s: got %v, expected %s", term, err, expected)
		}
	}
}
