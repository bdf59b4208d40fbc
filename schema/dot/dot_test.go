package dot_test

import (
	"bytes"
	"fmt"
	"html"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/dot"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
	"github.com/xmlearn/xmlearn/schema/schematest"

	"github.com/xmlearn/xmlearn/xmlio"
)

// buildTreeAutomaton returns a tree automaton in which each label leads to state 0, and two of those to state 1.
func buildTreeAutomaton(labels ...string) *schema.TreeAutomaton {
	var a tree.Automaton
	leaf, pair := a.AddState(false), a.AddState(true)
	for i := range labels {
		a.AddRule(tree.Rule{Symbol: automata.Symbol(i + 1), To: leaf})
	}
	a.AddRule(tree.Rule{Symbol: xmlio.Apply, Args: []automata.State{leaf, leaf}, To: pair})
	return &schema.TreeAutomaton{Labels: append([]string{"@"}, labels...), Automaton: &a}
}

func TestText(t *testing.T) {
	var b fixture.Builder
	b.AddRoots(b.AddParent("list", fixture.OneOrMore(automata.Choice(fixture.First, fixture.Second)), b.AddEmpty("a"), b.AddEmpty("p:b")))
	b.Trees = buildTreeAutomaton("a")
	const expected = `  subgraph "cluster type list" {
    label="list"
    "type list start" [shape=point, width=0.05]
    "type list start" -> "type list 0"
    "type list 0" [label=0]
    "type list 1" [label=1, shape=doublecircle]
    "type list 0" -> "type list 1" [label="a, pp:b"]
    "type list 1" -> "type list 1" [label="a, pp:b"]
  }

  subgraph "cluster trees" {
    label="tree automaton (an arrow adds a child\n" + "that is in the state named on it)"
    "trees 0" [label=0]
    "trees 1" [label=1, shape=doublecircle]
    "trees leaf 1" [shape=box, margin=0.08, label="a"]
    "trees leaf 1" -> "trees 0" [style=dashed]
    "trees 0" -> "trees 1" [label="0"]
  }
}
`
	_, actual, _ := strings.Cut(string(dot.Write(&b.Schema)), "\n\n")
	if difference := cmp.Diff(expected, actual); difference != "" {
		t.Errorf("text differs (-expected +actual):\n%s", difference)
	}
}

var svgText = regexp.MustCompile(`>([^<]*)</text>`)

// checkRenderedText verifies that Graphviz renders s without warnings, and that the SVG contains each of texts.
func checkRenderedText(t *testing.T, s *schema.Schema, texts ...string) {
	t.Helper()
	schematest.RequireProgram(t, "dot")
	var stderr bytes.Buffer
	command := exec.Command("dot", "-Tsvg")
	command.Stdin, command.Stderr = bytes.NewReader(dot.Write(s)), &stderr
	svg, err := command.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("dot: %v\n%s", err, &stderr)
	}
	var rendered strings.Builder
	for _, match := range svgText.FindAllSubmatch(svg, -1) {
		rendered.WriteString(html.UnescapeString(string(match[1])))
	}
	for _, text := range texts {
		if !strings.Contains(rendered.String(), text) {
			t.Errorf("the SVG does not contain %.80q", text)
		}
	}
}

func TestAnyOrderIsDrawnSorted(t *testing.T) {
	checkRenderedText(t, fixture.NewShelfSchema(), "book (any order, drawn sorted)", "pages", "shelf")
}

func TestLabelsAreEscaped(t *testing.T) {
	labels := []string{`a"] -> b [label="`, `\N\G\n\l\`, `<b>&amp;&#65;</b>`, `{a|b} -- /* é */`, strings.Repeat("long", 5000)}
	s := &schema.Schema{Trees: buildTreeAutomaton(append(labels, "two\nlines")...)}
	checkRenderedText(t, s, append(labels, "two lines")...)
}

func TestLargeAutomataAreReplacedByNotes(t *testing.T) {
	var b fixture.Builder
	var children []schema.Element
	var row []*automata.Expr
	for symbol := range automata.Symbol(40) {
		children, row = append(children, b.AddEmpty(fmt.Sprint("c", symbol))), append(row, fixture.ZeroOrOne(automata.Atom(symbol)))
	}
	b.AddRoots(b.AddParent("row", automata.Sequence(row...), children...), b.AddParent("chain", automata.Repeat(fixture.First, 1, 1e6), children[0]))
	b.Trees = buildTreeAutomaton(make([]string, 2999)...)
	checkRenderedText(t, &b.Schema, "40 children: too large", "chain", "3000 rules: too large")
}
