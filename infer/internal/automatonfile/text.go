package automatonfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
)

// FormatText lists the states of a word automaton, or the rules of a tree automaton. An initial
// state is marked with > and an accepting one with *.
func (a Automaton) FormatText() []string {
	if a.TreeAutomaton != nil {
		return a.formatRules()
	}
	var lines []string
	width := len(strconv.Itoa(int(a.StateCount() - 1)))
	for state := range a.StateCount() {
		marks := formatMark(">", slices.Contains(a.WordAutomaton.Initial, state)) + formatMark("*", a.isAccepting(state))
		line := fmt.Appendf(nil, "%2s %*d", marks, width, state)
		a.visitEdgeRanges(state, func(label string, to automata.State) { line = fmt.Appendf(line, "  %s → %d", label, to) })
		lines = append(lines, string(line))
	}
	return lines
}

func (a Automaton) formatRules() []string {
	var lines []string
	for _, rule := range a.TreeAutomaton.Rules() {
		node := a.Alphabet.FormatLabel(rule.Symbol)
		if len(rule.Args) > 0 {
			args := make([]string, len(rule.Args))
			for i, state := range rule.Args {
				args[i] = strconv.Itoa(int(state))
			}
			node += "(" + strings.Join(args, ", ") + ")"
		}
		lines = append(lines, fmt.Sprintf("%s → %s%d", node, formatMark("*", a.isAccepting(rule.To)), rule.To))
	}
	return lines
}

func formatMark(sign string, applies bool) string {
	if applies {
		return sign
	}
	return ""
}
