package output

import (
	"io"
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/internal/parquet"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/results/column"
)

func newParquet(table *Table) (*Encoder, error) {
	format := binaryFormat{hasNulls: true, appendField: appendParquet, newWriter: newParquetWriter}
	encoder := format.encoder(table.Fields)
	if table.isUsual() {
		encoder.AppendGrids = func(dst []byte, grids *column.Grids) []byte {
			return appendParquetGrids(dst, grids, table.startsWithFile())
		}
	}
	return encoder, nil
}

func appendParquetGrids(dst []byte, grids *column.Grids, withFile bool) []byte {
	file := safetext.UTF8([]byte(grids.File))
	for i := range grids.Records {
		result := grids.Result(i)
		if withFile {
			dst = parquet.AppendString(dst, file)
		}
		dst = parquet.AppendInt(dst, grids.Records[i].Line)
		dst = parquet.EndString(grids.AppendPuzzle(parquet.BeginString(dst), i), len(dst))
		dst = parquet.EndString(grids.AppendSolution(parquet.BeginString(dst), i), len(dst))
		dst = parquet.AppendString(dst, []byte(result.Status.String()))
		dst = parquet.AppendInt(dst, result.Solutions)
		dst = parquet.AppendInt(dst, result.Guesses)
		dst = parquet.AppendInt(dst, int64(result.Time))
	}
	return dst
}

func newParquetWriter(w io.Writer, fields []Field) (io.WriteCloser, error) {
	var names []string
	var types []parquet.Type
	for i := range fields {
		names = append(names, fields[i].Name)
		types = append(types, parquetType(&fields[i]))
	}
	return parquet.NewWriter(w, names, types)
}

func parquetType(f *Field) parquet.Type {
	if part, ok := f.Stored.(parquet.Part); ok {
		return part.Type()
	}
	if f.Structs != nil {
		return parquet.Structs(f.Structs.members)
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
	switch c := f.Computed; {
	case c == nil:
	case c.Type == column.Integer:
		if n := c.Count(row); n != column.NoCount {
			return parquet.AppendInt(dst, n), nil
		}
		return parquet.AppendNull(dst), nil
	case c.Type == column.Grid || c.Words != nil: // which are ASCII
		return parquet.EndString(c.Append(parquet.BeginString(dst), row), len(dst)), nil
	}
	return appendParquetFromText(dst, f, row, cells)
}

func appendParquetFromText(dst []byte, f *Field, row *column.Row, cells Cells) ([]byte, error) {
	dst, text := f.textAhead(dst, parquet.StringHead, row, cells)
	switch {
	case f.Stored != nil:
		return append(dst, text...), nil
	case f.Structs != nil:
		return parquet.AppendStructs(dst, f.Structs.members, text), nil
	case f.Type == column.Steps:
		var numbers []byte
		if len(text) > 0 {
			numbers, _ = column.ParseSteps(make([]byte, 0, maxStepNumbers), text)
		}
		return parquet.AppendMatrix(dst, numbers, column.StepSize), nil
	case text == nil || len(text) == 0 && f.Type != column.Text:
		return parquet.AppendNull(dst), nil
	case f.Type == column.Integer:
		n, err := strconv.ParseInt(string(text), 10, 64)
		return parquet.AppendInt(dst, n), err
	case f.Type == column.Float:
		x, err := strconv.ParseFloat(string(text), 64)
		return parquet.AppendFloat(dst, x), err
	case f.Type == column.Boolean:
		return parquet.AppendBool(dst, string(text) == "true"), nil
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
	dst = f.Computed.Append(slices.Grow(dst, gap)[:start+gap], row)
	if len(dst) > start+gap {
		text = dst[start+gap:]
	}
	return dst[:start], text
}
