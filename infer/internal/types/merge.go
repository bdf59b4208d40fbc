package types

import (
	"context"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/treemat"
	"github.com/xmlearn/xmlearn/schema"
)

// The tree learner's budget. Its table has a row for each rule and a column for about each state.
// Real grammars have a few thousand rules, and take about a million queries.
const (
	maxRuleCount  = 50_000
	maxStepCount  = 2_000_000 // see [stepwiseAutomaton.stepCount]
	maxQueryCount = 10_000_000
)

// A Merging is the result of the tree learner.
type Merging struct {
	treemat.Result
	Trees           *schema.TreeAutomaton // nil if the learner is over budget, and then no types merge
	Representatives []schema.TypeID       // by type: the first equivalent one
	MergedCount     int                   // the types that are not their own representative
}

// FindEquivalentTypes has the tree learner find the minimal automaton of the documents of s. Two types
// of one label are equivalent if their elements reach the same set of states.
func FindEquivalentTypes(ctx context.Context, s *schema.Schema, getLabel func(schema.TypeID) contexts.Label) (m Merging, err error) {
	for id := range schema.TypeID(len(s.Types)) {
		m.Representatives = append(m.Representatives, id)
	}
	target := newStepwiseAutomaton(ctx, s)
	if target == nil {
		return m, ctx.Err()
	}
	teacher := &cancelableTeacher{Teacher: treemat.NewTeacher(&target.automaton), ctx: ctx}
	if m.Result, err = treemat.Run(teacher, active.Options{Budget: maxQueryCount}); err != nil {
		return m, ctx.Err() // the only other error is treemat.ErrBudget
	}
	m.Trees = &schema.TreeAutomaton{Labels: target.symbolNames, Automaton: m.Automaton}

	stateSets, distinctTypes := target.listStatesByType(m.Automaton), map[contexts.Label][]schema.TypeID{}
	for id, states := range stateSets {
		label := getLabel(schema.TypeID(id))
		index := slices.IndexFunc(distinctTypes[label], func(other schema.TypeID) bool { return slices.Equal(stateSets[other], states) })
		if index >= 0 && len(states) > 0 {
			m.Representatives[id], m.MergedCount = distinctTypes[label][index], m.MergedCount+1
		} else {
			distinctTypes[label] = append(distinctTypes[label], schema.TypeID(id))
		}
	}
	return m, nil
}

// A cancelableTeacher fails membership queries once ctx is canceled.
type cancelableTeacher struct {
	treemat.Teacher[automata.State, []uint64]
	ctx        context.Context
	queryCount int
}

func (t *cancelableTeacher) IsMember(subtree automata.State, treeContext []uint64) (bool, error) {
	const pollInterval = 1024 // a query is cheaper than ctx.Err
	if t.queryCount++; t.queryCount%pollInterval == 1 && t.ctx.Err() != nil {
		return false, t.ctx.Err()
	}
	return t.Teacher.IsMember(subtree, treeContext)
}

// listStatesByType returns, for each type, the states of an equivalent automaton that its elements reach.
func (a *stepwiseAutomaton) listStatesByType(minimal *tree.Automaton) [][]automata.State {
	// Each rule comes after one that leads to each of its arguments.
	image := make([]automata.State, len(a.states))
	for _, r := range a.automaton.Rules() {
		args := make([]automata.State, len(r.Args))
		for i, arg := range r.Args {
			args[i] = image[arg]
		}
		image[r.To] = minimal.Next(r.Symbol, args...)
	}
	stateSets := make([][]automata.State, len(a.Types))
	for state, set := range a.states {
		for _, it := range set.items {
			if a.isComplete(it) {
				stateSets[it.typeID] = append(stateSets[it.typeID], image[state])
			}
		}
	}
	for id, states := range stateSets {
		stateSets[id] = slices.Compact(slices.Sorted(slices.Values(states)))
	}
	return stateSets
}
