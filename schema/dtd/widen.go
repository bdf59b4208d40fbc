package dtd

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
)

const (
	// maxUnrolledPositions limits the size of an unrolled counted repetition.
	maxUnrolledPositions = 16

	// maxPositions limits the size of a content model, as determinizing it takes at least quadratic time.
	maxPositions = 2500

	// maxGroupDepth stays below the 128 levels of parentheses that libxml2 reads.
	maxGroupDepth = 120
)

// removeAnyOrder expands the small any-order groups of e, and widens the others.
func (w *writer) removeAnyOrder(e *automata.Expr) *automata.Expr {
	return e.Rewrite(func(part *automata.Expr) *automata.Expr {
		if part.Op != automata.OpAnyOrder {
			return part
		}
		if expanded, ok := writeutil.ExpandAnyOrder(part.Subs); ok {
			return expanded
		}
		w.wideningReasons["children in any order are not counted"] = true
		return part.WidenAnyOrder()
	})
}

// removeEmptyChoices removes the subexpressions that match nothing, for which a DTD has no syntax.
func removeEmptyChoices(e *automata.Expr) *automata.Expr {
	isEmptyChoice := func(part *automata.Expr) bool { return part.Op == automata.OpChoice && len(part.Subs) == 0 }
	return e.Rewrite(func(part *automata.Expr) *automata.Expr {
		switch {
		case !slices.ContainsFunc(part.Subs, isEmptyChoice):
			return part
		case part.IsNullable():
			return automata.Epsilon()
		}
		return automata.Choice()
	})
}

// widenLargeCounts widens the counted repetitions of e that are too large to unroll.
func (w *writer) widenLargeCounts(e *automata.Expr) *automata.Expr {
	limit := maxUnrolledPositions
	if w.schema.NamespaceUnaware { // the source DTD had them unrolled
		limit = maxPositions
	}
	e, widened := writeutil.WidenLargeCounts(e, limit)
	if widened {
		w.wideningReasons["a large occurrence bound is not checked"] = true
	}
	return e
}

// buildContentModel returns a deterministic expression without counts that matches at least the words of e.
func (w *writer) buildContentModel(e *automata.Expr, symbolCount automata.Symbol) *automata.Expr {
	model := e.WidenAnyOrder() // IsDeterministic treats any-order groups this way
	size := writeutil.CountPositions(model)
	// An expression in which each symbol has one position is always deterministic.
	if size != len(writeutil.CountSymbols(model)) && (size > maxPositions || !model.IsDeterministic()) {
		model = w.determinize(model, symbolCount)
	}
	if model != nil {
		if model = model.UnrollCounts(); measureGroupDepth(model) <= maxGroupDepth {
			return model
		}
	}
	w.wideningReasons["the content model is too large, so the order of children is not checked"] = true
	symbols := make([]automata.Symbol, symbolCount)
	for symbol := range symbolCount {
		symbols[symbol] = symbol
	}
	if e.IsNullable() {
		return writeutil.RepeatChoice(0, symbols...)
	}
	return writeutil.RepeatChoice(1, symbols...)
}

// determinize rebuilds e from its minimal DFA, or returns nil if that exceeds maxPositions.
func (w *writer) determinize(e *automata.Expr, symbolCount automata.Symbol) *automata.Expr {
	if writeutil.CountPositions(e) > maxPositions {
		return nil
	}
	dfa := e.NFA(symbolCount).Determinize(maxPositions)
	if dfa == nil {
		return nil
	}
	dfa = dfa.Minimize()
	positions := map[automata.Edge]bool{} // one for each pair of symbol and target state
	for state := range dfa.StateCount() {
		for symbol := range symbolCount {
			if target := dfa.Next(state, symbol); target != automata.Dead {
				positions[automata.Edge{Symbol: symbol, To: target}] = true
			}
		}
	}
	if len(positions) > maxPositions {
		return nil
	}
	model, isExact := dfa.DeterministicExpr()
	if !isExact {
		w.wideningReasons["a content model must be deterministic"] = true
	}
	return model.WidenAnyOrder()
}

// measureGroupDepth returns the nesting depth of the parentheses in e.
func measureGroupDepth(e *automata.Expr) (depth int) {
	for _, sub := range e.Subs {
		depth = max(depth, measureGroupDepth(sub))
	}
	if len(e.Subs) > 1 || e.Op == automata.OpRepeat && e.Subs[0].Op == automata.OpRepeat {
		depth++
	}
	return depth
}
