package instance

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// SymbolCosts is the cost of each symbol of a content model. Its methods work on the expression,
// because counts and any-order groups can make the automaton exponentially larger.
type SymbolCosts []Cost

// computeMinCost returns the cost of the cheapest word of e.
func (c SymbolCosts) computeMinCost(e *automata.Expr) (cost Cost) {
	switch e.Op {
	case automata.OpSymbol:
		cost = c[e.Symbol]
	case automata.OpRepeat:
		cost = c.computeMinCost(e.Subs[0]).multiply(e.Min)
	case automata.OpChoice:
		cost = Infeasible
		for _, sub := range e.Subs {
			cost = min(cost, c.computeMinCost(sub))
		}
	default:
		for _, sub := range e.Subs {
			cost = cost.Add(c.computeMinCost(sub))
		}
	}
	return cost
}

// appendFeasibleSymbols appends the symbols that occur in some feasible word of e.
func (c SymbolCosts) appendFeasibleSymbols(symbols automata.Word, e *automata.Expr) automata.Word {
	if c.computeMinCost(e) == Infeasible {
		return symbols
	}
	if e.Op == automata.OpSymbol {
		return append(symbols, e.Symbol)
	}
	for _, sub := range e.Subs {
		symbols = c.appendFeasibleSymbols(symbols, sub)
	}
	return symbols
}

// A WeightedWord is a word with its cost.
type WeightedWord struct {
	Cost Cost
	Word automata.Word
}

// A wordTable has the cheapest word that contains each subset of some required symbols. The index
// is the subset as a bit mask.
type wordTable []WeightedWord

// maxRequiredSymbols limits the size of a wordTable, which is exponential.
const maxRequiredSymbols = 5

func newWordTable(size int) wordTable { return slices.Repeat(wordTable{{Cost: Infeasible}}, size) }

// buildWordTable computes the table of e by dynamic programming over its subexpressions.
func (c SymbolCosts) buildWordTable(e *automata.Expr, required automata.Word) wordTable {
	table := newWordTable(1 << len(required))
	switch e.Op {
	case automata.OpSymbol:
		table[0] = WeightedWord{c[e.Symbol], automata.Word{e.Symbol}}
		for i, symbol := range required {
			if symbol == e.Symbol {
				table[1<<i] = table[0]
			}
		}
	case automata.OpChoice:
		for _, sub := range e.Subs {
			table.mergeCheaper(c.buildWordTable(sub, required))
		}
	case automata.OpRepeat:
		// At most one iteration per required symbol differs from the cheapest word of the body.
		body, cheapestCount := c.buildWordTable(e.Subs[0], required), max(e.Min-len(required), 0)
		if table[0].Cost = body[0].Cost.multiply(cheapestCount); table[0].Cost < Infeasible {
			table[0].Word = slices.Repeat(body[0].Word, cheapestCount)
		}
		for count := cheapestCount; count < cheapestCount+len(required) && count != e.Max; count++ {
			if longer := table.concatenate(body); count < e.Min {
				table = longer
			} else {
				table.mergeCheaper(longer)
			}
		}
	default:
		table[0].Cost = 0
		for _, sub := range e.Subs {
			table = table.concatenate(c.buildWordTable(sub, required))
		}
	}
	return table
}

// mergeCheaper replaces each entry of t by that of other if it is cheaper.
func (t wordTable) mergeCheaper(other wordTable) {
	for mask, entry := range other {
		if entry.Cost < t[mask].Cost {
			t[mask] = entry
		}
	}
}

// concatenate returns the table of a word of t followed by a word of next.
func (t wordTable) concatenate(next wordTable) wordTable {
	result := newWordTable(len(t))
	for leftMask, left := range t {
		for rightMask, right := range next {
			if sum := left.Cost.Add(right.Cost); leftMask&rightMask == 0 && sum < result[leftMask|rightMask].Cost {
				result[leftMask|rightMask] = WeightedWord{sum, slices.Concat(left.Word, right.Word)}
			}
		}
	}
	return result
}
