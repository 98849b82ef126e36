package column

import (
	"cmp"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/solver"
)

// Grids are the rows of a block in the usual case, in which each record is a puzzle that
// has been solved and no more. On easy puzzles, a loop over them makes a run over a
// tenth faster than a [Row] for each does.
type Grids struct {
	File    string
	Records []datasets.Record
	// Either these have an element for each row, if all are 9×9 givens,
	Puzzles []solver.Grid
	Results []solver.Result
	// or else these, if none is.
	Boards  []datasets.Board
	Entries []solver.Entry
}

// Result returns that of row i.
func (g *Grids) Result(i int) *solver.Result {
	if i < len(g.Results) {
		return &g.Results[i]
	}
	return &g.Entries[i].Result
}

// AppendPuzzle appends the text of the column puzzle in row i.
func (g *Grids) AppendPuzzle(dst []byte, i int) []byte {
	if i < len(g.Puzzles) {
		return g.Puzzles[i].Append(dst, blank(g.Records[i].Zeros))
	}
	return g.Boards[i].Append(dst, g.symbols(i), blank(g.Records[i].Zeros))
}

// AppendSolution appends the text of the column solution in row i.
func (g *Grids) AppendSolution(dst []byte, i int) []byte {
	switch {
	case i >= len(g.Results):
		return g.Entries[i].Solution.Append(dst, g.symbols(i), '.')
	case !g.Results[i].Status.HasSolution():
		return dst
	}
	return g.Results[i].Solution.Append(dst, '.')
}

func (g *Grids) symbols(i int) string { return cmp.Or(g.Boards[i].Symbols, solver.Symbols) }

// AppendLines appends a line for each row: the prefix, and then the [Usual] columns with
// separators between them.
func (g *Grids) AppendLines(dst, prefix []byte, separator byte) []byte {
	for i := range g.Records {
		result := g.Result(i)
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
