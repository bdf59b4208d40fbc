// Package learnertest supports the tests of the learners. It has the conformance suite of the active
// word learners, fixtures, and generators of random automata and samples.
package learnertest

import (
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// ParseTarget returns the minimal automaton of an expression over a and b.
func ParseTarget(t testing.TB, expression string) *automata.DFA {
	t.Helper()
	e, err := notation.Alphabet{"a", "b"}.ParseExpr(expression)
	if err != nil {
		t.Fatal(err)
	}
	return e.DFA(2)
}

// ParseSample parses the content of a sample file.
func ParseSample(t testing.TB, text string) passive.Sample {
	t.Helper()
	sample, err := samples.ParseWords([]byte(text), nil)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return sample
}

// A Trace records the trace of a learner.
type Trace struct{ strings.Builder }

// AddLine is the Trace function of a learner's options.
func (t *Trace) AddLine(line string) { t.WriteString(line + "\n") }

// A Table is an observation table from a trace. Each row starts with its prefix, and Columns with "".
type Table struct {
	Columns      []string
	Upper, Lower [][]string
}

// ParseTables returns the tables in the trace of an active learner.
func (t *Trace) ParseTables() (tables []Table) {
	var rows *[][]string // the part of the last table that is being parsed, or nil between tables
	for line := range strings.Lines(t.String()) {
		cells := strings.Split(line, "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		switch {
		case !strings.HasPrefix(line, " "):
			rows = nil
		case rows == nil:
			tables = append(tables, Table{Columns: cells})
			rows = &tables[len(tables)-1].Upper
		case strings.HasPrefix(cells[0], "="):
			rows = &tables[len(tables)-1].Lower
		default:
			*rows = append(*rows, cells)
		}
	}
	return tables
}
