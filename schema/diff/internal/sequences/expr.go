package sequences

import (
	"cmp"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// Substitute replaces each symbol of e by replace(symbol). A nil expression is the empty language,
// and propagates upward, so every symbol of the result occurs in some word. Unlike the constructors
// of package automata it takes linear time, and it sorts the operands of choices and any-order groups.
func Substitute(e *automata.Expr, replace func(automata.Symbol) *automata.Expr) *automata.Expr {
	if e == nil {
		return nil
	}
	if e.Op == automata.OpSymbol {
		return replace(e.Symbol)
	}
	result := &automata.Expr{Op: e.Op, Min: e.Min, Max: e.Max}
	optional := e.Op == automata.OpRepeat && e.Min == 0
	for _, sub := range e.Subs {
		switch operand := Substitute(sub, replace); {
		case operand == nil && e.Op != automata.OpChoice && !optional:
			return nil
		case operand == nil:
		case operand.IsEpsilon():
			optional = optional || e.Op == automata.OpChoice
		case operand.Op == e.Op && e.Op != automata.OpRepeat:
			result.Subs = append(result.Subs, operand.Subs...)
		default:
			result.Subs = append(result.Subs, operand)
		}
	}
	switch {
	case len(result.Subs) == 0 && e.Op == automata.OpChoice && !optional:
		return nil
	case len(result.Subs) == 0:
		return automata.Epsilon()
	case e.Op == automata.OpRepeat:
		return result
	case len(result.Subs) == 1:
		result = result.Subs[0]
	case e.Op != automata.OpSequence:
		slices.SortStableFunc(result.Subs, func(a, b *automata.Expr) int { return cmp.Compare(getFirstSymbol(a), getFirstSymbol(b)) })
	}
	if optional && !result.IsNullable() {
		return &automata.Expr{Op: automata.OpRepeat, Max: 1, Subs: []*automata.Expr{result}}
	}
	return result
}

func getFirstSymbol(e *automata.Expr) automata.Symbol {
	for len(e.Subs) > 0 {
		e = e.Subs[0]
	}
	return e.Symbol
}

// NewChoice returns the choice of symbols, or nil if there are none.
func NewChoice(symbols []automata.Symbol) *automata.Expr {
	switch len(symbols) {
	case 0:
		return nil
	case 1:
		return automata.Atom(symbols[0])
	}
	choice := &automata.Expr{Op: automata.OpChoice}
	for _, symbol := range symbols {
		choice.Subs = append(choice.Subs, automata.Atom(symbol))
	}
	return choice
}

// markAbsentSymbols returns, for each of symbolCount symbols, whether it does not occur in e.
func markAbsentSymbols(e *automata.Expr, symbolCount int) []bool {
	absent := slices.Repeat([]bool{true}, symbolCount)
	for part := range e.All() {
		if part.Op == automata.OpSymbol {
			absent[part.Symbol] = false
		}
	}
	return absent
}
