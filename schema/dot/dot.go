// Package dot writes the automata of a schema as a Graphviz graph: the content automaton of each
// type that has children, followed by the tree automaton.
package dot

import (
	"bytes"
	"fmt"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/drawing"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

const (
	// maxEdgeCount limits the edges of a content automaton. A sequence of optional children has one
	// edge per pair of them, and a larger graph is too slow to lay out and too dense to read.
	maxEdgeCount = 500

	// maxRuleCount is the limit for the tree automaton, which has fewer edge crossings.
	maxRuleCount = 2000
)

// Write returns the graph of s in the DOT language.
func Write(s *schema.Schema) []byte {
	g := graph{prefixes: s.Prefixes()}
	g.WriteString("digraph schema {\n" + drawing.Style)
	for id := range s.Types {
		if t := &s.Types[id]; len(t.Children) > 0 {
			g.writeContentAutomaton(t)
		}
	}
	if s.Trees != nil {
		g.writeTreeAutomaton(s.Trees)
	}
	g.WriteString("}\n")
	return g.Bytes()
}

type graph struct {
	bytes.Buffer
	prefixes map[string]string
	cluster  string // the name of the current cluster, which prefixes its node IDs
}

func (g *graph) writeContentAutomaton(t *schema.Type) {
	automaton, hasAnyOrder := t.Automaton()
	title := t.Name
	if hasAnyOrder {
		title += " (any order, drawn sorted)"
	}
	g.beginCluster("type "+t.Name, title)
	defer g.endCluster()

	edges := drawing.CollectEdges(automaton, func(symbol automata.Symbol) string {
		name := t.Children[symbol].Name
		return xmlio.QName{Name: name, Prefix: g.prefixes[name.Space]}.String()
	}, maxEdgeCount)
	if edges == nil {
		g.writeTooLargeNote(len(t.Children), "children")
		return
	}
	fmt.Fprintf(g, "    %s [shape=point, width=0.05]\n", g.formatNodeID("start"))
	fmt.Fprintf(g, "    %s -> %s\n", g.formatNodeID("start"), g.formatStateID(automata.Start))
	for state := range automaton.StateCount() {
		g.writeState(state, automaton.IsAccepting(state))
	}
	g.writeEdges(edges)
}

// writeTreeAutomaton draws each leaf as a box with an edge to its state. A rule that adds a child to
// an element is an edge from the state of the element, labeled with the state of the child.
func (g *graph) writeTreeAutomaton(trees *schema.TreeAutomaton) {
	g.beginCluster("trees", "tree automaton (an arrow adds a child that is in the state named on it)")
	defer g.endCluster()
	if ruleCount := len(trees.Automaton.Rules()); ruleCount > maxRuleCount {
		g.writeTooLargeNote(ruleCount, "rules")
		return
	}
	for state := range trees.Automaton.StateCount() {
		g.writeState(state, trees.Automaton.IsAccepting(state))
	}
	var a drawing.EdgeSet
	for _, rule := range trees.Automaton.Rules() {
		if rule.Symbol == xmlio.Apply {
			a.Add(rule.Args[0], rule.To, fmt.Sprint(rule.Args[1]))
			continue
		}
		leaf := g.formatNodeID(fmt.Sprint("leaf ", rule.Symbol))
		fmt.Fprintf(g, "    %s [shape=box, margin=0.08, label=%s]\n", leaf, drawing.Quote(trees.Labels[rule.Symbol]))
		fmt.Fprintf(g, "    %s -> %s [style=dashed]\n", leaf, g.formatStateID(rule.To))
	}
	g.writeEdges(&a)
}

func (g *graph) writeEdges(a *drawing.EdgeSet) {
	for edge, label := range a.All() {
		fmt.Fprintf(g, "    %s -> %s [label=%s]\n", g.formatStateID(edge.From), g.formatStateID(edge.To), label)
	}
}

func (g *graph) writeTooLargeNote(count int, unit string) {
	fmt.Fprintf(g, "    %s [shape=plaintext, label=\"%d %s: too large to draw\"]\n", g.formatNodeID("note"), count, unit)
}

func (g *graph) writeState(state automata.State, accepting bool) {
	fmt.Fprintf(g, "    %s %s\n", g.formatStateID(state), drawing.State(state, accepting))
}

func (g *graph) beginCluster(cluster, title string) {
	g.cluster = cluster
	fmt.Fprintf(g, "\n  subgraph \"cluster %s\" {\n", cluster)
	fmt.Fprintf(g, "    label=%s\n", drawing.Quote(title))
}

func (g *graph) endCluster() { g.WriteString("  }\n") }

// formatNodeID needs no escaping, as a type name contains no quote or backslash.
func (g *graph) formatNodeID(name string) string { return `"` + g.cluster + " " + name + `"` }

func (g *graph) formatStateID(state automata.State) string { return g.formatNodeID(fmt.Sprint(state)) }
