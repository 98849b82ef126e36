package workbook

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

const (
	// These are Excel's limits on rows and columns. Other programs write more rows, so
	// only those count that a sheet leaves out, each of which costs a line of text.
	maxLeftOut = 1 << 20
	maxColumns = 1 << 14
	// The head, by which a sheet is judged, has so many rows, or bytes.
	headRows = 256
	headSize = 1 << 20
)

// A row has those cells that the sheet mentions. Rows and columns count from 1.
type row struct {
	number int
	cells  []cell
}

// A cell without text is there for its style, such as a border.
type cell struct {
	column int
	text   []byte
	// unsaved says that it is a formula whose value the file lacks. Its text is the formula.
	unsaved bool
}

// A sheetText is a sheet as text, with a line for each row.
type sheetText struct {
	*scanner
	book  *Book
	ahead []row // that are read but not written
	last  int   // the number of the last row that is read
	read  int   // how many rows are read
	err   error // how the sheet has ended

	width   int          // of a table
	drawing *drawing     // nil for a table
	wide    map[int]bool // the columns that have held text as long as a grid
	lines   int          // that are written
	text    bytes.Buffer
}

// Text returns a sheet as text.
func (b *Book) Text(sheet Sheet) (io.ReadCloser, error) {
	s, err := newScanner(sheet.File)
	if err != nil {
		return nil, err
	}
	t := &sheetText{scanner: s, book: b, wide: map[int]bool{}}
	for size := 0; len(t.ahead) < headRows && size < headSize && t.readRow(); {
		for _, c := range t.ahead[len(t.ahead)-1].cells {
			if size += len(c.text) + 1; len(c.text) > 0 {
				t.width = max(t.width, c.column)
			}
		}
	}
	if t.drawing, err = findDrawing(t.ahead); err != nil {
		s.Close()
		return nil, err
	}
	return t, nil
}

func (t *sheetText) Read(p []byte) (int, error) {
	for t.text.Len() < len(p) && (len(t.ahead) > 0 || t.readRow()) {
		t.writeLine()
	}
	if t.text.Len() == 0 {
		return 0, t.err
	}
	return t.text.Read(p)
}

// writeLine writes the next row, which the sheet may not mention.
func (t *sheetText) writeLine() {
	t.lines++
	for t.drawing != nil && t.last < t.lines+t.drawing.size-1 && t.readRow() {
		continue // to the end of a grid that starts here
	}
	inGrid := t.drawing != nil && t.drawing.covers(t.lines, t.ahead)
	next := row{number: t.lines}
	if t.ahead[0].number == t.lines {
		next, t.ahead = t.ahead[0], t.ahead[1:]
	}
	line := t.text.AvailableBuffer()
	switch unsaved := slices.IndexFunc(next.cells, t.hidesGrid); {
	case unsaved >= 0:
		t.fail(fmt.Errorf("row %d, column %d: %w", t.lines, next.cells[unsaved].column, errUnsaved))
		return
	case inGrid:
		line = t.drawing.appendRow(line, next)
	case t.drawing != nil && next.hasCells(t.drawing.size):
		t.fail(fmt.Errorf("row %d: %w", t.lines, errUnplacedGrid))
		return
	default:
		line = appendCSV(line, next, t.width)
	}
	t.text.Write(append(line, '\n'))
	if len(t.ahead) == 0 && t.drawing != nil && t.lines < t.drawing.end && !t.readRow() {
		t.ahead = append(t.ahead, row{number: t.drawing.end}) // the grid ends with empty rows
	}
}

var errUnsaved = errors.New("a formula has no saved value; open the workbook in a spreadsheet and save it")

// hidesGrid reports whether a cell is a formula without a value, in a place for a
// grid or a cell of one.
func (t *sheetText) hidesGrid(c cell) bool {
	return c.unsaved && (t.wide[c.column] || t.drawing != nil || t.width >= solver.NumCells)
}

// fail ends the text, with the first of the sheet's faults.
func (t *sheetText) fail(err error) {
	t.ahead = nil
	if t.err == nil || errors.Is(t.err, io.EOF) {
		t.err = err
	}
}

