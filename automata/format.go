package automata

import (
	"fmt"
	"strings"
)

// String formats e with a, b, c and so on for its symbols.
func (e *Expr) String() string {
	return e.Format(func(symbol Symbol) string {
		if symbol < 26 {
			return string('a' + rune(symbol))
		}
		return fmt.Sprint("s", symbol)
	})
}

// Format formats e in the notation of content models: (a | b)+, (c & d?), e{2}.
func (e *Expr) Format(name func(Symbol) string) string {
	formatOperand := func(sub *Expr) string {
		if len(sub.Subs) > 1 || sub.Op == OpRepeat && e.Op == OpRepeat {
			return "(" + sub.Format(name) + ")"
		}
		return sub.Format(name)
	}
	switch {
	case e.Op == OpSymbol:
		return name(e.Symbol)
	case e.Op == OpRepeat:
		return formatOperand(e.Subs[0]) + formatQuantifier(e.Min, e.Max)
	case e.IsEpsilon():
		return "()"
	case len(e.Subs) == 0:
		return "∅"
	}
	parts := make([]string, len(e.Subs))
	for i, sub := range e.Subs {
		parts[i] = formatOperand(sub)
	}
	return strings.Join(parts, [...]string{OpSequence: ", ", OpChoice: " | ", OpAnyOrder: " & "}[e.Op])
}

func formatQuantifier(minCount, maxCount int) string {
	switch {
	case minCount == 0 && maxCount == 1:
		return "?"
	case minCount == 0 && maxCount == Unbounded:
		return "*"
	case minCount == 1 && maxCount == Unbounded:
		return "+"
	case maxCount == Unbounded:
		return fmt.Sprintf("{%d,}", minCount)
	case minCount == maxCount:
		return fmt.Sprintf("{%d}", minCount)
	}
	return fmt.Sprintf("{%d,%d}", minCount, maxCount)
}
