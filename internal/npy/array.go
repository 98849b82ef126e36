package npy

import (
	"archive/zip"
	"io"

	"github.com/gridmill/gridmill/internal/tabular"
)

// An Array is an .npy file, or a member of an .npz file. [Array.Split] says how
// to see it as rows.
type Array struct {
	// Unreadable, if not nil, says why its elements cannot be read, as when they
	// are Python objects. Such an array has a name and a shape, and no columns.
	Unreadable error

	*header
	data   io.ReaderAt
	member *zip.File // nil unless it is in an archive

	rows    int64 // negative if it has no axis
	layout  Layout
	columns []field // in a row
}

// A Field describes a part of an element, or a column.
type Field struct {
	Shape Shape
	// Type is for people, as in "uint8".
	Type string
	// Number says that it holds numbers. Chars is 0 unless it holds strings, of
	// up to that many characters.
	Number bool
	Chars  int
}

func describe(fields []field) (described []Field) {
	for _, f := range fields {
		described = append(described, Field{
			f.shape, f.scalar.String(), f.scalar.number.Size > 0, f.scalar.chars(),
		})
	}
	return described
}

// Name returns the array's name in its archive.
func (a *Array) Name() string { return a.layout.name }

// Shape returns the lengths of its axes.
func (a *Array) Shape() Shape { return a.shape }

// Fields returns the parts of an element. There is one unless it is a record.
func (a *Array) Fields() []Field { return describe(a.fields) }

// HasRecords reports whether its type is structured.
func (a *Array) HasRecords() bool {
	_, structured := a.descr.([]any)
	return structured
}

// Rows returns how many rows it is split into, which is negative if it has no axis.
func (a *Array) Rows() int64 { return a.rows }

// Columns returns those that its rows are split into.
func (a *Array) Columns() []Field { return describe(a.columns) }

// Split makes a row of each index of the first axis, or one row of the whole.
// Records have a column for each field. Any other row is cut into equal columns:
// cut takes its shape, and returns their number and the shape of each.
func (a *Array) Split(whole bool, cut func(row Shape) (int64, Shape)) {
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
	switch {
	case a.Unreadable != nil:
	case !a.HasRecords():
		var parts int64
		part := a.fields[0]
		parts, part.shape = cut(a.layout.shape)
		for i := range int(min(parts, tabular.MaxColumns+1)) { // one too many is enough for a refusal
			part.offset = i * part.size()
			a.columns = append(a.columns, part)
		}
	case a.layout.shape.Count() == 1:
		a.columns = a.fields
	}
}
