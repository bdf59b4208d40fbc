package content

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/xmlio"
)

// Schemas reuse their groups: what may be an expression in one element may be one in another.
// So a factor that looks like a small sample of another model's factor gets that factor's other
// members too, unless it has been seen so often that they would have occurred.

// A Generalization is a child that a model allows because another has it in a similar factor.
type Generalization struct {
	Name   xmlio.Name
	Source *Builder
}

// A group is a factor in its model.
type group struct {
	*Builder
	*factor
}

// Generalize adds to each builder the children of similar factors in others, and returns what it added.
func Generalize(models []*Builder) map[*Builder][]Generalization {
	var targets []group
	sources := map[xmlio.Name][]group{} // by each of their members
	for _, m := range models {
		for _, s := range m.factors {
			if m.isUnordered || m.isImposedOn(s) {
				continue
			}
			isSource := len(s.members) > 1 && len(s.members) <= maxSegmentChildren
			if isSource || len(m.names) == 1 && m.single[0].Holds() {
				targets = append(targets, group{m, s})
			}
			for _, member := range s.members {
				if name := m.names[member]; isSource && len(sources[name]) < maxSourceCount {
					sources[name] = append(sources[name], group{m, s})
				}
			}
		}
	}
	generalizations := map[*Builder][]Generalization{}
	for _, target := range targets {
		var overlapping []group
		common := map[group]int{}
		for _, member := range target.members {
			for _, source := range sources[target.names[member]] {
				if common[source]++; common[source] == 1 && source != target {
					overlapping = append(overlapping, source)
				}
			}
		}
		for _, source := range overlapping {
			if target.resembles(source, common[source]) {
				generalizations[target.Builder] = append(generalizations[target.Builder], target.generalizeFrom(source)...)
			}
		}
	}
	for _, m := range models {
		m.addGeneralizedChildren()
	}
	return generalizations
}

// maxSourceCount bounds the work on a name that is in very many groups.
const maxSourceCount = 64

// resembles reports whether g looks like a sample of a source with which it has some members in
// common. A choice of one or two children resembles only another, and if it has been seen seldom,
// a single common member will do.
func (g group) resembles(source group, common int) bool {
	switch {
	case 2*common < len(g.members):
		return false
	case g.isChoice():
		return source.isChoice() && (common > 1 || g.sumWeights() < 4*maxExpectedCount)
	}
	return common > 1 && 2*common >= len(source.members)
}

func (g group) isChoice() bool { return len(g.members) == 1 || g.one.Holds() || g.two.Holds() }

// maxExpectedCount is how many occurrences of a child must be expected before their lack rules it out. It is
// high because little is gained by rejecting one particular child.
const maxExpectedCount = 8

func (g group) generalizeFrom(source group) []Generalization {
	var generalizations []Generalization
	scale := g.sumWeights() / source.sumWeights()
	for _, member := range source.members {
		if scale*rule.Weight(source.children[member].present) >= maxExpectedCount {
			continue
		}
		name := source.names[member]
		if slices.Contains(g.excluded, rule.Elements(name)) {
			continue
		}
		if g.expected = append(g.expected, name); !slices.Contains(g.names, name) {
			g.generalized = append(g.generalized, automata.Symbol(len(g.names)))
			g.names, generalizations = append(g.names, name), append(generalizations, Generalization{name, source.Builder})
		}
	}
	return generalizations
}

func (g group) sumWeights() float64 {
	sum := 0.0
	for _, member := range g.members {
		sum += rule.Weight(g.children[member].present)
	}
	return sum
}

// Expects reports whether the model would allow a child even if it had never had it.
func (m *Builder) Expects(child xmlio.Name) bool { return slices.Contains(m.expected, child) }

// addGeneralizedChildren makes the generalized children members of their factors, with no rule about their counts.
func (m *Builder) addGeneralizedChildren() {
	addedCount := len(m.names) - len(m.factorOf)
	m.factorOf = append(m.factorOf, make([]int, addedCount)...)
	m.required, m.single = append(m.required, make([]*rule.Candidate, addedCount)...), append(m.single, make([]*rule.Candidate, addedCount)...)
	for i, s := range m.factors {
		if only := s.members[0]; len(s.members) == 1 && len(s.generalized) > 0 {
			// What was proposed for an only child now applies to the choice.
			s.some, s.one, m.required[only], m.single[only] = m.required[only], m.single[only], nil, nil
		}
		for _, child := range s.generalized {
			s.members, m.factorOf[child] = append(s.members, child), i
		}
		slices.SortFunc(s.members, func(a, b automata.Symbol) int { return m.names[a].Compare(m.names[b]) })
	}
}
