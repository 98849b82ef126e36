package run

import (
	"errors"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// UnseenSolution fails if solutions turn up in a column that is not being
// checked, since its rows would pass unseen.
func (b *Block) UnseenSolution() error {
	i, column, found := b.LateSolution()
	if !found {
		return nil
	}
	if column == len(b.Layout().Columns()) {
		return &datasets.Error{File: b.File.Name, Line: b.Records[i].Line,
			Err: errors.New("a key that the first records lack holds a full grid; to check it, put a record with that key first")}
	}
	holds := "a grid, though its first rows hold none"
	if b.Grid(i, column, new(solver.Grid)) != nil {
		holds = "what seems a damaged solution"
	}
	name := b.File.Layout.Columns()[column]
	return &datasets.Error{File: b.File.Name, Line: b.Records[i].Line,
		Err: advice.Errorf("column %s holds %s; to check it, add %s %[1]s", name, holds, advice.Option("SolutionColumn"))}
}
