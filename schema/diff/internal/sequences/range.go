package sequences

import (
	"math"

	"github.com/xmlearn/xmlearn/automata"
)

// Unbounded is the Max of a [Range] without an upper bound. Arithmetic on ranges saturates at it.
const Unbounded = math.MaxInt64 / 2

// A Range is the minimum and maximum number of occurrences of a symbol in a word.
type Range struct{ Min, Max int64 }

// NewRange returns the range of a repetition, whose maxCount may be [automata.Unbounded].
func NewRange(minCount, maxCount int) Range {
	if maxCount == automata.Unbounded {
		return Range{int64(minCount), Unbounded}
	}
	return Range{int64(minCount), int64(maxCount)}
}

// Contains reports whether every count in other is in r.
func (r Range) Contains(other Range) bool { return r.Min <= other.Min && other.Max <= r.Max }

// Overlaps reports whether some count is in both ranges.
func (r Range) Overlaps(other Range) bool { return max(r.Min, other.Min) <= min(r.Max, other.Max) }

func (r Range) intersect(other Range) Range {
	return Range{max(r.Min, other.Min), min(r.Max, other.Max)}
}

func (r Range) add(other Range) Range {
	return Range{min(r.Min+other.Min, Unbounded), min(r.Max+other.Max, Unbounded)}
}

// increment returns the next value of a counter for r. If r is unbounded it saturates at r.Min.
func (r Range) increment(count int64) int64 {
	if r.Max == Unbounded {
		return min(count+1, r.Min)
	}
	return count + 1
}

func multiplySaturating(a, b int64) int64 {
	if a != 0 && b > Unbounded/a {
		return Unbounded
	}
	return a * b
}

// computeRanges returns the exact range of each symbol in e, which is a result of [Substitute].
func computeRanges(e *automata.Expr) map[automata.Symbol]Range {
	ranges := map[automata.Symbol]Range{}
	operandCounts := map[automata.Symbol]int{}
	addOperand := func(symbol automata.Symbol, operand Range) {
		switch known, seen := ranges[symbol]; {
		case e.Op == automata.OpRepeat:
			factor := NewRange(e.Min, e.Max)
			operand = Range{multiplySaturating(operand.Min, factor.Min), multiplySaturating(operand.Max, factor.Max)}
		case e.Op != automata.OpChoice:
			operand = known.add(operand)
		case seen:
			operand = Range{min(known.Min, operand.Min), max(known.Max, operand.Max)}
		}
		ranges[symbol] = operand
		operandCounts[symbol]++
	}
	if e.Op == automata.OpSymbol {
		addOperand(e.Symbol, Range{1, 1})
	}
	for _, sub := range e.Subs {
		if sub.Op == automata.OpSymbol { // avoids two maps for each leaf
			addOperand(sub.Symbol, Range{1, 1})
			continue
		}
		for symbol, operand := range computeRanges(sub) {
			addOperand(symbol, operand)
		}
	}
	for symbol, count := range operandCounts {
		if e.Op == automata.OpChoice && count < len(e.Subs) {
			ranges[symbol] = Range{0, ranges[symbol].Max}
		}
	}
	return ranges
}
