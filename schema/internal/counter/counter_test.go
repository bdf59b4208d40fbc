package counter

import (
	"fmt"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
)

var a, b, c, d = automata.Atom(0), automata.Atom(1), automata.Atom(2), automata.Atom(3)

func TestClassesAndCounters(t *testing.T) {
	twoChoices := automata.Sequence(automata.Choice(a, b), c, automata.Choice(a, b))
	largeCount := automata.Sequence(b, automata.Repeat(a, 2, 9))
	for name, test := range map[string]struct {
		expr     *automata.Expr
		options  Options
		expected string // Members, then Counters
	}{
		"repeated choice":   {twoChoices, Options{}, "[[] [0 1] [2]] []"},
		"isolated symbols":  {twoChoices, Options{IsolateRepeatedSymbols: true}, "[[] [0] [1] [2]] []"},
		"any-order group":   {automata.Sequence(d, automata.AnyOrder(a, automata.Repeat(b, 0, 3))), Options{}, "[[] [3] [0 1]] [{[0] 1 1} {[1] 0 3}]"},
		"counted":           {largeCount, Options{MaxUnrolledCount: 8}, "[[] [1] [0]] [{[0] 2 9}]"},
		"unrolled":          {largeCount, Options{MaxUnrolledCount: 9}, "[[] [1] [0]] []"},
		"CanCount is false": {largeCount, Options{CanCount: func(*automata.Expr) bool { return false }}, "[[] [1] [0]] []"},
		"count in a loop":   {automata.Repeat(largeCount, 0, automata.Unbounded), Options{}, "[[] [1] [0]] []"},
	} {
		automaton, err := New(test.expr, 4, test.options)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if actual := fmt.Sprint(automaton.Members, automaton.Counters); actual != test.expected {
			t.Errorf("%s: actual %s, expected %s", name, actual, test.expected)
		}
	}
}

func TestGroupMemberThatOccursElsewhere(t *testing.T) {
	if _, err := New(automata.Sequence(automata.AnyOrder(a, b), a), 2, Options{}); err == nil {
		t.Error("expected an error")
	}
}

func TestDeterminizeRespectsStateLimit(t *testing.T) {
	automaton, err := New(automata.Repeat(automata.Sequence(a, b), 50, 50), 2, Options{})
	if err != nil {
		t.Fatal(err)
	}
	if automaton.Determinize(100) || !automaton.Determinize(200) {
		t.Error("expected a DFA of between 100 and 200 states")
	}
}
