package pac_test

import (
	"math"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/pac"
	"github.com/xmlearn/xmlearn/infer/treemat"
)

// The worst case for the guarantee is a learner whose error rate stays just above epsilon. Here the
// conjecture is always the empty language, and the target is the empty word, which is 1 draw in 19.
func TestBadConjecturesPassNoMoreOftenThanDelta(t *testing.T) {
	const runs, delta = 2000, 0.2
	falseAcceptCount := 0
	for seed := range uint64(runs) {
		sampler := pac.Sampler{Epsilon: 0.05, Delta: delta, Seed: seed, MaxSize: 18}
		teacher, err := sampler.NewWordTeacher(1, func(word automata.Word) (bool, error) { return len(word) == 0, nil })
		if err != nil {
			t.Fatal(err)
		}
		for range 8 {
			if _, found, _ := teacher.FindCounterexample(automata.NewDFA(1)); !found {
				falseAcceptCount++
				break
			}
		}
	}
	if fraction := float64(falseAcceptCount) / runs; fraction > delta || fraction < delta/2 {
		t.Errorf("a bad conjecture passed in %v of the runs, expected a little under %v", fraction, delta)
	}
}

func TestSampledTreesIdentifySmallTargets(t *testing.T) {
	const runs = 50
	ranks, exact := []int{0, 0, 1, 2}, 0
	for seed := range runs {
		target := learnertest.GenerateTreeAutomaton(automatatest.NewRand(seed), 3, ranks)
		teacher := newTreeTeacher(t, pac.Sampler{Epsilon: 0.005, Delta: 0.05, MaxSize: 8}, ranks, target.Accepts)
		result, err := treemat.Run(teacher, active.Options{})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if counterexample, _, _ := treemat.NewTeacher(target).FindCounterexample(result.Automaton); counterexample == nil {
			exact++
		}
	}
	if exact < runs*8/10 {
		t.Errorf("only %d of %d runs found the target", exact, runs)
	}
}

// The error of a result is measured on the trees that another sampler draws.
func TestSampledTreesErrByMoreThanEpsilonNoMoreOftenThanDelta(t *testing.T) {
	const runs = 100
	ranks, parameters := []int{0, 0, 1, 2}, pac.Sampler{Epsilon: 0.1, Delta: 0.1, MaxSize: 8}
	fresh := drawTrees(t, ranks, pac.Sampler{Epsilon: 0.002, Delta: 0.1, Seed: runs, MaxSize: parameters.MaxSize})
	inexact, failed := 0, 0
	for seed := range runs {
		target := learnertest.GenerateTreeAutomaton(automatatest.NewRand(seed), 6, ranks)
		parameters.Seed = uint64(seed)
		result, err := treemat.Run(newTreeTeacher(t, parameters, ranks, target.Accepts), active.Options{})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		errorCount := 0
		for _, example := range fresh {
			if result.Automaton.Accepts(example) != target.Accepts(example) {
				errorCount++
			}
		}
		if errorCount > 0 {
			inexact++
		}
		if float64(errorCount) > parameters.Epsilon*float64(len(fresh)) {
			failed++
		}
	}
	t.Logf("of %d runs, %d were inexact and %d exceeded epsilon", runs, inexact, failed)
	if float64(failed) > parameters.Delta*runs || inexact == 0 {
		t.Errorf("expected at most %v of the runs over epsilon, and at least one inexact run", parameters.Delta)
	}
}

func newTreeTeacher(t *testing.T, parameters pac.Sampler, ranks []int, accepts func(*tree.Tree) bool) treemat.Teacher[*tree.Tree, *tree.Context] {
	t.Helper()
	teacher, err := parameters.NewTreeTeacher(ranks, func(example *tree.Tree) (bool, error) { return accepts(example), nil })
	if err != nil {
		t.Fatal(err)
	}
	return teacher
}

// drawTrees returns the trees on which a sampler tests a correct conjecture.
func drawTrees(t *testing.T, ranks []int, parameters pac.Sampler) (drawn []*tree.Tree) {
	t.Helper()
	teacher := newTreeTeacher(t, parameters, ranks, func(example *tree.Tree) bool {
		drawn = append(drawn, example)
		return false
	})
	if _, _, err := teacher.FindCounterexample(&tree.Automaton{}); err != nil {
		t.Fatal(err)
	}
	return drawn
}

func TestParametersOutOfRangeAreRejected(t *testing.T) {
	for _, parameters := range []pac.Sampler{
		{Epsilon: 0, Delta: 0.1, MaxSize: 1},
		{Epsilon: math.NaN(), Delta: 0.1, MaxSize: 1},
		{Epsilon: 0.1, Delta: 1, MaxSize: 1},
		{Epsilon: 0.1, Delta: 0.1, MaxSize: 0},
	} {
		if _, err := parameters.NewWordTeacher(1, nil); err == nil {
			t.Errorf("%+v was accepted", parameters)
		}
	}
}
