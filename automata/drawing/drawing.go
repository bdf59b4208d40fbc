// Package drawing groups the transitions of an automaton into labeled edges, and formats Graphviz
// DOT attributes and labels.
package drawing

import (
	"fmt"
	"iter"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/automata"
)

// Style holds the default graph, node and edge attributes.
const Style = `  graph [rankdir=LR, fontname="Helvetica", labeljust=l, style=rounded, color=gray70]
  node [shape=circle, fontname="Helvetica", fontsize=10, width=0.3, margin=0.02]
  edge [fontname="Helvetica", fontsize=10, arrowsize=0.7]
`

const (
	maxLineWidth  = 40  // in characters, for a label that can be wrapped at a space
	maxWordLength = 200 // in characters; a longer word is split
)

// State returns the attributes of a state's node.
func State(state automata.State, accepting bool) string {
	if accepting {
		return fmt.Sprintf("[label=%d, shape=doublecircle]", state)
	}
	return fmt.Sprintf("[label=%d]", state)
}

// EdgeSet groups transitions by source and target state. The zero value is empty.
type EdgeSet struct {
	ends   []Endpoints
	labels map[Endpoints][]string
}

// Endpoints holds the source and target state of an edge.
type Endpoints struct{ From, To automata.State }

// Add adds a transition.
func (a *EdgeSet) Add(from, to automata.State, label string) {
	if a.labels == nil {
		a.labels = map[Endpoints][]string{}
	}
	e := Endpoints{from, to}
	if a.labels[e] == nil {
		a.ends = append(a.ends, e)
	}
	a.labels[e] = append(a.labels[e], label)
}

// CollectEdges returns the edges of d, or nil if d is nil or has more than maxCount edges.
func CollectEdges(d *automata.DFA, name func(automata.Symbol) string, maxCount int) *EdgeSet {
	if d == nil {
		return nil
	}
	a := &EdgeSet{}
	for from := range d.StateCount() {
		for on := range d.SymbolCount() {
			if to := d.Next(from, on); to != automata.Dead {
				a.Add(from, to, name(on))
			}
		}
		if a.Len() > maxCount {
			return nil
		}
	}
	return a
}

// Len returns the number of edges.
func (a *EdgeSet) Len() int { return len(a.ends) }

// Symbols yields each edge with the labels of its transitions, in order of first appearance.
func (a *EdgeSet) Symbols() iter.Seq2[Endpoints, []string] {
	return func(yield func(Endpoints, []string) bool) {
		for _, e := range a.ends {
			if !yield(e, a.labels[e]) {
				return
			}
		}
	}
}

// All yields each edge with its quoted label, in order of first appearance.
func (a *EdgeSet) All() iter.Seq2[Endpoints, string] {
	return func(yield func(Endpoints, string) bool) {
		for e, labels := range a.Symbols() {
			if !yield(e, Quote(strings.Join(labels, ", "))) {
				return
			}
		}
	}
}

// Graphviz interprets both backslash escapes and HTML entities in a label.
var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

// wordPattern matches a word with the space after it.
var wordPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(fmt.Sprintf(`[^ ]{1,%d} ?| `, maxWordLength))
})

// Quote returns a DOT label that displays s literally, wrapped into short lines. Each line is a
// separate quoted string, because Graphviz limits the length of a string.
func Quote(s string) string {
	var lines []string
	var line strings.Builder
	for _, word := range wordPattern().FindAllString(strings.Map(replaceControl, s), -1) {
		if line.Len() > 0 && utf8.RuneCountInString(line.String()+word) > maxLineWidth {
			lines = append(lines, escaper.Replace(strings.TrimSuffix(line.String(), " ")))
			line.Reset()
		}
		line.WriteString(word)
	}
	return `"` + strings.Join(append(lines, escaper.Replace(line.String())), `\n" + "`) + `"`
}

func replaceControl(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
