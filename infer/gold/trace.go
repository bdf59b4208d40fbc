package gold

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/observation"
)

// The size limits of a table in the trace, which keep it readable.
const (
	maxTracedRowCount    = 64
	maxTracedColumnCount = 32
)

func (l *learner) formatPrefix(row int) string { return l.alphabet.FormatWord(l.Prefixes()[row].word) }

func (l *learner) formatSuffix(column int) string { return l.alphabet.FormatWord(l.suffixes[column]) }

func (l *learner) traceComparison(row, upper, column int, conflict bool) {
	if conflict {
		l.options.Trace(fmt.Sprintf("  %s to %s: no, they conflict in column %s", l.formatPrefix(row), l.formatPrefix(upper), l.formatSuffix(column)))
	} else {
		l.options.Trace(fmt.Sprintf("map %s to %s", l.formatPrefix(row), l.formatPrefix(upper)))
	}
}

func (l *learner) traceFallback(word automata.Word) {
	if l.options.Trace != nil {
		l.options.Trace("the table's automaton misclassifies " + l.alphabet.FormatWord(word) + ": fall back to the prefix tree")
	}
}

func (l *learner) tracePromotion(row int) {
	if l.options.Trace == nil {
		return
	}
	l.options.Trace("promote " + l.formatPrefix(row))
	if len(l.Prefixes()) <= maxTracedRowCount {
		l.traceTable()
	}
}

func formatCell(isMember, known bool) string {
	switch {
	case isMember:
		return "1"
	case known:
		return "0"
	}
	return "·"
}

// traceTable prints S above a line and the rest of S·A below it, with a dot for each hole.
func (l *learner) traceTable() {
	columnCount := min(len(l.suffixes), maxTracedColumnCount)
	var grid [][]string
	addLine := func(heading string, formatColumn func(column int) string) {
		cells := []string{heading}
		for column := range columnCount {
			cells = append(cells, formatColumn(column))
		}
		grid = append(grid, cells)
	}
	addRow := func(row int) {
		addLine(l.formatPrefix(row), func(column int) string { return formatCell(l.Cell(row, column)) })
	}
	addLine("", l.formatSuffix)
	for _, row := range l.upperRows {
		addRow(row)
	}
	addLine("=", func(int) string { return "=" })
	for row := range l.Prefixes() {
		if !slices.Contains(l.upperRows, row) {
			addRow(row)
		}
	}
	observation.TraceLines(l.options.Trace, observation.AlignColumns(grid, "  "))
	if omittedCount := len(l.suffixes) - columnCount; omittedCount > 0 {
		l.options.Trace(fmt.Sprintf("    and %d more columns", omittedCount))
	}
}
