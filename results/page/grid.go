package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/solver"
)

// A Grid is the data of the "grid" template, which draws a board of any size above its
// characters and a button to copy them.
type Grid struct {
	Puzzle solver.Board
	// Solution, if it has cells, is drawn in place of the puzzle, in a second
	// colour where it differs. It may be partial or wrong.
	Solution solver.Board
	// Symbols stand for the digits from 1 up, or are "" for [solver.Symbols].
	Symbols string
	// Marked cells are where to look, and Wrong cells are at fault.
	Marked, Wrong []int
}

func (g Grid) drawn() solver.Board {
	if g.Solution.Cells != nil {
		return g.Solution
	}
	return g.Puzzle
}

// symbols has one for every digit, whatever a stored summary says.
func (g Grid) symbols() string {
	if len(g.Symbols) < g.Puzzle.Shape.Size() {
		return solver.Symbols
	}
	return g.Symbols
}

// Text spells what is drawn.
func (g Grid) Text() string { return string(g.drawn().Append(nil, g.symbols(), '.')) }

// IsLarge reports whether the grid needs more room than a 9×9 to be legible.
func (g Grid) IsLarge() bool { return g.Puzzle.Shape.Size() > 9 || g.drawn().Marks != nil }

// cellSize is the side of a cell in the units of the "grid" template.
const cellSize = 20

// ViewBox has room for the cells and their outline.
func (g Grid) ViewBox() string { return fmt.Sprintf("-1 -1 %d %[1]d", g.side()+2) }

func (g Grid) side() int { return cellSize * g.Puzzle.Shape.Size() }

// CellLines returns the path around each cell.
func (g Grid) CellLines() string { return g.lines(1, 1) }

// BoxLines returns the path around each box.
func (g Grid) BoxLines() string {
	return g.lines(g.Puzzle.Shape.BoxRows(), g.Puzzle.Shape.BoxColumns())
}

func (g Grid) lines(rows, columns int) string {
	var path strings.Builder
	side := g.side()
	fmt.Fprintf(&path, "M0 0h%dv%[1]dH0z", side)
	for x := columns * cellSize; x < side; x += columns * cellSize {
		fmt.Fprintf(&path, "M%d 0v%d", x, side)
	}
	for y := rows * cellSize; y < side; y += rows * cellSize {
		fmt.Fprintf(&path, "M0 %dh%d", y, side)
	}
	return path.String()
}

// A Square is a cell as it is drawn.
type Square struct {
	X, Y   int    // the top left corner
	Symbol string // or "" for a blank
	Given  bool
	Mark   string // the class of its background, or ""
	// Pencilmarks are those of a blank, each placed as a symbol is.
	Pencilmarks []Square
}

// Squares returns the cells that have something to show.
func (g Grid) Squares() []Square {
	var squares []Square
	drawn, size := g.drawn(), g.Puzzle.Shape.Size()
	for c, digit := range drawn.Cells {
		s := Square{X: c % size * cellSize, Y: c / size * cellSize, Given: digit == g.Puzzle.Cells[c]}
		if digit != 0 {
			s.Symbol = g.symbols()[digit-1 : digit]
		} else if drawn.Marks != nil {
			s.Pencilmarks = g.pencilmarks(s, drawn.Marks[c])
		}
		if slices.Contains(g.Wrong, c) {
			s.Mark = "wrong"
		} else if slices.Contains(g.Marked, c) {
			s.Mark = "marked"
		}
		if cmp.Or(s.Symbol, s.Mark) != "" || s.Pencilmarks != nil {
			squares = append(squares, s)
		}
	}
	return squares
}

// pencilmarks lays a cell's marks out in three rows of three.
func (g Grid) pencilmarks(cell Square, marks uint16) (small []Square) {
	const pitch, rise = 6, 8
	for i := range 9 {
		if marks>>i&1 != 0 {
			x, y := cell.X+(i%3-1)*pitch, cell.Y+i/3*pitch-rise
			small = append(small, Square{X: x, Y: y, Symbol: g.symbols()[i : i+1]})
		}
	}
	return small
}

// A Key is the data of the "key" template, which says what the colours of some
// grids mean. Marked and Wrong are what such cells are called, or "" if there are none.
type Key struct {
	Filled        bool
	Marked, Wrong string
}
