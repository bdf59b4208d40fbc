package content

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/wordutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// ListRejectingRules returns the rules that hold, are not selected, and would reject some other sequences.
// Besides its own candidates, the model offers to fix an order or to keep two children from being
// neighbors. Call it after [Generalize].
func (m *Builder) ListRejectingRules(other *corpus.Children) []*rule.Candidate {
	whole := &segment{builder: m, factors: m.factors, adjacencies: m.adjacencies}
	for child := range m.names {
		whole.children = append(whole.children, automata.Symbol(child))
	}
	words := m.translateSequences(other)
	var rejecting []*rule.Candidate
	for _, l := range whole.buildRuleAutomata(func(candidate *rule.Candidate) bool { return candidate.Holds() && !candidate.IsSelected() })[1:] {
		if slices.ContainsFunc(words, func(word automata.Word) bool { return !l.dfa.Accepts(word) }) {
			rejecting = append(rejecting, l.candidate)
		}
	}
	for _, word := range words {
		before := boundary
		for _, after := range append(word, boundary) {
			rejecting = append(rejecting, m.listBigramRules(before, after)...)
			before = after
		}
	}
	return rejecting
}

// translateSequences returns the sequences that are made of the model's children, in order.
func (m *Builder) translateSequences(other *corpus.Children) []automata.Word {
	var words []automata.Word
	for sequence := range other.Sample {
		var word automata.Word
		for _, child := range sequence {
			word = append(word, automata.Symbol(slices.Index(m.names, other.Names[child])))
		}
		if !slices.Contains(word, boundary) {
			words = append(words, word)
		}
	}
	slices.SortFunc(words, wordutil.Compare)
	return words
}

func (m *Builder) listBigramRules(before, after automata.Symbol) []*rule.Candidate {
	own := automata.Symbol(len(m.children))
	if before >= own || after >= own || m.getBigram(before, after).IsObserved() {
		return nil
	}
	forbidden := &rule.Candidate{Kind: rule.NeverFollowedBy, Subject: m.getOperandOr(before, rule.Start), Object: m.getOperandOr(after, rule.End)}
	if before == boundary || after == boundary || m.componentOf[after] >= m.componentOf[before] {
		return []*rule.Candidate{forbidden}
	}
	for _, o := range m.orderings {
		if m.componentOf[o.before] == m.componentOf[after] && m.componentOf[o.after] == m.componentOf[before] {
			return []*rule.Candidate{o.Candidate, forbidden}
		}
	}
	return []*rule.Candidate{{Kind: rule.Order, Subject: forbidden.Object, Object: forbidden.Subject}, forbidden}
}

func (m *Builder) getOperandOr(child automata.Symbol, boundaryOperand rule.Operand) rule.Operand {
	if child == boundary {
		return boundaryOperand
	}
	return m.getOperand(child)
}

// Impose imposes a rule that [Builder.ListRejectingRules] gave, if it holds. It is to be called before
// [Builder.ProposeGroupRules] and again after it, as each step makes candidates of its own.
func (m *Builder) Impose(statement rule.Statement) {
	candidates := slices.Concat(m.required, m.single, []*rule.Candidate{m.nonEmpty})
	for _, o := range m.orderings {
		candidates = append(candidates, o.Candidate)
	}
	for _, s := range m.factors {
		candidates = append(candidates, s.some, s.one, s.oneKind, s.two)
	}
	for _, n := range m.adjacencies {
		candidates = append(candidates, n.Candidate)
	}
	found := false
	for _, candidate := range candidates {
		if candidate.Holds() && candidate.Statement() == statement {
			found, candidate.Override = true, rule.Imposed
		}
	}
	if found {
		return
	}
	findChild := func(operand rule.Operand) automata.Symbol {
		return automata.Symbol(slices.IndexFunc(m.names, func(other xmlio.Name) bool { return rule.Elements(other) == operand }))
	}
	first, second := findChild(statement.Subject), findChild(statement.Object)
	candidate := &rule.Candidate{Kind: statement.Kind, Subject: statement.Subject, Object: statement.Object, Trials: m.all, Override: rule.Imposed}
	switch {
	case statement.Kind == rule.NoGeneralization:
		m.excluded = append(m.excluded, statement.Subject)
	case statement.Kind == rule.NeverFollowedBy && !m.getBigram(first, second).IsObserved():
		m.adjacencies = append(m.adjacencies, adjacencyRule{first, second, candidate})
	case statement.Kind == rule.Order && first != boundary && second != boundary && m.componentOf[first] < m.componentOf[second]:
		m.orderings = append(m.orderings, ordering{first, second, candidate})
	}
}

// getFactorRange returns the first and last factors that a candidate about neighbors ties together.
func (m *Builder) getFactorRange(n adjacencyRule) (first, last int) {
	first, last = 0, len(m.factors)-1
	if n.child != boundary {
		first = m.factorOf[n.child]
	}
	if n.neighbor != boundary {
		last = m.factorOf[n.neighbor]
	}
	return min(first, last), max(first, last)
}

// HasNewStructure reports whether some sequences have a child, a pair of neighbors, or a count of a child
// that the known ones lack.
func HasNewStructure(known, other *corpus.Children) bool {
	both := &corpus.Context{}
	both.Merge(&corpus.Context{Children: *known})
	both.Merge(&corpus.Context{Children: *other})
	return countDistinctFeatures(&both.Children) > countDistinctFeatures(known)
}

func countDistinctFeatures(children *corpus.Children) int {
	summary := children.Summarize()
	variety := len(summary.Bigrams) + len(summary.Counts)
	for _, child := range computeStats(children, corpus.Support{Documents: 1}).children {
		if child.absent.IsObserved() {
			variety++
		}
	}
	return variety
}
