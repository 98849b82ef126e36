package output

import (
	"cmp"
	"fmt"
	"io"

	"github.com/gridmill/gridmill/internal/npy"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// maxWaiting is how many bytes of rows may come without any grid, before the arrays
// are taken to be of 9×9.
const maxWaiting = 16 << 20

// A gridWriter makes the arrays of grids as wide as the first row that has one. In
// its rows each grid has a head with its length, which is 0 for none.
type gridWriter struct {
	arrays *arrays
	fields []Field
	parts  []npy.Layout // of the rows as they come
	open   func([]npy.Layout) io.WriteCloser

	out     io.WriteCloser // nil until the widths are known
	widths  []int          // by field, and 0 unless it is a grid
	waiting []byte
	bare    []byte // rows without those heads
}

func newGridWriter(a *arrays, fields []Field, open func([]npy.Layout) io.WriteCloser) *gridWriter {
	w := &gridWriter{arrays: a, fields: fields, open: open, widths: make([]int, len(fields))}
	for i := range fields {
		if isGrid(&fields[i]) {
			w.parts = append(w.parts, npy.NewTextLayout(""))
		} else {
			w.parts = append(w.parts, a.layout(&fields[i], 0))
		}
	}
	return w
}

func isGrid(f *Field) bool { return f.Type == column.Grid && f.Stored == nil }

func (w *gridWriter) Write(rows []byte) (int, error) {
	if w.out == nil {
		cells := w.measure(rows)
		if cells == 0 && len(w.waiting) < maxWaiting {
			w.waiting = append(w.waiting, rows...)
			return len(rows), nil
		}
		if err := w.start(cells); err != nil {
			return 0, err
		}
	}
	return len(rows), w.pass(rows)
}

func (w *gridWriter) Close() error {
	if w.out == nil {
		if err := w.start(0); err != nil {
			return err
		}
	}
	return w.out.Close()
}

// measure takes the widths from the first row with a grid, and returns that one's
// number of cells, or 0.
func (w *gridWriter) measure(rows []byte) (cells int) {
	for len(rows) > 0 && cells == 0 {
		for i := range w.parts {
			var value []byte
			value, rows = w.parts[i].Cut(rows)
			if isGrid(&w.fields[i]) {
				w.widths[i] = len(value) - npy.TextHead
				cells = cmp.Or(cells, w.widths[i])
			}
		}
	}
	if cells == solver.NumMarks {
		return solver.NumCells
	}
	return cells
}

func (w *gridWriter) start(cells int) error {
	var layouts []npy.Layout
	for i := range w.fields {
		if isGrid(&w.fields[i]) {
			w.widths[i] = cmp.Or(w.widths[i], cells, solver.NumCells)
		}
		layouts = append(layouts, w.arrays.layout(&w.fields[i], w.widths[i]))
	}
	waiting := w.waiting
	w.out, w.waiting = w.open(layouts), nil
	return w.pass(waiting)
}

func (w *gridWriter) pass(rows []byte) error {
	w.bare = w.bare[:0]
	for len(rows) > 0 {
		for i, width := range w.widths {
			var value []byte
			value, rows = w.parts[i].Cut(rows)
			switch cells := len(value) - npy.TextHead; {
			case width == 0:
				w.bare = append(w.bare, value...)
			case cells == width:
				w.bare = append(w.bare, value[npy.TextHead:]...)
			case cells == 0:
				for range width {
					w.bare = append(w.bare, byte(w.arrays.offset))
				}
			default:
				return fmt.Errorf("an array holds one kind of puzzle, not both %s and %s; "+
					"write each kind by itself, or choose another format", kindOf(width), kindOf(cells))
			}
		}
	}
	_, err := w.out.Write(w.bare)
	return err
}

func kindOf(cells int) string {
	if shape, ok := solver.ShapeOfCells(cells); ok {
		return shape.String()
	}
	return "pencilmarks"
}
