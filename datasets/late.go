package datasets

import (
	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/find"
	"github.com/gridmill/gridmill/solver"
)

// LateSolution finds the first solution that Stored would miss: a grid, or what
// is left of one, in a column that is named like the stored solution but held
// none in the head of the file. A full grid under a JSON key that the head lacks
// counts too, and its column is the one after the last.
func (b *Block) LateSolution() (record, column int, found bool) {
	for _, column := range b.layout.found.Watched {
		for i := range b.Records {
			field := b.Field(i, column)
			if cells.Resembles(field) || len(field) >= solver.NumCells && b.Grid(i, column, new(solver.Grid)) == nil {
				return i, column, true
			}
		}
	}
	if l := b.layout.found; l.Keyed && l.Solution < 0 {
		for i := range b.Records {
			if b.hasUnknownSolution(i) {
				return i, len(l.Columns), true
			}
		}
	}
	return 0, 0, false
}

// SkipsSolutions reports whether the block has solutions that belong to no record,
// because they stand in a list of their own.
func (b *Block) SkipsSolutions() bool { return b.batch.Unpaired }

// hasUnknownSolution reports whether record i has more full grids than its columns do.
func (b *Block) hasUnknownSolution(i int) bool {
	columns := len(b.layout.found.Columns)
	if len(b.Raw(i)) < 2*solver.NumCells || b.Field(i, columns) == nil {
		return false
	}
	unknown := fullGrids(b.Raw(i))
	for column := 0; column < columns && unknown > 0; column++ {
		unknown -= fullGrids(b.Field(i, column))
	}
	return unknown > 0
}

func fullGrids(text []byte) (n int) {
	for g := range find.All(text) {
		if g.IsFull() {
			n++
		}
	}
	return n
}
