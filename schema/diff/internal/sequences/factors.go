package sequences

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// A sequence of n optional symbols has an automaton of n²/2 transitions, which is too many to search
// for a wide table. But if a language is a sequence of factors with disjoint symbols, a word is in it
// if and only if its symbols are in factor order and its projection on each factor is in that factor.
// Each condition involves few symbols, and needs only a search of a small projection.

const noFactor = -1

// searchFactors implements [Language.FindCounterexample] by factors. The word has minimum weight
// for the first violated condition. The outcome is Unknown if the factors of other share a symbol.
func (l *Language) searchFactors(other *Language, ignored []bool, weight Weight) (automata.Word, Outcome) {
	factors, factorOf, disjoint := other.splitFactors()
	if !disjoint || l.expr == nil {
		return nil, Unknown
	}
	allowed, undecided := make([]Range, l.symbolCount), false
	for symbol := range allowed {
		if allowed[symbol] = other.Range(automata.Symbol(symbol)); ignored != nil && ignored[symbol] {
			allowed[symbol] = Range{0, Unbounded}
		}
	}
	for symbol := range automata.Symbol(l.symbolCount) {
		if !allowed[symbol].Contains(l.Range(symbol)) {
			word, outcome := l.FindCountViolation(symbol, allowed[symbol], weight)
			if outcome == Found {
				return word, Found
			}
			undecided = undecided || outcome == Unknown
		}
	}
	if _, inversion := findInversion(l.expr, factorOf); inversion != nil {
		buildStar := func(symbol automata.Symbol) *automata.Expr {
			return automata.Repeat(automata.Atom(symbol), 0, automata.Unbounded)
		}
		if word, outcome := l.searchProjection(automata.Sequence(buildStar(inversion.first), buildStar(inversion.last)), weight); outcome == Found {
			return word, Found
		}
		undecided = true // l.bounds may exclude this inversion and allow another
	}
	ownFactors, ownFactorOf, ownDisjoint := l.splitFactors()
	for _, factor := range factors {
		if ownDisjoint {
			if index := ownFactorOf[getFirstSymbol(factor)]; index != noFactor && ownFactors[index].Equal(factor) {
				continue
			}
		}
		if l.needsOnlyRanges(factor) {
			continue
		}
		word, outcome := l.searchProjection(factor, weight)
		if outcome == Found {
			return word, Found
		}
		undecided = undecided || outcome == Unknown
	}
	if undecided {
		return nil, Unknown
	}
	return nil, NotFound
}

// splitFactors returns the factors of l's top-level sequence, and each symbol's index in them.
// disjoint is false if a symbol is in two factors, or if l is empty.
func (l *Language) splitFactors() (factors []*automata.Expr, factorOf []int, disjoint bool) {
	if l.expr == nil {
		return nil, nil, false
	}
	factors, factorOf = appendFactors(nil, l.expr), slices.Repeat([]int{noFactor}, l.symbolCount)
	for index, factor := range factors {
		for part := range factor.All() {
			if part.Op != automata.OpSymbol {
				continue
			}
			if known := factorOf[part.Symbol]; known != noFactor && known != index {
				return nil, nil, false
			}
			factorOf[part.Symbol] = index
		}
	}
	return factors, factorOf, true
}

func appendFactors(factors []*automata.Expr, e *automata.Expr) []*automata.Expr {
	switch {
	case e.Op == automata.OpSequence:
		for _, sub := range e.Subs {
			factors = appendFactors(factors, sub)
		}
		return factors
	case e.Op == automata.OpRepeat && e.Max == 1 && (e.Min == 1 || e.Subs[0].IsNullable()):
		return appendFactors(factors, e.Subs[0])
	}
	return append(factors, e)
}

// needsOnlyRanges reports whether the projection of l on a factor is in that factor, given that
// each symbol's count is in its range.
func (l *Language) needsOnlyRanges(factor *automata.Expr) bool {
	isCompound := func(e *automata.Expr) bool { return e.Op != automata.OpSymbol }
	isCountedCompound := func(e *automata.Expr) bool {
		body, _, _ := e.Repetition()
		return isCompound(body)
	}
	switch body, minCount, maxCount := factor.Repetition(); {
	case factor.Op == automata.OpAnyOrder:
		return !slices.ContainsFunc(factor.Subs, isCountedCompound)
	case body.Op == automata.OpChoice && maxCount == automata.Unbounded && !slices.ContainsFunc(body.Subs, isCompound):
		return minCount == 0 || minCount == 1 && !l.ReplaceSymbols(markAbsentSymbols(factor, l.symbolCount), automata.Epsilon()).IsNullable()
	}
	return !isCountedCompound(factor)
}

// A span is the two symbols of an expression that have the lowest and the highest factor index.
type span struct{ first, last automata.Symbol }

// findInversion returns the span of e, which is nil if no symbol of e is in a factor. It also
// returns two symbols, if there are any, for which a word of e has last somewhere before first.
func findInversion(e *automata.Expr, factorOf []int) (combined, inversion *span) {
	if e.Op == automata.OpSymbol && factorOf[e.Symbol] != noFactor {
		return &span{e.Symbol, e.Symbol}, nil
	}
	for _, sub := range e.Subs {
		subSpan, inner := findInversion(sub, factorOf)
		switch {
		case inner != nil:
			return nil, inner
		case subSpan == nil:
			continue
		case combined == nil:
			combined = subSpan
		case e.Op != automata.OpChoice && factorOf[subSpan.first] < factorOf[combined.last]:
			return nil, &span{subSpan.first, combined.last}
		case e.Op == automata.OpAnyOrder && factorOf[combined.first] < factorOf[subSpan.last]:
			return nil, &span{combined.first, subSpan.last}
		}
		if factorOf[subSpan.first] < factorOf[combined.first] {
			combined.first = subSpan.first
		}
		if factorOf[subSpan.last] > factorOf[combined.last] {
			combined.last = subSpan.last
		}
	}
	if e.Op == automata.OpRepeat && e.Max != 1 && combined != nil && factorOf[combined.first] < factorOf[combined.last] {
		return nil, combined
	}
	return combined, nil
}
