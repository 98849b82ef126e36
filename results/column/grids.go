package column

import (
	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/solver"
)

// Grids are the rows of a block in the usual case, in which each record is a 9×9 puzzle
// that has been solved and no more. On easy puzzles, a loop over them makes a run over a
// tenth faster than a [Row] for each does.
type Grids struct {
	File string
	// These have an element for each row.
	Records []datasets.Record
	Puzzles []solver.Grid
	Results []solver.Result
}

// AppendPuzzle appends the text of the column puzzle in row i.
func (g *Grids) AppendPuzzle(dst []byte, i int) []byte {
	return g.Puzzles[i].Append(dst, blank(g.Records[i].Zeros))
}

// AppendSolution appends the text of the column solution in row i.
func (g *Grids) AppendSolution(dst []byte, i int) []byte {
	if !g.Results[i].Status.HasSolution() {
		return dst
	}
	return g.Results[i].Solution.Append(dst, '.')
}

// AppendLines appends a line for each row: the prefix, and then the [Usual] columns with
// separators between them.
func (g *Grids) AppendLines(dst, prefix []byte, separator byte) []byte {
	for i := range g.Results {
		result := &g.Results[i]
		if len(prefix) > 0 {
			dst = append(dst, prefix...)
		}
		dst = append(appendCount(dst, g.Records[i].Line), separator)
		dst = append(g.AppendPuzzle(dst, i), separator)
		dst = append(g.AppendSolution(dst, i), separator)
		dst = append(append(dst, result.Status.String()...), separator)
		dst = append(appendCount(dst, result.Solutions), separator)
		dst = append(appendCount(dst, result.Guesses), separator)
		dst = append(appendCount(dst, int64(result.Time)), '\n')
	}
	return dst
}
