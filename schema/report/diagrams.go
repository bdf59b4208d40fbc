package report

import (
	"html/template"
	"strconv"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/drawing"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/report/internal/svg"
	"github.com/xmlearn/xmlearn/xmlio"
)

// Beyond these limits a diagram is unreadable, and the report omits it.
const (
	maxEdgeCount  = 48
	maxChildCount = 100
	maxRuleCount  = 2000
)

func (p *schemaPage) listTerminals(t *schema.Type) []svg.Terminal {
	terminals := make([]svg.Terminal, len(t.Children))
	for i, child := range t.Children {
		terminals[i].Name = p.names.formatElement(child.Name)
		for id := range child.Types() {
			terminals[i].Link = formatAnchor(&p.schema.Types[id])
			break
		}
	}
	return terminals
}

// A wordDiagram is the automaton of a type's child sequences.
type wordDiagram struct {
	SVG      template.HTML // "" if it is too large
	IsSorted bool          // an any-order group is drawn in a single order
}

func drawWordAutomaton(t *schema.Type, terminals []svg.Terminal) wordDiagram {
	if len(t.Children) > maxChildCount {
		return wordDiagram{}
	}
	automaton, sorted := t.Automaton()
	edges := drawing.CollectEdges(automaton, func(symbol automata.Symbol) string { return terminals[symbol].Name }, maxEdgeCount)
	if edges == nil {
		return wordDiagram{}
	}
	return wordDiagram{template.HTML(svg.DrawAutomaton(automata.Start, edges, automaton.IsAccepting)), sorted}
}

// A treeDiagram is the tree automaton, with one row per leaf symbol.
type treeDiagram struct {
	Size      string
	Rows      []leafRow // nil if it is too large
	Childless []leafRow // the leaves whose state has no outgoing transition
}

type leafRow struct {
	Label string
	State automata.State
	SVG   template.HTML // "" if it is too large
}

func drawTreeAutomaton(trees *schema.TreeAutomaton) *treeDiagram {
	rules := trees.Automaton.Rules()
	d := &treeDiagram{Size: formatCount(int(trees.Automaton.StateCount()), "state") + " and " + formatCount(len(rules), "rule")}
	if len(rules) > maxRuleCount {
		return d
	}
	var leaves []tree.Rule
	rulesByParent := map[automata.State][]tree.Rule{} // by the state of the parent
	for _, rule := range rules {
		if rule.Symbol == xmlio.Apply {
			rulesByParent[rule.Args[0]] = append(rulesByParent[rule.Args[0]], rule)
		} else {
			leaves = append(leaves, rule)
		}
	}
	names := map[automata.State]string{} // of the first element that can be in each state
	reached := make([][]automata.State, len(leaves))
	for i, leaf := range leaves {
		reached[i] = findReachableStates(leaf.To, rulesByParent)
		name, _, _ := strings.Cut(trimNamespace(trees.Labels[leaf.Symbol]), " ")
		for _, state := range reached[i] {
			if names[state] == "" {
				names[state] = name + " " + strconv.Itoa(int(state))
			}
		}
	}
	for i, leaf := range leaves {
		var edges drawing.EdgeSet
		for _, state := range reached[i] {
			for _, rule := range rulesByParent[state] {
				edges.Add(state, rule.To, names[rule.Args[1]])
			}
		}
		row := leafRow{Label: trimNamespace(trees.Labels[leaf.Symbol]), State: leaf.To}
		if edges.Len() == 0 && !trees.Automaton.IsAccepting(leaf.To) {
			d.Childless = append(d.Childless, row)
			continue
		}
		if edges.Len() <= maxEdgeCount {
			row.SVG = template.HTML(svg.DrawAutomaton(leaf.To, &edges, trees.Automaton.IsAccepting))
		}
		d.Rows = append(d.Rows, row)
	}
	return d
}

// findReachableStates returns start, followed by the states that appending children can reach.
func findReachableStates(start automata.State, rulesByParent map[automata.State][]tree.Rule) []automata.State {
	states, seen := []automata.State{start}, map[automata.State]bool{start: true}
	for i := 0; i < len(states); i++ {
		for _, rule := range rulesByParent[states[i]] {
			if !seen[rule.To] {
				seen[rule.To], states = true, append(states, rule.To)
			}
		}
	}
	return states
}

// trimNamespace removes a leading {namespace} from label.
func trimNamespace(label string) string {
	if _, rest, closed := strings.Cut(label, "}"); closed && strings.HasPrefix(label, "{") {
		return rest
	}
	return label
}
