// Package automatonfile reads and writes an automaton with the names of its symbols: as the JSON that
// docs/learners.md describes, as Graphviz DOT, and as text.
package automatonfile

import (
	"strconv"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
)

// An Automaton is a word automaton or a tree automaton. Exactly one of Words and Trees is not nil.
type Automaton struct {
	Alphabet      notation.Alphabet
	WordAutomaton *automata.NFA
	TreeAutomaton *tree.Automaton
}

// StateCount returns the number of states.
func (a Automaton) StateCount() automata.State {
	if a.TreeAutomaton != nil {
		return a.TreeAutomaton.StateCount()
	}
	return a.WordAutomaton.StateCount()
}

func (a Automaton) isAccepting(state automata.State) bool {
	if a.TreeAutomaton != nil {
		return a.TreeAutomaton.IsAccepting(state)
	}
	return a.WordAutomaton.Accepting[state]
}

// visitEdgeRanges calls visit for the edges that leave a state. Three or more consecutive characters
// or numbers with the same target form one range, "a…z", as in the automata that KRPNI learns.
func (a Automaton) visitEdgeRanges(from automata.State, visit func(label string, to automata.State)) {
	const minRangeLength = 3
	for edges := a.WordAutomaton.Edges[from]; len(edges) > 0; {
		first, length := edges[0], 1
		for length < len(edges) && edges[length].To == first.To && areConsecutive(a.Alphabet[edges[length-1].Symbol], a.Alphabet[edges[length].Symbol]) {
			length++
		}
		label := a.Alphabet[first.Symbol]
		if length < minRangeLength {
			length = 1
		} else {
			label += "…" + a.Alphabet[edges[length-1].Symbol]
		}
		visit(label, first.To)
		edges = edges[length:]
	}
}

func areConsecutive(name, next string) bool {
	if number, err := strconv.Atoi(name); err == nil {
		return next == strconv.Itoa(number+1)
	}
	r, size := utf8.DecodeRuneInString(name)
	return size == len(name) && next == string(r+1)
}
