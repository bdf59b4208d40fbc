package values

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema/internal/regex"
)

// A scanState is the state of an automaton that wraps another to handle white space or count items.
type scanState struct {
	inner        automata.State
	started      bool // a character other than white space has been read
	pendingSpace bool // white space has been read since the last other character
	length       int
}

// invertNormalization returns a DFA for the texts that d accepts after their white space is replaced
// by spaces, and also collapsed if collapse is set.
func invertNormalization(a regex.Alphabet, d *automata.DFA, collapse bool) *automata.DFA {
	space := automata.Symbol(slices.Index(a, ' '))
	return automata.ImplicitDFA[scanState]{
		SymbolCount: a.SymbolCount(),
		Next: func(from scanState, symbol automata.Symbol) (scanState, bool) {
			switch isSpace := regex.WhiteSpace.Contains(a[symbol]); {
			case isSpace && collapse:
				from.pendingSpace = from.started
				return from, true
			case isSpace:
				symbol = space
			case from.pendingSpace:
				from.inner = d.Next(from.inner, space)
			}
			to := scanState{inner: d.Next(from.inner, symbol), started: collapse}
			return to, to.inner != automata.Dead
		},
		IsAccepting: func(s scanState) bool { return d.IsAccepting(s.inner) },
	}.Explore(automata.Unlimited)
}

// buildListDFA returns a DFA for the collapsed lists of texts that item accepts.
func buildListDFA(a regex.Alphabet, item *automata.DFA) *automata.DFA {
	return automata.ImplicitDFA[scanState]{
		SymbolCount: a.SymbolCount(),
		Next: func(from scanState, symbol automata.Symbol) (scanState, bool) {
			if regex.WhiteSpace.Contains(a[symbol]) {
				return scanState{}, item.IsAccepting(from.inner)
			}
			to := scanState{inner: item.Next(from.inner, symbol), started: true}
			return to, to.inner != automata.Dead
		},
		IsAccepting: func(s scanState) bool { return !s.started || item.IsAccepting(s.inner) },
	}.Explore(automata.Unlimited)
}

// buildLengthDFA returns a DFA for the texts of minLength to maxLength characters, or items if isList.
// A nil maxLength is no limit. The result is nil if it exceeds maxStateCount.
func buildLengthDFA(a regex.Alphabet, minLength int, maxLength *int, isList bool) *automata.DFA {
	return automata.ImplicitDFA[scanState]{
		SymbolCount: a.SymbolCount(),
		Next: func(s scanState, symbol automata.Symbol) (scanState, bool) {
			if !isList || !s.started || a[symbol] == ' ' {
				s.length++
			}
			if s.started = true; maxLength == nil {
				s.length = min(s.length, minLength)
			}
			return s, maxLength == nil || s.length <= *maxLength
		},
		IsAccepting: func(s scanState) bool { return s.length >= minLength },
	}.Explore(maxStateCount)
}
