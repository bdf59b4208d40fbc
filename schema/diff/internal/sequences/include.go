package sequences

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema/internal/counter"
)

// An Outcome is the result of a search for a word.
type Outcome uint8

const (
	NotFound Outcome = iota // no such word exists
	Found
	Unknown // the search exceeded its limits
)

// A Weight gives each symbol a positive cost. The weight of a word is the sum over its symbols.
type Weight func(automata.Symbol) int

func (w Weight) sumWord(word automata.Word) (sum int) {
	for _, symbol := range word {
		sum += w(symbol)
	}
	return sum
}

// A monitor is an implicit DFA that checks one property of a word.
type monitor struct {
	classify    func(automata.Symbol) int // equal for symbols that next does not distinguish
	next        func(automata.State, automata.Symbol) automata.State
	isAccepting func(automata.State) bool
}

// maxAutomatonSymbols is the alphabet size above which factors are tried before automata.
const maxAutomatonSymbols = 256

// FindCounterexample returns a word of l that is not in other, after the ignored symbols are erased
// from both. ignored may be nil. If the product search decides it, the word has minimum weight.
func (l *Language) FindCounterexample(other *Language, ignored []bool, weight Weight) (automata.Word, Outcome) {
	other = other.ReplaceSymbols(ignored, automata.Epsilon())
	unused := make([]bool, l.symbolCount)
	for symbol := range automata.Symbol(l.symbolCount) {
		unused[symbol] = l.Range(symbol).Max == 0 && other.Range(symbol).Min == 0
	}
	erased := l.ReplaceSymbols(ignored, automata.Epsilon())
	if erased.IsSyntacticallyEqual(other) || erased.IsSyntacticallyEqual(other.ReplaceSymbols(unused, nil)) {
		return nil, NotFound
	}
	first, second := l.searchProduct, l.searchFactors
	if l.symbolCount > maxAutomatonSymbols {
		first, second = second, first
	}
	if word, outcome := first(other, ignored, weight); outcome != Unknown {
		return word, outcome
	}
	return second(other, ignored, weight)
}

// searchProduct implements [Language.FindCounterexample] by a search of the product automaton. The
// ignored symbols are already erased from other.
func (l *Language) searchProduct(other *Language, ignored []bool, weight Weight) (automata.Word, Outcome) {
	if !other.compile() {
		return nil, Unknown
	}
	best, bestOutcome := l.findRejectedWord(other.newOrderMonitor(ignored), weight)
	for _, c := range other.counters {
		if c.allowed == (Range{0, Unbounded}) || len(c.symbols) == 1 && c.allowed.Contains(l.Range(c.symbols[0])) {
			continue
		}
		isTrigger := func(symbol automata.Symbol) bool { return other.classOf[symbol] == c.class }
		if c.isGlobal {
			isTrigger = nil
		}
		word, outcome := l.findRejectedWord(newCountMonitor(c.symbols, c.allowed, isTrigger), weight)
		if outcome != NotFound && bestOutcome != Found || outcome == Found && weight.sumWord(word) < weight.sumWord(best) {
			best, bestOutcome = word, outcome
		}
	}
	return best, bestOutcome
}

// FindCountViolation returns a minimum-weight word of l in which the count of symbol is not in allowed.
func (l *Language) FindCountViolation(symbol automata.Symbol, allowed Range, weight Weight) (automata.Word, Outcome) {
	p := l.project(automata.Atom(symbol), weight)
	word, outcome := p.findRejectedWord(newCountMonitor([]automata.Symbol{symbol}, allowed, nil), p.getWeight)
	return p.expandWord(word), outcome
}

// newOrderMonitor returns the DFA of l as a monitor that skips the ignored symbols.
func (l *Language) newOrderMonitor(ignored []bool) monitor {
	const skipped = -1
	classify := func(symbol automata.Symbol) int {
		if ignored != nil && ignored[symbol] {
			return skipped
		}
		return int(l.classOf[symbol])
	}
	return monitor{
		classify:    classify,
		isAccepting: l.dfa.IsAccepting,
		next: func(from automata.State, symbol automata.Symbol) automata.State {
			if class := classify(symbol); class != skipped {
				return l.dfa.Next(from, counter.Class(class))
			}
			return from
		},
	}
}

// newCountMonitor returns a monitor that accepts a word if its total of the counted symbols is in
// allowed. Unless isTrigger is nil, it also accepts a word that has no trigger. The state is 0
// before the first trigger or counted symbol, and then the count plus one.
func newCountMonitor(counted []automata.Symbol, allowed Range, isTrigger func(automata.Symbol) bool) monitor {
	const otherClass, triggerClass, countedClass = 0, 1, 2
	classify := func(symbol automata.Symbol) int {
		switch {
		case slices.Contains(counted, symbol):
			return countedClass
		case isTrigger != nil && isTrigger(symbol):
			return triggerClass
		}
		return otherClass
	}
	getCount := func(state automata.State) int64 { return int64(max(state-1, 0)) }
	return monitor{
		classify: classify,
		isAccepting: func(state automata.State) bool {
			return state == automata.Start && isTrigger != nil || getCount(state) >= allowed.Min
		},
		next: func(from automata.State, symbol automata.Symbol) automata.State {
			switch class := classify(symbol); {
			case class == otherClass:
				return from
			case class == triggerClass:
				return max(from, 1)
			case getCount(from) == allowed.Max:
				return automata.Dead
			}
			return automata.State(allowed.increment(getCount(from))) + 1
		},
	}
}
