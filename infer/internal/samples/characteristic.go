package samples

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// BuildCharacteristicSample returns a sample from which Gold's algorithm, RPNI and KRPNI identify the
// language of target, whatever correctly labeled words are added to it.
//
// It is the set of section 4 of Jitpattanakul and Surarerks, "Characteristic Sets for Learning
// k-Acceptable Languages", with an edge for each symbol. It is built on the minimal complete
// automaton, with uw and vw where the second condition has the misprint uv and vw. RPNI has
// states only for positive words, so each word of the kernel is also extended to one if possible.
//
// With onlyBounds it returns the subset that KRPNI needs: of consecutive symbols that lead to one
// state, it uses only the first and the last.
func BuildCharacteristicSample(target *automata.DFA, onlyBounds bool) passive.Sample {
	d := buildCompleteDFA(target)
	separators := findSeparators(d, !onlyBounds) // a word that separates a state from Dead is accepted from it
	// Each short prefix is in the kernel, so appending all the separators of its state to every word
	// of the kernel supplies both words of each pair that the second condition requires.
	var words []automata.Word
	addKernelWord := func(word automata.Word, state automata.State) {
		for _, suffix := range separators[state] {
			words = append(words, slices.Concat(word, suffix))
		}
	}
	addKernelWord(nil, automata.Start)
	shortPrefixes := []automata.Word{{}} // by state
	for from := range d.StateCount() {
		for on := range d.SymbolCount() {
			to := d.Next(from, on)
			if onlyBounds && 0 < on && on+1 < d.SymbolCount() && d.Next(from, on-1) == to && d.Next(from, on+1) == to {
				continue
			}
			word := slices.Concat(shortPrefixes[from], automata.Word{on})
			if int(to) == len(shortPrefixes) { // states are numbered breadth first
				shortPrefixes = append(shortPrefixes, word)
			}
			addKernelWord(word, to)
		}
	}
	slices.SortFunc(words, slices.Compare)
	sample := passive.Sample{Symbols: d.SymbolCount()}
	for _, word := range slices.CompactFunc(words, slices.Equal) {
		AddWord(&sample, word, d.Accepts(word))
	}
	return sample
}

// buildCompleteDFA returns the minimal automaton of d with an explicit dead state, if that is reachable.
func buildCompleteDFA(d *automata.DFA) *automata.DFA {
	minimal, start := d.Minimize(), automata.Start
	if _, isNonEmpty := minimal.ShortestWord(); !isNonEmpty {
		start = automata.Dead
	}
	return automata.ImplicitDFA[automata.State]{
		SymbolCount: d.SymbolCount(),
		Start:       start,
		Next: func(from automata.State, on automata.Symbol) (automata.State, bool) {
			return minimal.Next(from, on), true
		},
		IsAccepting: minimal.IsAccepting,
	}.Explore(automata.Unlimited)
}

// findSeparators returns, for each state of the complete automaton d, the empty word and the first
// word that distinguishes it from each inequivalent state, including [automata.Dead] if includeDead is set.
//
// It is Moore's refinement by one word at a time, in shortlex order. The first word to split a block
// is the separator of every pair that it splits, and is a symbol followed by a word that split a
// block in the previous round.
func findSeparators(d *automata.DFA, includeDead bool) [][]automata.Word {
	type splitter struct {
		word    automata.Word
		accepts []bool // by start state
	}
	separators, emptyWord, states := make([][]automata.Word, d.StateCount()), splitter{}, []automata.State(nil)
	for state := range d.StateCount() {
		separators[state] = []automata.Word{{}}
		emptyWord.accepts, states = append(emptyWord.accepts, d.IsAccepting(state)), append(states, state)
	}
	if includeDead {
		states = append(states, automata.Dead)
	}
	blocks := [][]automata.State{states}
	refine := func(s splitter) (didSplit bool) {
		for i, block := range blocks {
			acceptingCount := 0
			for j, state := range block {
				if state != automata.Dead && s.accepts[state] {
					block[acceptingCount], block[j] = state, block[acceptingCount]
					acceptingCount++
				}
			}
			if acceptingCount == 0 || acceptingCount == len(block) {
				continue
			}
			blocks[i], didSplit = block[:acceptingCount], true
			blocks = append(blocks, block[acceptingCount:])
			for _, state := range block {
				if state != automata.Dead {
					separators[state] = append(separators[state], s.word)
				}
			}
		}
		return didSplit
	}
	refine(emptyWord)
	for round := []splitter{emptyWord}; len(round) > 0; {
		var nextRound []splitter
		for on := range d.SymbolCount() {
			for _, suffix := range round {
				s := splitter{slices.Concat(automata.Word{on}, suffix.word), make([]bool, d.StateCount())}
				for state := range d.StateCount() {
					s.accepts[state] = suffix.accepts[d.Next(state, on)]
				}
				if refine(s) {
					nextRound = append(nextRound, s)
				}
			}
		}
		round = nextRound
	}
	return separators
}
