package pattern

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
)

// formatExpr writes an expression over runs in the syntax that XSD and Go share.
func formatExpr(e *automata.Expr, runs []run) string {
	counted := e.Substitute(func(symbol automata.Symbol) *automata.Expr {
		if length := runs[symbol].length; length != variableLength {
			return automata.Repeat(automata.Atom(symbol), length, length)
		}
		return automata.Repeat(automata.Atom(symbol), 1, automata.Unbounded)
	})
	return writer{runs}.write(counted, automata.OpChoice)
}

// A writer writes each symbol as one character of its run's class.
type writer struct{ pieces []run }

// write returns e as a part of an expression of the given kind.
func (w writer) write(e *automata.Expr, within automata.Op) string {
	var text string
	switch e.Op {
	case automata.OpSymbol:
		return w.pieces[e.Symbol].class.String()
	case automata.OpRepeat:
		text = formatRepeat(w.write(e.Subs[0], e.Op), e.Min, e.Max)
	default:
		parts := make([]string, len(e.Subs))
		for i, sub := range e.Subs {
			parts[i] = w.write(sub, e.Op)
		}
		text = strings.Join(parts, map[automata.Op]string{automata.OpChoice: "|"}[e.Op])
	}
	if within == automata.OpRepeat || within == automata.OpSequence && e.Op == automata.OpChoice {
		return "(" + text + ")"
	}
	return text
}

func formatRepeat(atom string, minCount, maxCount int) string {
	switch {
	case minCount == 0 && maxCount == 1:
		return atom + "?"
	case minCount == 0 && maxCount == automata.Unbounded:
		return atom + "*"
	case minCount == 1 && maxCount == automata.Unbounded:
		return atom + "+"
	case maxCount == automata.Unbounded:
		return fmt.Sprintf("%s{%d,}", atom, minCount)
	case minCount < maxCount:
		return fmt.Sprintf("%s{%d,%d}", atom, minCount, maxCount)
	case (minCount-1)*len(atom) < len("{2}"):
		return strings.Repeat(atom, minCount)
	}
	return fmt.Sprintf("%s{%d}", atom, minCount)
}

// String returns the class as a character or in brackets.
func (c charClass) String() string {
	var text strings.Builder
	// XSD has no \$, and to Go a bare $ is an anchor.
	bracketed, special := c.size() > 1 || c.contains('$'), `\|.?*+(){}[]^`
	if bracketed {
		special = `\[]^-`
	}
	for character := byte('!'); character <= '~'; character++ {
		if !c.contains(character) {
			continue
		}
		if strings.IndexByte(special, character) >= 0 {
			text.WriteByte('\\')
		}
		text.WriteByte(character)
		if character == '0' || character == 'A' || character == 'a' {
			for c.contains(character+1) && alphanumerics.contains(character+1) {
				character++
			}
			text.Write([]byte{'-', character})
		}
	}
	if bracketed {
		return "[" + text.String() + "]"
	}
	return text.String()
}

// foldRepeats replaces the longest periodic part of a sequence, or the last of several, by a
// counted repetition: a, b, a, b, a becomes a, (b, a){2}.
func foldRepeats(e *automata.Expr) *automata.Expr {
	if e.Op != automata.OpSequence {
		return e
	}
	folded, saved := e, 0
	for start := range e.Subs {
		for period := 2; start+2*period <= len(e.Subs); period++ {
			unit, rest, count := e.Subs[start:start+period], e.Subs[start+period:], 1
			for len(rest) >= period && slices.EqualFunc(unit, rest[:period], (*automata.Expr).Equal) {
				rest, count = rest[period:], count+1
			}
			if count > 1 && (count-1)*period >= saved {
				counted := automata.Repeat(automata.Sequence(unit...), count, count)
				folded, saved = automata.Sequence(slices.Concat(e.Subs[:start], []*automata.Expr{counted}, rest)...), (count-1)*period
			}
		}
	}
	return folded
}
