package arrays

import (
	"slices"

	"github.com/gridmill/gridmill/internal/npy"
	"github.com/gridmill/gridmill/solver"
)

// isOneGrid reports whether an array is a single grid, and not a list of them.
func isOneGrid(a *npy.Array) bool {
	fields, shape := a.Fields(), a.Shape()
	first := fields[0]
	if len(fields) > 1 || len(first.Shape) > 0 || first.Chars >= solver.NumCells {
		return len(shape) == 0
	}
	isGrid := shape.Count() == solver.NumCells || shape.Count() == 9 && first.Chars > 0
	return isGrid && len(shape) > 0 && shape[0] > 1
}

// split finds an array's rows and columns. Whole says that it is one row. Several
// grids in a row, as in (N, 2, 81), (N, 162) or strings in (N, 2), are a column each.
func split(a *npy.Array, whole bool) {
	a.Split(whole, func(row npy.Shape) (int64, npy.Shape) {
		switch n := row.Count(); {
		case n > 1 && len(row) == 1 && a.Fields()[0].Chars >= solver.NumCells:
			return n, nil
		case n == 2*solver.NumCells && len(row) == 1:
			return 2, npy.Shape{solver.NumCells}
		case n == 2*solver.NumCells && row[0] == 2:
			return 2, row[1:]
		}
		return 1, row
	})
}

func mayHoldGrids(a *npy.Array) bool {
	columns := a.Columns()
	return len(columns) >= solver.NumCells || slices.ContainsFunc(columns, mayHoldGrid)
}

func mayHoldGrid(column npy.Field) bool {
	n := column.Shape.Count()
	if column.Chars > 0 {
		return min(n, solver.NumCells)*int64(column.Chars) >= solver.NumCells
	}
	return column.Number && (n == solver.NumCells || isListOfGrids(column.Shape))
}

// isListOfGrids reports whether a shape is that of a model's samples. That of
// (9, 9, 9) is more likely one grid with a channel for each digit.
func isListOfGrids(s npy.Shape) bool {
	if len(s) < 2 {
		return false
	}
	return slices.Equal(s[1:], npy.Shape{solver.NumCells}) || slices.Equal(s[1:], npy.Shape{9, 9}) && s[0] != 9
}
