package arrays

import (
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/internal/npy"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

// isOneGrid reports whether an array is a single grid, and not a list of them.
func isOneGrid(a *npy.Array) bool {
	fields, shape := a.Fields(), a.Shape()
	first := fields[0]
	if len(fields) > 1 || len(first.Shape) > 0 || holdsGrid(first.Chars) {
		return len(shape) == 0
	}
	size := int64(sizeOf(shape.Count()))
	hasRows := size == cells.Usual || size > 0 && (len(shape) == 1 || shape[0] == size)
	areRows := first.Chars > 0 && sizeOf(shape.Count()*shape.Count()) > 0 &&
		int64(first.Chars) >= shape.Count()
	return (hasRows || areRows) && len(shape) > 0 && shape[0] > 1 && !areSmallest(a)
}

// areSmallest reports whether an array of (16, 16) holds that many 4×4s.
func areSmallest(a *npy.Array) bool {
	if !slices.Equal(a.Shape(), npy.Shape{cells.Fewest, cells.Fewest}) {
		return false
	}
	split(a, true)
	table, err := npy.NewTable([]*npy.Array{a}, nil, tabular.Schema{})
	if err != nil {
		return false
	}
	defer table.Close()
	rows, err := table.Read(nil, 0, 1)
	if err != nil || !a.Fields()[0].Number {
		return false
	}
	numbers, _, _ := rows.AppendNumbers(nil, 0, 0)
	return !slices.ContainsFunc(numbers, func(n byte) bool { return int8(n) > cells.Usual })
}

func sizeOf(count int64) int { return cells.SizeOf(int(min(max(count, 0), cells.Most+1))) }

// holdsGrid reports whether a string of up to so many characters may be a grid.
func holdsGrid(chars int) bool { return chars >= cells.Usual*cells.Usual || cells.SizeOf(chars) > 0 }

// split finds an array's rows and columns. Whole says that it is one row. Several
// grids in a row, as in (N, 2, 81), (N, 162) or strings in (N, 2), are a column each.
func split(a *npy.Array, whole bool) {
	a.Split(whole, func(row npy.Shape) (int64, npy.Shape) {
		n := row.Count()
		isPair := n%2 == 0 && sizeOf(n/2) > 0
		switch {
		case n > 1 && len(row) == 1 && holdsGrid(a.Fields()[0].Chars) && int64(a.Fields()[0].Chars) != n:
			return n, nil
		case isPair && len(row) == 1:
			return 2, npy.Shape{n / 2}
		case isPair && row[0] == 2:
			return 2, row[1:]
		}
		return 1, row
	})
}

func mayHoldGrids(a *npy.Array) bool {
	columns := a.Columns()
	return len(columns) >= cells.Fewest || slices.ContainsFunc(columns, mayHoldGrid)
}

func mayHoldGrid(column npy.Field) bool {
	n := column.Shape.Count()
	if column.Chars > 0 {
		return holdsGrid(int(min(n, cells.Most)) * column.Chars)
	}
	isMarks := slices.Equal(column.Shape, npy.Shape{solver.NumMarks})
	return column.Number && (isGrid(column.Shape) || isMarks || isListOfGrids(column.Shape))
}

// isGrid takes any shape for 81 numbers, but others only flat or square.
func isGrid(s npy.Shape) bool {
	size := int64(sizeOf(s.Count()))
	return size == cells.Usual || size > 0 && (slices.Contains(s, size*size) || s[0] == size)
}

// isListOfGrids reports whether a shape is that of a model's samples. That of
// (9, 9, 9) is more likely one grid with a channel for each digit.
func isListOfGrids(s npy.Shape) bool {
	if len(s) < 2 {
		return false
	}
	size := int64(sizeOf(s[1:].Count()))
	return size > 0 && (len(s) == 2 || slices.Equal(s[1:], npy.Shape{size, size}) && s[0] != size)
}
