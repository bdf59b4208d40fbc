package content

import (
	"context"
	"slices"
	"sync"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/util"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Builder infers one content model. Call [ProposeRules] and [Builder.ProposeGroupRules], each
// followed by [rule.Selector.ScorePending], then [Generalize], and then [Learn].
type Builder struct {
	*sequenceStats
	names       []xmlio.Name
	components  []*component
	isUnordered bool  // see [NewUnordered]
	componentOf []int // by child

	required, single []*rule.Candidate // by child
	orderings        []ordering

	factors     []*factor
	factorOf    []int // by child
	adjacencies []adjacencyRule
	expected    []xmlio.Name    // the children that other models suggest
	excluded    []rule.Operand  // those that generalization may not add
	nonEmpty    *rule.Candidate // that there is some child, if no other rule says so
}

// unorderedRiskFactor applies to the count of a child without a fixed order. Usually it is a member
// of a repeated choice, and its count so far is due to chance.
const unorderedRiskFactor = 5

// minCoverage is the coverage of requiring a child that always repeats: a whole list may go missing.
const minCoverage = 0.1

// ProposeRules adds the candidates about each child and about order. all is the support of the
// parent elements.
func ProposeRules(selector *rule.Selector, children *corpus.Children, all corpus.Support) *Builder {
	m := &Builder{sequenceStats: computeStats(children, all), names: slices.Clip(children.Names)}
	m.components, m.componentOf = m.findComponents(), make([]int, len(m.names))
	for i, b := range m.components {
		for member := range b.members.EachSet() {
			m.componentOf[member] = i
		}
	}
	for i, child := range m.children {
		required := rule.Candidate{Kind: rule.RequiredChild, Subject: rule.Elements(m.names[i]), Coverage: max(child.estimateSoleProbability(), minCoverage), Trials: all, Violations: child.absent}
		single := rule.Candidate{Kind: rule.SingleChild, Subject: rule.Elements(m.names[i]), Trials: child.present, Violations: child.repeated}
		if m.components[m.componentOf[i]].members.Count() > 1 {
			required.Coverage, required.RiskFactor, single.RiskFactor = child.estimateSoleProbability(), unorderedRiskFactor, unorderedRiskFactor
		}
		m.required, m.single = append(m.required, selector.AddCandidate(required)), append(m.single, selector.AddCandidate(single))
	}
	m.proposeOrderRules(selector)
	return m
}

// NewUnordered returns a model that allows the children in any order and number, except for the rules
// that are then imposed on it.
func NewUnordered(children *corpus.Children, all corpus.Support) *Builder {
	m := ProposeRules(&rule.Selector{}, children, all) // never scored, so no candidate is selected
	m.isUnordered, m.orderings, m.factors, m.factorOf = true, nil, []*factor{{}}, make([]int, len(m.names))
	for child := range m.names {
		m.factors[0].members = append(m.factors[0].members, automata.Symbol(child))
	}
	return m
}

// ProposeGroupRules fixes the order of the factors, and adds the candidates about groups of children.
func (m *Builder) ProposeGroupRules(selector *rule.Selector) {
	if m.isUnordered {
		return
	}
	m.splitFactors()
	m.proposeFactorRules(selector)
	m.proposeNonEmptyRule(selector)
	m.proposeAdjacencyRules(selector)
}

// A Model is a learned content model.
type Model struct {
	Expr  *automata.Expr    // deterministic; its symbols are the children in order of name
	Rules []*rule.Candidate // the selected rules that Expr enforces
}

// Learn returns the model of each builder, which accepts all that its selected rules allow. A nil
// builder gives the zero Model. only is as in [Work].
func Learn(ctx context.Context, builders []*Builder, only Learner) ([]Model, *Work, error) {
	models, total := make([]Model, len(builders)), &Work{Only: only}
	var totalMutex sync.Mutex
	err := util.ForEachParallel(ctx, len(builders), func(i int) error {
		if work := (Work{Only: only}); builders[i] != nil {
			models[i] = builders[i].buildModel(ctx, &work)
			totalMutex.Lock()
			defer totalMutex.Unlock()
			total.add(&work)
		}
		return ctx.Err()
	})
	return models, total, err
}

func (m *Builder) buildModel(ctx context.Context, work *Work) Model {
	var parts []*automata.Expr
	var enforced []*rule.Candidate
	winner := Chain
	for _, s := range m.splitSegments() {
		if ctx.Err() != nil {
			return Model{}
		}
		best := s.describe(work)
		parts, enforced, winner = append(parts, best.expr), append(enforced, best.enforced...), max(winner, best.by)
	}
	for _, o := range m.orderings {
		if m.factorOf[o.before] != m.factorOf[o.after] {
			enforced = append(enforced, o.Candidate)
		}
	}
	work.Efforts[winner].Wins++
	expr := automata.Sequence(parts...)
	if slices.IsSortedFunc(m.names, xmlio.Name.Compare) {
		return Model{expr, enforced}
	}
	sorted := slices.SortedFunc(slices.Values(m.names), xmlio.Name.Compare) // generalized children came last
	return Model{expr.Substitute(func(child automata.Symbol) *automata.Expr {
		return automata.Atom(automata.Symbol(slices.Index(sorted, m.names[child])))
	}), enforced}
}

// BuildUnorderedExpr returns the content model that allows some children in any order and number.
func BuildUnorderedExpr(children int) *automata.Expr {
	atoms := make([]*automata.Expr, children)
	for i := range atoms {
		atoms[i] = automata.Atom(automata.Symbol(i))
	}
	return automata.Repeat(automata.Choice(atoms...), 0, automata.Unbounded)
}
