package automatonfile_test

import (
	"bytes"
	"html"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/infer/internal/automatonfile"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
)

var specialNames = []string{`"]; x -> y [`, `\N&amp;`, "<b>"}

func generateExamples(seed int) []automatonfile.Automaton {
	r := automatatest.NewRand(seed)
	return []automatonfile.Automaton{
		{Alphabet: specialNames, WordAutomaton: automatatest.DFA(r, 6, 3).Residual()},
		{Alphabet: specialNames, TreeAutomaton: learnertest.GenerateTreeAutomaton(r, 4, []int{0, 1, 2})},
	}
}

func TestJSONRoundTrips(t *testing.T) {
	for seed := range 50 {
		for _, expected := range generateExamples(seed) {
			if expected.TreeAutomaton != nil && len(expected.TreeAutomaton.Rules()) < int(expected.StateCount()) {
				continue // a state that no rule leads to, which no learner returns
			}
			actual, err := automatonfile.Parse(expected.FormatJSON())
			if diff := cmp.Diff(expected, actual, cmpopts.EquateEmpty()); err != nil || diff != "" {
				t.Fatalf("seed %d: %v\n%s", seed, err, diff)
			}
		}
	}
}

func TestDOTShowsNamesAsText(t *testing.T) {
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	chain := automata.Sequence(automata.Atom(0), automata.Atom(1), automata.Atom(2))
	for _, a := range []automatonfile.Automaton{
		{Alphabet: specialNames, WordAutomaton: chain.NFA(3)},
		{Alphabet: specialNames, TreeAutomaton: learnertest.GenerateTreeAutomaton(automatatest.NewRand(1), 2, []int{0, 0, 0})},
	} {
		command := exec.Command("dot", "-Tsvg")
		command.Stdin = bytes.NewReader(a.FormatDOT())
		svg, err := command.CombinedOutput()
		for _, name := range specialNames {
			if err != nil || !strings.Contains(html.UnescapeString(string(svg)), name) {
				t.Fatalf("the svg lacks %s (error: %v):\n%s", name, err, svg)
			}
		}
	}
}

func TestCorruptFilesAreRejected(t *testing.T) {
	const head = `{"format": "xmlearn-automaton", "version": 1, "alphabet": ["a"], `
	const trees = head + `"trees": {"states": 1, "rules": [{"symbol": 0, "to": 0}`
	for text, expected := range map[string]string{
		"":         "line 1: unexpected EOF",
		"[]":       "line 1: unexpected value",
		"{\n\n]":   "line 3: invalid character",
		`{"a": 1}`: "not an automaton",
		`{"format": "xmlearn-automaton", "version": 2}`:              "version 2",
		head + `"color": 1}`:                                         `unknown field "color"`,
		head + `"words": null}`:                                      `either "words" or "trees"`,
		strings.Replace(head, `"a"`, `"a", "a"`, 1) + `"words": {}}`: "must be unique",
		head + `"words": {"initial": [1], "states": [{}]}}`:          "initial state 1 is out of range",
		head + `"words": {"states": [{"next": [[1, 0]]}]}}`:          "state 0: symbol 1 is out of range",
		head + `"words": {"states": [{"next": [[0, -1]]}]}}`:         "state -1 is out of range",
		head + `"words": {"states": [{"next": [[0]]}]}}`:             `at JSON pointer "/words/states/0/next/0"`,
		head + `"trees": {"states": 2000000000}}`:                    "at most one more than the 0 rules",
		trees + `], "accepting": [1]}}`:                              "accepting state 1 is out of range",
		trees + `, {"symbol": 0, "to": 0}]}}`:                        "rule 1: rule 0 has the same",
		trees + `, {"symbol": 0, "args": [0], "to": 0}]}}`:           "rank 1 here, and 0",
		trees + `, {"symbol": 0, "args": [0, 5], "to": 0}]}}`:        "rule 1: state 5 is out of range",
	} {
		if _, err := automatonfile.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: got %v, expected %s", text, err, expected)
		}
	}
}
