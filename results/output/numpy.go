package output

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/npy"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// arrays encodes each field as an array. NumPy has no null, so a missing grid is
// all blanks, an integer -1, a float NaN, a boolean false and a string empty.
type arrays struct{ offset int }

func newNPY(table *Table) (*Encoder, error) {
	if len(table.Fields) > 1 {
		return nil, advice.Errorf("an .npy file holds one column, not %d; choose one with %s, or write .npz",
			len(table.Fields), advice.Option("Columns"))
	}
	return newArrays(table, func(w io.Writer, layouts []npy.Layout) io.WriteCloser {
		return npy.NewWriter(w, layouts[0])
	})
}

func newNPZ(table *Table) (*Encoder, error) {
	return newArrays(table, func(w io.Writer, layouts []npy.Layout) io.WriteCloser {
		return npy.NewArchiveWriter(w, layouts, false)
	})
}

func newArrays(table *Table, start func(io.Writer, []npy.Layout) io.WriteCloser) (*Encoder, error) {
	a := new(arrays)
	if table.CellOffset != nil {
		a.offset = *table.CellOffset
	}
	newWriter := func(w io.Writer, fields []Field) (io.WriteCloser, error) {
		var layouts []npy.Layout
		for i := range fields {
			layouts = append(layouts, a.layout(&fields[i]))
		}
		return start(w, layouts), nil
	}
	format := binaryFormat{appendField: a.appendField, newWriter: newWriter}
	return format.encoder(table.Fields), tokens.Check(a.offset, "Output.CellOffset")
}

func (a *arrays) layout(f *Field) npy.Layout {
	if part, ok := f.Stored.(npy.Part); ok {
		return part.Layout(f.Name)
	}
	switch f.Type {
	case column.Grid:
		if a.offset < 0 { // a blank is below zero
			return npy.NewLayout(f.Name, "|i1", solver.NumCells)
		}
		return npy.NewLayout(f.Name, "|u1", solver.NumCells)
	case column.Steps:
		return npy.NewLayout(f.Name, "|u1", solver.NumCells, column.StepSize)
	case column.Integer:
		return npy.NewLayout(f.Name, "<i8")
	case column.Float:
		return npy.NewLayout(f.Name, "<f8")
	case column.Boolean:
		return npy.NewLayout(f.Name, "|b1")
	}
	return npy.NewTextLayout(f.Name)
}

func (a *arrays) appendField(dst []byte, f *Field, row *column.Row, cells Cells) ([]byte, error) {
	switch {
	case f.Stored != nil:
		return append(dst, cells(f.Cell)...), nil
	case f.Type == column.Grid:
		return a.appendGrid(dst, f, row, cells)
	}
	return appendElement(dst, f, row, cells)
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
		var padded [maxStepNumbers]byte
		column.ParseSteps(padded[:0], text)
		return append(dst, padded[:]...), nil
	case column.Integer:
		n := int64(-1)
		if !null {
			n, err = strconv.ParseInt(string(text), 10, 64)
		}
		return binary.LittleEndian.AppendUint64(dst, uint64(n)), err
	case column.Float:
		x := math.NaN()
		if !null {
			x, err = strconv.ParseFloat(string(text), 64)
		}
		return binary.LittleEndian.AppendUint64(dst, math.Float64bits(x)), err
	case column.Boolean:
		if string(text) == "true" {
			return append(dst, 1), nil
		}
		return append(dst, 0), nil
	}
	return npy.AppendText(dst, safetext.UTF8(text)), nil
}
