package automata_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
)

var a, b, c = automata.Atom(0), automata.Atom(1), automata.Atom(2)

func optional(e *automata.Expr) *automata.Expr { return automata.Repeat(e, 0, 1) }
func star(e *automata.Expr) *automata.Expr     { return automata.Repeat(e, 0, automata.Unbounded) }
func plus(e *automata.Expr) *automata.Expr     { return automata.Repeat(e, 1, automata.Unbounded) }

// countSeeds returns fullCount, or a fifth of it in short mode.
func countSeeds(fullCount int) int {
	if testing.Short() {
		return fullCount / 5
	}
	return fullCount
}

func formatWord(word automata.Word) string {
	var text strings.Builder
	for _, symbol := range word {
		text.WriteByte('a' + byte(symbol))
	}
	return text.String()
}

func TestConstructorsSimplify(t *testing.T) {
	for expected, e := range map[string]*automata.Expr{
		"a+":              automata.Sequence(a, star(a)),
		"a{2}, b":         automata.Sequence(a, automata.Sequence(a, b)),
		"(a | b)?":        automata.Choice(optional(a), b, a),
		"(a | b)*":        plus(automata.Sequence(optional(a), star(b))),
		"a*":              optional(plus(a)),
		"(b | c)*":        automata.AnyOrder(star(b), star(c)),
		"a, b?":           automata.AnyOrder(a, optional(b)).NarrowAnyOrder(),
		"(a | b)+":        automata.AnyOrder(a, optional(b)).WidenAnyOrder(),
		"a, (a, a?)?":     automata.Repeat(a, 1, 3).UnrollCounts(),
		"c, c+":           automata.Repeat(c, 2, automata.Unbounded).UnrollCounts(),
		"(a & b?), c{2,}": automata.Sequence(automata.AnyOrder(a, optional(b)), c, plus(c)),
	} {
		if actual := e.String(); actual != expected {
			t.Errorf("got %s, expected %s", actual, expected)
		}
	}
}

// The pattern for Go's regexp is built beside the expression, so that it checks the
// constructors' simplifications as well as the automaton.
func TestExpressionsAgreeWithRegexp(t *testing.T) {
	words := automatatest.Words(5, 3)
	for seed := range countSeeds(300) {
		r := automatatest.NewRand(seed)
		var generateExpr func(depth int) (*automata.Expr, string)
		generateExpr = func(depth int) (*automata.Expr, string) {
			if depth == 0 {
				word := automatatest.Word(r, 1, 3)
				return automata.Atom(word[0]), formatWord(word)
			}
			x, p := generateExpr(depth - 1)
			y, q := generateExpr(r.IntN(depth))
			switch choice := r.IntN(7); choice {
			case 0, 1:
				return automata.Sequence(x, y), p + q
			case 2:
				return automata.Choice(x, y), "(" + p + "|" + q + ")"
			default:
				bounds := [][2]int{{0, 1}, {0, automata.Unbounded}, {1, automata.Unbounded}, {2, 3}}[choice-3]
				return automata.Repeat(x, bounds[0], bounds[1]), "(" + p + ")" + []string{"?", "*", "+", "{2,3}"}[choice-3]
			}
		}
		e, pattern := generateExpr(4)
		d, reference := e.DFA(3), regexp.MustCompile("^("+pattern+")$")
		for _, word := range words {
			if d.Accepts(word) != reference.MatchString(formatWord(word)) {
				t.Fatalf("%s, built as %s, misclassifies %q", pattern, e, formatWord(word))
			}
		}
	}
}

func TestMinimizeIsCanonical(t *testing.T) {
	for seed := range countSeeds(200) {
		r := automatatest.NewRand(seed)
		d, other := automatatest.DFA(r, 8, 2), automatatest.DFA(r, 4, 2)
		redundant := automata.Product(d, other, func(inD, _ bool) bool { return inD })
		if !redundant.Minimize().Equal(d) {
			t.Fatalf("seed %d: one language has two minimal automata", seed)
		}
	}
}

