package results

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/draw"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/internal/suggest"
	"github.com/gridmill/gridmill/internal/terminal"
)

var (
	formats           = []string{"csv", "tsv", "jsonl", "grid"}
	formatByExtension = map[string]string{".tsv": "tsv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".grid": "grid"}
	// foreignExtensions promise a file that no format here would be.
	foreignExtensions = []string{".xlsx", ".xls", ".ods", ".parquet", ".arrow", ".npy", ".npz", ".html", ".zip", ".xz", ".bz2", ".lz4", ".7z"}
)

// An Encoder turns rows into text. It may serve many goroutines at once.
type Encoder struct {
	format    string
	separator byte
	columns   []column
	names     []string // of the columns, then of the kept cells
	keys      [][]byte // each name as a JSON key, with its colon
	usual     bool     // the columns end with usualColumns
	header    bool
	terminal  bool
}

// NewEncoder returns the encoder for out, which must name its columns.
//
// Behind those come cells copied from the input, under the names in kept. A
// name that is taken, or that a column could take, gains the prefix "input_".
func NewEncoder(out Output, kept []string) (*Encoder, error) {
	_, extension := codec.ByExtension(out.Path)
	if out.Format == "" && slices.Contains(foreignExtensions, extension) {
		return nil, fmt.Errorf("%s: cannot write rows as %s; use .csv, .tsv, .jsonl or .grid, then .gz or .zst to compress", out.Path, extension)
	}
	e := &Encoder{
		format:    cmp.Or(out.Format, formatByExtension[extension], "csv"),
		separator: ',',
		names:     slices.Clone(out.Columns),
		header:    !out.NoHeader,
		terminal:  terminal.IsOutput(out.Path, out.Writer),
	}
	if !slices.Contains(formats, e.format) {
		return nil, suggest.Unknown("format", e.format, formats)
	}
	if e.format == "tsv" {
		e.separator = '\t'
	}
	if len(out.Columns) == 0 {
		return nil, errors.New("no columns to write")
	}
	var err error
	if e.columns, err = parseColumns(out.Columns); err != nil {
		return nil, err
	}
	e.usual = slices.Equal(e.columns[max(len(e.columns)-len(usualColumns), 0):], usualColumns)
	for _, name := range kept {
		for slices.Contains(columnNames, name) || slices.Contains(e.names, name) {
			name = "input_" + name
		}
		e.names = append(e.names, name)
	}
	for _, name := range e.names {
		e.keys = append(e.keys, append(safetext.AppendJSON(nil, []byte(name)), ':'))
	}
	return e, nil
}

// Format returns the name of the format.
func (e *Encoder) Format() string { return e.format }

// AppendHeader appends what stands before the first row, if anything does.
func (e *Encoder) AppendHeader(dst []byte) []byte {
	if !e.header || e.format == "jsonl" || e.format == "grid" {
		return dst
	}
	for _, name := range e.names {
		dst = append(e.appendCell(dst, []byte(name)), e.separator)
	}
	return endLine(dst)
}

// Append appends one row. It calls kept, which may be nil if no cells are, for
// each cell that is copied from the input.
func (e *Encoder) Append(dst []byte, row *Row, kept func(i int) []byte) []byte {
	switch e.format {
	case "jsonl":
		return e.appendObject(dst, row, kept)
	case "grid":
		return e.appendDrawing(dst, row, kept)
	}
	return e.appendCells(dst, row, kept)
}

func (e *Encoder) appendCells(dst []byte, row *Row, kept func(int) []byte) []byte {
	start, columns := len(dst), e.columns
	for len(columns) > 0 {
		switch c := columns[0]; {
		case c == fileColumn:
			dst = e.appendCell(dst, []byte(row.File))
		case c == lineColumn && e.usual && row.Puzzle != nil:
			dst, columns = appendUsual(dst, row, e.separator), columns[len(usualColumns)-1:]
		default:
			dst = c.append(dst, row)
		}
		dst, columns = append(dst, e.separator), columns[1:]
	}
	for i := range len(e.names) - len(e.columns) {
		dst = append(e.appendCell(dst, kept(i)), e.separator)
	}
	if len(dst) == start+1 {
		// CSV readers pass over an empty line, and would lose the row.
		return append(dst[:start], "\"\"\n"...)
	}
	return endLine(dst)
}

// endLine turns the last separator into a line end.
func endLine(dst []byte) []byte { return append(dst[:len(dst)-1], '\n') }

func (e *Encoder) appendCell(dst, cell []byte) []byte {
	if e.terminal {
		cell = []byte(safetext.Terminal(string(cell)))
	}
	return safetext.AppendCell(dst, cell, e.separator)
}

func (e *Encoder) appendObject(dst []byte, row *Row, kept func(int) []byte) []byte {
	dst = append(dst, '{')
	for i, key := range e.keys {
		dst = append(dst, key...)
		if i < len(e.columns) {
			dst = appendValue(dst, e.columns[i], row)
		} else {
			dst = safetext.AppendJSON(dst, kept(i-len(e.columns)))
		}
		dst = append(dst, ',')
	}
	return append(dst[:len(dst)-1], "}\n"...)
}

func appendValue(dst []byte, c column, row *Row) []byte {
	switch {
	case c == fileColumn:
		return safetext.AppendJSON(dst, []byte(row.File))
	case c == cluesColumn && row.Puzzle == nil:
		return append(dst, "null"...)
	case c.isNumber():
		return c.append(dst, row)
	}
	return append(c.append(append(dst, '"'), row), '"')
}

// appendDrawing draws the grid columns side by side, under a comment line that
// holds the others.
func (e *Encoder) appendDrawing(dst []byte, row *Row, kept func(int) []byte) []byte {
	var title, grids []byte
	for i, name := range e.names {
		var value []byte
		switch {
		case i >= len(e.columns):
			value = kept(i - len(e.columns))
		case e.columns[i] == fileColumn:
			value = []byte(row.File)
		case e.columns[i].isGrid():
			if grid := e.columns[i].grid(row); grid != nil {
				grids = draw.Beside(grids, draw.Grid(nil, grid, nil))
			}
			continue
		default:
			value = e.columns[i].append(nil, row)
		}
		title = append(title, safetext.Terminal(" "+name+"="+string(value))...)
	}
	if title != nil || grids == nil {
		dst = append(append(append(dst, '#'), title...), '\n')
	}
	return append(append(dst, grids...), '\n')
}
