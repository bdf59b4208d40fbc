package learn_test

import (
	"fmt"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/internal/observation"
	"github.com/xmlearn/xmlearn/infer/lstar"
	"github.com/xmlearn/xmlearn/infer/nlstar"
	"github.com/xmlearn/xmlearn/infer/pac"
	"github.com/xmlearn/xmlearn/infer/treemat"
)

// generateTarget returns a random minimal automaton with slightly more than the given number of states.
func generateTarget(states, symbols int) *automata.DFA {
	for size := states; ; size += 1 + states/100 {
		if d := automatatest.DFA(automatatest.NewRand(size), size, symbols); int(d.StateCount()) >= states {
			return d
		}
	}
}

func reportQueries(b *testing.B, states automata.State, queries, conjectures int) {
	b.ReportMetric(float64(states), "states")
	b.ReportMetric(float64(queries), "queries")
	b.ReportMetric(float64(conjectures), "conjectures")
}

// runActive times a learner together with its teacher, which is recreated for each run.
func runActive(b *testing.B, name string, learn active.Learner, teacher func() active.Teacher) {
	b.Run(name, func(b *testing.B) {
		var result active.Result
		for b.Loop() {
			var err error
			if result, err = learn(teacher(), active.Options{}); err != nil {
				b.Fatal(err)
			}
		}
		states := result.DFA.StateCount()
		if result.NFA != nil {
			states = result.NFA.StateCount()
		}
		reportQueries(b, states, result.Queries, result.Conjectures)
	})
}

func runExact(b *testing.B, name string, learn active.Learner, target *automata.DFA) {
	runActive(b, name, learn, func() active.Teacher { return observation.NewTeacher(target) })
}

func runOnWordTargets(b *testing.B, learn active.Learner, stateCount int) {
	runExact(b, "example", learn, learnertest.ParseTarget(b, "(a|b)*b(a|b)"))
	runExact(b, "b-eighth-from-last", learn, learnertest.ParseTarget(b, "(a|b)*b(a|b){7}"))
	for _, symbols := range []int{2, 10} {
		runExact(b, fmt.Sprintf("random-%dx%d", stateCount, symbols), learn, generateTarget(stateCount, symbols))
	}
	target := generateTarget(stateCount, 2)
	runActive(b, fmt.Sprintf("random-%dx2-sampled", stateCount), learn, func() active.Teacher {
		sampler := pac.Sampler{Epsilon: 0.01, Delta: 0.01, MaxSize: 20}
		teacher, err := sampler.NewWordTeacher(target.SymbolCount(), observation.NewTeacher(target).IsMember)
		if err != nil {
			b.Fatal(err)
		}
		return teacher
	})
}

func BenchmarkLStar(b *testing.B) { runOnWordTargets(b, lstar.Run, 1000) }

func BenchmarkNLStar(b *testing.B) { runOnWordTargets(b, nlstar.Run, 1000) }

func BenchmarkResidualAutomaton(b *testing.B) {
	for _, states := range []int{10, 200} {
		target := generateTarget(states, 2)
		b.Run(fmt.Sprint("random-", states), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(target.Residual().StateCount()), "states")
			}
		})
	}
}

func BenchmarkTreeLearner(b *testing.B) {
	for _, states := range []int{10, 200} {
		target := learnertest.GenerateTreeAutomaton(automatatest.NewRand(1), states, []int{0, 0, 0, 0, 1, 1, 1, 2})
		b.Run(fmt.Sprint("random-", states), func(b *testing.B) {
			var result treemat.Result
			for b.Loop() {
				var err error
				if result, err = treemat.Run(treemat.NewTeacher(target), active.Options{}); err != nil {
					b.Fatal(err)
				}
			}
			reportQueries(b, result.Automaton.StateCount(), result.Queries, result.Conjectures)
		})
	}
}
