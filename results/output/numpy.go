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
		open := func(layouts []npy.Layout) io.WriteCloser { return start(w, layouts) }
		return newGridWriter(a, fields, open), nil
	}
	format := binaryFormat{appendField: a.appendField, newWriter: newWriter}
	return format.encoder(table.Fields), tokens.Check(a.offset, "Output.CellOffset")
}

// layout returns that of a field. A grid has so many cells.
func (a *arrays) layout(f *Field, cells int) npy.Layout {
	if part, ok := f.Stored.(npy.Part); ok {
		return part.Layout(f.Name)
	}
	switch f.Type {
	case column.Grid:
		if a.offset < 0 { // a blank is below zero
			return npy.NewLayout(f.Name, "|i1", int64(cells))
		}
		return npy.NewLayout(f.Name, "|u1", int64(cells))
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

// appendGrid appends a grid as [npy.AppendText] would its cells, for a [gridWriter].
// Pencilmarks are nine numbers to a cell, each its digit or a blank.
func (a *arrays) appendGrid(dst []byte, f *Field, row *column.Row, cells Cells) (_ []byte, err error) {
	var board solver.Board
	if f.Computed != nil {
		board = f.Computed.Board(row)
	} else if text := cells(f.Cell); len(text) > 0 {
		var grid solver.Grid // the usual case, with no allocation
		if row.Symbols == "" && len(text) == solver.NumCells && grid.UnmarshalText(text) == nil {
			return a.appendCells(dst, grid[:]), nil
		}
		if board, err = row.ParseBoard(text); err != nil {
			const message = "column %.40q is damaged (%w), and an array holds only whole grids; " +
				"mend the record or leave it out"
			return dst, fmt.Errorf(message, f.Name, err)
		}
	}
	if board.Marks != nil {
		return a.appendCells(dst, board.Append(nil, "\x01\x02\x03\x04\x05\x06\x07\x08\x09", 0)), nil
	}
	return a.appendCells(dst, board.Cells), nil
}

func (a *arrays) appendCells(dst, cells []byte) []byte {
	dst = npy.AppendText(dst, cells)
	if a.offset != 0 {
		for i := len(dst) - len(cells); i < len(dst); i++ {
			dst[i] += byte(a.offset)
		}
	}
	return dst
}

func appendElement(dst []byte, f *Field, row *column.Row, cells Cells) (_ []byte, err error) {
	if f.Computed != nil && f.Type == column.Integer {
		return binary.LittleEndian.AppendUint64(dst, uint64(f.Computed.Count(row))), nil // -1 for none
	}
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
