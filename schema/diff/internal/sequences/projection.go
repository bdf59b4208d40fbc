package sequences

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// A projection is a language reduced for a search that concerns only some symbols. Each run of
// subexpressions without them is replaced by a placeholder symbol for its minimum-weight word.
type projection struct {
	*Language
	hidden     []bool          // by original symbol: it is replaced by placeholders
	expansions []automata.Word // by placeholder; placeholders are numbered from len(hidden)
	weights    []int           // by placeholder
	weight     Weight          // of the original symbols
}

// project keeps the symbols of kept, and those that l.bounds constrains.
func (l *Language) project(kept *automata.Expr, weight Weight) *projection {
	p := &projection{hidden: markAbsentSymbols(kept, l.symbolCount), weight: weight}
	for _, b := range l.bounds {
		p.hidden[b.Symbol] = false
	}
	var reduced *automata.Expr
	if l.expr != nil {
		var word automata.Word
		if reduced, word = p.reduceExpr(l.expr); reduced == nil {
			reduced = p.addPlaceholder(word)
		}
	}
	p.Language = New(Substitute(reduced, automata.Atom), l.symbolCount+len(p.expansions), l.bounds...)
	return p
}

// reduceExpr returns e with placeholders. If all symbols of e are hidden, it returns nil and a
// minimum-weight word of e instead.
func (p *projection) reduceExpr(e *automata.Expr) (*automata.Expr, automata.Word) {
	if e.Op == automata.OpSymbol {
		if p.hidden[e.Symbol] {
			return nil, automata.Word{e.Symbol}
		}
		return e, nil
	}
	var subs []*automata.Expr
	var pending automata.Word
	hasPending := false
	flushPending := func() {
		if hasPending {
			subs, pending, hasPending = append(subs, p.addPlaceholder(pending)), nil, false
		}
	}
	for _, sub := range e.Subs {
		switch reduced, word := p.reduceExpr(sub); {
		case reduced != nil:
			if e.Op == automata.OpSequence {
				flushPending()
			}
			subs = append(subs, reduced)
		case e.Op != automata.OpChoice:
			pending, hasPending = append(pending, word...), true
		case !hasPending || p.weight.sumWord(word) < p.weight.sumWord(pending):
			pending, hasPending = word, true
		}
	}
	if len(subs) > 0 {
		flushPending()
		return &automata.Expr{Op: e.Op, Min: e.Min, Max: e.Max, Subs: subs}, nil
	}
	if e.Op == automata.OpRepeat {
		return nil, slices.Repeat(pending, min(e.Min, maxStepCount/(len(pending)+1)+1))
	}
	return nil, pending
}

func (p *projection) addPlaceholder(expansion automata.Word) *automata.Expr {
	if len(expansion) == 0 {
		return automata.Epsilon()
	}
	p.expansions, p.weights = append(p.expansions, expansion), append(p.weights, p.weight.sumWord(expansion))
	return automata.Atom(automata.Symbol(len(p.hidden) + len(p.expansions) - 1))
}

// expandWord replaces the placeholders in word.
func (p *projection) expandWord(word automata.Word) (expanded automata.Word) {
	for _, symbol := range word {
		if index := int(symbol) - len(p.hidden); index >= 0 {
			expanded = append(expanded, p.expansions[index]...)
		} else {
			expanded = append(expanded, symbol)
		}
	}
	return expanded
}

// getWeight extends p.weight to the placeholders.
func (p *projection) getWeight(symbol automata.Symbol) int {
	if index := int(symbol) - len(p.hidden); index >= 0 {
		return p.weights[index]
	}
	return p.weight(symbol)
}

// searchProjection returns a minimum-weight word of l whose projection on the symbols of e is not in e.
func (l *Language) searchProjection(e *automata.Expr, weight Weight) (automata.Word, Outcome) {
	p := l.project(e, weight)
	word, outcome := p.searchProduct(New(e, p.symbolCount), markAbsentSymbols(e, p.symbolCount), p.getWeight)
	return p.expandWord(word), outcome
}
