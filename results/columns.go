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

// appendValues appends the row's value in each column, and a separator behind it.
// These values need no quoting in any format. It stops at the file, which is the
// user's text, and returns the columns from there on.
func appendValues(dst []byte, columns []column, row *Row, separator byte) (_ []byte, rest []column) {
	result := row.Result
	for i, c := range columns {
		switch c {
		case fileColumn:
			return dst, columns[i:]
		case lineColumn:
			dst = appendCount(dst, row.Line)
		case statusColumn:
			dst = append(dst, result.Status.String()...)
		case solutionsColumn:
			dst = appendCount(dst, result.Solutions)
		case guessesColumn:
			dst = appendCount(dst, result.Guesses)
		case timeColumn:
			dst = appendCount(dst, int64(result.Time))
		case cluesColumn:
			if row.Puzzle != nil {
				dst = appendCount(dst, int64(row.Puzzle.Clues()))
			}
		case puzzleColumn:
			if row.Puzzle != nil {
				dst = row.Puzzle.Append(dst, row.blank())
			}
		case solutionColumn:
			if result.Status.HasSolution() {
				dst = result.Solution.Append(dst, '.')
			}
		case minlexColumn:
			if minlex := c.grid(row); minlex != nil {
				dst = minlex.Append(dst, '.')
			}
		}
		dst = append(dst, separator)
	}
	return dst, nil
}

// append appends the row's value in any column but the file.
func (c column) append(dst []byte, row *Row) []byte {
	dst, _ = appendValues(dst, []column{c}, row, 0)
	return dst[:len(dst)-1]
}

func (row *Row) blank() byte {
	if row.Zeros {
		return '0'
	}
	return '.'
}
