package learnertest

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/infer/internal/observation"
	"github.com/xmlearn/xmlearn/infer/pac"
)

// A ProblemSize holds the parameters of a learner's complexity bounds.
type ProblemSize struct {
	StateCount  int // n, of the minimal complete automaton
	SymbolCount int // k
	MaxLength   int // m, the length of the longest counterexample, and at least 1
}

// A BoundFunc returns the maximum numbers of queries and conjectures that a learner may need.
type BoundFunc func(ProblemSize) (queries, conjectures int)

// CheckConformance checks that learn satisfies the contract of [active.Learner].
func CheckConformance(t *testing.T, learn active.Learner, bounds BoundFunc) {
	t.Run("shortest counterexamples", func(t *testing.T) { checkIdentification(t, learn, bounds, 0) })
	t.Run("long counterexamples", func(t *testing.T) { checkIdentification(t, learn, bounds, 30) })
	t.Run("budget", func(t *testing.T) { checkBudget(t, learn) })
	t.Run("failing teacher", func(t *testing.T) { checkErrorPropagation(t, learn) })
	t.Run("trace", func(t *testing.T) { checkTrace(t, learn) })
	t.Run("sampling", func(t *testing.T) { checkPACBound(t, learn) })
}

// A mockTeacher lets a test replace or observe the answers of a teacher.
type mockTeacher struct {
	active.Teacher
	onMember     func(automata.Word) (bool, error)
	onConjecture func(*automata.DFA) (automata.Word, bool, error)
}

// newMockTeacher returns a teacher that initially answers correctly about target.
func newMockTeacher(target *automata.DFA) *mockTeacher {
	correct := observation.NewTeacher(target)
	return &mockTeacher{correct, correct.IsMember, correct.FindCounterexample}
}

func (t *mockTeacher) IsMember(word automata.Word) (bool, error) { return t.onMember(word) }

func (t *mockTeacher) FindCounterexample(conjecture *automata.DFA) (automata.Word, bool, error) {
	return t.onConjecture(conjecture)
}

// checkIdentification makes the teacher prefer any of attemptCount random words to the shortest counterexample.
func checkIdentification(t *testing.T, learn active.Learner, bounds BoundFunc, attemptCount int) {
	for seed := range CountSeeds(200) {
		r, symbols := automatatest.NewRand(seed), 1+seed%4
		target := automatatest.DFA(r, 1+seed%30, symbols)
		problem := ProblemSize{int(target.StateCount()) + 1, symbols, 1}
		teacher, queries, conjectures := newMockTeacher(target), 0, 0
		teacher.onMember = func(word automata.Word) (bool, error) {
			queries++
			return target.Accepts(word), nil
		}
		teacher.onConjecture = func(conjecture *automata.DFA) (automata.Word, bool, error) {
			word, found := automata.Distinguish(target, conjecture)
			for range attemptCount {
				if long := automatatest.Word(r, r.IntN(20), symbols); target.Accepts(long) != conjecture.Accepts(long) {
					word = long
				}
			}
			conjectures, problem.MaxLength = conjectures+1, max(problem.MaxLength, len(word))
			return word, found, nil
		}
		result, err := learn(teacher, active.Options{})
		if err != nil || !result.DFA.Equal(target) {
			t.Fatalf("seed %d: learned another automaton (error: %v)", seed, err)
		}
		if result.Queries != queries || result.Conjectures != conjectures {
			t.Fatalf("seed %d: reported %d queries and %d conjectures, but made %d and %d", seed, result.Queries, result.Conjectures, queries, conjectures)
		}
		if maxQueries, maxConjectures := bounds(problem); queries > maxQueries || conjectures > maxConjectures {
			t.Errorf("seed %d: made %d queries and %d conjectures, expected at most %d and %d", seed, queries, conjectures, maxQueries, maxConjectures)
		}
	}
}

const exampleExpression = "(a|b)*b(a|b)"

