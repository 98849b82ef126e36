package serve

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// A table is the columns of a reply.
type table struct {
	output.Table
	forms      []form
	cellOffset int
}

// A form tells the client how a column comes. With only a name, that is as lists.
type form struct {
	Name string `json:"name"`
	// Packed is NumPy's name for the type of a column that comes as bytes.
	Packed string `json:"packed,omitempty"`
	// Grid, unless 0, says that a row has so many such numbers.
	Grid int `json:"grid,omitempty"`
	// Words are what the numbers stand for.
	Words []string `json:"words,omitempty"`
	// Given says that the column does not come, since it is the client's array of puzzles.
	Given bool `json:"given,omitempty"`
}

var (
	puzzleColumn = column.Lookup("puzzle")
	statusColumn = column.Lookup("status")
	packedTypes  = map[column.Type]string{column.Integer: "<i8", column.Float: "<f8", column.Boolean: "?"}
)

// startTable writes the first line of the reply.
func (c *call) startTable(fields []output.Field) (*table, error) {
	t := &table{Table: output.Table{Fields: fields}, cellOffset: c.CellOffset}
	for i := range fields {
		t.forms = append(t.forms, c.formOf(&fields[i]))
	}
	return t, json.NewEncoder(c.out).Encode(struct {
		Columns []form `json:"columns"`
	}{t.forms})
}

func (c *call) formOf(f *output.Field) form {
	form := form{Name: f.Name}
	switch {
	case c.Cells == 0 || f.Tagged: // a file's own column may hold anything
	case f.Computed == puzzleColumn && c.Size > 0:
		form.Given = true
	case f.Computed == statusColumn:
		form.Packed, form.Words = "u1", statusWords
	case f.Type == column.Grid:
		form.Packed, form.Grid = "u1", c.Cells
		if c.CellOffset < 0 {
			form.Packed = "i1"
		}
		if f.Computed != puzzleColumn {
			form.Grid = cellsOfSolution(c.Cells)
		}
	default:
		form.Packed = packedTypes[f.Type]
	}
	return form
}

var statusWords = func() (words []string) {
	for status := range solver.Malformed + 1 {
		words = append(words, status.String())
	}
	return words
}()

// A cell is a value that is not computed: a grid, or else text, which is nil for none.
type cell struct {
	board *solver.Board
	zeros bool // for the grid's blanks
	text  []byte
}

// rows are some of a table's, column by column.
type rows struct {
	*table
	count   int
	columns [][]byte
	board   solver.Board // of the value being added
	text    []byte       // of the value being added, or the line being written
}

func (r *rows) reset(t *table) {
	r.table, r.count = t, 0
	for len(r.columns) < len(t.Fields) {
		r.columns = append(r.columns, nil)
	}
	for i := range r.columns {
		r.columns[i] = r.columns[i][:0]
	}
}

// add adds a row. Own has a cell for each field that is not computed.
func (r *rows) add(row *results.Row, own ...cell) error {
	r.count++
	for i := range r.Fields {
		field, form := &r.Fields[i], &r.forms[i]
		var value cell
		switch {
		case form.Given:
			continue
		case form.Words != nil:
			r.columns[i] = append(r.columns[i], byte(row.Result.Status))
			continue
		case field.Computed == nil:
			value, own = own[0], own[1:]
		case form.Grid > 0:
			r.board = field.Computed.Board(row)
			value.board = &r.board
		default:
			r.text = field.Computed.Append(r.text[:0], row)
			if len(r.text) > 0 {
				value.text = r.text
			}
		}
		var err error
		switch {
		case form.Grid > 0:
			r.columns[i], err = r.appendBoard(r.columns[i], value.board, form.Grid)
		case form.Packed != "":
			r.columns[i], err = appendNumber(r.columns[i], field.Type, value.text)
		default:
			r.columns[i] = append(appendJSON(r.columns[i], field, row, value), ',')
		}
		if err != nil {
			return fmt.Errorf("column %s: %w", field.Name, err)
		}
	}
	return nil
}

