package probe

import (
	"testing"

	"github.com/xmlearn/xmlearn/automata"
)

func TestAnyOrderIsRecognized(t *testing.T) {
	a, b := automata.Atom(0), automata.Atom(1)
	starA := automata.Repeat(a, 0, automata.Unbounded)
	if actual := findAnyOrderExpr(automata.Sequence(starA, b, starA).DFA(2)); actual == nil || !actual.Equal(automata.AnyOrder(starA, b)) {
		t.Errorf("got %v, expected a* & b", actual)
	}
	if actual := findAnyOrderExpr(automata.Sequence(starA, b).DFA(2)); actual != nil {
		t.Errorf("got %s for a language with an order", actual)
	}
}
