package observation

import (
	"slices"

	"github.com/xmlearn/xmlearn/infer/active"
)

// A PartialTable is an observation table with holes, for a learner without a teacher. Its columns
// are integers.
//
// Each column maps to two columns of a [Table]: one is set where the cell is known to be 1, the other
// where it is known to be 0. They are stored in reverse, so that a row's list starts at column 0.
type PartialTable[P any] struct {
	table       *Table[P, struct{}]
	columnCount int
}

// A KnownCell is a cell that is not a hole.
type KnownCell struct {
	Column   int
	IsMember bool
}

// NewPartialTable returns a table with columnCount columns and no rows.
func NewPartialTable[P any](columnCount int) *PartialTable[P] {
	return &PartialTable[P]{New[P, struct{}](nil, active.Options{}), columnCount}
}

// AddPrefix adds a row that has holes everywhere except in cells, and returns its index.
func (p *PartialTable[P]) AddPrefix(prefix P, cells []KnownCell) int {
	row, ones := p.table.AddPrefix(prefix), make([]int, len(cells))
	for i, cell := range cells {
		if ones[i] = 2 * (p.columnCount - 1 - cell.Column); cell.IsMember {
			ones[i]++
		}
	}
	slices.Sort(ones)
	for _, column := range slices.Compact(ones) {
		p.table.setCell(row, column)
	}
	return row
}

// Prefixes returns the prefixes by index.
func (p *PartialTable[P]) Prefixes() []P { return p.table.Prefixes }

// Cell returns a cell, and whether it is known.
func (p *PartialTable[P]) Cell(prefix, column int) (isMember, known bool) {
	zeroColumn := 2 * (p.columnCount - 1 - column)
	isMember = p.table.Cell(prefix, zeroColumn+1)
	return isMember, isMember || p.table.Cell(prefix, zeroColumn)
}

// FindConflict returns the first column in which one row has a 1 and the other a 0, if any.
func (p *PartialTable[P]) FindConflict(a, b int) (column int, found bool) {
	links := p.table.links
	for x, y := p.table.Row(a), p.table.Row(b); x != 0 && y != 0 && x != y; {
		switch columnA, columnB := links[x].column, links[y].column; {
		case columnA^columnB == 1:
			return p.columnCount - 1 - int(columnA/2), true
		case columnA > columnB:
			x = links[x].rest
		default:
			y = links[y].rest
		}
	}
	return 0, false
}
