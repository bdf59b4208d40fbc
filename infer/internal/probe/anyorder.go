package probe

import "github.com/xmlearn/xmlearn/automata"

// findAnyOrderExpr returns the language of d as one any-order group over all its symbols, or nil if it
// is not such a language. An equivalent expression without the group would be exponentially long.
func findAnyOrderExpr(d *automata.DFA) *automata.Expr {
	const maxSymbolCount = 64 // a state is a uint64 set of symbols
	minimal := d.Minimize()
	shortest, found := minimal.ShortestWord()
	if !found || d.SymbolCount() < 2 || d.SymbolCount() > maxSymbolCount {
		return nil
	}
	var required, atMostOnce uint64
	for _, on := range shortest {
		required |= 1 << on
	}
	members := make([]*automata.Expr, d.SymbolCount())
	for on := range d.SymbolCount() {
		maxCount := automata.Unbounded
		if !minimal.Accepts(append(automata.Word{on, on}, shortest...)) {
			maxCount, atMostOnce = 1, atMostOnce|1<<on
		}
		members[on] = automata.Repeat(automata.Atom(on), int(required>>on&1), maxCount)
	}
	candidate := automata.ImplicitDFA[uint64]{
		SymbolCount: d.SymbolCount(),
		Next: func(seen uint64, on automata.Symbol) (uint64, bool) {
			return seen | 1<<on&(required|atMostOnce), seen&atMostOnce&(1<<on) == 0
		},
		IsAccepting: func(seen uint64) bool { return seen&required == required },
	}.Explore(minimal.StateCount())
	if candidate == nil || !candidate.Minimize().Equal(minimal) {
		return nil
	}
	return automata.AnyOrder(members...)
}
