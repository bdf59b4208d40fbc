// Package sequences decides inclusion between content models, and finds counterexamples.
//
// A language is a [counter.Automaton]. One language is included in another if all its words pass
// the other's DFA and each of its counters, which are checked one at a time. Each check
// distinguishes only a few members of an any-order group, so the search merges the counters of all
// the others, and never visits the 2ⁿ states of a group of n members.
package sequences

import (
	"cmp"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema/internal/counter"
)

const (
	// maxStateCount bounds a DFA, whose construction takes quadratic time.
	maxStateCount = 1 << 12
	// maxUnrolledCount is the largest count that is unrolled even if it could have a counter.
	maxUnrolledCount = 8
)

// A Language is a set of child sequences. Its tables are built on first use.
type Language struct {
	expr        *automata.Expr // nil for the empty language
	symbolCount int
	bounds      []Bound
	ranges      map[automata.Symbol]Range

	compiled  bool
	dfa       *automata.DFA   // nil if it cannot be built
	classOf   []counter.Class // by symbol
	counters  []classCounter
	reachable [][]bool // by state and class, if there are counters: the class can still be read
}

// A Bound limits how often a symbol occurs in a whole word.
type Bound struct {
	Symbol automata.Symbol
	Range
}

// A classCounter is a [counter.Counter] or a [Bound].
type classCounter struct {
	symbols  []automata.Symbol // several for a wildcard
	class    counter.Class
	allowed  Range
	isGlobal bool // allowed.Min also applies to words that do not contain class
}

// New returns the language of the words of e, a result of [Substitute], that satisfy bounds.
// bounds must be sorted by symbol, with at most one for each.
func New(e *automata.Expr, symbolCount int, bounds ...Bound) *Language {
	return &Language{expr: e, symbolCount: symbolCount, bounds: bounds}
}

// IsNullable reports whether l contains the empty word.
func (l *Language) IsNullable() bool {
	return l.expr != nil && l.expr.IsNullable() && !slices.ContainsFunc(l.bounds, func(b Bound) bool { return b.Min > 0 })
}

// IsSyntacticallyEqual reports whether l and other have equal expressions and bounds.
func (l *Language) IsSyntacticallyEqual(other *Language) bool {
	return slices.Equal(l.bounds, other.bounds) &&
		(l.expr == other.expr || l.expr != nil && other.expr != nil && l.expr.Equal(other.expr))
}

// Range returns how often symbol occurs in the words of l. See [Language.HasExactRanges].
func (l *Language) Range(symbol automata.Symbol) Range {
	if l.ranges == nil && l.expr != nil {
		l.ranges = computeRanges(l.expr)
		for _, b := range l.bounds {
			l.ranges[b.Symbol] = l.ranges[b.Symbol].intersect(b.Range)
		}
	}
	return l.ranges[symbol]
}

// HasExactRanges reports whether some word of l attains each limit that [Language.Range] returns.
func (l *Language) HasExactRanges() bool { return len(l.bounds) == 0 }

// ReplaceSymbols returns l with replacement in place of the marked symbols. A nil replacement
// removes the words that contain them, and the empty word erases them.
func (l *Language) ReplaceSymbols(marked []bool, replacement *automata.Expr) *Language {
	if !slices.Contains(marked, true) {
		return l
	}
	return New(Substitute(l.expr, func(symbol automata.Symbol) *automata.Expr {
		if marked[symbol] {
			return replacement
		}
		return automata.Atom(symbol)
	}), l.symbolCount, slices.DeleteFunc(slices.Clone(l.bounds), func(b Bound) bool { return marked[b.Symbol] })...)
}

