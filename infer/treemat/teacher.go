package treemat

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
)

// NewTeacher returns a teacher of the language of target, which need not be minimal and must not be
// modified afterward. It represents a tree by its state, and a context by the bit set of the states
// that it accepts in its hole.
func NewTeacher(target *tree.Automaton) Teacher[automata.State, []uint64] {
	return &automatonTeacher{target: newIndexedAutomaton(target), targetStates: stateCache{}, conjectureStates: stateCache{}, fillers: map[*tree.Context][]uint64{}}
}

type stateCache = map[*tree.Tree]automata.State

// An automatonTeacher evaluates each tree and context once, however often it is shared or queried.
type automatonTeacher struct {
	target                         indexedAutomaton
	targetStates, conjectureStates stateCache
	fillers                        map[*tree.Context][]uint64 // the results of Context

	// One product search finds many differences. They are returned one at a time before the next search.
	pending []difference
}

func (a *automatonTeacher) ConvertTree(t *tree.Tree) automata.State {
	return a.target.Evaluate(t, a.targetStates)
}

func (a *automatonTeacher) ConvertContext(c *tree.Context) []uint64 {
	fillers, known := a.fillers[c]
	if known {
		return fillers
	}
	fillers = make([]uint64, (a.target.StateCount()+63)/64)
	a.fillers[c] = fillers
	if c == nil {
		for _, state := range a.target.acceptingStates {
			addState(fillers, state)
		}
		return fillers
	}
	outer, hole, rules := a.ConvertContext(c.Outer), slices.Index(c.Children, nil), a.target.Rules()
	args := evaluateChildren(a.target.Automaton, a.targetStates, c, automata.Dead)
	tryRule := func(rule *tree.Rule) {
		if rule.Symbol == c.Symbol && hasState(outer, rule.To) {
			if args[hole] = rule.Args[hole]; slices.Equal(args, rule.Args) {
				addState(fillers, args[hole])
			}
		}
	}
	if len(args) == 1 {
		for i := range rules {
			tryRule(&rules[i])
		}
	} else if sibling := (hole + 1) % len(args); args[sibling] != automata.Dead { // its state narrows the search
		for _, use := range a.target.uses[args[sibling]] {
			if use.position == sibling {
				tryRule(&rules[use.rule])
			}
		}
	}
	return fillers
}

func (a *automatonTeacher) IsMember(state automata.State, fillers []uint64) (bool, error) {
	return hasState(fillers, state), nil
}

func (a *automatonTeacher) FindCounterexample(conjecture *tree.Automaton) (*tree.Tree, *tree.Context, error) {
	clear(a.conjectureStates)
	for {
		if len(a.pending) == 0 {
			if a.pending = findDifferences(a.target, newIndexedAutomaton(conjecture)); len(a.pending) == 0 {
				return nil, nil, nil
			}
		}
		next := a.pending[0]
		a.pending = a.pending[1:]
		state := conjecture.Evaluate(next.tree, a.conjectureStates)
		for c := next.context; c != nil && state != automata.Dead; c = c.Outer {
			state = conjecture.Next(c.Symbol, evaluateChildren(conjecture, a.conjectureStates, c, state)...)
		}
		if hasState(a.ConvertContext(next.context), a.ConvertTree(next.tree)) != conjecture.IsAccepting(state) {
			return next.tree, next.context, nil
		}
	}
}

// evaluateChildren returns the states of c.Children, with holeState for the hole.
func evaluateChildren(a *tree.Automaton, cache stateCache, c *tree.Context, holeState automata.State) []automata.State {
	args := make([]automata.State, len(c.Children))
	for i, child := range c.Children {
		if args[i] = holeState; child != nil {
			args[i] = a.Evaluate(child, cache)
		}
	}
	return args
}

func addState(set []uint64, state automata.State) { set[state>>6] |= 1 << (state & 63) }

func hasState(set []uint64, state automata.State) bool {
	return state != automata.Dead && set[state>>6]&(1<<(state&63)) != 0
}
