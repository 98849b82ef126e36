package results

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/suggest"
	"github.com/gridmill/gridmill/solver"
)

// A column is one of the values that a row can show.
type column uint8

const (
	fileColumn column = iota
	lineColumn
	puzzleColumn
	solutionColumn
	statusColumn
	solutionsColumn
	guessesColumn
	timeColumn
	cluesColumn
	minlexColumn
)

var columnNames = []string{"file", "line", "puzzle", "solution", "status", "solutions", "guesses", "time_ns", "clues", "minlex"}

func parseColumns(names []string) ([]column, error) {
	var columns []column
	for i, name := range names {
		c := slices.Index(columnNames, name)
		if c < 0 {
			return nil, suggest.Unknown("column", name, columnNames)
		}
		if slices.Contains(names[:i], name) {
			return nil, fmt.Errorf("column %s is named twice", name)
		}
		columns = append(columns, column(c))
	}
	return columns, nil
}

func (c column) isNumber() bool { return c == lineColumn || c >= solutionsColumn && c <= cluesColumn }

func (c column) isGrid() bool { return c == puzzleColumn || c == solutionColumn || c == minlexColumn }

// grid returns the row's value in a grid column, or nil if it has none.
func (c column) grid(row *Row) *solver.Grid {
	switch {
	case c == puzzleColumn:
		return row.Puzzle
	case c == solutionColumn && row.Result.Status.HasSolution():
		return &row.Result.Solution
	case c == minlexColumn && row.Puzzle != nil:
		minlex := symmetry.Minlex(row.Puzzle)
		return &minlex
	}
	return nil
}

// append appends the row's value in any column but the file, which is the
// user's text. These values need no quoting in any format.
func (c column) append(dst []byte, row *Row) []byte {
	switch c {
	case lineColumn:
		return strconv.AppendInt(dst, row.Line, 10)
	case statusColumn:
		return append(dst, row.Result.Status.String()...)
	case solutionsColumn:
		return strconv.AppendInt(dst, row.Result.Solutions, 10)
	case guessesColumn:
		return strconv.AppendInt(dst, row.Result.Guesses, 10)
	case timeColumn:
		return strconv.AppendInt(dst, int64(row.Result.Time), 10)
	case cluesColumn:
		if row.Puzzle == nil {
			return dst
		}
		return strconv.AppendInt(dst, int64(row.Puzzle.Clues()), 10)
	}
	switch grid := c.grid(row); {
	case grid == nil:
		return dst
	case row.Zeros && c == puzzleColumn:
		return grid.Append(dst, '0')
	default:
		return grid.Append(dst, '.')
	}
}
