package jsons

import (
	"bytes"
	"fmt"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

// An array is a grid as a list of cells, or of rows that are each a list or a string.
type array struct {
	chars [cells.Most]byte // as from [cells.Token]
	// places, unless it is nil, gathers those of the cells.
	places *cells.Map

	census cells.Census
	// bad counts the cells that are something else, and firstBad is the first of them.
	bad, firstBad int
	// rows counts those, and widths has the number of cells in the first of them.
	rows   int
	widths [solver.MaxSize + 1]int
	widest int
	damage error // to the JSON
}

func (a *array) read(g *cells.Grid, value []byte) error {
	a.readCells(value)
	n, size := a.census.Cells, a.size()
	for row, width := range a.widths[:min(a.rows, len(a.widths))] {
		if width != size && a.damage == nil && (a.bad == 0 || a.firstBad >= row*size+width) {
			return cells.RowFault(width, row+1, size)
		}
	}
	switch {
	case a.bad > 0 && a.firstBad < size*size:
		return a.badCell(value, a.firstBad)
	case a.damage != nil:
		return fmt.Errorf("is unreadable: %w", a.damage)
	case n == 0:
		return cells.ErrEmpty
	case n >= 2*size*size:
		return fmt.Errorf("has far more than %d cells", size*size)
	case a.rows > 0 && a.rows != size:
		return cells.RowsFault(a.rows, size)
	case n != size*size:
		return cells.Miscount(n, size)
	}
	g.Reset()
	g.AddAll(a.chars[:n])
	if blanks, bad := g.Finish(); blanks == cells.Bad {
		return a.badCell(value, bad)
	}
	g.InRows = a.rows > 0
	return nil
}

// size returns that of the grid that the array was meant for.
func (a *array) size() int {
	n := a.census.Cells
	if size := cells.SizeOf(n); size > 0 && (a.rows == size || a.rows == 0 && size > cells.Usual) {
		return size
	} else if size > 0 && a.rows == 0 && a.census.Blanks == n {
		return size
	}
	return a.census.Size()
}

// isDamagedGrid reports whether an array that cannot be read was meant for a grid. A
// few numbers could be anything, and rows that are all grids are a list of them.
func (a *array) isDamagedGrid() bool {
	n, size := a.census.Cells, a.census.Size()
	isList := a.widest == cells.Fewest && a.census.Fits(cells.SizeOf(cells.Fewest))
	isAbout := size*size/2 <= n && n < 2*size*size && a.widest <= 2*size+2
	isMostlyCells := a.damage == nil && a.bad <= n/8
	return size >= cells.Usual && isAbout && isMostlyCells && !isList
}

// badCell reads the array again, to quote one of its cells.
func (a *array) badCell(value []byte, cell int) error {
	again := array{places: new(cells.Map)}
	again.readCells(value)
	return cells.BadToken((*again.places)[cell].In(value), a.size(), cell)
}

func (a *array) readCells(value []byte) {
	c := newCursor(value)
	for a.census.Cells < 2*cells.Most && c.next() && c.err == nil {
		before := a.census.Cells
		switch {
		case c.value[0] == '[':
			a.addList(value, c.value)
		case isRowString(c.value):
			a.addString(value, unquoted(c.value))
		case a.rows == 0:
			a.add(value, c.value)
			continue
		}
		width := a.census.Cells - before
		if a.rows == 0 {
			width += before
		}
		a.widths[min(a.rows, len(a.widths)-1)] = width
		a.rows, a.widest = a.rows+1, max(a.widest, width)
		if a.widest > cells.Most/8 && a.rows > 1 {
			return // it is a list of grids, however long
		}
	}
	if c.err != nil {
		a.damage = c.err
	}
}

func isRowString(value []byte) bool {
	if !isQuote(value[0]) || len(value) < len(`"1234"`) {
		return false
	}
	_, isCell := cells.Token(value, solver.MaxSize)
	return !isCell || len(value) > len(`"null"`)
}

func (a *array) add(value, token []byte) {
	char, ok := cells.Token(token, solver.MaxSize)
	if !ok {
		if a.bad == 0 {
			a.firstBad = a.census.Cells
		}
		a.bad++
	}
	if a.census.Cells < cells.Most {
		a.chars[a.census.Cells] = char
		if a.places != nil {
			*a.places = append(*a.places, cells.Of(value, token))
		}
	}
	a.census.Add(char)
}

func (a *array) addList(value, row []byte) {
	c := newCursor(row)
	for c.next() && c.err == nil {
		a.add(value, c.value)
	}
	if c.err != nil {
		a.damage = c.err
	}
}

// addString adds a row like "53..7....", "53  7    " or "5 3 . . 7 . . . .".
func (a *array) addString(value, row []byte) {
	hasWords := len(row) != cells.Usual &&
		bytes.Count(row, []byte(" "))+bytes.Count(row, []byte(",")) >= 3
	for at := 0; at < len(row); at++ {
		size := 1
		if hasWords {
			size = bytes.IndexFunc(row[at:], isBetweenCells)
		}
		if size < 0 {
			size = len(row) - at
		}
		if size > 0 {
			a.add(value, row[at:at+size])
			at += size - 1
		}
	}
}

func isBetweenCells(r rune) bool { return r == ' ' || r == ',' || r == '|' }
