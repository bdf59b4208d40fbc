package krpni

import (
	"slices"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/automata/interval"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
)

func TestAnAutomatonHasTheLanguageOfItsDFA(t *testing.T) {
	const symbolCount = 5
	words := automatatest.Words(4, symbolCount)
	for seed := range learnertest.CountSeeds(100) {
		d := automatatest.DFA(automatatest.NewRand(seed), 3, symbolCount)
		a := groupIntervals(d)
		if !expandIntervals(a, symbolCount).Equal(d) {
			t.Fatalf("seed %d: expandIntervals does not invert groupIntervals", seed)
		}
		for _, word := range words {
			if acceptsWord(a, word) != d.Accepts(word) {
				t.Fatalf("seed %d: misclassified %v", seed, word)
			}
		}
	}
}

func TestGroupIntervalsMergesOnlyAdjacentSymbols(t *testing.T) {
	const other = 1
	targets := []automata.State{automata.Start, automata.Start, other, other, automata.Dead, other}
	d := automata.ImplicitDFA[automata.State]{
		SymbolCount: 6,
		Next: func(_ automata.State, symbol automata.Symbol) (automata.State, bool) {
			return targets[symbol], targets[symbol] != automata.Dead
		},
		IsAccepting: func(automata.State) bool { return false },
	}.Explore(automata.Unlimited)
	a, expected := groupIntervals(d), []interval.Edge{{Low: 0, High: 1, To: automata.Start}, {Low: 2, High: 3, To: other}, {Low: 5, High: 5, To: other}}
	if actual := a.States[automata.Start].Edges; !slices.Equal(actual, expected) {
		t.Errorf("got %v, expected %v", actual, expected)
	}
}
