package content

import (
	"math"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A factor is a set of children whose position in the sequence is fixed, though their order among
// themselves is not.
type factor struct {
	members     []automata.Symbol
	generalized []automata.Symbol

	// The candidates about the members together. Each is nil where the rules about single children
	// already decide the matter.
	some, one, oneKind, two *rule.Candidate
}

func (m *Builder) proposeFactorRules(selector *rule.Selector) {
	type transitionCounts struct{ entered, skipped, continued, varied corpus.Support }
	seen := make([]transitionCounts, len(m.factors))
	for _, l := range m.bigrams {
		from, to := -1, len(m.factors)
		if l.before != boundary {
			from = m.factorOf[l.before]
		}
		if l.after != boundary {
			to = m.factorOf[l.after]
		}
		for skipped := from + 1; skipped < to; skipped++ {
			rule.Add(&seen[skipped].skipped, l.Support)
		}
		switch {
		case from == to && l.joinsDistinctChildren():
			rule.Add(&seen[to].varied, l.Support)
			fallthrough
		case from == to:
			rule.Add(&seen[to].continued, l.Support)
		case l.after != boundary:
			rule.Add(&seen[to].entered, l.Support)
		}
	}
	for i, s := range m.factors {
		entered := rule.CapDocuments(seen[i].entered, m.all)
		propose := func(kind rule.Kind, trials, violations corpus.Support) *rule.Candidate {
			return m.proposeGroupRule(selector, s.members, kind, trials, violations)
		}
		if pairs, others := m.countPairs(i); pairs.Occurrences > others.Occurrences && !m.isImposedOn(s) {
			s.two = propose(rule.TwoOf, entered, others)
		}
		if len(s.members) == 1 {
			continue
		}
		if !slices.ContainsFunc(s.members, func(member automata.Symbol) bool { return m.required[member].IsSelected() }) {
			s.some = propose(rule.SomeOf, m.all, seen[i].skipped)
		}
		if s.one = propose(rule.OneOf, entered, seen[i].continued); !s.one.Holds() {
			s.oneKind = propose(rule.OneKindOf, entered, seen[i].varied)
		}
	}
}

// proposeGroupRule adds a candidate about several children together.
func (m *Builder) proposeGroupRule(selector *rule.Selector, children []automata.Symbol, kind rule.Kind, trials, violations corpus.Support) *rule.Candidate {
	documents, times := 0, 0
	for _, child := range children {
		documents, times = documents+m.children[child].present.Documents, times+m.children[child].occurrenceCount
	}
	coverage := smoothFraction(documents, trials.Documents)
	if kind == rule.SomeOf { // only dropping an only child violates it
		coverage *= math.Pow(smoothFraction(trials.Occurrences, max(times, trials.Occurrences)), 2)
	}
	return selector.AddCandidate(rule.Candidate{Kind: kind, Subject: m.getOperand(children...), Coverage: coverage, Trials: trials, Violations: violations})
}

// proposeNonEmptyRule proposes that the element is never empty, where no narrower candidate says as much.
func (m *Builder) proposeNonEmptyRule(selector *rule.Selector) {
	if len(m.factors) == 1 || len(m.names) > maxSegmentChildren/2 || slices.ContainsFunc(m.required, (*rule.Candidate).Holds) ||
		slices.ContainsFunc(m.factors, func(s *factor) bool { return s.some.Holds() }) {
		return
	}
	var children []automata.Symbol
	for _, s := range m.factors {
		children = append(children, s.members...)
	}
	m.nonEmpty = m.proposeGroupRule(selector, children, rule.SomeOf, m.all, m.getBigram(boundary, boundary))
	m.nonEmpty.PeerGroup, m.nonEmpty.Coverage = 1, m.nonEmpty.Coverage/2 // few published schemas state this
}

// countPairs returns the sequences that have two children in a factor, and those that have one or
// more than two.
func (m *Builder) countPairs(factorIndex int) (pairs, others corpus.Support) {
	for _, seen := range m.examples {
		length := 0
		for _, child := range seen.word {
			if m.factorOf[child] == factorIndex {
				length++
			}
		}
		if length == 2 {
			rule.Add(&pairs, seen.Support)
		} else if length > 0 {
			rule.Add(&others, seen.Support)
		}
	}
	return pairs, others
}

// getOperand returns the operand for one or more children.
func (m *Builder) getOperand(children ...automata.Symbol) rule.Operand {
	names := make([]xmlio.Name, len(children))
	for i, child := range children {
		names[i] = m.names[child]
	}
	return rule.Elements(names...)
}

// getOccurrenceBounds returns the counts that two candidates allow, of at least one and of at most one.
func getOccurrenceBounds(atLeastOne, atMostOne *rule.Candidate) (minCount, maxCount int) {
	minCount, maxCount = 0, automata.Unbounded
	if atLeastOne.IsSelected() {
		minCount = 1
	}
	if atMostOne.IsSelected() {
		maxCount = 1
	}
	return minCount, maxCount
}

// buildFactorExpr returns the usual way of writing a factor, and the selected rules that it enforces.
func (m *Builder) buildFactorExpr(s *factor) (*automata.Expr, []*rule.Candidate) {
	var atoms, counted, runs []*automata.Expr
	var required, single []*rule.Candidate
	for _, member := range s.members {
		atom := automata.Atom(member)
		minCount, maxCount := getOccurrenceBounds(m.required[member], m.single[member])
		atoms, counted = append(atoms, atom), append(counted, automata.Repeat(atom, minCount, maxCount))
		runs = append(runs, automata.Repeat(atom, 1, maxCount))
		required, single = append(required, m.required[member]), append(single, m.single[member])
	}
	required, single = filterSelected(required...), filterSelected(single...)
	minCount, _ := getOccurrenceBounds(s.some, nil)
	switch anyOne := automata.Choice(atoms...); {
	case s.two.IsSelected() && len(s.members) == 1:
		return automata.Repeat(automata.Repeat(anyOne, 2, 2), len(required), 1), append(required, s.two)
	case s.two.IsSelected() && len(required) == 0:
		return automata.Repeat(automata.Repeat(anyOne, 2, 2), minCount, 1), filterSelected(s.some, s.two)
	case s.one.IsSelected():
		return automata.Repeat(anyOne, minCount, 1), append(single, filterSelected(s.some, s.one, s.oneKind)...)
	case s.oneKind.IsSelected():
		return automata.Repeat(automata.Choice(runs...), minCount, 1), append(single, filterSelected(s.some, s.oneKind)...)
	case len(required)+len(single) == 0, s.some.IsImposed() && !slices.ContainsFunc(slices.Concat(required, single), (*rule.Candidate).IsImposed):
		return automata.Repeat(anyOne, minCount, automata.Unbounded), filterSelected(s.some)
	}
	return automata.AnyOrder(counted...), append(required, single...)
}

func filterSelected(candidates ...*rule.Candidate) []*rule.Candidate {
	return slices.DeleteFunc(candidates, func(candidate *rule.Candidate) bool { return !candidate.IsSelected() })
}
