package schema

import (
	"math"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

const (
	// maxOccurs is the largest maxOccurs that XML Schema validators accept.
	maxOccurs = math.MaxInt32
	// maxContentDepth bounds recursion, and the cost of rewrites that traverse each subexpression.
	maxContentDepth = 1000
)

// A contentChecker checks the invariants that span a whole content expression.
type contentChecker struct {
	*checker
	children        []Element
	occurrences     []int             // by symbol
	anyOrderSymbols []automata.Symbol // the members of any-order groups
	mayBeAmbiguous  bool              // it has a repeated symbol or a count, so it may not be deterministic
}

func (c *checker) checkContent(t *Type) {
	if c.err != nil {
		return
	}
	cc := contentChecker{checker: c, children: t.Children, occurrences: make([]int, len(t.Children))}
	cc.checkExpr(t.Content, 0, false)
	for _, symbol := range cc.anyOrderSymbols {
		c.require(!slices.ContainsFunc(t.Children, func(w Element) bool {
			return w.IsWildcard() && (t.Children[symbol].IsWildcard() || w.Wildcard.Admits(t.Children[symbol].Name.Space))
		}), "%q is in an any-order group and matches a wildcard", t.Children[symbol].Name)
		c.require(cc.occurrences[symbol] == 1, "%q is in an any-order group and occurs again", t.Children[symbol].Name)
	}
	if c.err != nil || !cc.mayBeAmbiguous {
		return
	}
	if small := t.Content.WithFewCopies(); c.require(countPositions(small) <= maxPositionCount, "its content is too large to check") {
		c.require(small.IsDeterministic(), "its content is not deterministic")
	}
}

func (c *contentChecker) checkExpr(e *automata.Expr, depth int, repeated bool) {
	if !c.require(depth <= maxContentDepth, "its content is nested too deeply") {
		return
	}
	switch e.Op {
	case automata.OpSymbol:
		if c.require(0 <= e.Symbol && int(e.Symbol) < len(c.children), "symbol %d is not among its children", e.Symbol) {
			c.occurrences[e.Symbol]++
			c.mayBeAmbiguous = c.mayBeAmbiguous || c.occurrences[e.Symbol] > 1
		}
	case automata.OpRepeat:
		possible := 0 <= e.Min && (e.Max == automata.Unbounded || max(e.Min, 1) <= e.Max)
		c.require(possible && max(e.Min, e.Max) <= maxOccurs, "the occurrence range {%d,%d} is invalid", e.Min, e.Max)
		// A count of one symbol can be ambiguous only if it is itself repeated: (a{1,2})*.
		c.mayBeAmbiguous = c.mayBeAmbiguous || max(e.Min, e.Max) > 1 && (repeated || e.Subs[0].Op != automata.OpSymbol)
		repeated = repeated || e.Max != 1
	case automata.OpAnyOrder:
		c.require(!repeated, "an any-order group is repeated")
	}
	for _, sub := range e.Subs {
		c.checkExpr(sub, depth+1, repeated)
		if e.Op == automata.OpAnyOrder && c.err == nil {
			body, _, _ := sub.Repetition()
			if c.require(body.Op == automata.OpSymbol, "a member of an any-order group is not a child or a repeated child") {
				c.anyOrderSymbols = append(c.anyOrderSymbols, body.Symbol)
			}
		}
	}
}
