package validate

import (
	"fmt"
	"math"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema/internal/counter"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
)

// A counter automaton has counters only for single names outside loops, and must unroll a count
// such as (a, b){0,1000000}. Where that is too costly, the DFA reads it as (a, b)*, and the matcher
// in this file runs beside the DFA to check the exact counts. It builds no states, but it allocates
// for each child, so only such types use it.

const (
	// maxUnrollingCost is the most that unrolled counts may add to the cost of building a DFA.
	maxUnrollingCost = 1 << 10

	// maxDerivativeCount bounds the work for one child. Exceeding it is reported as findingcode.CountLimit,
	// and takes a nondeterministic model such as (a{1,2}, b?){5000}, which schema.Schema.Check rejects.
	maxDerivativeCount = 64
)

// relaxLargeCounts returns e and nil if its counts can be unrolled. Otherwise it returns e with
// each count widened to * or +, and an exact equivalent of e for a [derivativeMatcher].
func relaxLargeCounts(e *automata.Expr) (relaxed, exact *automata.Expr) {
	cost := counter.EstimateNFACost(e, maxStateCount)
	if cost <= maxUnrollingCost {
		return e, nil
	}
	relaxed = e.Rewrite(func(part *automata.Expr) *automata.Expr {
		if body, minCount, maxCount := part.Repetition(); max(minCount, maxCount) > 1 {
			return automata.Repeat(body, min(minCount, 1), automata.Unbounded)
		}
		return part
	})
	if cost <= counter.EstimateNFACost(relaxed, maxStateCount)+maxUnrollingCost {
		return e, nil
	}
	return relaxed, e.Rewrite(mergeNestedCounts)
}

// mergeNestedCounts rewrites (e{a,b}){m,n} as e{am,bn} if every count in that range is possible,
// which leaves only one way to count the children.
func mergeNestedCounts(outer *automata.Expr) *automata.Expr {
	if outer.Op != automata.OpRepeat || outer.Subs[0].Op != automata.OpRepeat || outer.Max == 0 || outer.Subs[0].Max == 0 {
		return outer
	}
	multiply := func(a, b int) int { return int(min(int64(a)*int64(b), math.MaxInt32)) }
	inner := outer.Subs[0]
	innerMax := inner.Max
	if innerMax == automata.Unbounded {
		innerMax = math.MaxInt32
	}
	// The widest gap is between outer.Min iterations and one more.
	if outer.Min != outer.Max && multiply(outer.Min+1, inner.Min)-1 > multiply(outer.Min, innerMax) {
		return outer
	}
	maxCount := automata.Unbounded
	if inner.Max != automata.Unbounded && outer.Max != automata.Unbounded {
		maxCount = multiply(inner.Max, outer.Max)
	}
	return automata.Repeat(inner.Subs[0], multiply(inner.Min, outer.Min), maxCount)
}

// A derivative is an Antimirov partial derivative with counters: the unmatched suffix of expr,
// concatenated with rest. The nil derivative is the empty word.
type derivative struct {
	expr    *automata.Expr
	matched int // iterations of a repetition, or operands of a sequence
	rest    *derivative
}

// A derivativeMatcher holds one derivative for each way to match the children so far.
type derivativeMatcher struct{ derivatives []*derivative }

// deriveAll returns the derivatives after one more child of the given class. Unless enforceMin is
// set, a repetition may end before its minimum.
func (m *derivativeMatcher) deriveAll(class counter.Class, enforceMin bool) (next []*derivative) {
	for _, d := range m.derivatives {
		for ; d != nil; d = d.rest {
			next = d.appendDerivatives(next, class, enforceMin)
			if !d.isHeadNullable(enforceMin) {
				break
			}
		}
	}
	return next
}

// appendDerivatives appends to next the derivatives in which d.expr itself matches class.
func (d *derivative) appendDerivatives(next []*derivative, class counter.Class, enforceMin bool) []*derivative {
	deriveSub := func(sub *automata.Expr, rest *derivative) {
		next = (&derivative{sub, 0, rest}).appendDerivatives(next, class, enforceMin)
	}
	switch e := d.expr; e.Op {
	case automata.OpSymbol:
		if e.Symbol == class && !slices.ContainsFunc(next, func(kept *derivative) bool { return kept.subsumes(d.rest) }) {
			return append(slices.DeleteFunc(next, d.rest.subsumes), d.rest)
		}
	case automata.OpChoice:
		for _, sub := range e.Subs {
			deriveSub(sub, d.rest)
		}
	case automata.OpSequence:
		for i := d.matched; i < len(e.Subs); i++ {
			if deriveSub(e.Subs[i], &derivative{e, i + 1, d.rest}); !e.Subs[i].IsNullable() {
				break
			}
		}
	case automata.OpRepeat:
		if e.Max == automata.Unbounded {
			deriveSub(e.Subs[0], &derivative{e, min(d.matched+1, e.Min), d.rest})
		} else if d.matched < e.Max {
			deriveSub(e.Subs[0], &derivative{e, d.matched + 1, d.rest})
		}
	}
	return next
}

// isHeadNullable reports whether d.expr needs no more children.
func (d *derivative) isHeadNullable(enforceMin bool) bool {
	switch e := d.expr; e.Op {
	case automata.OpSequence:
		return !slices.ContainsFunc(e.Subs[d.matched:], func(sub *automata.Expr) bool { return !sub.IsNullable() })
	case automata.OpRepeat:
		return d.matched >= e.Min || e.Subs[0].IsNullable() || !enforceMin && d.matched > 0
	}
	return d.expr.IsNullable()
}

func (d *derivative) isNullable() bool {
	return d == nil || d.isHeadNullable(true) && d.rest.isNullable()
}

// subsumes is a syntactic test that the language of d includes that of other. Once a repetition
// has reached its minimum, fewer iterations allow more words.
func (d *derivative) subsumes(other *derivative) bool {
	for ; d != other; d, other = d.rest, other.rest {
		if d == nil || other == nil || d.expr != other.expr {
			return false
		}
		allowsMore := d.expr.Op == automata.OpRepeat && d.matched < other.matched && d.isHeadNullable(true)
		if !allowsMore && d.matched != other.matched {
			return false
		}
	}
	return true
}

// advanceMatcher moves parent.matcher past a child. Any violation stops the matcher.
func (c *Checker) advanceMatcher(parent *element, found *child) {
	matcher := parent.matcher
	parent.matcher = nil
	if parent.recovery != nil {
		return
	}
	switch next := matcher.deriveAll(found.class, true); {
	case len(next) > maxDerivativeCount:
		ambiguous := fmt.Sprint("children of ", c.formatStartTag(parent), " that match its nested counts in more than ", maxDerivativeCount, " ways")
		c.emitAtTag(findingcode.CountLimit, ambiguous, "a content model whose counts can be checked")
	case len(next) > 0:
		matcher.derivatives, parent.matcher = next, matcher
	case len(matcher.deriveAll(found.class, false)) > 0:
		c.emitMissingSibling("another repetition")
	default:
		c.emitAtTag(findingcode.RepeatedElement, "another "+c.formatCurrentTag(), "fewer repetitions in "+c.formatStartTag(parent))
	}
}

func (c *Checker) finishMatcher(e *element) {
	if e.recovery == nil && !slices.ContainsFunc(e.matcher.derivatives, (*derivative).isNullable) {
		c.emitMissingChild("another repetition")
	}
}
