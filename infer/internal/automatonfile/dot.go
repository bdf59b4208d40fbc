package automatonfile

import (
	"bytes"
	"fmt"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/drawing"
)

// FormatDOT returns the automaton in the Graphviz DOT language.
func (a Automaton) FormatDOT() []byte {
	out := bytes.NewBufferString("digraph automaton {\n" + drawing.Style)
	for state := range a.StateCount() {
		fmt.Fprintf(out, "  %d %s\n", state, drawing.State(state, a.isAccepting(state)))
	}
	if a.TreeAutomaton != nil {
		a.drawRules(out)
	} else {
		a.drawEdges(out)
	}
	out.WriteString("}\n")
	return out.Bytes()
}

func (a Automaton) drawEdges(out *bytes.Buffer) {
	for i, state := range a.WordAutomaton.Initial {
		fmt.Fprintf(out, "  start%d [shape=point, width=0.05]\n  start%[1]d -> %d\n", i, state)
	}
	var edges drawing.EdgeSet
	for from := range a.StateCount() {
		a.visitEdgeRanges(from, func(label string, to automata.State) { edges.Add(from, to, label) })
	}
	for endpoints, label := range edges.All() {
		fmt.Fprintf(out, "  %d -> %d [label=%s]\n", endpoints.From, endpoints.To, label)
	}
}

// drawRules draws a rule as a box, with an edge from each child's state, labeled with its position.
func (a Automaton) drawRules(out *bytes.Buffer) {
	for i, rule := range a.TreeAutomaton.Rules() {
		fmt.Fprintf(out, "  rule%d [shape=box, margin=0.08, label=%s]\n", i, drawing.Quote(a.Alphabet[rule.Symbol]))
		for position, state := range rule.Args {
			fmt.Fprintf(out, "  %d -> rule%d [label=%d, arrowhead=none]\n", state, i, position+1)
		}
		fmt.Fprintf(out, "  rule%d -> %d\n", i, rule.To)
	}
}
