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
	// firsts has the first column of the puzzles, and that of any solutions beside them.
	firsts []int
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

var (
	errUnplacedGrid = errors.New("a grid has an empty row or column at its edge, so it is unclear where it lies; put 0 in its corners, or give it a sheet of its own with borders")
	errSideBySide   = errors.New("its digits seem to be grids side by side; put the puzzles one below the other")
)

// findDrawing returns nil if the head of a sheet is that of a table.
func findDrawing(head []row) (*drawing, error) {
	const fewestGivens, longestTitle = 17, 80
	const widest = 64 // more are a puzzle in each row, with blanks at its ends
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
	at := func(row, column int) (*drawing, error) { return &drawing{[]int{column}, row, row + 8}, nil }
	switch width := digits.columns.size(); {
	case givens <= 2*others || width == 10 || width > widest || width > 9 && givens < fewestGivens:
		return nil, nil // ten columns are a grid and its labels, which the reader of text knows
	case width > 9:
		return besideSolutions(head, digits.columns)
	case styled.rows.size() == 9 && styled.columns.size() == 9:
		return at(styled.rows.first, styled.columns.first)
	case digits.rows.last <= 9 && digits.columns.last <= 9 && others == 0 && givens >= 9:
		return at(1, 1)
	case width == 9:
		return &drawing{firsts: []int{digits.columns.first}}, nil
	case givens < fewestGivens || width < 6:
		return nil, nil
	case digits.columns.first == 1:
		return &drawing{firsts: []int{1}}, nil
	}
	return nil, errUnplacedGrid
}

// besideSolutions places puzzles to the left of full grids.
func besideSolutions(head []row, columns span) (*drawing, error) {
	left, right := span{math.MaxInt32, 0}, columns.last-8
	for _, r := range head {
		full := 0
		for _, c := range r.cells {
			if c.isDigit() && c.column < right {
				left = left.with(c.column)
			} else if c.isDigit() && '1' <= c.text[0] && c.text[0] <= '9' {
				full++
			}
		}
		if r.hasDigits() && full < 9 {
			return nil, errSideBySide
		}
	}
	switch {
	case left.size() > 9:
		return nil, errSideBySide
	case left.size() < 9 && left.first > 1 || left.first+9 > right:
		return nil, errUnplacedGrid
	}
	return &drawing{firsts: []int{left.first, right}}, nil
}

// covers reports whether a row is one of a grid, given the rows from there on. A
// grid whose first or last row is empty could lie elsewhere, and covers none.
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
	texts := slices.Repeat([][]byte{{'.'}}, 9*len(d.firsts))
	for _, c := range r.cells {
		grid := slices.IndexFunc(d.firsts, func(first int) bool { return first <= c.column && c.column < first+9 })
		if text := bytes.Join(bytes.Fields(c.text), nil); grid >= 0 && len(text) > 0 {
			texts[9*grid+c.column-d.firsts[grid]] = text
		} else if c.isDigit() {
			texts = append(texts, text)
		}
	}
	if dst = append(dst, bytes.Join(texts[:9], []byte(" "))...); len(texts) > 9 {
		dst = append(append(dst, "    "...), bytes.Join(texts[9:], []byte(" "))...)
	}
	return dst
}
