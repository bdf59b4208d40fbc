package treemat_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/infer/internal/observation"
	"github.com/xmlearn/xmlearn/infer/treemat"
)

var ranks = []int{0, 0, 1, 2, 3} // by symbol

// countLiveClasses counts the states of the minimal automaton by plain partition refinement.
func countLiveClasses(a *tree.Automaton) int {
	states := []automata.State{automata.Dead}
	for known := 0; known < len(states); {
		known = len(states)
		for _, rule := range a.Rules() {
			unreached := func(state automata.State) bool { return !slices.Contains(states, state) }
			if unreached(rule.To) && !slices.ContainsFunc(rule.Args, unreached) {
				states = append(states, rule.To)
			}
		}
	}
	class := map[automata.State]int{}
	for count := 0; ; {
		classIDs, refined := map[string]int{}, map[automata.State]int{}
		for _, state := range states {
			behavior := []int{class[state]}
			for symbol, rank := range ranks {
				for position := range rank {
					for _, others := range learnertest.ListTuples(states, rank-1) {
						args := slices.Insert(slices.Clone(others), position, state)
						behavior = append(behavior, class[a.Next(automata.Symbol(symbol), args...)])
					}
				}
			}
			key := fmt.Sprint(a.IsAccepting(state), behavior)
			if _, known := classIDs[key]; !known {
				classIDs[key] = len(classIDs)
			}
			refined[state] = classIDs[key]
		}
		if len(classIDs) == count {
			return count - 1
		}
		class, count = refined, len(classIDs)
	}
}

func generateTree(r *rand.Rand, height int) *tree.Tree {
	symbol := r.IntN(2)
	if height > 0 {
		symbol = r.IntN(len(ranks))
	}
	t := tree.New(automata.Symbol(symbol))
	for range ranks[symbol] {
		t.Children = append(t.Children, generateTree(r, height-1))
	}
	return t
}

type teacher = treemat.Teacher[automata.State, []uint64]

// A wholeTreeTeacher does not split its counterexamples, like the teacher in the paper.
type wholeTreeTeacher struct{ teacher }

func (u wholeTreeTeacher) FindCounterexample(conjecture *tree.Automaton) (*tree.Tree, *tree.Context, error) {
	subtree, context, err := u.teacher.FindCounterexample(conjecture)
	return context.FillHole(subtree), nil, err
}

func TestLearnRecoversRandomMinimalAutomata(t *testing.T) {
	t.Run("split counterexamples", func(t *testing.T) { testRecovery(t, treemat.NewTeacher) })
	t.Run("whole counterexamples", func(t *testing.T) {
		testRecovery(t, func(target *tree.Automaton) teacher { return wholeTreeTeacher{treemat.NewTeacher(target)} })
	})
}

