package lstar_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/internal/observation"
	"github.com/xmlearn/xmlearn/infer/lstar"
)

// Angluin's bounds: each conjecture and each column adds a state, and the prefix set grows by one
// word per state and by at most the counterexample's length per counterexample.
func TestConformance(t *testing.T) {
	learnertest.CheckConformance(t, lstar.Run, func(p learnertest.ProblemSize) (queries, conjectures int) {
		n := p.StateCount
		return (p.SymbolCount + 1) * (n + p.MaxLength*(n-1)) * n, n
	})
}

func TestRunEnforcesQueryLimit(t *testing.T) {
	if _, err := lstar.Run(observation.NewTeacher(learnertest.ParseTarget(t, "ab")), active.Options{Budget: 2}); !errors.Is(err, active.ErrBudget) {
		t.Errorf("got %v, expected ErrBudget", err)
	}
}

// Example 3.1 of Björklund, Björklund and Martens, "Learning Algorithms".
func TestRunReproducesPaperExample(t *testing.T) {
	var trace learnertest.Trace
	result, err := lstar.Run(observation.NewTeacher(learnertest.ParseTarget(t, "(a|b)*b(a|b)")), active.Options{Trace: trace.AddLine, Alphabet: []string{"a", "b"}})
	if err != nil {
		t.Fatal(err)
	}
	var tables []string
	for _, table := range trace.ParseTables() {
		tables = append(tables, formatTable(table))
	}
	expected := []string{
		"ε / ε=0 / a=0 b=0",
		"ε / ε=0 b=0 ba=1 / a=0 bb=1 baa=0 bab=0",
		"ε a / ε=00 b=01 ba=10 / a=00 bb=11 baa=00 bab=01",
		"ε a / ε=00 b=01 ba=10 bb=11 / a=00 baa=00 bab=01 bba=10 bbb=11",
	}
	if diff := cmp.Diff(expected, tables); diff != "" {
		t.Errorf("tables (-paper +actual):\n%s", diff)
	}

	const empty, b, ba, bb = 0, 1, 2, 3 // the paper's edge (ba, b, a) is a misprint for (ba, b, b)
	newEdges := func(onA, onB automata.State) []automata.Edge {
		return []automata.Edge{{Symbol: 0, To: onA}, {Symbol: 1, To: onB}}
	}
	paper := &automata.NFA{
		SymbolCount: 2, Initial: []automata.State{empty}, Accepting: []bool{ba: true, bb: true},
		Edges: [][]automata.Edge{empty: newEdges(empty, b), b: newEdges(ba, bb), ba: newEdges(empty, b), bb: newEdges(ba, bb)},
	}
	if diff := cmp.Diff(paper, result.DFA.NFA()); diff != "" {
		t.Errorf("automaton (-paper +actual):\n%s", diff)
	}
}

// formatTable lists the columns, the upper rows and the lower rows of table.
func formatTable(table learnertest.Table) string {
	parts := slices.Clone(table.Columns[1:])
	for _, rows := range [][][]string{table.Upper, table.Lower} {
		parts = append(parts, "/")
		for _, row := range rows {
			parts = append(parts, row[0]+"="+strings.Join(row[1:], ""))
		}
	}
	return strings.Join(parts, " ")
}
