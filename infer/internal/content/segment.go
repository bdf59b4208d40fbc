package content

import (
	"math"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/wordutil"
)

// A segment is a shortest run of factors that no selected rule reaches out of. Each is learned by
// itself, which keeps the learners' alphabets small.
type segment struct {
	builder     *Builder
	factors     []*factor
	children    []automata.Symbol
	adjacencies []adjacencyRule
}

func (m *Builder) splitSegments() []*segment {
	lastTied := make([]int, len(m.factors)) // the last factor that a rule ties each one to
	starting := make([][]adjacencyRule, len(m.factors))
	for _, n := range m.adjacencies {
		if n.IsSelected() {
			first, last := m.getFactorRange(n)
			lastTied[first], starting[first] = max(lastTied[first], last), append(starting[first], n)
		}
	}
	if m.nonEmpty.IsSelected() {
		lastTied[0] = len(m.factors) - 1
	}
	var segments []*segment
	end := -1
	for i, f := range m.factors {
		if i > end {
			segments = append(segments, &segment{builder: m})
		}
		s := segments[len(segments)-1]
		s.factors, s.children = append(s.factors, f), append(s.children, f.members...)
		s.adjacencies, end = append(s.adjacencies, starting[i]...), max(end, i, lastTied[i])
	}
	return segments
}

// A description is a candidate for a segment's content model.
type description struct {
	by          Learner
	expr        *automata.Expr
	enforced    []*rule.Candidate
	omittedCost float64 // the cost of the selected rules that it does not enforce
}

// computeOmissionCost returns what it costs to leave a rule out, in children written: the more errors it
// would catch, the longer an expression is worth reading to have it.
func computeOmissionCost(candidate *rule.Candidate) float64 {
	if candidate.Override == rule.Imposed {
		return maxSegmentChildren * maxSegmentChildren
	}
	return 0.5 + math.Log2(1+min(candidate.NetGain(), 64))
}

// length is the description length: the children written, and the rules not enforced.
func (d description) length() float64 {
	length := d.omittedCost
	for part := range d.expr.All() {
		if part.Op == automata.OpSymbol {
			length++
		}
	}
	return length
}

// maxSegmentChildren bounds the segments that the learners try.
const maxSegmentChildren = 24

// describe returns the shortest description of a segment. The learners are not run where the
// chain expression enforces every rule, as it writes each child once and nothing is shorter.
func (s *segment) describe(work *Work) description {
	best := s.describeAsChain()
	competing := work.Only == Chain
	if competing && len(s.children) == 1 && s.adjacencies == nil || len(s.children) > maxSegmentChildren {
		return best
	}
	rules := s.buildRuleAutomata((*rule.Candidate).IsSelected)
	chainRules := slices.DeleteFunc(slices.Clone(rules), func(l ruleAutomaton) bool { return l.candidate != nil && !slices.Contains(best.enforced, l.candidate) })
	if competing && len(chainRules) == len(rules) {
		return best
	}
	t := &teacher{rules, intersect(rules)}
	if t.language == nil {
		return best
	}
	language := intersect(chainRules)
	best.enforced, best.omittedCost = t.partitionRules(func(l ruleAutomaton) bool {
		return slices.Contains(chainRules, l) || language != nil && l.holdsIn(language)
	})
	for _, learner := range work.EnabledLearners() {
		if competing && best.length() == float64(len(s.children)) {
			break
		}
		if learned := work.run(learner, t, s.listWords()); learned != nil {
			if candidate := s.describeDFA(learner, learned, t); candidate.length() < best.length() || !competing {
				best = candidate
			}
		}
	}
	return best
}

func (s *segment) describeAsChain() description {
	d := description{by: Chain}
	var parts []*automata.Expr
	for _, f := range s.factors {
		part, enforced := s.builder.buildFactorExpr(f)
		parts, d.enforced = append(parts, part), append(d.enforced, enforced...)
	}
	d.expr = automata.Sequence(parts...)
	return d
}

func (s *segment) describeDFA(by Learner, learned *automata.DFA, t *teacher) description {
	expr, _ := learned.DeterministicExpr()
	d := description{by: by, expr: expr.Substitute(func(symbol automata.Symbol) *automata.Expr { return automata.Atom(s.children[symbol]) })}
	language := expr.DFA(t.SymbolCount())
	d.enforced, d.omittedCost = t.partitionRules(func(l ruleAutomaton) bool { return l.holdsIn(language) })
	if !t.rules[0].holdsIn(language) {
		d.omittedCost = math.Inf(1) // the order of the factors is fixed
	}
	return d
}

// partitionRules returns the candidates whose rule automata are kept, and the cost of the others.
func (t *teacher) partitionRules(kept func(ruleAutomaton) bool) (enforced []*rule.Candidate, omittedCost float64) {
	for _, l := range t.rules[1:] {
		if kept(l) {
			enforced = append(enforced, l.candidate)
		} else {
			omittedCost += computeOmissionCost(l.candidate)
		}
	}
	return enforced, omittedCost
}

// listWords returns the segment's part of each sequence that was seen, once each and shortest first.
func (s *segment) listWords() []automata.Word {
	var words []automata.Word
	for _, seen := range s.builder.examples {
		word := automata.Word{}
		for _, child := range seen.word {
			if symbol := slices.Index(s.children, child); symbol >= 0 {
				word = append(word, automata.Symbol(symbol))
			}
		}
		words = append(words, word)
	}
	slices.SortFunc(words, wordutil.Compare)
	return slices.CompactFunc(words, slices.Equal)
}
