// Package automatatest generates random automata and expressions for tests.
package automatatest

import (
	"math/rand/v2"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// NewRand returns a deterministic random source for seed.
func NewRand(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// DFA returns a random minimal automaton with at most stateCount states.
func DFA(r *rand.Rand, stateCount, symbolCount int) *automata.DFA {
	accepting, next := make([]bool, stateCount), make([][]int, stateCount)
	for state := range stateCount {
		accepting[state] = r.IntN(2) == 0
		for range symbolCount {
			next[state] = append(next[state], r.IntN(stateCount+1)-1) // -1 is a missing transition
		}
	}
	return automata.ImplicitDFA[int]{
		SymbolCount: automata.Symbol(symbolCount),
		Next:        func(from int, on automata.Symbol) (int, bool) { return next[from][on], next[from][on] >= 0 },
		IsAccepting: func(state int) bool { return accepting[state] },
	}.Explore(automata.Unlimited).Minimize()
}

// Expr returns a random expression whose leaves, from left to right, are symbols.
func Expr(r *rand.Rand, symbols automata.Word) *automata.Expr {
	e := automata.Atom(symbols[0])
	if len(symbols) > 1 {
		split := 1 + r.IntN(len(symbols)-1)
		join := []func(...*automata.Expr) *automata.Expr{automata.Sequence, automata.Choice}[r.IntN(2)]
		e = join(Expr(r, symbols[:split]), Expr(r, symbols[split:]))
	}
	if r.IntN(2) == 0 {
		return e
	}
	return automata.Repeat(e, r.IntN(2), []int{1, 1, automata.Unbounded}[r.IntN(3)])
}

// Word returns a random word of the given length.
func Word(r *rand.Rand, length, symbolCount int) automata.Word {
	word := make(automata.Word, length)
	for i := range word {
		word[i] = automata.Symbol(r.IntN(symbolCount))
	}
	return word
}

// Words returns every word of at most maxLength symbols, in shortlex order.
func Words(maxLength int, symbolCount automata.Symbol) []automata.Word {
	words := []automata.Word{{}}
	for i := 0; len(words[i]) < maxLength; i++ {
		for symbol := range symbolCount {
			words = append(words, append(slices.Clip(words[i]), symbol))
		}
	}
	return words
}
