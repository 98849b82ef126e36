package output

import (
	"io"
	"slices"

	"github.com/gridmill/gridmill/internal/parquet"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/results/column"
)

func newParquet(table *Table) (*Encoder, error) {
	var names []string
	var types []parquet.Type
	for i := range table.Fields {
		names, types = append(names, table.Fields[i].Name), append(types, parquetType(&table.Fields[i]))
	}
	return &Encoder{
		Frame: Frame{Assemble: func(w io.Writer) (io.WriteCloser, error) { return parquet.NewWriter(w, names, types) }},
		Append: func(dst []byte, row *column.Row, cells Cells) (_ []byte, err error) {
			for i := 0; i < len(table.Fields) && err == nil; i++ {
				dst, err = appendParquet(dst, &table.Fields[i], row, cells)
			}
			return dst, err
		},
	}, nil
}

func parquetType(f *Field) parquet.Type {
	if f.Stored != nil {
		return f.Stored.Type()
	}
	switch f.Type {
	case column.Integer:
		return parquet.Int()
	case column.Float:
		return parquet.Float()
	case column.Boolean:
		return parquet.Bool()
	case column.Steps:
		return parquet.Matrix()
	}
	return parquet.String()
}

func appendParquet(dst []byte, f *Field, row *column.Row, cells Cells) ([]byte, error) {
	const stringHead = 5 // the bytes before a string's text
	dst, text := f.textAhead(dst, stringHead, row, cells)
	switch {
	case f.Stored != nil:
		return append(dst, text...), nil
	case f.Type == column.Steps:
		return parquet.AppendMatrix(dst, parseSteps(text), stepSize), nil
	case text == nil || len(text) == 0 && f.Type != column.Text:
		return parquet.AppendNull(dst), nil
	case f.Type == column.Integer:
		n, err := f.parseInt(text)
		return parquet.AppendInt(dst, n), err
	case f.Type == column.Float:
		x, err := f.parseFloat(text)
		return parquet.AppendFloat(dst, x), err
	case f.Type == column.Boolean:
		b, err := f.parseBool(text)
		return parquet.AppendBool(dst, b), err
	case f.Computed != nil && f.Type == column.Grid:
		return parquet.AppendString(dst, text), nil
	}
	return parquet.AppendString(dst, safetext.UTF8(text)), nil
}

// textAhead returns a field's text, or nil for a null. If that is computed, it
// lies in the spare memory of dst, where it outlasts appending so many bytes.
func (f *Field) textAhead(dst []byte, gap int, row *column.Row, cells Cells) (_, text []byte) {
	if f.Computed == nil {
		return dst, cells(f.Cell)
	}
	start := len(dst)
	if dst = f.Computed.Append(slices.Grow(dst, gap)[:start+gap], row); len(dst) > start+gap {
		text = dst[start+gap:]
	}
	return dst[:start], text
}
