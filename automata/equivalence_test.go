package automata_test

import (
	"slices"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
)

func TestDistinguishReturnsTheFirstWordOfTheProduct(t *testing.T) {
	for seed := range 1000 {
		r := automatatest.NewRand(seed)
		a := automatatest.DFA(r, 1+seed%20, 1+seed%3)
		// b is a with one edge changed, so they differ on a long word or not at all.
		n := a.NFA()
		from, to := r.IntN(len(n.Edges)), automata.State(r.IntN(len(n.Edges)+1)-1)
		n.Edges[from] = slices.DeleteFunc(n.Edges[from], func(e automata.Edge) bool { return e.Symbol == 0 })
		if to != automata.Dead {
			n.Edges[from] = append(n.Edges[from], automata.Edge{To: to})
		}
		b := n.Determinize(automata.Unlimited)
		expected, differ := automata.Product(a, b, func(inA, inB bool) bool { return inA != inB }).ShortestWord()
		if actual, found := automata.Distinguish(a, b); found != differ || !slices.Equal(actual, expected) {
			t.Fatalf("seed %d: got %v, %v; expected %v, %v", seed, actual, found, expected, differ)
		}
	}
}
