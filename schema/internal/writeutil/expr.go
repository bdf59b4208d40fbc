package writeutil

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// CountSymbols returns how often each symbol appears in e, ignoring occurrence bounds.
func CountSymbols(e *automata.Expr) map[automata.Symbol]int {
	counts := map[automata.Symbol]int{}
	for part := range e.All() {
		if part.Op == automata.OpSymbol {
			counts[part.Symbol]++
		}
	}
	return counts
}

// CountPositions returns the number of symbols in e after unrolling its counted repetitions.
func CountPositions(e *automata.Expr) int {
	if e.Op == automata.OpSymbol {
		return 1
	}
	sum := 0
	for _, sub := range e.Subs {
		sum += CountPositions(sub)
	}
	return sum * max(e.Min, e.Max, 1)
}

// RepeatChoice returns (a | b | ...){minOccurs,} over the given symbols.
func RepeatChoice(minOccurs int, symbols ...automata.Symbol) *automata.Expr {
	return automata.Repeat(automata.Choice(MapSlice(symbols, automata.Atom)...), minOccurs, automata.Unbounded)
}

// WidenLargeCounts replaces each counted repetition of more than maxPositions positions with * or +,
// and reports whether there was one.
func WidenLargeCounts(e *automata.Expr, maxPositions int) (_ *automata.Expr, widened bool) {
	e = e.Rewrite(func(part *automata.Expr) *automata.Expr {
		body, minOccurs, maxOccurs := part.Repetition()
		if max(minOccurs, maxOccurs) <= 1 || CountPositions(part) <= maxPositions {
			return part
		}
		widened = true
		return automata.Repeat(body, min(minOccurs, 1), automata.Unbounded)
	})
	return e, widened
}

// maxExpandedSymbols limits the size of an expanded any-order group, so that it stays readable.
// The size grows with the factorial of the member count.
const maxExpandedSymbols = 24

// ExpandAnyOrder returns a deterministic expression for all interleavings of members, or false if it
// exceeds maxExpandedSymbols. a* & b & c? becomes a*, ((b, a*, (c, a*)?) | (c, a*, b, a*)).
func ExpandAnyOrder(members []*automata.Expr) (e *automata.Expr, ok bool) {
	budget := maxExpandedSymbols
	e = expandInterleavings(members, &budget)
	return e, budget >= 0
}

// expandInterleavings returns a loop over the starred members, followed by a choice of which other
// member comes first. It subtracts each symbol from budget, and stops once that is negative.
func expandInterleavings(members []*automata.Expr, budget *int) *automata.Expr {
	var starred, branches []*automata.Expr
	isNullable := true
	for i, member := range members {
		if member.IsEpsilon() {
			continue
		}
		if *budget--; *budget < 0 {
			return automata.Epsilon()
		}
		child, minOccurs, maxOccurs := member.Repetition()
		if minOccurs == 0 && maxOccurs == automata.Unbounded {
			starred = append(starred, child)
			continue
		}
		if maxOccurs != automata.Unbounded {
			maxOccurs--
		}
		remaining := slices.Clone(members)
		remaining[i], isNullable = automata.Repeat(child, max(minOccurs-1, 0), maxOccurs), isNullable && minOccurs == 0
		branches = append(branches, automata.Sequence(child, expandInterleavings(remaining, budget)))
	}
	if isNullable {
		branches = append(branches, automata.Epsilon())
	}
	loop := automata.Repeat(automata.Choice(append(starred, automata.Epsilon())...), 0, automata.Unbounded)
	return automata.Sequence(loop, automata.Choice(branches...))
}