func testRecovery(t *testing.T, newTeacher func(*tree.Automaton) teacher) {
	for seed := range learnertest.CountSeeds(200) {
		r := automatatest.NewRand(seed)
		target := learnertest.GenerateTreeAutomaton(r, 1+seed%8, ranks)
		counted := &countingTeacher{teacher: newTeacher(target)}
		result, err := treemat.Run(counted, active.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if result.Queries != counted.queries || !counted.isWithinQueryBound(result) {
			t.Errorf("seed %d: made %d queries and reported %d, for %d rules", seed, counted.queries, result.Queries, len(result.Automaton.Rules()))
		}
		if actual, expected := int(result.Automaton.StateCount()), countLiveClasses(target); actual != expected {
			t.Fatalf("seed %d: learned %d states, expected %d", seed, actual, expected)
		}
		// Each conjecture but the last adds a rule or a column, and each column a state (section 6.3).
		if maxCount := len(result.Automaton.Rules()) + int(result.Automaton.StateCount()) + 1; result.Conjectures > maxCount {
			t.Errorf("seed %d: made %d conjectures, expected at most %d", seed, result.Conjectures, maxCount)
		}
		for range 300 {
			if sample := generateTree(r, 3); result.Automaton.Accepts(sample) != target.Accepts(sample) {
				t.Fatalf("seed %d: learned another language", seed)
			}
		}
	}
}

// A countingTeacher records the number of queries and the size of its largest counterexample.
type countingTeacher struct {
	teacher
	queries, maxNodeCount int
}

func (c *countingTeacher) IsMember(state automata.State, fillers []uint64) (bool, error) {
	c.queries++
	return c.teacher.IsMember(state, fillers)
}

func (c *countingTeacher) FindCounterexample(conjecture *tree.Automaton) (*tree.Tree, *tree.Context, error) {
	subtree, context, err := c.teacher.FindCounterexample(conjecture)
	if subtree != nil {
		c.maxNodeCount = max(c.maxNodeCount, countNodes(context.FillHole(subtree)))
	}
	return subtree, context, err
}

func countNodes(t *tree.Tree) int {
	count := 1
	for _, child := range t.Children {
		count += countNodes(child)
	}
	return count
}

// isWithinQueryBound evaluates the polynomial of Theorem 6.2. The table has a row for each rule and
// a column for each state, a counterexample costs a query and up to two for each node, and each
// argument of a rule is checked against the other rules.
func (c *countingTeacher) isWithinQueryBound(result treemat.Result) bool {
	rules, states := len(result.Automaton.Rules()), int(result.Automaton.StateCount())
	return c.queries <= rules*(states+1)+(result.Conjectures-1)*(1+2*c.maxNodeCount)+slices.Max(ranks)*rules*(rules-1)/2
}

func TestLearnEnforcesItsBudget(t *testing.T) {
	target := learnertest.GenerateTreeAutomaton(automatatest.NewRand(7), 8, ranks)
	if result, err := treemat.Run(treemat.NewTeacher(target), active.Options{Budget: 3}); !errors.Is(err, active.ErrBudget) || result.Queries != 3 {
		t.Errorf("got %v after %d queries, expected ErrBudget after 3", err, result.Queries)
	}
}

func TestTraceShowsCorrectTablesWithNoMoreColumnsThanStates(t *testing.T) {
	alphabet := notation.Alphabet{"a", "b", "f", "g", "h"}
	for seed := range 30 {
		target := learnertest.GenerateTreeAutomaton(automatatest.NewRand(seed), 5, ranks)
		var trace learnertest.Trace
		result, err := treemat.Run(treemat.NewTeacher(target), active.Options{Trace: trace.AddLine, Alphabet: alphabet})
		if conjectures := strings.Count(trace.String(), "Conjecture:"); err != nil || conjectures != result.Conjectures {
			t.Fatalf("seed %d: traced %d of %d conjectures (error: %v)", seed, conjectures, result.Conjectures, err)
		}
		tables := trace.ParseTables()
		if len(tables) < len(result.Automaton.Rules()) {
			t.Fatalf("seed %d: traced %d tables, expected one for each of %d rules", seed, len(tables), len(result.Automaton.Rules()))
		}
		for _, table := range tables {
			if columns, states := len(table.Columns)-1, len(table.Upper); columns > states+1 {
				t.Fatalf("seed %d: %d columns for %d states and the dead one", seed, columns, states)
			}
			for _, row := range slices.Concat(table.Upper, table.Lower) {
				for i := 1; i < len(table.Columns); i++ {
					example, err := alphabet.ParseTerm(strings.Replace(table.Columns[i], "•", row[0], 1), ranks)
					if err != nil || (row[i] == "1") != target.Accepts(example) {
						t.Fatalf("seed %d: the cell of %s and %s is wrong (error: %v)", seed, row[0], table.Columns[i], err)
					}
				}
			}
		}
	}
}

// An inconsistentTeacher refutes every conjecture with the same leaf.
type inconsistentTeacher struct{ teacher }

func (inconsistentTeacher) FindCounterexample(*tree.Automaton) (*tree.Tree, *tree.Context, error) {
	return tree.New(0), nil, nil
}

func TestAFalseCounterexampleEndsTheRun(t *testing.T) {
	if _, err := treemat.Run(inconsistentTeacher{treemat.NewTeacher(&tree.Automaton{})}, active.Options{}); !errors.Is(err, observation.ErrContradiction) {
		t.Errorf("got %v, expected ErrContradiction", err)
	}
}
