package notation

import (
	"slices"
	"strings"
	"unicode"

	"github.com/xmlearn/xmlearn/automata"
)

// FormatExpr is the inverse of [Alphabet.ParseExpr]: (a|b)*b(a|b). e must have no any-order group.
func (a Alphabet) FormatExpr(e *automata.Expr) string {
	switch {
	case e.Op == automata.OpSymbol && isLongName(a[e.Symbol]):
		return "<" + escape(a[e.Symbol], `<>\`) + ">"
	case e.Op == automata.OpSymbol:
		return escape(a[e.Symbol], operators)
	case e.IsEpsilon():
		return EmptyWord
	case len(e.Subs) == 0:
		return "∅"
	case a.isCharacterClass(e):
		return a.formatCharacterClass(e)
	}
	parts := make([]string, len(e.Subs))
	for i, sub := range e.Subs {
		parts[i] = a.FormatExpr(sub)
		if isCompound := len(sub.Subs) > 0 && !a.isCharacterClass(sub); isCompound && (e.Op == automata.OpRepeat || sub.Op == automata.OpChoice) {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	switch e.Op {
	case automata.OpRepeat: // content models have the same quantifiers
		return automata.Repeat(automata.Atom(0), e.Min, e.Max).Format(func(automata.Symbol) string { return parts[0] })
	case automata.OpChoice:
		return strings.Join(parts, "|")
	}
	return strings.Join(parts, "")
}

// isSymbolClass reports whether e is a choice among enough symbols to be read as one class.
func isSymbolClass(e *automata.Expr) bool {
	const minClassSize = 4
	isCompound := func(sub *automata.Expr) bool { return sub.Op != automata.OpSymbol }
	return e.Op == automata.OpChoice && len(e.Subs) >= minClassSize && !slices.ContainsFunc(e.Subs, isCompound)
}

func (a Alphabet) isCharacterClass(e *automata.Expr) bool {
	return isSymbolClass(e) && !slices.ContainsFunc(e.Subs, func(sub *automata.Expr) bool { return isLongName(a[sub.Symbol]) })
}

func (a Alphabet) formatCharacterClass(e *automata.Expr) string {
	var characters []rune
	for _, sub := range e.Subs {
		characters = append(characters, []rune(a[sub.Symbol])...)
	}
	slices.Sort(characters)
	isInsideRange := func(i int) bool { return 0 < i && i+1 < len(characters) && characters[i+1]-characters[i-1] == 2 }
	var class strings.Builder
	for i, r := range characters {
		if !isInsideRange(i) {
			class.WriteString(escape(string(r), `[]\^-`))
		} else if !isInsideRange(i - 1) {
			class.WriteByte('-')
		}
	}
	return "[" + class.String() + "]"
}

// escape puts a backslash before white space and the characters in reserved.
func escape(name, reserved string) string {
	var escaped strings.Builder
	for _, r := range name {
		if strings.ContainsRune(reserved, r) || unicode.IsSpace(r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
