package content

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/graph"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
)

// An ordering is a candidate that one child comes before another.
type ordering struct {
	before, after automata.Symbol
	*rule.Candidate
}

// An order that was seen one way only means little where the other children come both ways.
const (
	orderedPeers = iota
	unorderedPeers
)

// proposeOrderRules adds a candidate for each two children that were neighbors, in their usual order. To
// precede an unordered component is one candidate, whichever of its members came first.
func (m *Builder) proposeOrderRules(selector *rule.Selector) {
	across := map[[2]int]*rule.Candidate{}
	reversals := 0
	for _, l := range m.bigrams {
		reverse := m.getBigram(l.after, l.before)
		if !l.joinsDistinctChildren() || cmp.Or(cmp.Compare(l.Documents, reverse.Documents), cmp.Compare(l.after, l.before)) < 0 {
			continue
		}
		if reverse.IsObserved() {
			reversals++
		}
		components := [2]int{m.componentOf[l.before], m.componentOf[l.after]}
		coverage := smoothFraction(l.Occurrences, m.children[l.before].occurrenceCount) * float64(l.Documents)
		if candidate := across[components]; candidate != nil {
			coverage += candidate.Coverage * float64(candidate.Trials.Documents)
			candidate.Trials = rule.CapDocuments(candidate.Trials.Plus(l.Support), m.all)
			candidate.Coverage = coverage / float64(candidate.Trials.Documents)
			candidate.Subject, candidate.Object = m.getOperand(m.components[components[0]].symbols()...), m.getOperand(m.components[components[1]].symbols()...)
			continue
		}
		candidate := selector.AddCandidate(rule.Candidate{
			Kind: rule.Order, Subject: m.getOperand(l.before), Object: m.getOperand(l.after),
			Coverage: coverage / float64(l.Documents), Trials: rule.CapDocuments(l.Plus(reverse), m.all), Violations: reverse,
		})
		if m.orderings = append(m.orderings, ordering{l.before, l.after, candidate}); components[0] != components[1] {
			across[components] = candidate
		}
	}
	for _, o := range m.orderings {
		if reversals > 1 || reversals == 1 && o.Holds() {
			o.PeerGroup = unorderedPeers
		}
	}
}

// A component is a strongly connected component of the graph of bigrams.
type component struct {
	members *bitset.BitSet
	later   *bitset.BitSet // the children that were seen after it, directly or by way of others
	// The longest chains of components before and after it.
	depth, height int
}

// findComponents returns the components in an order that every sequence keeps. Where the evidence leaves
// room, a component is in the middle of it.
func (m *Builder) findComponents() []*component {
	follows := graph.New(len(m.names))
	for _, l := range m.bigrams {
		if l.joinsDistinctChildren() {
			follows[l.before].Set(uint(l.after))
		}
	}
	var components []*component
	for _, members := range follows.StrongComponents(follows.Nodes()) {
		b := &component{members: members, later: bitset.New(uint(len(m.names)))}
		for member := range members.EachSet() {
			b.later.InPlaceUnion(follows[member])
		}
		components = append(components, b)
	}
	for i, b := range slices.Backward(components) {
		for _, other := range components[i+1:] {
			if b.precedes(other) {
				b.later.InPlaceUnion(other.later)
				b.height = max(b.height, other.height+1)
			}
		}
	}
	for i, b := range components {
		for _, other := range components[i+1:] {
			if b.precedes(other) {
				other.depth = max(other.depth, b.depth+1)
			}
		}
	}
	slices.SortStableFunc(components, func(a, b *component) int { return cmp.Compare(a.depth-a.height, b.depth-b.height) })
	return components
}

func (b *component) symbols() []automata.Symbol {
	var symbols []automata.Symbol
	for member := range b.members.EachSet() {
		symbols = append(symbols, automata.Symbol(member))
	}
	return symbols
}

func (b *component) precedes(other *component) bool {
	return b.later.IntersectionCardinality(other.members) > 0
}

// splitFactors cuts the row of components into factors. Order is then imposed between factors, and not
// within them. The cuts are those with the greatest net gain over all the pairs that they separate.
func (m *Builder) splitFactors() {
	components := m.components
	splitGains := m.computeSplitGains(components)

	// lostGain[end] is the least gain that factors over components[:end] leave out, and the last of those
	// factors begins at begin[end]. within[start] is the gain inside components[start:end].
	lostGain, begin := make([]float64, len(components)+1), make([]int, len(components)+1)
	within := make([]float64, len(components))
	for end := 1; end <= len(components); end++ {
		lostGain[end], begin[end] = lostGain[end-1], end-1
		added := 0.0
		for start := end - 2; start >= 0; start-- {
			added += splitGains[start][end-1]
			within[start] += added
			if total := lostGain[start] + within[start]; total < lostGain[end] {
				lostGain[end], begin[end] = total, start
			}
		}
	}
	for end := len(components); end > 0; end = begin[end] {
		s := &factor{}
		for _, b := range components[begin[end]:end] {
			s.members = append(s.members, b.symbols()...)
		}
		m.factors = append(m.factors, s)
	}
	slices.Reverse(m.factors)
	m.factorOf = make([]int, len(m.names))
	for i, s := range m.factors {
		for _, member := range s.members {
			m.factorOf[member] = i
		}
	}
}

// computeSplitGains returns the net gain of keeping each component before each later one.
func (m *Builder) computeSplitGains(components []*component) [][]float64 {
	gains, documents := make([][]float64, len(components)), make([]float64, len(components))
	for i, b := range components {
		gains[i] = make([]float64, len(components))
		for member := range b.members.EachSet() {
			documents[i] = max(documents[i], float64(m.children[member].present.Documents))
		}
	}
	for _, o := range m.orderings {
		gains[m.componentOf[o.before]][m.componentOf[o.after]] += o.NetGain()
	}
	// Nothing says in which order two components that never met would come. They may well exclude
	// each other; if not, a guess is wrong half the time.
	const wrongGuesses = 0.25
	for i, b := range components {
		for j := i + 1; j < len(components); j++ {
			if !b.precedes(components[j]) {
				meetings := documents[i] * documents[j] / float64(m.all.Documents)
				gains[i][j] = -wrongGuesses * meetings / (1 + meetings)
			}
		}
	}
	return gains
}
