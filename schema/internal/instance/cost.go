package instance

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Cost is a number of elements and attributes. Arithmetic on it saturates at Infeasible.
type Cost int

const (
	// Infeasible is the cost of anything that has no valid instance. As a limit, it also keeps a count
	// such as minOccurs="1000000000" from exhausting memory.
	Infeasible Cost = 1 << 18
	// nilPenalty restricts xsi:nil to where it avoids a large subtree, as readers expect content.
	nilPenalty Cost = 8
)

// Add returns the saturating sum of c and other.
func (c Cost) Add(other Cost) Cost { return min(c+other, Infeasible) }

func (c Cost) multiply(n int) Cost {
	return Cost(min(int64(c)*int64(min(n, int(Infeasible))), int64(Infeasible)))
}

func (builder *Builder) computeTagCost(t *schema.Type) Cost {
	total := Cost(1)
	for i := range t.Attributes {
		if a := &t.Attributes[i]; a.Required {
			if total++; builder.GetDomain(&a.Value).IsEmpty {
				return Infeasible
			}
		}
	}
	return total
}

// computeSubtreeCosts finds the cost of each type's smallest subtree by fixed-point iteration.
func (builder *Builder) computeSubtreeCosts() {
	for changed := true; changed; {
		changed = false
		// Children mostly follow their parents, so reverse order needs fewer iterations.
		for id := schema.TypeID(len(builder.Types) - 1); id >= 0; id-- {
			info, t := &builder.Types[id], &builder.Schema.Types[id]
			if t.Kind == schema.Simple && builder.GetDomain(&t.Value).IsEmpty {
				continue
			}
			if cost := info.tagCost.Add(builder.ComputeSymbolCosts(id).computeMinCost(t.Content)); cost < info.subtreeCost {
				info.subtreeCost, changed = cost, true
			}
		}
	}
}

// getCost returns the cost of the smallest subtree that starts with tag.
func (builder *Builder) getCost(tag Tag) Cost {
	cost := builder.Types[tag.TypeID].subtreeCost
	if tag.IsNil {
		cost = builder.Types[tag.TypeID].tagCost.Add(nilPenalty)
	}
	if tag.Type != (xmlio.Name{}) {
		cost = cost.Add(1)
	}
	return cost
}

// findCheapestTag returns the first of tags with the minimum cost.
func (builder *Builder) findCheapestTag(tags []Tag) (cheapest Tag, minCost Cost) {
	minCost = Infeasible
	for _, tag := range tags {
		if cost := builder.getCost(tag); cost < minCost {
			cheapest, minCost = tag, cost
		}
	}
	return cheapest, minCost
}

// ComputeSymbolCosts returns the cost of each child of a type.
func (builder *Builder) ComputeSymbolCosts(id schema.TypeID) SymbolCosts {
	costs := make(SymbolCosts, len(builder.Types[id].ChildTags))
	for symbol, tags := range builder.Types[id].ChildTags {
		_, costs[symbol] = builder.findCheapestTag(tags)
	}
	return costs
}

// FindCheapestWord returns the cheapest child sequence of a type that contains each required symbol
// as often as it is listed.
func (builder *Builder) FindCheapestWord(id schema.TypeID, required ...automata.Symbol) (word automata.Word, found bool) {
	info := &builder.Types[id]
	if len(required) == 0 && info.cheapestWord != nil {
		return info.cheapestWord, true
	} else if len(required) > maxRequiredSymbols {
		return nil, false
	}
	table := builder.ComputeSymbolCosts(id).buildWordTable(builder.Schema.Types[id].Content, required)
	best := table[len(table)-1]
	if best.Cost < Infeasible && len(required) == 0 {
		info.cheapestWord = append(automata.Word{}, best.Word...)
	}
	return best.Word, best.Cost < Infeasible
}

// ListFeasibleSymbols returns, in ascending order, the symbols that occur in some valid content of a type.
func (builder *Builder) ListFeasibleSymbols(id schema.TypeID) automata.Word {
	symbols := builder.ComputeSymbolCosts(id).appendFeasibleSymbols(nil, builder.Schema.Types[id].Content)
	slices.Sort(symbols)
	return slices.Compact(symbols)
}

// ListFeasibleChildren returns the tags that occur in some valid content of a type.
func (builder *Builder) ListFeasibleChildren(id schema.TypeID) (tags []Tag) {
	for _, symbol := range builder.ListFeasibleSymbols(id) {
		tags = append(tags, builder.FilterFeasible(builder.Types[id].ChildTags[symbol])...)
	}
	return tags
}

// FilterFeasible returns the tags that have a valid subtree.
func (builder *Builder) FilterFeasible(tags []Tag) []Tag {
	return slices.DeleteFunc(slices.Clone(tags), func(tag Tag) bool { return builder.getCost(tag) == Infeasible })
}
