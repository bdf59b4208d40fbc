package treemat

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
)

// A difference is a tree, context.Fill(tree), that exactly one of two automata accepts.
type difference struct {
	context *tree.Context
	tree    *tree.Tree
}

// A productSearch explores the product of two automata. A side is 0 for the target and 1 for the conjecture.
type productSearch struct {
	sides        [2]indexedAutomaton
	pairs        []statePair
	pairsByState [2][][]int // indexes into pairs, by side and state
	differences  []difference
}

// A statePair is a state of each automaton, with a tree that reaches both.
type statePair struct {
	states [2]automata.State
	tree   *tree.Tree
}

// findDifferences searches the product of target and conjecture breadth first. It returns a
// difference for each transition that only one of them has, and none only if their languages are
// equal. The differences reuse the witnesses and contexts of target, which the teacher has cached.
func findDifferences(target, conjecture indexedAutomaton) []difference {
	p := productSearch{sides: [2]indexedAutomaton{target, conjecture}, pairs: make([]statePair, 0, target.StateCount())}
	p.pairsByState = [2][][]int{make([][]int, target.StateCount()), make([][]int, conjecture.StateCount())}
	for side := range p.sides {
		for _, rule := range p.sides[side].Rules() {
			if len(rule.Args) == 0 {
				p.applyRule(side, rule, nil)
			}
		}
	}
	argPairs := make([]int, 0, 2) // a buffer that all argument tuples share
	for newest := 0; newest < len(p.pairs); newest++ {
		for side := range p.sides {
			if state := p.pairs[newest].states[side]; state != automata.Dead {
				for _, use := range p.sides[side].uses[state] {
					p.enumerateArgs(side, p.sides[side].Rules()[use.rule], use.position, newest, argPairs)
				}
			}
		}
	}
	return p.differences
}

// enumerateArgs applies rule to each extension of argPairs in which the highest pair, newest, first
// occurs at position. Each tuple is therefore enumerated once.
func (p *productSearch) enumerateArgs(side int, rule tree.Rule, position, newest int, argPairs []int) {
	switch argIndex := len(argPairs); argIndex {
	case len(rule.Args):
		p.applyRule(side, rule, argPairs)
	case position:
		p.enumerateArgs(side, rule, position, newest, append(argPairs, newest))
	default:
		for _, pair := range p.pairsByState[side][rule.Args[argIndex]] {
			if pair < newest || pair == newest && argIndex > position {
				p.enumerateArgs(side, rule, position, newest, append(argPairs, pair))
			}
		}
	}
}

// applyRule applies a rule of one side, and the matching rule of the other, to argPairs. It records
// the resulting pair if it is new, and a difference if the two sides disagree.
func (p *productSearch) applyRule(side int, rule tree.Rule, argPairs []int) {
	own, other := &p.sides[side], &p.sides[1-side]
	if !own.isLive[rule.To] {
		return
	}
	otherArgs := make([]automata.State, len(argPairs))
	for i, pair := range argPairs {
		otherArgs[i] = p.pairs[pair].states[1-side]
	}
	otherState := other.Next(rule.Symbol, otherArgs...)
	isLiveInBoth := otherState != automata.Dead && other.isLive[otherState]
	if !isLiveInBoth {
		otherState = automata.Dead
	}
	var next statePair
	next.states[side], next.states[1-side] = rule.To, otherState
	known := slices.ContainsFunc(p.pairsByState[side][rule.To], func(pair int) bool { return p.pairs[pair].states == next.states })
	if known && isLiveInBoth {
		return
	}
	next.tree = tree.New(rule.Symbol, make([]*tree.Tree, len(argPairs))...)
	for i, pair := range argPairs {
		next.tree.Children[i] = p.pairs[pair].tree
	}
	if state := next.states[0]; state != automata.Dead {
		if witness := p.sides[0].witnesses[state]; witness.Symbol == rule.Symbol && slices.Equal(witness.Children, next.tree.Children) {
			next.tree = witness
		}
	}
	if !isLiveInBoth {
		p.differences = append(p.differences, difference{own.contexts[rule.To], next.tree})
	} else if own.IsAccepting(rule.To) != other.IsAccepting(otherState) {
		p.differences = append(p.differences, difference{nil, next.tree})
	}
	if known {
		return
	}
	for side, state := range next.states {
		if state != automata.Dead {
			p.pairsByState[side][state] = append(p.pairsByState[side][state], len(p.pairs))
		}
	}
	p.pairs = append(p.pairs, next)
}