func TestIncludesGivesTheShortestCounterexample(t *testing.T) {
	words := automatatest.Words(11, 2) // a product of 3 and 3 states has at most 12 live ones
	for seed := range countSeeds(200) {
		r := automatatest.NewRand(seed)
		superset, subset := automatatest.DFA(r, 3, 2), automatatest.DFA(r, 3, 2)
		first := slices.IndexFunc(words, func(w automata.Word) bool { return subset.Accepts(w) && !superset.Accepts(w) })
		missing, included := superset.Includes(subset)
		if included != (first < 0) || !included && !slices.Equal(missing, words[first]) {
			t.Fatalf("seed %d: got %v, %v; the first difference is word %d", seed, missing, included, first)
		}
	}
}

// Example 5.2 of Björklund, Björklund and Martens.
func TestResidualOfTheExample(t *testing.T) {
	const z, zb, zba, onA, onB = 0, 1, 2, 0, 1
	expected := &automata.NFA{
		SymbolCount: 2, Initial: []automata.State{z}, Accepting: []bool{zba: true},
		Edges: [][]automata.Edge{
			z:   {{Symbol: onA, To: z}, {Symbol: onB, To: z}, {Symbol: onB, To: zb}},
			zb:  {{Symbol: onA, To: z}, {Symbol: onA, To: zba}, {Symbol: onB, To: z}, {Symbol: onB, To: zb}, {Symbol: onB, To: zba}},
			zba: {{Symbol: onA, To: z}, {Symbol: onB, To: z}, {Symbol: onB, To: zb}},
		},
	}
	either := automata.Choice(a, b)
	if diff := cmp.Diff(expected, automata.Sequence(star(either), b, either).DFA(2).Residual()); diff != "" {
		t.Error(diff)
	}
}

func TestIsDeterministic(t *testing.T) {
	if automata.Choice(automata.Sequence(a, b), automata.Sequence(a, c)).IsDeterministic() {
		t.Error("(a, b) | (a, c) needs lookahead")
	}
	if !automata.Sequence(a, star(automata.Sequence(b, a))).IsDeterministic() {
		t.Error("a, (b, a)* needs no lookahead")
	}
}

func TestDeterministicExprRecoversTheOriginalExpr(t *testing.T) {
	for _, e := range []*automata.Expr{
		automata.Epsilon(),
		automata.Choice(),
		star(automata.Sequence(a, plus(b))),
		automata.Sequence(a, b, a),
		automata.Sequence(a, star(automata.Sequence(b, a))),
		automata.Sequence(optional(automata.Sequence(a, b)), c),
		automata.Sequence(optional(a), star(b), optional(c)),
		automata.Repeat(automata.Choice(a, b), 2, 2),
	} {
		if actual, exact := e.DFA(3).DeterministicExpr(); !exact || !actual.Equal(e) {
			t.Errorf("%s was converted to %s", e, actual)
		}
	}
}

func TestExpressionIsExactWhereEachSymbolOccursOnce(t *testing.T) {
	for seed := range countSeeds(1000) {
		e := automatatest.Expr(automatatest.NewRand(seed), automata.Word{3, 0, 5, 1, 6, 4, 2})
		if actual, exact := e.DFA(7).DeterministicExpr(); !exact {
			t.Fatalf("%s was widened to %s", e, actual)
		}
	}
}

func TestExpressionIsADeterministicSuperset(t *testing.T) {
	for seed := range countSeeds(500) {
		d := automatatest.DFA(automatatest.NewRand(seed), 1+seed%6, 3)
		e, exact := d.DeterministicExpr()
		_, differs := automata.Distinguish(e.DFA(3), d)
		if _, included := e.DFA(3).Includes(d); !included || !e.IsDeterministic() || exact == differs {
			t.Fatalf("seed %d: %s (included %v, exact %v)", seed, e, included, exact)
		}
	}
}
