package workbook

import (
	"bytes"
	"errors"
	"math"
	"slices"
)

// A drawing is the grids of a sheet that has a cell for each of theirs. A sheet
// does not mention empty cells, so where a grid lies must be worked out.
type drawing struct {
	left int // the first column
	// start and end are the first and last row of the latest grid.
	start, end int
}

func (c cell) isDigit() bool { return len(c.text) == 1 && bytes.ContainsAny(c.text, ".0123456789_-*") }

func (r row) hasDigits() bool { return slices.ContainsFunc(r.cells, cell.isDigit) }

// A span is a range of rows or of columns.
type span struct{ first, last int }

func (s span) with(n int) span { return span{min(s.first, n), max(s.last, n)} }

func (s span) size() int { return s.last - s.first + 1 }

type box struct{ rows, columns span }

func (b *box) add(r row, c cell) { b.rows, b.columns = b.rows.with(r.number), b.columns.with(c.column) }

var errUnplacedGrid = errors.New("a grid has an empty column at its edge, so it is unclear where it lies; start it at A1, give it borders, or put 0 in its corners")

// findDrawing returns nil if the head of a sheet is that of a table.
func findDrawing(head []row) (*drawing, error) {
	const fewestGivens, longestTitle = 17, 80
	nothing := span{math.MaxInt32, 0}
	digits, styled := box{nothing, nothing}, box{nothing, nothing}
	givens, others := 0, 0
	for _, r := range head {
		for _, c := range r.cells {
			switch {
			case c.isDigit():
				givens++
				digits.add(r, c)
				styled.add(r, c)
			case len(c.text) == 0:
				styled.add(r, c)
			case len(c.text) > longestTitle && r.hasDigits():
				return nil, nil
			default:
				others++
			}
		}
	}
	at := func(row, column int) (*drawing, error) { return &drawing{column, row, row + 8}, nil }
	switch {
	case givens <= 2*others || digits.columns.size() > 9:
		return nil, nil
	case styled.rows.size() == 9 && styled.columns.size() == 9:
		return at(styled.rows.first, styled.columns.first)
	case digits.rows.last <= 9 && digits.columns.last <= 9 && others == 0 && givens >= 9:
		return at(1, 1)
	case digits.columns.size() == 9:
		return &drawing{left: digits.columns.first}, nil
	case givens < fewestGivens || digits.columns.size() < 6:
		return nil, nil
	case digits.columns.first == 1:
		return &drawing{left: 1}, nil
	}
	return nil, errUnplacedGrid
}

// covers reports whether a row is one of a grid, given the rows from there on. A
// grid whose first or last row is empty could lie elsewhere. Its rows are then
// left as they are, and are too few for the reader of text.
func (d *drawing) covers(number int, ahead []row) bool {
	hasDigits := func(number int) bool {
		return slices.ContainsFunc(ahead[:min(len(ahead), 9)], func(r row) bool { return r.number == number && r.hasDigits() })
	}
	if number > d.end && hasDigits(number) && hasDigits(number+8) {
		d.start, d.end = number, number+8
	}
	return d.start <= number && number <= d.end
}

// appendRow leaves out notes beside the grid, but not digits, which must spoil it.
func (d *drawing) appendRow(dst []byte, r row) []byte {
	texts := slices.Repeat([][]byte{{'.'}}, 9)
	for _, c := range r.cells {
		if at, text := c.column-d.left, bytes.Join(bytes.Fields(c.text), nil); 0 <= at && at < 9 && len(text) > 0 {
			texts[at] = text
		} else if c.isDigit() {
			texts = append(texts, text)
		}
	}
	return append(dst, bytes.Join(texts, []byte(" "))...)
}
