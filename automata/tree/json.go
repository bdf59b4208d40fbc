package tree

import (
	"cmp"
	"fmt"

	"github.com/xmlearn/xmlearn/automata"
)

// A JSONAutomaton is a tree automaton as model files and automaton files store it.
type JSONAutomaton struct {
	StateCount automata.State   `json:"states"`
	Accepting  []automata.State `json:"accepting,omitempty"`
	Rules      []Rule           `json:"rules,omitempty"`
}

// Encode returns a in its stored form, which shares the rules of a.
func (a *Automaton) Encode() JSONAutomaton {
	j := JSONAutomaton{StateCount: a.StateCount(), Rules: a.rules}
	for state := range a.StateCount() {
		if a.accepting[state] {
			j.Accepting = append(j.Accepting, state)
		}
	}
	return j
}

// Decode is the inverse of [Automaton.Encode]. It returns an error if a symbol or a state is out
// of range, if a symbol has two ranks, or if the rules are not deterministic.
func (j JSONAutomaton) Decode(symbolCount automata.Symbol) (*Automaton, error) {
	// Every state but a sink is the target of a rule. This also bounds the allocation by the file size.
	if j.StateCount < 0 || int(j.StateCount) > len(j.Rules)+1 {
		return nil, fmt.Errorf("found %d states, expected at most one more than the %d rules", j.StateCount, len(j.Rules))
	}
	if err := checkRange("accepting state", j.StateCount, j.Accepting...); err != nil {
		return nil, err
	}
	a := &Automaton{accepting: make([]bool, j.StateCount), byFirstArg: make([][]indexEntry, j.StateCount)}
	for _, state := range j.Accepting {
		a.accepting[state] = true
	}
	ranks := map[automata.Symbol]int{}
	for index, rule := range j.Rules {
		err := cmp.Or(checkRange("symbol", symbolCount, rule.Symbol),
			checkRange("state", j.StateCount, rule.Args...), checkRange("state", j.StateCount, rule.To))
		if err != nil {
			return nil, fmt.Errorf("rule %d: %w", index, err)
		}
		if rank, known := ranks[rule.Symbol]; known && rank != len(rule.Args) {
			return nil, fmt.Errorf("rule %d: symbol %d has rank %d here, and %d in an earlier rule", index, rule.Symbol, len(rule.Args), rank)
		}
		if earlier, found := a.Find(rule.Symbol, rule.Args); found {
			return nil, fmt.Errorf("rule %d: rule %d has the same symbol and arguments", index, earlier)
		}
		ranks[rule.Symbol] = len(rule.Args)
		a.AddRule(rule)
	}
	return a, nil
}

// checkRange returns an error for the first of values that is not in [0, count).
func checkRange[T ~int32](kind string, count T, values ...T) error {
	for _, value := range values {
		if value < 0 || value >= count {
			return fmt.Errorf("%s %d is out of range [0, %d)", kind, value, count)
		}
	}
	return nil
}
