package content

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
)

// A teacher knows the language of a segment: the words that violate none of its selected rules.
// Its symbols are indexes into the segment's children.
type teacher struct {
	rules    []ruleAutomaton
	language *automata.DFA
}

// A ruleAutomaton is a rule as an automaton. The order of the factors is one without a candidate.
type ruleAutomaton struct {
	candidate *rule.Candidate
	dfa       *automata.DFA
}

func (l ruleAutomaton) holdsIn(language *automata.DFA) bool {
	_, included := l.dfa.Includes(language)
	return included
}

func (t *teacher) SymbolCount() automata.Symbol { return t.language.SymbolCount() }

func (t *teacher) IsMember(word automata.Word) (bool, error) {
	return !slices.ContainsFunc(t.rules, func(l ruleAutomaton) bool { return !l.dfa.Accepts(word) }), nil
}

func (t *teacher) FindCounterexample(conjecture *automata.DFA) (automata.Word, bool, error) {
	word, found := automata.Distinguish(t.language, conjecture)
	return word, found, nil
}

// maxStateCount bounds a teacher's language. An expression that a person can read has fewer.
const maxStateCount = 64

// intersect returns the words that some rule automata all allow, or nil if that takes too many states.
func intersect(rules []ruleAutomaton) *automata.DFA {
	language := rules[0].dfa
	for _, l := range rules[1:] {
		language = automata.Product(language, l.dfa, func(a, b bool) bool { return a && b }).Minimize()
		if language.StateCount() > maxStateCount {
			return nil
		}
	}
	return language
}

// buildRuleAutomata returns the automata of some of a segment's rules, with the order of its factors first.
func (s *segment) buildRuleAutomata(chosen func(*rule.Candidate) bool) []ruleAutomaton {
	m := s.builder
	rules := []ruleAutomaton{{nil, s.buildDFA(0, func(factorIndex, child automata.Symbol) (automata.Symbol, bool) {
		next := automata.Symbol(m.factorOf[child])
		return next, next >= factorIndex
	}, always)}}
	add := func(candidate *rule.Candidate, allows func() *automata.DFA) {
		if chosen(candidate) {
			rules = append(rules, ruleAutomaton{candidate, allows()})
		}
	}
	for _, n := range s.adjacencies {
		add(n.Candidate, func() *automata.DFA { return s.buildAdjacencyDFA(n) })
	}
	add(m.nonEmpty, func() *automata.DFA { return s.buildCountDFA(s.children, 1, 2, 3) })
	for _, f := range s.factors {
		add(f.one, func() *automata.DFA { return s.buildCountDFA(f.members, 0, 1) })
		add(f.two, func() *automata.DFA { return s.buildCountDFA(f.members, 0, 2) })
		add(f.oneKind, func() *automata.DFA { return s.buildExclusionDFA(f.members) })
		add(f.some, func() *automata.DFA { return s.buildCountDFA(f.members, 1, 2, 3) })
		for i, member := range f.members {
			add(m.single[member], func() *automata.DFA { return s.buildCountDFA(f.members[i:i+1], 0, 1) })
			add(m.required[member], func() *automata.DFA { return s.buildCountDFA(f.members[i:i+1], 1, 2, 3) })
		}
	}
	return rules
}

func always(automata.Symbol) bool { return true }

// buildDFA builds an automaton whose state is a child, a factor or a count. next is given the
// children by their numbers in the whole model.
func (s *segment) buildDFA(start automata.Symbol, next func(state, child automata.Symbol) (automata.Symbol, bool), accepting func(automata.Symbol) bool) *automata.DFA {
	return automata.ImplicitDFA[automata.Symbol]{
		SymbolCount: automata.Symbol(len(s.children)),
		Start:       start,
		Next:        func(state, symbol automata.Symbol) (automata.Symbol, bool) { return next(state, s.children[symbol]) },
		IsAccepting: accepting,
	}.Explore(automata.Unlimited).Minimize()
}

// buildCountDFA allows the words that have one of some counts of members. 3 means 3 or more.
func (s *segment) buildCountDFA(members []automata.Symbol, counts ...automata.Symbol) *automata.DFA {
	return s.buildDFA(0, func(count, child automata.Symbol) (automata.Symbol, bool) {
		if slices.Contains(members, child) {
			count = min(count+1, 3)
		}
		return count, true
	}, func(count automata.Symbol) bool { return slices.Contains(counts, count) })
}

// buildExclusionDFA allows the words that do not have two different members.
func (s *segment) buildExclusionDFA(members []automata.Symbol) *automata.DFA {
	return s.buildDFA(boundary, func(chosen, child automata.Symbol) (automata.Symbol, bool) {
		if !slices.Contains(members, child) {
			return chosen, true
		}
		return child, chosen == boundary || chosen == child
	}, always)
}

// buildAdjacencyDFA allows the words in which all neighbors agree with a candidate.
func (s *segment) buildAdjacencyDFA(n adjacencyRule) *automata.DFA {
	agree := func(before, after automata.Symbol) bool {
		switch n.Kind {
		case rule.FollowedBy:
			return before != n.child || after == n.child || after == n.neighbor
		case rule.PrecededBy:
			return after != n.child || before == n.child || before == n.neighbor
		}
		return before != n.child || after != n.neighbor
	}
	return s.buildDFA(boundary, func(last, child automata.Symbol) (automata.Symbol, bool) {
		return child, agree(last, child)
	}, func(last automata.Symbol) bool { return agree(last, boundary) })
}
