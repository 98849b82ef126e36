package output

import (
	"errors"
	"io"
	"slices"

	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/results/column"
)

// A Table describes the rows of a file.
type Table struct {
	Fields   []Field
	NoHeader bool
	// Terminal says that a person may see the file, so that control characters
	// must be spelled out.
	Terminal bool
	// CellOffset, if not nil, is added to each cell of a grid.
	CellOffset *int
}

// A Field is one of a table's columns. Its values come from a [column.Row] if it
// is computed, and otherwise from [Cells].
type Field struct {
	Name     string
	Type     column.Type
	Computed *column.Column
	// Nullable says that a nil cell of text is a null, and not an empty string.
	Nullable bool
	// Cell counts the earlier fields that are not computed.
	Cell int
	// Tagged says that the field has no one type. Each cell that is not nil is then as
	// from [AppendTagged]. It needs a format that is Typed.
	Tagged bool
	// Stored, if not nil, says that its cells are not text, but values of a binary
	// file on their way to another of its kind.
	Stored tabular.Part
	// Structs, if not nil, says that its cells are not text, but lists of that type.
	Structs *Structs
}

// AppendTagged appends the cell of a field that is Tagged.
func AppendTagged(dst []byte, kind column.Type, text []byte) []byte {
	return append(append(dst, byte(kind)), text...)
}

// Untag is the inverse of [AppendTagged], and keeps a nil cell nil.
func Untag(cell []byte) (kind column.Type, text []byte) {
	if cell == nil {
		return column.Text, nil
	}
	return column.Type(cell[0]), cell[1:]
}

// Cells returns the text of a row's cell, or nil for a null. That is valid until
// the next call.
type Cells func(cell int) []byte

// appendText appends the field's value in a row as text, without any quoting.
func (f *Field) appendText(dst []byte, row *column.Row, cells Cells) []byte {
	if f.Computed != nil {
		return f.Computed.Append(dst, row)
	}
	return append(dst, cells(f.Cell)...)
}

// Fields returns the fields of a table: the computed columns of those names, and
// then the cells, each under its [column.KeptName].
func Fields(computed []string, cells []Field) (fields []Field, err error) {
	if len(computed) == 0 {
		return nil, errors.New("no columns to write")
	}
	columns, err := column.Parse(computed)
	if err != nil {
		return nil, err
	}
	for _, c := range columns {
		fields = append(fields, Field{Name: c.Name, Type: c.Type, Computed: c})
	}
	written := computed[:len(computed):len(computed)]
	for i, cell := range cells {
		cell.Name, cell.Cell = column.KeptName(cell.Name, written), i
		fields = append(fields, cell)
		written = append(written, cell.Name)
	}
	return fields, nil
}

// Needs returns what the table's computed columns need.
func (t *Table) Needs() (needs column.Needs) {
	for _, f := range t.Fields {
		if f.Computed != nil {
			needs |= f.Computed.Needs
		}
	}
	return needs
}

// isUsual reports whether the table has just the [column.Usual] columns, perhaps after file.
func (t *Table) isUsual() bool {
	fields := t.Fields
	if t.startsWithFile() {
		fields = fields[1:]
	}
	return slices.EqualFunc(fields, column.Usual, computes)
}

func (t *Table) startsWithFile() bool { return len(t.Fields) > 0 && computes(t.Fields[0], "file") }

func computes(f Field, name string) bool { return f.Computed != nil && f.Computed.Name == name }

// A Frame turns the records of a file, each encoded on its own, into that file.
type Frame struct {
	// Head, Between and Tail stand before, between and after the records.
	Head, Between, Tail []byte
	// Assemble, if not nil, takes their place. Each Write to what it returns is
	// some whole records, and Close writes the footer. If w is a file, it is also
	// an [io.WriterAt].
	Assemble func(w io.Writer) (io.WriteCloser, error)
}

// Appendable reports whether the file can be cut after any record and go on from
// there, so that it can be resumed, and joined to another.
func (f *Frame) Appendable() bool { return f.Assemble == nil }

// An Encoder writes the rows of a table in a format.
type Encoder struct {
	Format *Format
	Table  Table
	Frame
	// Append appends one row, or says why the format cannot hold it. Many workers
	// call it at once.
	Append func(dst []byte, row *column.Row, cells Cells) ([]byte, error)
	// AppendGrids, unless it is nil, appends at once what Append would for each row.
	AppendGrids func(dst []byte, grids *column.Grids) []byte
}

// ReplaceTail puts in place of dst[start:] what encode makes of it, in the same buffer.
func ReplaceTail(dst []byte, start int, encode func(dst, text []byte) []byte) []byte {
	end := len(dst)
	dst = encode(dst, dst[start:])
	return append(dst[:start], dst[end:]...)
}
