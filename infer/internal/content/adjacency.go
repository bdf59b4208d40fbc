package content

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
)

// An adjacencyRule constrains the neighbor of a run of one child. Such rules describe groups:
// in (term, definition+)*, a term is followed by a definition, definitions are preceded by a term,
// and a term never comes twice in a row.
type adjacencyRule struct {
	child, neighbor automata.Symbol
	*rule.Candidate
}

func (m *Builder) proposeAdjacencyRules(selector *rule.Selector) {
	after, before := make([][]bigram, len(m.names)), make([][]bigram, len(m.names))
	for _, l := range m.bigrams {
		if l.before != boundary && l.before != l.after {
			after[l.before] = append(after[l.before], l)
		}
		if l.after != boundary && l.before != l.after {
			before[l.after] = append(before[l.after], bigram{l.after, l.before, l.Support})
		}
	}
	for i, stats := range m.children {
		child := automata.Symbol(i)
		m.proposeAdjacencyRule(selector, rule.FollowedBy, after[child])
		m.proposeAdjacencyRule(selector, rule.PrecededBy, before[child])
		if stats.repeated.IsObserved() && len(m.factors[m.factorOf[child]].members) > 1 {
			m.adjacencies = append(m.adjacencies, adjacencyRule{child, child, selector.AddCandidate(rule.Candidate{
				Kind: rule.NeverAdjacent, Subject: m.getOperand(child), Trials: stats.repeated, Violations: m.getBigram(child, child),
			})})
		}
	}
}

// proposeAdjacencyRule proposes that the most frequent of the bigrams of one child is the only one.
func (m *Builder) proposeAdjacencyRule(selector *rule.Selector, kind rule.Kind, bigrams []bigram) {
	usual := slices.MaxFunc(bigrams, func(a, b bigram) int { return a.Occurrences - b.Occurrences })
	child, neighbor := usual.before, usual.after
	if neighbor == boundary {
		return
	}
	// Order and presence already decide the position of a child that is always present.
	looped := m.factorOf[child] == m.factorOf[neighbor] && (m.children[child].repeated.IsObserved() || m.children[neighbor].repeated.IsObserved())
	if !looped && (m.required[neighbor].Holds() || m.factorOf[child] == m.factorOf[neighbor]) {
		return
	}
	var others corpus.Support
	for _, l := range bigrams {
		if l.after != neighbor {
			rule.Add(&others, l.Support)
		}
	}
	// Deleting the neighbor violates the rule, unless the neighbor is repeated.
	times := m.children[neighbor].occurrenceCount
	coverage := smoothFraction(usual.Occurrences, times) * smoothFraction(times-m.getBigram(neighbor, neighbor).Occurrences, times)
	candidate := rule.Candidate{Kind: kind, Subject: m.getOperand(child), Object: m.getOperand(neighbor), Coverage: coverage, Trials: m.children[child].present, Violations: others}
	if looped {
		candidate.PeerGroup = 1
	}
	m.adjacencies = append(m.adjacencies, adjacencyRule{child, neighbor, selector.AddCandidate(candidate)})
}
