package krpni

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/interval"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// buildCharacteristicSample returns the sample of section 4 of the paper, from which [LearnIntervals]
// identifies target over the symbols from low to high. Its size does not depend on the alphabet size.
func buildCharacteristicSample(target *interval.Automaton, low, high automata.Symbol) passive.Sample {
	bounds := listBounds(target, low, high)
	endpointDFA := automata.ImplicitDFA[automata.State]{
		SymbolCount: automata.Symbol(len(bounds)),
		Start:       automata.Start,
		Next: func(from automata.State, symbol automata.Symbol) (automata.State, bool) {
			return target.Next(from, bounds[symbol]), true
		},
		IsAccepting: target.IsAccepting,
	}.Explore(automata.Unlimited)
	sample := samples.MapSymbols(samples.BuildCharacteristicSample(endpointDFA, true), func(index automata.Symbol) automata.Symbol { return bounds[index] })
	sample.Symbols = high + 1
	return sample
}

// listBounds returns the sorted bounds of the symbol ranges that no edge of a splits. All symbols in
// such a range are equivalent, so the bounds can represent the alphabet.
func listBounds(a *interval.Automaton, low, high automata.Symbol) []automata.Symbol {
	bounds := []automata.Symbol{low, high}
	for _, state := range a.States {
		for _, edge := range state.Edges {
			bounds = append(bounds, edge.Low-1, edge.Low, edge.High, edge.High+1)
		}
	}
	bounds = slices.DeleteFunc(bounds, func(bound automata.Symbol) bool { return bound < low || high < bound })
	slices.Sort(bounds)
	return slices.Compact(bounds)
}
