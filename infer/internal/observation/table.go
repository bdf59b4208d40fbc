// Package observation implements the observation table that L*, NL*, the tree learner and Gold's
// algorithm share, and the main loop of L* and NL*.
package observation

import (
	"cmp"
	"iter"
	"math"

	"github.com/xmlearn/xmlearn/infer/active"
)

// A Row is an interned row: two rows have the same cells if and only if their Rows are equal. The
// zero Row has no 1s. A Row is immutable, but [Table.AddColumn] may assign another to a prefix.
type Row int32

// A Table records, for each prefix P and each column C, whether their concatenation is in a
// language. The tables of large languages are mostly zeros, so a row is stored as a linked list of
// its 1s, and rows with a common beginning share links.
type Table[P, C any] struct {
	Prefixes   []P
	Columns    []C
	QueryCount int
	// Err is the first error of a query. After it, the table makes no queries and records zeros.
	Err error

	member    func(P, C) (bool, error)
	options   active.Options
	rows      []Row // by prefix
	links     []link
	rowByLink map[link]Row
}

// A link represents a row by the column of its last 1, and the row without that 1.
type link struct {
	rest   Row
	column int32
}

// New returns an empty table that fills its cells by calling member, within the limits in options.
func New[P, C any](member func(P, C) (bool, error), options active.Options) *Table[P, C] {
	options.Budget = cmp.Or(options.Budget, math.MaxInt)
	return &Table[P, C]{member: member, options: options, links: []link{{column: -1}}, rowByLink: map[link]Row{}}
}

// Query makes one membership query, and counts it.
func (t *Table[P, C]) Query(prefix P, column C) bool {
	const pollInterval = 1024 // in queries, each of which can take nanoseconds
	if t.QueryCount%pollInterval == 0 && t.options.Context != nil {
		t.Err = cmp.Or(t.Err, t.options.Context.Err())
	}
	if t.Err != nil || t.QueryCount >= t.options.Budget {
		t.Err = cmp.Or(t.Err, active.ErrBudget)
		return false
	}
	t.QueryCount++
	isMember, err := t.member(prefix, column)
	if err != nil {
		t.Err = err
	}
	return isMember
}

// AddPrefix adds and fills a row, and returns its index.
func (t *Table[P, C]) AddPrefix(prefix P) int {
	t.Prefixes, t.rows = append(t.Prefixes, prefix), append(t.rows, 0)
	for i, column := range t.Columns {
		if t.Query(prefix, column) {
			t.setCell(len(t.rows)-1, i)
		}
	}
	return len(t.rows) - 1
}

// AddColumn adds and fills a column.
func (t *Table[P, C]) AddColumn(column C) {
	t.Columns = append(t.Columns, column)
	for i, prefix := range t.Prefixes {
		if t.Query(prefix, column) {
			t.setCell(i, len(t.Columns)-1)
		}
	}
}

// setCell sets a cell to 1. column must be greater than every column set in that row.
func (t *Table[P, C]) setCell(prefix, column int) {
	extended := link{t.rows[prefix], int32(column)}
	row, known := t.rowByLink[extended]
	if !known {
		row = Row(len(t.links))
		t.links, t.rowByLink[extended] = append(t.links, extended), row
	}
	t.rows[prefix] = row
}

// Row returns the row of the prefix with the given index.
func (t *Table[P, C]) Row(prefix int) Row { return t.rows[prefix] }

// Cell reports whether a prefix and a column, given by their indexes, are in the language.
func (t *Table[P, C]) Cell(prefix, column int) bool {
	current := t.links[t.rows[prefix]]
	for current.column > int32(column) {
		current = t.links[current.rest]
	}
	return current.column == int32(column)
}

// CountOnes yields the columns in which a row has a 1, from right to left.
func (t *Table[P, C]) CountOnes(row Row) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row != 0 && yield(int(t.links[row].column)) {
			row = t.links[row].rest
		}
	}
}

// Size returns the number of rows and columns, which grows with every step of a learner.
func (t *Table[P, C]) Size() int { return len(t.Prefixes) + len(t.Columns) }

// FindSeparator returns the first column in which the rows of two prefixes differ. They must differ.
func (t *Table[P, C]) FindSeparator(a, b int) C {
	column := 0
	for t.Cell(a, column) == t.Cell(b, column) {
		column++
	}
	return t.Columns[column]
}