// appendCSV appends nothing for an empty row, and otherwise at least width fields.
func appendCSV(dst []byte, r row, width int) []byte {
	fields := 0
	pad := func(to int) {
		for ; fields < to; fields++ {
			if fields > 0 {
				dst = append(dst, ',')
			}
		}
	}
	for _, c := range r.cells {
		if len(c.text) == 0 {
			continue
		}
		if pad(c.column); bytes.ContainsAny(c.text, ",\"\r\n") {
			dst = append(append(append(dst, '"'), bytes.ReplaceAll(c.text, []byte(`"`), []byte(`""`))...), '"')
		} else {
			dst = append(dst, c.text...)
		}
	}
	if fields > 0 {
		pad(width)
	}
	return dst
}

// readRow adds a row to t.ahead, or sets t.err.
func (t *sheetText) readRow() bool {
	if t.err != nil {
		return false
	}
	e, found, err := t.find("row")
	if t.err = err; !found {
		if err == nil {
			t.err = io.EOF
		}
		return false
	}
	r := row{number: t.last + 1}
	if number := attribute(e, "r"); number != "" {
		r.number, _ = strconv.Atoi(number)
	}
	switch t.read++; {
	case r.number <= t.last:
		t.err = damaged("its rows are out of order after row %d", t.last)
	case r.number-t.read > maxLeftOut:
		t.err = fmt.Errorf("row %d follows over %d empty rows, which is the limit", r.number, maxLeftOut)
	default:
		if r.cells, t.err = t.readCells(r.number); t.err == nil {
			t.ahead, t.last = append(t.ahead, r), r.number
		}
	}
	return t.err == nil
}

func (t *sheetText) readCells(row int) (cells []cell, err error) {
	for depth, last, size := t.depth, 0, 0; size <= maxText; {
		e, found, err := t.findIn(depth, "c")
		if !found {
			return cells, err
		}
		c := cell{column: columnOf(attribute(e, "r"), last+1)}
		if c.column <= last {
			return nil, damaged("the cells of row %d are out of order", row)
		}
		if c.column > maxColumns {
			return nil, fmt.Errorf("row %d has over %d columns, which is the limit", row, maxColumns)
		}
		t.formula = nil
		if c.text, err = t.readValue(e); err != nil {
			return nil, err
		}
		switch {
		case len(c.text) >= solver.NumCells:
			t.wide[c.column] = true
		case len(c.text) == 0 && t.formula != nil && attribute(e, "t") != "str": // which may be empty
			c.text, c.unsaved = t.formula, true
		}
		cells, last, size = append(cells, c), c.column, size+len(c.text)
	}
	return nil, errLongText
}

// columnOf returns the column of a reference such as "AB12", if it has one.
func columnOf(reference string, otherwise int) (column int) {
	letters := strings.TrimRight(reference, "0123456789")
	if letters == "" {
		return otherwise
	}
	for _, letter := range strings.ToUpper(letters) {
		column = min(26*column+int(letter-'A'+1), maxColumns+1)
	}
	return column
}

func (t *sheetText) readValue(e xml.StartElement) ([]byte, error) {
	text, err := t.appendText(nil, "v", "t")
	switch kind := attribute(e, "t"); {
	case err != nil || len(text) == 0:
		return nil, err
	case kind == "s":
		i, err := strconv.Atoi(string(text))
		if err != nil || i < 0 || i >= len(t.book.strings) {
			return nil, damaged("a cell refers to a string that it lacks")
		}
		return t.book.strings[i], nil
	case kind == "b":
		return strconv.AppendBool(nil, string(text) != "0"), nil
	case kind == "" || kind == "n":
		if date := t.book.asDate(text, attribute(e, "s")); date != nil {
			return date, nil
		}
		return asNumber(text), nil
	}
	return text, nil
}

// asNumber writes a number as a spreadsheet shows it. However many digits the
// file has for a puzzle that has become one, it has lost its leading zeros, and
// must not pass for text.
func asNumber(text []byte) []byte {
	const exact = 1e20
	switch x, err := strconv.ParseFloat(string(text), 64); {
	case err != nil:
	case math.Abs(x) >= exact:
		return strconv.AppendFloat(nil, x, 'E', -1, 64)
	case x == float64(int32(x)):
		return strconv.AppendInt(nil, int64(x), 10)
	case bytes.ContainsAny(text, ".eE"): // Excel writes 8.3 as 8.3000000000000007
		return tabular.AppendFloat(nil, x, 64)
	}
	return text
}
