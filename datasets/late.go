package datasets

import (
	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/solver"
)

// LateSolution finds a solution that [Block.Stored] would miss: a grid, or what
// is left of one, in a column that is named like the stored solution but held
// none in the head of the file. It returns the first, after Parse.
func (b *Block) LateSolution() (record, column int, found bool) {
	for _, column := range b.layout.found.Watched {
		for i := range b.Records {
			field := b.Field(i, column)
			if cells.Resembles(field) || len(field) >= solver.NumCells && b.Grid(i, column, new(solver.Grid)) == nil {
				return i, column, true
			}
		}
	}
	return 0, 0, false
}
