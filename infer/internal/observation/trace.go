package observation

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/automata"
)

// IsTracing reports whether steps are traced. They are not after an error, because the table is then invalid.
func (t *Table[P, C]) IsTracing() bool { return t.options.Trace != nil && t.Err == nil }

// TraceConjecture traces a conjecture of stateCount states, with the line numbers of the listing.
func (t *Table[P, C]) TraceConjecture(stateCount automata.State, lineNumbers string) {
	noun := "states"
	if stateCount == 1 {
		noun = "state"
	}
	if t.IsTracing() {
		t.options.Trace(fmt.Sprintf("Conjecture: an automaton of %d %s (lines %s).", stateCount, noun, lineNumbers))
	}
}

// TraceTable traces heading and then the table as the paper draws it, with a double line between the
// upper and the lower rows. formatPrefix and formatColumn take an index.
func (t *Table[P, C]) TraceTable(heading string, upper, lower []int, formatPrefix, formatColumn func(int) string) {
	grid := [][]string{{""}}
	for column := range t.Columns {
		grid[0] = append(grid[0], formatColumn(column))
	}
	for _, prefix := range slices.Concat(upper, lower) {
		cells := slices.Repeat([]string{"0"}, len(grid[0]))
		cells[0] = formatPrefix(prefix)
		for column := range t.CountOnes(t.rows[prefix]) {
			cells[1+column] = "1"
		}
		grid = append(grid, cells)
	}
	lines := AlignColumns(grid, " | ")
	t.options.Trace(heading)
	TraceLines(t.options.Trace, slices.Insert(lines, 1+len(upper), strings.Repeat("=", utf8.RuneCountInString(lines[0]))))
	t.options.Trace("")
}

// AlignColumns pads each cell of grid to the width of its column, and joins each row with separator.
func AlignColumns(grid [][]string, separator string) (lines []string) {
	widths := make([]int, len(grid[0]))
	for _, cells := range grid {
		for i, cell := range cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, cells := range grid {
		for i, cell := range cells {
			cells[i] = fmt.Sprintf("%-*s", widths[i], cell)
		}
		lines = append(lines, strings.Join(cells, separator))
	}
	return lines
}

// TraceLines passes the lines of a table to trace, indented and without trailing spaces.
func TraceLines(trace func(line string), lines []string) {
	for _, line := range lines {
		trace("    " + strings.TrimRight(line, " "))
	}
}
