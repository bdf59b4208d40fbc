package nlstar_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/internal/observation"
	"github.com/xmlearn/xmlearn/infer/nlstar"
)

// The paper's O(n²) conjectures and O(mn³) queries: S_pre has at most n words, and each
// counterexample adds at most m columns.
func TestConformance(t *testing.T) {
	learnertest.CheckConformance(t, nlstar.Run, func(p learnertest.ProblemSize) (queries, conjectures int) {
		n := p.StateCount
		return (1 + p.SymbolCount*n) * p.MaxLength * n * n, n * n
	})
}

func mustLearn(t *testing.T, target *automata.DFA) *automata.NFA {
	t.Helper()
	result, err := nlstar.Run(observation.NewTeacher(target), active.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.NFA
}

// With one symbol after the b, this is Example 5.2: 3 states instead of 4.
func TestStatesGrowByOneWhereTheMinimalAutomatonDoubles(t *testing.T) {
	for after := 1; after <= 6; after++ {
		target := learnertest.ParseTarget(t, fmt.Sprintf("(a|b)*b(a|b){%d}", after))
		if actual := mustLearn(t, target).StateCount(); int(actual) != after+2 || target.StateCount() != 2<<after {
			t.Errorf("%d symbols after the b: %d states instead of %d, expected %d", after, actual, target.StateCount(), after+2)
		}
	}
}

func TestResultIsCanonical(t *testing.T) {
	compositeCount := 0
	for seed := range 400 {
		r := automatatest.NewRand(seed)
		target := automatatest.DFA(r, 1+seed%12, 2)
		if seed%2 == 0 { // expressions have composite residuals far more often
			target = automatatest.Expr(r, automatatest.Word(r, 1+seed%11, 2)).DFA(2)
		}
		actual, expected := mustLearn(t, target), target.Residual()
		if !slices.Equal(describeCanonically(actual), describeCanonically(expected)) {
			t.Fatalf("seed %d: learned %+v, expected %+v", seed, actual, expected)
		}
		if 0 < actual.StateCount() && actual.StateCount() < target.StateCount() {
			compositeCount++
		}
	}
	if compositeCount < 10 {
		t.Errorf("only %d targets had a composite residual", compositeCount)
	}
}

// describeCanonically lists the states and edges of n with each state named by its language, so that
// isomorphic automata have the same list.
func describeCanonically(n *automata.NFA) (entries []string) {
	var names []string
	for state := range n.StateCount() {
		from := *n
		from.Initial = []automata.State{state}
		names = append(names, fmt.Sprint(from.Determinize(automata.Unlimited).Minimize()))
	}
	for state, name := range names {
		entries = append(entries, fmt.Sprint(name, n.Accepting[state], slices.Contains(n.Initial, automata.State(state))))
		for _, edge := range n.Edges[state] {
			entries = append(entries, fmt.Sprint(name, edge.Symbol, names[edge.To]))
		}
	}
	slices.Sort(entries)
	return entries
}