// appendBoard packs a grid. As in an .npz file, a missing one is all blanks.
func (t *table) appendBoard(dst []byte, b *solver.Board, cells int) ([]byte, error) {
	switch {
	case b == nil || len(b.Cells) == 0:
		return appendCells(dst, make([]uint8, cells), t.cellOffset), nil
	case b.Marks != nil && cells == solver.NumMarks:
		const numbers = "\x01\x02\x03\x04\x05\x06\x07\x08\x09"
		return appendCells(dst, b.Append(nil, numbers, 0), t.cellOffset), nil
	case len(b.Cells) != cells || b.Marks != nil:
		return dst, fmt.Errorf("a %s puzzle does not fit a shape of %d cells", b.Kind(), cells)
	}
	return appendCells(dst, b.Cells, t.cellOffset), nil
}

func appendCells(dst []byte, cells []uint8, offset int) []byte {
	if offset == 0 {
		return append(dst, cells...)
	}
	dst = append(dst, make([]byte, len(cells))...)
	tokens.Write(dst[len(dst)-len(cells):], cells, offset)
	return dst
}

// appendNumber packs a value. As in an .npz file, a missing one is -1, NaN or false.
func appendNumber(dst []byte, t column.Type, text []byte) (_ []byte, err error) {
	switch t {
	case column.Integer:
		n := -1
		if len(text) > 0 {
			n, err = strconv.Atoi(string(text))
		}
		return binary.LittleEndian.AppendUint64(dst, uint64(n)), err
	case column.Float:
		x := math.NaN()
		if len(text) > 0 {
			x, err = strconv.ParseFloat(string(text), 64)
		}
		return binary.LittleEndian.AppendUint64(dst, math.Float64bits(x)), err
	}
	if string(text) == "true" {
		return append(dst, 1), nil
	}
	return append(dst, 0), nil
}

// notFinite has Python's spelling of the floats that JSON lacks.
var notFinite = map[string]string{"NaN": "NaN", "+Inf": "Infinity", "-Inf": "-Infinity"}

func appendJSON(dst []byte, f *output.Field, row *results.Row, value cell) []byte {
	t, text := f.Type, value.text
	if f.Tagged {
		t, text = output.Untag(text)
	}
	switch {
	case value.board != nil:
		return append(row.AppendBoard(append(dst, '"'), value.board, value.zeros), '"')
	case text != nil && (t == column.Text || t == column.Grid):
		return safetext.AppendJSON(dst, text)
	case len(text) == 0:
		return append(dst, "null"...)
	case t == column.Float && notFinite[string(text)] != "":
		return append(dst, notFinite[string(text)]...)
	case !json.Valid(text):
		return safetext.AppendJSON(dst, text)
	case t == column.Float && isShortInteger(text):
		return append(append(dst, text...), ".0"...)
	}
	return output.AppendCompact(dst, text)
}

// isShortInteger reports whether a JSON value is an integer that a float holds exactly.
func isShortInteger(value []byte) bool {
	const exactDigits = 15
	return len(value) <= exactDigits && len(bytes.Trim(value, "-0123456789")) == 0
}

// writeTo writes the rows as a block of the reply.
func (r *rows) writeTo(w io.Writer) error {
	line := fmt.Appendf(r.text[:0], `{"rows":%d,"lists":[`, r.count)
	for i, form := range r.forms {
		if form.Packed == "" && !form.Given {
			line = append(line, '[')
			line = append(line, withoutComma(r.columns[i])...)
			line = append(line, "],"...)
		}
	}
	r.text = append(withoutComma(line), "]}\n"...)
	_, err := w.Write(r.text)
	for i, form := range r.forms {
		if form.Packed != "" && err == nil {
			_, err = w.Write(r.columns[i])
		}
	}
	return err
}

func withoutComma(list []byte) []byte { return bytes.TrimSuffix(list, []byte(",")) }
