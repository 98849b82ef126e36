package workbook

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// A drawing is the grids of a sheet that has a cell for each of theirs. A sheet
// does not mention empty cells, so where a grid lies must be worked out.
type drawing struct {
	size int
	// firsts has the first column of the puzzles, and that of any solutions beside them.
	firsts []int
	// start and end are the first and last row of the latest grid.
	start, end int
}

// isCell reports whether a sheet's cell may be one of a grid of a size.
func (c cell) isCell(size int) bool {
	_, ok := cells.Token(c.text, size)
	return ok && len(bytes.TrimSpace(c.text)) > 0 && len(c.text) <= len(strconv.Itoa(size))
}

func (r row) hasCells(size int) bool {
	return slices.ContainsFunc(r.cells, func(c cell) bool { return c.isCell(size) })
}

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

// A survey is where the head of a sheet has what may be the cells of grids of a size.
type survey struct {
	head           []row
	size           int
	digits, styled box
	givens, others int
	// hasTable says that such cells stand beside long text.
	hasTable bool
}

func surveyOf(head []row, size int) *survey {
	const longestTitle = 80
	nothing := span{math.MaxInt32, 0}
	s := &survey{head: head, size: size, digits: box{nothing, nothing}, styled: box{nothing, nothing}}
	for _, r := range head {
		for _, c := range r.cells {
			switch {
			case c.isCell(size):
				s.givens++
				s.digits.add(r, c)
				s.styled.add(r, c)
			case len(c.text) == 0:
				s.styled.add(r, c)
			case len(c.text) > longestTitle && r.hasCells(size):
				s.hasTable = true
			default:
				s.others++
			}
		}
	}
	return s
}

// findDrawing returns nil if the head of a sheet is that of a table. It takes another
// size than the usual one only if the first grid is then plausible.
func findDrawing(head []row) (*drawing, error) {
	for _, size := range cells.OtherSizes {
		s := surveyOf(head, size)
		if d, _ := s.place(); d != nil && s.startsPlausibly(d) {
			return d, nil
		} else if s.spreadsGrids() {
			return nil, nil
		}
	}
	return surveyOf(head, cells.Usual).place()
}

func (s *survey) place() (*drawing, error) {
	const widest = 64 // more are a puzzle in each row, with blanks at its ends
	size, digits, styled := s.size, s.digits, s.styled
	width, fewestGivens := digits.columns.size(), 2*size-1
	at := func(row, column int) (*drawing, error) {
		return &drawing{size, []int{column}, row, row + size - 1}, nil
	}
	isAtCorner := digits.rows.last <= size && digits.columns.last <= size
	switch {
	case s.hasTable || s.givens <= 2*s.others || width > widest:
		return nil, nil
	case width == size+1 || width > size && s.givens < fewestGivens:
		return nil, nil // one more is a grid and its labels, which the reader of text knows
	case width > size:
		return s.besideSolutions()
	case styled.rows.size() == size && styled.columns.size() == size:
		return at(styled.rows.first, styled.columns.first)
	case isAtCorner && s.others == 0 && s.givens >= size:
		return at(1, 1)
	case width == size:
		return &drawing{size: size, firsts: []int{digits.columns.first}}, nil
	case s.givens < fewestGivens || width < size*2/3:
		return nil, nil
	case digits.columns.first == 1:
		return &drawing{size: size, firsts: []int{1}}, nil
	}
	return nil, errUnplacedGrid
}

// besideSolutions places puzzles to the left of full grids.
func (s *survey) besideSolutions() (*drawing, error) {
	left, right := span{math.MaxInt32, 0}, s.digits.columns.last-s.size+1
	for _, r := range s.head {
		full := 0
		for _, c := range r.cells {
			if c.isCell(s.size) && c.column < right {
				left = left.with(c.column)
			} else if c.isCell(s.size) && cells.Value(c.text[0]) > 0 {
				full++
			}
		}
		if r.hasCells(s.size) && full < s.size {
			return nil, errSideBySide
		}
	}
	switch {
	case left.size() > s.size:
		return nil, errSideBySide
	case left.size() < s.size && left.first > 1 || left.first+s.size > right:
		return nil, errUnplacedGrid
	}
	return &drawing{size: s.size, firsts: []int{left.first, right}}, nil
}

// startsPlausibly reports whether the first grid of a drawing is a Sudoku of its size,
// and has the highest digit but one, so that it is no smaller one.
func (s *survey) startsPlausibly(d *drawing) bool {
	var text []byte
	top := cmp.Or(d.start, s.digits.rows.first)
	for number := top; number < top+s.size; number++ {
		var r row
		if i := slices.IndexFunc(s.head, func(r row) bool { return r.number == number }); i >= 0 {
			r = s.head[i]
		}
		words := bytes.Fields(d.appendRow(nil, r))
		text = append(append(text, bytes.Join(words[:s.size], []byte(" "))...), '\n')
	}
	var g cells.Grid
	form, _ := cells.Read(&g, text)
	isSound := form != cells.None && cells.IsPlausible(g.Board())
	return isSound && g.Size() == s.size && int(slices.Max(g.Board().Cells)) >= s.size-1
}

// spreadsGrids reports whether the last row of the head has a small grid, cell by cell.
func (s *survey) spreadsGrids() bool {
	if len(s.head) == 0 || s.size > cells.Usual || s.digits.columns.size() < cells.Fewest {
		return false
	}
	var text []byte
	fields := make([]cells.Span, min(s.digits.columns.last, cells.Most))
	for _, c := range s.head[len(s.head)-1].cells {
		if c.column <= len(fields) {
			fields[c.column-1] = cells.Span{Start: len(text), End: len(text) + len(c.text)}
			text = append(text, c.text...)
		}
	}
	return cells.PartsOf(text, fields) == cells.Parts{Size: s.size, Count: s.size * s.size}
}

// covers reports whether a row is one of a grid, given the rows from there on. A
// grid whose first or last row is empty could lie elsewhere, and covers none.
func (d *drawing) covers(number int, ahead []row) bool {
	hasDigits := func(number int) bool {
		return slices.ContainsFunc(ahead[:min(len(ahead), d.size)], func(r row) bool { return r.number == number && r.hasCells(d.size) })
	}
	if number > d.end && hasDigits(number) && hasDigits(number+d.size-1) {
		d.start, d.end = number, number+d.size-1
	}
	return d.start <= number && number <= d.end
}

// appendRow leaves out notes beside the grid, but not digits, which must spoil it.
func (d *drawing) appendRow(dst []byte, r row) []byte {
	texts := slices.Repeat([][]byte{{'.'}}, d.size*len(d.firsts))
	for _, c := range r.cells {
		grid := slices.IndexFunc(d.firsts, func(first int) bool { return first <= c.column && c.column < first+d.size })
		if text := bytes.Join(bytes.Fields(c.text), nil); grid >= 0 && len(text) > 0 {
			texts[d.size*grid+c.column-d.firsts[grid]] = text
		} else if c.isCell(d.size) {
			texts = append(texts, text)
		}
	}
	if dst = append(dst, bytes.Join(texts[:d.size], []byte(" "))...); len(texts) > d.size {
		dst = append(append(dst, "    "...), bytes.Join(texts[d.size:], []byte(" "))...)
	}
	return dst
}
