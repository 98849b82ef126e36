package output

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/npy"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// arrays encodes each field as an array. NumPy has no null, so a missing grid is
// all blanks, an integer -1, a float NaN, a boolean false and a string empty.
type arrays struct {
	*Table
	offset  int
	layouts []npy.Layout
}

func newNPY(table *Table) (*Encoder, error) {
	if len(table.Fields) > 1 {
		return nil, advice.Errorf("an .npy file holds one column, not %d; choose one with %s, or write .npz", len(table.Fields), advice.Option("Columns"))
	}
	a, err := newArrays(table)
	assemble := func(w io.Writer) (io.WriteCloser, error) { return npy.NewWriter(w, a.layouts[0]), nil }
	return &Encoder{Frame: Frame{Assemble: assemble}, Append: a.append}, err
}

func newNPZ(table *Table) (*Encoder, error) {
	a, err := newArrays(table)
	assemble := func(w io.Writer) (io.WriteCloser, error) { return npy.NewArchiveWriter(w, a.layouts, false), nil }
	return &Encoder{Frame: Frame{Assemble: assemble}, Append: a.append}, err
}

func newArrays(table *Table) (*arrays, error) {
	a, cell := &arrays{Table: table}, "|u1"
	if table.CellOffset != nil {
		a.offset = *table.CellOffset
	}
	if a.offset < 0 {
		cell = "|i1" // a blank is below zero
	}
	for _, f := range table.Fields {
		layout := npy.NewTextLayout(f.Name)
		switch f.Type {
		case column.Grid:
			layout = npy.NewLayout(f.Name, cell, solver.NumCells)
		case column.Steps:
			layout = npy.NewLayout(f.Name, "|u1", solver.NumCells, stepSize)
		case column.Integer:
			layout = npy.NewLayout(f.Name, "<i8")
		case column.Float:
			layout = npy.NewLayout(f.Name, "<f8")
		case column.Boolean:
			layout = npy.NewLayout(f.Name, "|b1")
		}
		a.layouts = append(a.layouts, layout)
	}
	return a, tokens.Check(a.offset, "Output.CellOffset")
}

func (a *arrays) append(dst []byte, row *column.Row, cells Cells) (_ []byte, err error) {
	for i := 0; i < len(a.Fields) && err == nil; i++ {
		if f := &a.Fields[i]; f.Type == column.Grid {
			dst, err = a.appendGrid(dst, f, row, cells)
		} else {
			dst, err = appendElement(dst, f, row, cells)
		}
	}
	return dst, err
}

func (a *arrays) appendGrid(dst []byte, f *Field, row *column.Row, cells Cells) ([]byte, error) {
	var grid solver.Grid
	if f.Computed != nil {
		if g := f.Computed.Grid(row); g != nil {
			grid = *g
		}
	} else if text := cells(f.Cell); len(text) > 0 {
		if err := grid.UnmarshalText(text); err != nil {
			return dst, fmt.Errorf("column %.40q is damaged (%w), and an array holds only whole grids; mend the record or leave it out", f.Name, err)
		}
	}
	if a.offset == 0 {
		return append(dst, grid[:]...), nil
	}
	var stored tokens.Grid
	stored.Write(&grid, a.offset)
	return append(dst, stored[:]...), nil
}

func appendElement(dst []byte, f *Field, row *column.Row, cells Cells) (_ []byte, err error) {
	dst, text := f.textAhead(dst, npy.TextHead, row, cells)
	switch null := len(text) == 0; f.Type {
	case column.Steps:
		var padded [solver.NumCells * stepSize]byte
		copy(padded[:], parseSteps(text))
		return append(dst, padded[:]...), nil
	case column.Integer:
		n := int64(-1)
		if !null {
			n, err = f.parseInt(text)
		}
		return binary.LittleEndian.AppendUint64(dst, uint64(n)), err
	case column.Float:
		x := math.NaN()
		if !null {
			x, err = f.parseFloat(text)
		}
		return binary.LittleEndian.AppendUint64(dst, math.Float64bits(x)), err
	case column.Boolean:
		var b bool
		if !null {
			b, err = f.parseBool(text)
		}
		if b {
			return append(dst, 1), nil
		}
		return append(dst, 0), err
	}
	return npy.AppendText(dst, safetext.UTF8(text)), nil
}
