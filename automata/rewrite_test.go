package automata

import "testing"

func TestSubstituteReplacesEachSymbolOnce(t *testing.T) {
	halved := Choice(Atom(4), Atom(5)).Substitute(func(symbol Symbol) *Expr { return Atom(symbol / 2) })
	if !halved.Equal(Atom(2)) {
		t.Errorf("got %s, expected c", halved)
	}
}
