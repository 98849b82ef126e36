package npy

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/internal/tabular"
)

// A table is the [tabular.Table] of arrays of one length.
type table struct {
	schema  tabular.Schema
	arrays  []*Array
	columns []column
	sizes   []int // of a row of each array
	rowSize int
	scratch []byte
}

// A column is a field of the rows of one of the arrays.
type column struct {
	field
	array int
}

// NewTable returns the table of some arrays that are split into equally many rows.
// It adds the columns, the key and the writer to a schema. Of the others, which are
// of the same archive, that writer copies those without an axis, such as a seed.
func NewTable(arrays, others []*Array, schema tabular.Schema) (_ tabular.Table, err error) {
	t := &table{arrays: arrays, schema: schema}
	if t.schema.NewWriter, err = writerOf(arrays, others); err != nil {
		return nil, err
	}
	for i, a := range arrays {
		if times(a.layout.shape.Count(), int64(a.itemSize)) > int64(tabular.MaxRow-t.rowSize) {
			return nil, tabular.ErrLargeRow
		}
		t.sizes = append(t.sizes, a.layout.rowSize())
		t.rowSize += a.layout.rowSize()
		t.schema.Key += fmt.Sprintf("%q %s %v;",
			a.layout.name, appendLiteral(nil, a.descr), a.layout.shape)
		for c, f := range a.columns {
			name := f.name
			if name == "" && (len(a.columns) > 1 || a.layout.name == "") {
				name = "column" + strconv.Itoa(c+1)
			}
			name = strings.Trim(a.layout.name+"."+name, ".")
			t.schema.Columns = append(t.schema.Columns, tabular.Column{
				ID: len(t.columns), Name: name, Type: f.typ(), Numbers: f.scalar.number.Size > 0,
			})
			t.columns = append(t.columns, column{f, i})
		}
		if len(t.columns) > tabular.MaxColumns {
			return nil, tabular.ErrManyColumns
		}
	}
	if t.rowSize == 0 {
		return nil, errors.New("the array's rows are empty")
	}
	return t, nil
}

// writerOf returns how to write the same kind of file as the arrays are from.
func writerOf(arrays, others []*Array) (func(io.Writer) io.WriteCloser, error) {
	var layouts []Layout
	for _, a := range arrays {
		layouts = append(layouts, a.layout)
	}
	first := arrays[0].member
	if first == nil {
		return func(w io.Writer) io.WriteCloser { return NewWriter(w, layouts[0]) }, nil
	}
	var notes []*Array
	var leftOut []string
	for _, a := range others {
		if len(a.Shape()) == 0 {
			notes = append(notes, a)
		} else {
			leftOut = append(leftOut, a.Name())
		}
	}
	loaded, err := loadNotes(notes)
	return func(w io.Writer) io.WriteCloser {
		writer := newArchiveWriter(w, layouts, loaded, first.Method != zip.Store)
		writer.leftOut = leftOut
		return writer
	}, err
}

func (t *table) Schema() *tabular.Schema { return &t.schema }

func (t *table) Len() int64 { return t.arrays[0].rows }

func (t *table) Close() {
	for _, a := range t.arrays {
		if member, ok := a.data.(*memberReader); ok {
			member.close()
		}
	}
}

func (t *table) Read(old tabular.Rows, first int64, n int) (tabular.Rows, error) {
	r, ok := old.(*rows)
	if !ok {
		r = new(rows)
	}
	r.columns = t.columns
	r.sizes = t.sizes
	r.n = min(n, max(tabular.BatchSize/t.rowSize, 1))
	r.data = resize(r.data, len(t.arrays))
	for i, a := range t.arrays {
		r.data[i] = resize(r.data[i], r.n*t.sizes[i])
		var err error
		if a.isTransposed() {
			t.scratch = resize(t.scratch, r.n*a.itemSize)
			err = a.readTransposed(r.data[i], t.scratch, first)
		} else {
			err = a.readAt(r.data[i], first*int64(t.sizes[i]))
		}
		if err != nil && a.layout.name != "" {
			return nil, fmt.Errorf("array %.40q: %w", a.layout.name, err)
		} else if err != nil {
			return nil, err
		}
	}
	return r, nil
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (a *Array) readAt(p []byte, offset int64) error {
	n, err := a.data.ReadAt(p, a.size+offset)
	switch {
	case err != io.EOF:
		return err
	case n < len(p):
		return errTruncated
	}
	return nil
}

// readTransposed reads rows of an array in Fortran's order, in which the first
// axis runs fastest. Run has room for one element of each row.
func (a *Array) readTransposed(dst, run []byte, first int64) error {
	size, rowSize, dims := a.itemSize, a.layout.rowSize(), a.layout.shape
	for element := range dims.Count() {
		// The element's place in C's order has the same digits, in reverse.
		place, rest := int64(0), element
		for _, length := range dims {
			place, rest = place*length+rest%length, rest/length
		}
		if err := a.readAt(run, (element*a.rows+first)*int64(size)); err != nil {
			return err
		}
		for from, to := 0, int(place)*size; from < len(run); from, to = from+size, to+rowSize {
			if size == 1 {
				dst[to] = run[from]
			} else {
				copy(dst[to:], run[from:from+size])
			}
		}
	}
	return nil
}
