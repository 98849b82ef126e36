package results

import (
	"fmt"
	"slices"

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
		return appendCount(dst, row.Line)
	case statusColumn:
		return append(dst, row.Result.Status.String()...)
	case solutionsColumn:
		return appendCount(dst, row.Result.Solutions)
	case guessesColumn:
		return appendCount(dst, row.Result.Guesses)
	case timeColumn:
		return appendCount(dst, int64(row.Result.Time))
	case cluesColumn:
		if row.Puzzle == nil {
			return dst
		}
		return appendCount(dst, int64(row.Puzzle.Clues()))
	}
	switch grid := c.grid(row); {
	case grid == nil:
		return dst
	case c == puzzleColumn:
		return grid.Append(dst, row.blank())
	default:
		return grid.Append(dst, '.')
	}
}

// usualColumns are those that most result files have.
var usualColumns = []column{lineColumn, puzzleColumn, solutionColumn, statusColumn, solutionsColumn, guessesColumn, timeColumn}

// appendUsual appends a puzzle's [usualColumns] with separators between them. A
// run on easy puzzles is a twentieth faster than with a call for each column.
func appendUsual(dst []byte, row *Row, separator byte) []byte {
	result := row.Result
	dst = append(appendCount(dst, row.Line), separator)
	dst = append(row.Puzzle.Append(dst, row.blank()), separator)
	if result.Status.HasSolution() {
		dst = result.Solution.Append(dst, '.')
	}
	dst = append(dst, separator)
	dst = append(append(dst, result.Status.String()...), separator)
	dst = append(appendCount(dst, result.Solutions), separator)
	dst = append(appendCount(dst, result.Guesses), separator)
	return appendCount(dst, int64(result.Time))
}

func (row *Row) blank() byte {
	if row.Zeros {
		return '0'
	}
	return '.'
}
