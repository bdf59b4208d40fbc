package treemat

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
)

// An indexedAutomaton is a tree automaton with lookup tables. All but acceptingStates are indexed by state.
type indexedAutomaton struct {
	*tree.Automaton
	acceptingStates []automata.State
	uses            [][]argumentUse
	witnesses       []*tree.Tree    // a tree of minimal height in the state, or nil if it is unreachable
	contexts        []*tree.Context // an accepting context of minimal depth, if isLive
	isLive          []bool          // some context accepts the state
}

// An argumentUse is an occurrence of a state as an argument of a rule.
type argumentUse struct{ rule, position int }

func newIndexedAutomaton(a *tree.Automaton) indexedAutomaton {
	x := indexedAutomaton{Automaton: a, acceptingStates: a.Encode().Accepting}
	x.uses = groupByState(a.StateCount(), func(yield func(automata.State, argumentUse)) {
		for index, rule := range a.Rules() {
			for position, state := range rule.Args {
				yield(state, argumentUse{index, position})
			}
		}
	})
	x.findWitnesses()
	x.findContexts()
	return x
}

// groupByState groups items by state. It counts them first, so that all groups share one allocation.
func groupByState[T any](stateCount automata.State, items func(yield func(automata.State, T))) [][]T {
	counts, total := make([]int, stateCount), 0
	items(func(state automata.State, _ T) { counts[state], total = counts[state]+1, total+1 })
	groups, buffer := make([][]T, stateCount), make([]T, total)
	for state, count := range counts {
		groups[state], buffer = buffer[:0:count], buffer[count:]
	}
	items(func(state automata.State, item T) { groups[state] = append(groups[state], item) })
	return groups
}

// findWitnesses fills witnesses, breadth first from the leaves.
func (x *indexedAutomaton) findWitnesses() {
	x.witnesses = make([]*tree.Tree, x.StateCount())
	var queue []automata.State
	tryRule := func(rule tree.Rule) {
		if x.witnesses[rule.To] == nil && x.isReachable(rule) {
			x.witnesses[rule.To], queue = x.buildWitness(rule), append(queue, rule.To)
		}
	}
	for _, rule := range x.Rules() {
		if len(rule.Args) == 0 {
			tryRule(rule)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, use := range x.uses[queue[i]] {
			tryRule(x.Rules()[use.rule])
		}
	}
}

// isReachable reports whether all arguments of rule have witnesses.
func (x *indexedAutomaton) isReachable(rule tree.Rule) bool {
	return !slices.ContainsFunc(rule.Args, func(state automata.State) bool { return x.witnesses[state] == nil })
}

// buildWitness returns the tree that applies rule to the witnesses of its arguments.
func (x *indexedAutomaton) buildWitness(rule tree.Rule) *tree.Tree {
	children := make([]*tree.Tree, len(rule.Args))
	for i, state := range rule.Args {
		children[i] = x.witnesses[state]
	}
	return tree.New(rule.Symbol, children...)
}

// findContexts fills contexts and isLive, breadth first from the accepting states.
func (x *indexedAutomaton) findContexts() {
	x.contexts, x.isLive = make([]*tree.Context, x.StateCount()), make([]bool, x.StateCount())
	queue := slices.Clone(x.acceptingStates)
	for _, state := range queue {
		x.isLive[state] = true
	}
	rulesByTarget := groupByState(x.StateCount(), func(yield func(automata.State, int)) {
		for index, rule := range x.Rules() {
			yield(rule.To, index)
		}
	})
	for i := 0; i < len(queue); i++ {
		for _, index := range rulesByTarget[queue[i]] {
			rule := x.Rules()[index]
			for position, state := range rule.Args {
				if !x.isLive[state] && x.isReachable(rule) {
					x.contexts[state], x.isLive[state] = enterChild(x.contexts[rule.To], x.buildWitness(rule), position), true
					queue = append(queue, state)
				}
			}
		}
	}
}
