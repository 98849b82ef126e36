package results

// A result file has millions of rows, and encoding/csv and encoding/json would
// allocate for each. These parsers take only what a row can hold, in place.

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/quoted"
	"github.com/gridmill/gridmill/solver"
)

// headerless is the layout of a file without a header. Only a run over several
// inputs has the first column.
var headerless = []column{fileColumn, lineColumn, puzzleColumn, solutionColumn, statusColumn, solutionsColumn, guessesColumn, timeColumn}

// detectCells takes the layout from the first line of a CSV or TSV file.
func (r *Reader) detectCells(first []byte) {
	// A CSV file quotes its tabs, but a TSV file does not quote its commas.
	for i, part := range bytes.Split(first, []byte(`"`)) {
		if i%2 == 0 && bytes.Contains(part, []byte("\t")) {
			r.separator = '\t'
		}
	}
	cells := splitCells(nil, first, r.separator)
	for _, name := range cells {
		r.layout = append(r.layout, columnNamed(name))
	}
	if absent := len(headerless) - len(cells); absent == 0 || absent == 1 {
		var status solver.Status
		if parseStatus(cells[slices.Index(headerless, statusColumn)-absent], &status) == nil {
			r.layout, r.first = headerless[absent:], first
		}
	}
	for _, c := range r.layout {
		r.present |= 1 << c
	}
}

func (r *Reader) parseCells(text []byte) error {
	r.cells = splitCells(r.cells[:0], text, r.separator)
	if r.cells == nil {
		return errors.New("a quote is not closed at the end of its cell")
	}
	if len(r.cells) != len(r.layout) {
		return fmt.Errorf("the row has %d cells, want %d (the file may be cut short)", len(r.cells), len(r.layout))
	}
	for i, cell := range r.cells {
		if c := r.layout[i]; c != fileColumn {
			if err := r.set(c, cell); err != nil {
				return err
			}
		} else if r.isNewFile(cell) {
			r.row.File = strings.ReplaceAll(string(cell), `""`, `"`)
		}
	}
	return nil
}

// isNewFile reports whether the file column has changed, so that its text is
// decoded once for all the rows that share it.
func (r *Reader) isNewFile(written []byte) bool {
	if bytes.Equal(written, r.fileAsWritten) {
		return false
	}
	r.fileAsWritten = append(r.fileAsWritten[:0], written...)
	return true
}

// splitCells appends the cells of a row, without their outer quotes. It returns
// nil if those do not pair up.
func splitCells(cells [][]byte, text []byte, separator byte) [][]byte {
	for {
		var cell []byte
		if len(text) > 0 && text[0] == '"' {
			end := quoted.CellEnd(text, 0)
			if end < 0 || end < len(text) && text[end] != separator {
				return nil
			}
			cell, text = text[1:end-1], text[end:]
		} else if end := bytes.IndexByte(text, separator); end >= 0 {
			cell, text = text[:end], text[end:]
		} else {
			cell, text = text, nil
		}
		if cells = append(cells, cell); len(text) == 0 {
			return cells
		}
		text = text[1:]
	}
}

var errNotObject = errors.New("the line is not one flat JSON object (the file may be cut short)")

// parseObject reads a line of JSON, and returns the columns that it has.
func (r *Reader) parseObject(text []byte) (found columnSet, err error) {
	for before := byte('{'); ; before = ',' {
		var key, value []byte
		if key, text = cutToken(text, before); key != nil && key[0] == '"' {
			value, text = cutToken(text, ':')
		}
		if value == nil {
			return found, errNotObject
		}
		c := columnNamed(key[1 : len(key)-1])
		found |= 1 << c
		if err := r.setJSON(c, value); err != nil {
			return found, err
		}
		if len(text) > 0 && text[0] != ',' && string(bytes.TrimSpace(text)) == "}" {
			return found, nil
		}
	}
}

func (r *Reader) setJSON(c column, value []byte) error {
	switch {
	case c == fileColumn && r.isNewFile(value):
		return json.Unmarshal(value, &r.row.File)
	case value[0] == '"':
		return r.set(c, value[1:len(value)-1])
	case string(value) == "null":
		return r.set(c, nil)
	}
	return r.set(c, value)
}

// cutToken returns the string, number or word that follows the punctuation at
// the start of text, or nil. A string keeps its quotes.
func cutToken(text []byte, punctuation byte) (token, rest []byte) {
	if text = skipSpaces(text); len(text) == 0 || text[0] != punctuation {
		return nil, nil
	}
	if text = skipSpaces(text[1:]); len(text) > 0 && text[0] == '"' {
		if end := quoted.StringEnd(text, 0); end >= 0 {
			return text[:end], text[end:]
		}
		return nil, nil
	}
	for i, c := range text {
		if c == ',' || c == '}' || c == ' ' {
			if i == 0 {
				break
			}
			return text[:i], text[i:]
		}
	}
	return nil, nil
}

func skipSpaces(text []byte) []byte {
	for len(text) > 0 && text[0] == ' ' {
		text = text[1:]
	}
	return text
}

func parseCount(text []byte) (n int64, err error) {
	for _, c := range text {
		digit := int64(c - '0')
		if digit > 9 || n > (math.MaxInt64-digit)/10 {
			return 0, fmt.Errorf("%.30q is not a whole number", text)
		}
		n = 10*n + digit
	}
	if len(text) == 0 {
		return 0, errors.New("the cell is empty")
	}
	return n, nil
}

func parseStatus(text []byte, status *solver.Status) error {
	for *status = solver.Unique; *status <= solver.Malformed; *status++ {
		if string(text) == status.String() {
			return nil
		}
	}
	return status.UnmarshalText(text[:min(len(text), 30)])
}

// parseGrid takes eight cells at a time, as the bytes of a word, and leaves
// anything but digits and dots to the solver package.
func parseGrid(text []byte, g *solver.Grid) error {
	if len(text) != len(g) {
		return g.UnmarshalText(text)
	}
	const each = 0x0101010101010101
	var stray uint64
	for _, i := range [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 72, len(g) - 8} {
		chars := binary.LittleEndian.Uint64(text[i:])
		dots := ^chars >> 4 & each // of the characters allowed, only '.' lacks this bit
		cells := (chars + dots*('0'-'.')) ^ '0'*each
		stray |= (cells|(cells+6*each))&(0xf0*each) | cells&(dots*0xff)
		binary.LittleEndian.PutUint64(g[i:], cells)
	}
	if stray != 0 {
		return g.UnmarshalText(text)
	}
	return nil
}
