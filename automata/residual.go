package automata

// Residuals describes the residual languages of a language, each identified by a value of type R.
type Residuals[R any] struct {
	SymbolCount Symbol
	Start       R   // the language itself
	Primes      []R // the residuals that are not unions of other residuals
	Next        func(from R, on Symbol) R
	Includes    func(large, small R) bool
	Accepting   func(R) bool
}

// BuildNFA returns the saturated automaton: it has a state for each prime, in order, and every
// initial state and edge that preserves the language.
func (r Residuals[R]) BuildNFA() *NFA {
	n := &NFA{SymbolCount: r.SymbolCount, Edges: make([][]Edge, len(r.Primes)), Accepting: make([]bool, len(r.Primes))}
	for from, prime := range r.Primes {
		n.Accepting[from] = r.Accepting(prime)
		if r.Includes(r.Start, prime) {
			n.Initial = append(n.Initial, State(from))
		}
		for symbol := range r.SymbolCount {
			next := r.Next(prime, symbol)
			for to, part := range r.Primes {
				if r.Includes(next, part) {
					n.Edges[from] = append(n.Edges[from], Edge{symbol, State(to)})
				}
			}
		}
	}
	return n
}

// Residual returns the canonical residual automaton of d's language (Denis, Lemay and Terlutte;
// Theorem 5.1 in Björklund, Björklund and Martens, "Learning Algorithms"). Its states are in the
// order of the minimal automaton's. Testing for primes takes a subset construction, so the
// worst-case time is exponential.
func (d *DFA) Residual() *NFA {
	minimal := d.Minimize()
	includes, nfa := minimal.computeInclusions(), minimal.NFA()
	languageOf := func(states ...State) *DFA {
		nfa.Initial = states
		return nfa.Determinize(Unlimited)
	}
	var primes []State
	for state := range minimal.StateCount() {
		var parts []State
		for part := range minimal.StateCount() {
			if part != state && includes(state, part) {
				parts = append(parts, part)
			}
		}
		if _, composite := languageOf(parts...).Includes(languageOf(state)); !composite {
			primes = append(primes, state)
		}
	}
	return Residuals[State]{minimal.SymbolCount(), Start, primes, minimal.Next, includes, minimal.IsAccepting}.BuildNFA()
}

// computeInclusions returns a function that reports whether the language of state large includes
// that of small. It marks the pairs that the empty word refutes, and propagates the marks backward
// along transitions to a fixed point.
func (d *DFA) computeInclusions() func(large, small State) bool {
	size := int(d.StateCount()) + 1 // with Dead
	refuted := make([]bool, size*size)
	pair := func(large, small State) *bool { return &refuted[int(large-Dead)*size+int(small-Dead)] }
	for changed := true; changed; {
		changed = false
		for small := range d.StateCount() {
			for large := Dead; large < d.StateCount(); large++ {
				if *pair(large, small) {
					continue
				}
				isRefuted := d.IsAccepting(small) && !d.IsAccepting(large)
				for symbol := Symbol(0); symbol < d.SymbolCount() && !isRefuted; symbol++ {
					isRefuted = *pair(d.Next(large, symbol), d.Next(small, symbol))
				}
				*pair(large, small), changed = isRefuted, changed || isRefuted
			}
		}
	}
	return func(large, small State) bool { return !*pair(large, small) }
}