// Restrict returns the words of l in which the count of each symbol of limits is in its range. Each
// range must overlap the range of the symbol in l.
func (l *Language) Restrict(limits map[automata.Symbol]Range) *Language {
	if len(limits) == 0 || l.expr == nil {
		return l
	}
	occurrences, remaining := counter.CountOccurrences(l.expr, l.symbolCount), maps.Clone(limits)
	for _, b := range l.bounds {
		if limit, limited := remaining[b.Symbol]; limited {
			b.Range = b.intersect(limit)
		}
		remaining[b.Symbol] = b.Range
	}
	// A repetition that every word passes exactly once takes its limit directly, and needs no Bound.
	var applyLimits func(e *automata.Expr) *automata.Expr
	applyLimits = func(e *automata.Expr) *automata.Expr {
		if e.Op == automata.OpSequence || e.Op == automata.OpAnyOrder {
			group := &automata.Expr{Op: e.Op}
			for _, sub := range e.Subs {
				group.Subs = append(group.Subs, applyLimits(sub))
			}
			return group
		}
		body, minCount, maxCount := e.Repetition()
		limit, limited := remaining[body.Symbol]
		if body.Op != automata.OpSymbol || !limited || occurrences[body.Symbol] > 1 || !limit.Overlaps(NewRange(minCount, maxCount)) {
			return e
		}
		delete(remaining, body.Symbol)
		if limit = limit.intersect(NewRange(minCount, maxCount)); limit.Max == Unbounded {
			limit.Max = automata.Unbounded
		}
		return automata.Repeat(body, int(limit.Min), int(limit.Max))
	}
	restricted := New(Substitute(applyLimits(l.expr), automata.Atom), l.symbolCount)
	for symbol, limit := range remaining {
		restricted.bounds = append(restricted.bounds, Bound{symbol, limit})
	}
	slices.SortFunc(restricted.bounds, func(a, b Bound) int { return cmp.Compare(a.Symbol, b.Symbol) })
	return restricted
}

// compile builds the counter automaton on the first call, and reports whether it exists.
func (l *Language) compile() bool {
	if !l.compiled {
		l.compiled, l.dfa = true, l.buildDFA()
		if l.dfa != nil && len(l.counters) > 0 {
			l.reachable = computeReachableClasses(l.dfa)
		}
	}
	return l.dfa != nil
}

// buildDFA also sets l.classOf and l.counters. It returns nil if the DFA is too large, or if a
// count cannot have a counter, as when a wildcard overlaps a member of an any-order group.
func (l *Language) buildDFA() *automata.DFA {
	if l.expr == nil {
		l.classOf = make([]counter.Class, l.symbolCount)
		return automata.NewDFA(1)
	}
	a, err := counter.New(l.expr, l.symbolCount, counter.Options{MaxUnrolledCount: maxUnrolledCount})
	if err != nil {
		return nil
	}
	l.classOf = a.ClassOf
	if slices.ContainsFunc(l.bounds, func(b Bound) bool { return b.Min > 0 && l.classOf[b.Symbol] == counter.Unused }) {
		return automata.NewDFA(len(a.Members)) // the empty language
	}
	for _, c := range a.Counters {
		l.counters = append(l.counters, classCounter{c.Symbols, l.classOf[c.Symbols[0]], NewRange(c.Min, c.Max), false})
	}
	for _, b := range l.bounds {
		if l.classOf[b.Symbol] != counter.Unused && !l.addBound(b) {
			return nil
		}
	}
	a.Expr = a.Expr.Rewrite(func(e *automata.Expr) *automata.Expr { return e }) // simplification lowers the estimated cost
	a.Determinize(maxStateCount)
	return a.DFA
}

// addBound adds a counter for b. A symbol can have only one counter, so an existing one is narrowed
// instead, and the result reports whether that is exact.
func (l *Language) addBound(b Bound) (exact bool) {
	for i := range l.counters {
		if c := &l.counters[i]; slices.Contains(c.symbols, b.Symbol) {
			exact, c.allowed = len(c.symbols) == 1 && b.Min <= c.allowed.Min, c.allowed.intersect(b.Range)
			return exact
		}
	}
	l.counters = append(l.counters, classCounter{[]automata.Symbol{b.Symbol}, l.classOf[b.Symbol], b.Range, true})
	return true
}

// computeReachableClasses returns, by state and class, whether some path from the state reads the class.
func computeReachableClasses(d *automata.DFA) [][]bool {
	reachable := make([][]bool, d.StateCount())
	for state := range reachable {
		reachable[state] = make([]bool, d.SymbolCount())
	}
	for changed := true; changed; {
		changed = false
		for from := d.StateCount() - 1; from >= 0; from-- {
			for label := range d.SymbolCount() {
				to := d.Next(from, label)
				for class := 0; to != automata.Dead && class < len(reachable[from]); class++ {
					if !reachable[from][class] && (class == int(label) || reachable[to][class]) {
						reachable[from][class], changed = true, true
					}
				}
			}
		}
	}
	return reachable
}
