package automata

import "slices"

// Product returns the product of a and b, which must have the same alphabet. It accepts a word if
// combine(a accepts it, b accepts it). combine(false, false) must be false.
func Product(a, b *DFA, combine func(inA, inB bool) bool) *DFA {
	type pair struct{ a, b State }
	needsA, needsB := !combine(false, true), !combine(true, false)
	return ImplicitDFA[pair]{
		SymbolCount: a.SymbolCount(),
		Start:       pair{Start, Start},
		Next: func(from pair, symbol Symbol) (pair, bool) {
			to := pair{a.Next(from.a, symbol), b.Next(from.b, symbol)}
			isDead := to.a == Dead && (needsA || to.b == Dead) || to.b == Dead && needsB
			return to, !isDead
		},
		IsAccepting: func(p pair) bool { return combine(a.IsAccepting(p.a), b.IsAccepting(p.b)) },
	}.Explore(Unlimited)
}

// Includes reports whether d accepts every word of other. If not, it returns a shortest word
// that other accepts and d rejects.
func (d *DFA) Includes(other *DFA) (missing Word, included bool) {
	missing, found := Product(d, other, func(inD, inOther bool) bool { return inOther && !inD }).ShortestWord()
	return missing, !found
}

// ShortestWord returns the first accepted word in shortlex order, if any.
func (d *DFA) ShortestWord() (Word, bool) {
	type visit struct {
		state  State
		from   int
		symbol Symbol
	}
	seen := make([]bool, d.StateCount())
	seen[Start] = true
	queue := []visit{{state: Start}}
	for index := 0; index < len(queue); index++ {
		if d.accepting[queue[index].state] {
			var word Word
			for ; index > 0; index = queue[index].from {
				word = append(word, queue[index].symbol)
			}
			slices.Reverse(word)
			return word, true
		}
		for symbol, to := range d.getRow(queue[index].state) {
			if to != Dead && !seen[to] {
				seen[to] = true
				queue = append(queue, visit{to, index, Symbol(symbol)})
			}
		}
	}
	return nil, false
}
