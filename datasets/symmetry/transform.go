// Package symmetry shuffles grids and recognises equivalent ones.
//
// Two grids are equivalent if one becomes the other by relabelling digits,
// reordering the rows of a band, the bands, the columns of a stack or the
// stacks, and transposing. These make a group of 2 × 6⁸ × 9! transforms.
//
// Everything here takes any grid: its givens may clash, and it may have any
// number of solutions. A cell above 9 is never relabelled, so that a grid that
// fails [solver.Grid.Validate] gives a result that fails it too.
//
// For a [solver.Board] of another size, see [RandomFor], [BoardClass], [Pattern] and
// [Fingerprint]. Boxes that are not square allow no transposing.
package symmetry

import (
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/solver"
)

// A Transform is an element of the symmetry group. Make one with [Random].
type Transform struct {
	// The result's cell in row r and column c comes from rows[r] + columns[c].
	rows, columns [9]uint8
	digits        [10]uint8
}

// orders lists the ways to order three things.
var orders = [6][3]uint8{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

// Random draws a transform uniformly from the whole group. Each seed and index
// gives an independent draw, the same on every CPU.
func Random(seed, index uint64) (t Transform) {
	stream := random.New(seed, index)
	rowStep, columnStep := uint8(9), uint8(1)
	if stream.Below(2) == 1 {
		rowStep, columnStep = columnStep, rowStep
	}
	t.digits = [10]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	randomLines(&stream, &t.rows, rowStep)
	randomLines(&stream, &t.columns, columnStep)
	stream.Shuffle(t.digits[1:])
	return t
}

// randomLines draws an order of nine lines that keeps each three together, and
// stores their offsets, given the step from one line to the next.
func randomLines(stream *random.Stream, lines *[9]uint8, step uint8) {
	for i, band := range &orders[stream.Below(len(orders))] {
		order, to := &orders[stream.Below(len(orders))], lines[3*i:]
		first := 3 * band * step
		to[0], to[1], to[2] = first+order[0]*step, first+order[1]*step, first+order[2]*step
	}
}

// Apply returns the image of g. The image of a puzzle's solution solves the
// image of the puzzle.
func (t *Transform) Apply(g *solver.Grid) solver.Grid {
	image := *g
	t.ApplyInPlace(&image)
	return image
}

// ApplyInPlace replaces g with its image.
func (t *Transform) ApplyInPlace(g *solver.Grid) {
	// With room for every byte, the tables need no branch and no bounds check for a cell.
	var cells [solver.NumCells + 256]uint8
	digits := unchanged
	copy(cells[:], g[:])
	copy(digits[:], t.digits[:])
	c := &t.columns
	c0, c1, c2, c3, c4, c5, c6, c7, c8 := c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8]
	for r, row := range &t.rows {
		from, to := (*[256]uint8)(cells[row:]), (*[9]uint8)(g[9*r:])
		to[0], to[1], to[2] = digits[from[c0]], digits[from[c1]], digits[from[c2]]
		to[3], to[4], to[5] = digits[from[c3]], digits[from[c4]], digits[from[c5]]
		to[6], to[7], to[8] = digits[from[c6]], digits[from[c7]], digits[from[c8]]
	}
}

var unchanged = func() (values [256]uint8) {
	for i := range values {
		values[i] = uint8(i)
	}
	return values
}()

// Cells returns, for each cell, the one to which it moves.
func (t *Transform) Cells() (to [solver.NumCells]solver.Cell) {
	for r, row := range t.rows {
		for c, column := range t.columns {
			to[row+column] = solver.Cell(9*r + c)
		}
	}
	return to
}

// Digit returns what a digit from 1 to 9 becomes.
func (t *Transform) Digit(digit uint8) uint8 { return t.digits[digit] }
