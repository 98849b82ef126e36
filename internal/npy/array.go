package npy

import (
	"io"
	"slices"

	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

// An array is an .npy file, or a member of an .npz file, seen as rows.
type array struct {
	*header
	data io.ReaderAt

	rows    int64 // negative if it has no axis
	layout  Layout
	columns []field // in a row
}

// isOneGrid reports whether the array is a single grid, and not a list of them.
func (a *array) isOneGrid() bool {
	f, n := a.fields[0], a.shape.count()
	if len(a.fields) > 1 || len(f.shape) > 0 {
		return len(a.shape) == 0
	}
	if f.scalar.isString() && f.scalar.chars() >= solver.NumCells {
		return len(a.shape) == 0
	}
	return (n == solver.NumCells || n == 9 && f.scalar.isString()) && len(a.shape) > 0 && a.shape[0] > 1
}

// split finds the rows and their columns. Whole says that the array is one row.
func (a *array) split(whole bool) {
	a.layout.descr, a.layout.itemSize, a.columns = a.descr, a.itemSize, nil
	switch {
	case whole:
		a.rows, a.layout.shape = 1, a.shape
	case len(a.shape) == 0:
		a.rows = -1
		return
	default:
		a.rows, a.layout.shape = a.shape[0], a.shape[1:]
	}
	row, only := a.layout.shape, a.fields[0]
	if _, structured := a.descr.([]any); structured {
		if row.count() == 1 {
			a.columns = a.fields
		}
		return
	}
	// Several grids in a row, as in (N, 2, 81), (N, 162) or strings in (N, 2), are a column each.
	parts := int64(1)
	switch only.shape = row; {
	case row.count() <= 1:
	case only.scalar.isString() && only.scalar.chars() >= solver.NumCells && len(row) == 1:
		parts, only.shape = row[0], nil
	case row.count() == 2*solver.NumCells && len(row) == 1:
		parts, only.shape = 2, shape{solver.NumCells}
	case row.count() == 2*solver.NumCells && row[0] == 2:
		parts, only.shape = 2, row[1:]
	}
	for i := range int(min(parts, tabular.MaxColumns+1)) { // one too many is enough for a refusal
		only.offset = i * only.size()
		a.columns = append(a.columns, only)
	}
}

func (a *array) mayHoldGrids() bool {
	return len(a.columns) >= solver.NumCells || slices.ContainsFunc(a.columns, func(f field) bool {
		n := f.shape.count()
		return (n == solver.NumCells || f.shape.isListOfGrids()) && f.scalar.kind != 'b' || f.scalar.isString() && times(n, int64(f.scalar.chars())) >= solver.NumCells
	})
}

// isListOfGrids reports whether a shape is that of a model's samples. That of
// (9, 9, 9) is more likely one grid with a channel for each digit.
func (s shape) isListOfGrids() bool {
	return len(s) > 1 && (slices.Equal(s[1:], shape{solver.NumCells}) || slices.Equal(s[1:], shape{9, 9}) && s[0] != 9)
}
