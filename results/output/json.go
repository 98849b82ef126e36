package output

import (
	"bytes"
	"encoding/json"

	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/results/column"
)

func newJSONLines(table *Table) (*Encoder, error) {
	return &Encoder{Append: newObjects(table, "}\n").append}, nil
}

func newJSONArray(table *Table) (*Encoder, error) {
	return &Encoder{Frame: JSONArray(), Append: newObjects(table, "}").append}, nil
}

// JSONArray returns the frame of one array, with an element on each line.
func JSONArray() Frame {
	return Frame{Head: []byte("[\n"), Between: []byte(",\n"), Tail: []byte("\n]\n")}
}

// objects encodes each row as a JSON object.
type objects struct {
	*Table
	keys [][]byte // of each field, with its colon
	end  string
}

func newObjects(table *Table, end string) *objects {
	o := &objects{Table: table, end: end}
	for _, f := range table.Fields {
		o.keys = append(o.keys, append(safetext.AppendJSON(nil, []byte(f.Name)), ':'))
	}
	return o
}

func (o *objects) append(dst []byte, row *column.Row, cells Cells) ([]byte, error) {
	dst = append(dst, '{')
	for i, key := range o.keys {
		dst = append(dst, key...)
		switch f, start := &o.Fields[i], len(dst); {
		case f.Structs != nil:
			dst = f.Structs.AppendJSON(dst, cells(f.Cell))
		case f.Computed == nil:
			dst = o.appendCell(dst, cells(f.Cell), f)
		case f.Type == column.Text:
			dst = ReplaceTail(f.Computed.Append(dst, row), start, safetext.AppendJSON)
		case f.Type == column.Grid:
			dst = append(f.Computed.Append(append(dst, '"'), row), '"')
		default:
			dst = f.Computed.Append(dst, row)
			if len(dst) == start {
				dst = append(dst, "null"...)
			}
		}
		dst = append(dst, ',')
	}
	return append(dst[:len(dst)-1], o.end...), nil
}

// appendCell appends a cell in its type. One that JSON has no way to say, such as
// NaN, becomes a string.
func (o *objects) appendCell(dst, cell []byte, f *Field) []byte {
	kind := f.Type
	if f.Tagged {
		kind, cell = Untag(cell)
	}
	isText := kind == column.Text || kind == column.Grid
	switch {
	case isText && (cell != nil || !f.Nullable):
	case len(cell) == 0:
		return append(dst, "null"...)
	case o.Terminal && json.Valid(cell):
		return append(dst, safetext.Terminal(string(AppendCompact(nil, cell)))...)
	case json.Valid(cell):
		return AppendCompact(dst, cell)
	}
	return safetext.AppendJSON(dst, cell)
}

// AppendCompact appends a JSON value on one line. Text that is not JSON only loses
// its line ends.
func AppendCompact(dst, value []byte) []byte {
	value = bytes.TrimSpace(value)
	if bytes.IndexByte(value, '\n') < 0 && bytes.IndexByte(value, '\r') < 0 {
		return append(dst, value...)
	}
	compact := bytes.NewBuffer(dst)
	if json.Compact(compact, value) == nil {
		return compact.Bytes()
	}
	lines := bytes.FieldsFunc(value, func(r rune) bool { return r == '\n' || r == '\r' })
	return append(dst, bytes.Join(lines, []byte(" "))...)
}