func checkBudget(t *testing.T, learn active.Learner) {
	teacher := observation.NewTeacher(ParseTarget(t, exampleExpression))
	unlimited, _ := learn(teacher, active.Options{})
	for budget := 1; budget < unlimited.Queries; budget++ {
		if result, err := learn(teacher, active.Options{Budget: budget}); !errors.Is(err, active.ErrBudget) || result.Queries != budget || result.DFA != nil {
			t.Errorf("got %v after %d queries, expected ErrBudget after %d", err, result.Queries, budget)
		}
	}
	if _, err := learn(teacher, active.Options{Budget: unlimited.Queries}); err != nil {
		t.Errorf("with just enough queries: %v", err)
	}
}

func checkErrorPropagation(t *testing.T, learn active.Learner) {
	target, failure := ParseTarget(t, exampleExpression), errors.New("injected teacher error")
	failsMember, failsConjecture, inconsistent := newMockTeacher(target), newMockTeacher(target), newMockTeacher(target)
	failsMember.onMember = func(word automata.Word) (bool, error) {
		if len(word) > 2 {
			return false, failure
		}
		return target.Accepts(word), nil
	}
	failsConjecture.onConjecture = func(*automata.DFA) (automata.Word, bool, error) { return nil, false, failure }
	inconsistent.onConjecture = func(*automata.DFA) (automata.Word, bool, error) { return automata.Word{1, 0}, true, nil }
	for teacher, expected := range map[*mockTeacher]error{failsMember: failure, failsConjecture: failure, inconsistent: observation.ErrContradiction} {
		if result, err := learn(teacher, active.Options{}); !errors.Is(err, expected) || result.DFA != nil {
			t.Errorf("got the error %v, expected %v and no automaton", err, expected)
		}
	}
}

func checkTrace(t *testing.T, learn active.Learner) {
	target := automatatest.DFA(automatatest.NewRand(3), 12, 2)
	var trace Trace
	traced, _ := learn(observation.NewTeacher(target), active.Options{Trace: trace.AddLine})
	tables := trace.ParseTables()
	for _, table := range tables {
		for _, row := range slices.Concat(table.Upper, table.Lower) {
			for i := 1; i < len(table.Columns); i++ {
				var word automata.Word
				for _, digit := range strings.ReplaceAll(row[0]+table.Columns[i], notation.EmptyWord, "") {
					word = append(word, automata.Symbol(digit-'0'))
				}
				if (row[i] == "1") != target.Accepts(word) {
					t.Fatalf("the cell of %s and %s is wrong", row[0], table.Columns[i])
				}
			}
		}
	}
	countSteps := func(heading string) int { return strings.Count(trace.String(), heading) }
	if len(tables) < traced.Conjectures || countSteps("The first table") != 1 ||
		countSteps("Conjecture:") != traced.Conjectures || countSteps("Counterexample:") != traced.Conjectures-1 {
		t.Errorf("%d conjectures gave the trace\n%s", traced.Conjectures, &trace)
	}
	if untraced, _ := learn(observation.NewTeacher(target), active.Options{}); !reflect.DeepEqual(untraced, traced) {
		t.Error("tracing changed the result")
	}
}

// checkPACBound computes the exact error rate of each run, instead of estimating it.
func checkPACBound(t *testing.T, learn active.Learner) {
	runs := CountSeeds(200)
	options := pac.Sampler{Epsilon: 0.1, Delta: 0.1, MaxSize: 8}
	words := automatatest.Words(options.MaxSize, 2)
	inexact, failed := 0, 0
	for seed := range runs {
		target := automatatest.DFA(automatatest.NewRand(seed), 25, 2)
		options.Seed = uint64(seed)
		teacher, err := new(options).NewWordTeacher(2, observation.NewTeacher(target).IsMember)
		if err != nil {
			t.Fatal(err)
		}
		result, err := learn(teacher, active.Options{})
		if err != nil {
			t.Fatal(err)
		}
		errorRate := 0.0
		for _, word := range words {
			if result.DFA.Accepts(word) != target.Accepts(word) {
				errorRate += math.Pow(0.5, float64(len(word))) / float64(options.MaxSize+1)
			}
		}
		if errorRate > 0 {
			inexact++
		}
		if errorRate > options.Epsilon {
			failed++
		}
	}
	t.Logf("of %d runs, %d were inexact and %d exceeded epsilon", runs, inexact, failed)
	if float64(failed) > options.Delta*float64(runs) || inexact == 0 {
		t.Errorf("expected at most %v of the runs over epsilon, and at least one inexact run", options.Delta)
	}
}
