package tree

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// A Rule is a transition: a node with this symbol, whose children are in the states Args,
// is in state To.
type Rule struct {
	Symbol automata.Symbol  `json:"symbol"`
	Args   []automata.State `json:"args,omitempty"`
	To     automata.State   `json:"to"`
}

// An Automaton is a deterministic bottom-up tree automaton. A node that matches no rule is in
// [automata.Dead]. The zero Automaton accepts nothing.
type Automaton struct {
	rules      []Rule
	accepting  []bool
	leaves     map[automata.Symbol]int // the indexes of the rules without arguments
	byFirstArg [][]indexEntry          // the other rules, by their first argument
}

// An indexEntry holds a rule's index and its last argument, so that a lookup can skip most rules
// without loading them.
type indexEntry struct {
	lastArg automata.State
	rule    int32
}

// AddState adds a state that no rule leads to yet.
func (a *Automaton) AddState(accepting bool) automata.State {
	a.accepting, a.byFirstArg = append(a.accepting, accepting), append(a.byFirstArg, nil)
	return a.StateCount() - 1
}

// AddRule adds a rule for a symbol and arguments that have none yet, and returns its index.
func (a *Automaton) AddRule(rule Rule) int {
	index := len(a.rules)
	a.rules = append(a.rules, rule)
	if len(rule.Args) > 0 {
		a.byFirstArg[rule.Args[0]] = append(a.byFirstArg[rule.Args[0]], indexEntry{rule.Args[len(rule.Args)-1], int32(index)})
		return index
	}
	if a.leaves == nil {
		a.leaves = map[automata.Symbol]int{}
	}
	a.leaves[rule.Symbol] = index
	return index
}

// Redirect sets the target state of the rule with the given index.
func (a *Automaton) Redirect(rule int, to automata.State) { a.rules[rule].To = to }

// StateCount returns the number of states, not counting Dead.
func (a *Automaton) StateCount() automata.State { return automata.State(len(a.accepting)) }

// Rules returns the rules in index order. The caller must not modify them.
func (a *Automaton) Rules() []Rule { return a.rules }

// IsAccepting reports whether state is an accepting state.
func (a *Automaton) IsAccepting(state automata.State) bool {
	return state != automata.Dead && a.accepting[state]
}

// Find returns the index of the rule for a symbol and arguments, if there is one.
func (a *Automaton) Find(symbol automata.Symbol, args []automata.State) (int, bool) {
	if len(args) == 0 {
		index, found := a.leaves[symbol]
		return index, found
	}
	if args[0] == automata.Dead {
		return 0, false
	}
	lastArg := args[len(args)-1]
	for _, e := range a.byFirstArg[args[0]] {
		if e.lastArg == lastArg && a.rules[e.rule].Symbol == symbol && slices.Equal(a.rules[e.rule].Args, args) {
			return int(e.rule), true
		}
	}
	return 0, false
}

// Next returns the state of a node with the given symbol whose children are in the states args.
func (a *Automaton) Next(symbol automata.Symbol, args ...automata.State) automata.State {
	if index, found := a.Find(symbol, args); found {
		return a.rules[index].To
	}
	return automata.Dead
}

// Evaluate returns the state of t. It reads and fills cache, so that a shared subtree is evaluated
// once. The cache is valid until a is modified.
func (a *Automaton) Evaluate(t *Tree, cache map[*Tree]automata.State) automata.State {
	if len(t.Children) == 0 {
		return a.Next(t.Symbol)
	}
	state, known := cache[t]
	if !known {
		args := make([]automata.State, len(t.Children))
		for i, child := range t.Children {
			args[i] = a.Evaluate(child, cache)
		}
		state = a.Next(t.Symbol, args...)
		cache[t] = state
	}
	return state
}

// Accepts reports whether t is in the language.
func (a *Automaton) Accepts(t *Tree) bool {
	return a.IsAccepting(a.Evaluate(t, map[*Tree]automata.State{}))
}

// Equal reports whether a and other have identical states and rules, in the same order. Either may be nil.
func (a *Automaton) Equal(other *Automaton) bool {
	if a == nil || other == nil {
		return a == other
	}
	return slices.Equal(a.accepting, other.accepting) && slices.EqualFunc(a.rules, other.rules, func(r, s Rule) bool {
		return r.Symbol == s.Symbol && r.To == s.To && slices.Equal(r.Args, s.Args)
	})
}
