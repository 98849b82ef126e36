// Package frame says which rows make a grid, for the lines of a drawn file and for
// the rows that the finder sees in a text.
//
// The gaps between rows tell where a grid ends: the gap after it is at least as wide
// as any within it. Where that leaves a choice, as between grids with nothing between
// them, the givens decide, since rows of different grids clash when they are put together.
package frame

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

// End is the width of a gap that no grid spans, such as a title or the end of the text.
const End = 1 << 10

// Longest returns the most rows that are taken for one damaged grid of a size.
func Longest(size int) int { return size + size/2 }

// lookahead returns the most rows that a [Run] needs: those of the longest grid, those
// of two more, and the next row.
func lookahead(size int) int { return Longest(size) + 2*size + 1 }

type row struct {
	chars   [solver.MaxSize]byte
	damaged bool
	gap     int // after it
}

// A Run is the rows from the start of a grid on. The gap between two rows that simply
// follow each other is 0.
type Run struct {
	size int
	rows []row
	// closed says that a grid surely ends with the last row.
	closed bool
	grid   cells.Grid // scratch
}

// Reset empties the run, for grids of a size.
func (r *Run) Reset(size int) {
	r.size, r.closed = size, false
	r.rows = slices.Grow(r.rows[:0], lookahead(size))
}

// Len returns the number of rows.
func (r *Run) Len() int { return len(r.rows) }

// WantsMore reports whether further rows could change where the first grid ends.
func (r *Run) WantsMore() bool { return !r.closed && len(r.rows) < lookahead(r.size) }

// Add adds a row, by its characters as from [cells.Token].
func (r *Run) Add(chars []byte) {
	r.rows = append(r.rows, row{})
	copy(r.rows[len(r.rows)-1].chars[:], chars)
}

// AddDamaged adds a row whose cells are not known.
func (r *Run) AddDamaged() { r.rows = append(r.rows, row{damaged: true}) }

// Widen adds to the gap after the last row.
func (r *Run) Widen(by int) {
	n := len(r.rows)
	last := &r.rows[n-1]
	last.gap = min(last.gap+by, End)
	r.closed = last.gap == End || n >= r.size && last.gap > r.widest(0, n)
}

// Gap returns the width of the gap after n rows.
func (r *Run) Gap(n int) int {
	if n == 0 {
		return End
	}
	return r.rows[n-1].gap
}

// AreBlank reports whether the first n rows are undamaged, and have no given.
func (r *Run) AreBlank(n int) bool {
	isGiven := func(char byte) bool { return cells.Value(char) != 0 }
	return !slices.ContainsFunc(r.rows[:n], func(row row) bool {
		return row.damaged || slices.ContainsFunc(row.chars[:], isGiven)
	})
}

// IsClearGrid reports whether the first rows are surely a grid of the run's size.
func (r *Run) IsClearGrid() bool {
	return r.sound(0) && r.grid.IsMeant() && !r.anyDamaged(0, r.size)
}

// HasBands reports whether the first rows stand in the bands of a grid.
func (r *Run) HasBands() bool { return r.banded(0) }

// RunsOn reports whether nothing but their digits parts a grid's rows from the next row.
func (r *Run) RunsOn() bool { return len(r.rows) > r.size && r.Gap(r.size) == 0 && !r.banded(0) }

func (r *Run) anyDamaged(from, to int) bool {
	return slices.ContainsFunc(r.rows[from:to], func(row row) bool { return row.damaged })
}

// widest returns the widest gap among the rows from one index up to another.
func (r *Run) widest(from, to int) (widest int) {
	for n := from + 1; n < to; n++ {
		widest = max(widest, r.Gap(n))
	}
	return widest
}

// fits reports whether the gaps allow a grid of the rows from one index up to another.
func (r *Run) fits(from, to int) bool {
	switch {
	case to > len(r.rows):
		return false
	case min(r.Gap(from), r.Gap(to)) >= r.widest(from, to):
		return true
	case to == from+r.size && r.banded(from):
		return true
	}
	return from == 0 && r.Gap(to) == 0 && r.banded(to) // the next grid shows where it starts
}

// regular reports whether the gaps in a grid's rows from an index are as a program
// would draw them: alike between bands of a height, and alike within.
func (r *Run) regular(from, height int) bool {
	for n := 2; n < r.size; n++ {
		model := 1
		if n%height == 0 {
			model = height
		}
		if r.Gap(from+n) != r.Gap(from+model) {
			return false
		}
	}
	return true
}

// bandHeight returns that of the bands of a grid from an index, if its gaps are regular.
func (r *Run) bandHeight(from int) (height int, regular bool) {
	shape := cells.ShapeOf(r.size)
	if r.regular(from, shape.BoxRows()) {
		return shape.BoxRows(), true
	}
	return shape.BoxColumns(), r.regular(from, shape.BoxColumns())
}

// banded reports whether a grid's rows from an index stand in bands. Those show where
// it is even if nothing stands between it and the next, as when files of one grid
// each are joined.
func (r *Run) banded(from int) bool {
	if from+r.size > len(r.rows) {
		return false
	}
	height, regular := r.bandHeight(from)
	return regular && r.Gap(from+height) > r.Gap(from+1)
}

// sound reports whether a grid's rows from an index fit, and no givens clash. Damaged
// ones count as blank. It leaves them in r.grid.
func (r *Run) sound(from int) bool {
	if !r.fits(from, from+r.size) {
		return false
	}
	r.grid.Reset()
	for _, row := range r.rows[from : from+r.size] {
		if row.damaged {
			r.grid.AddAll(bytes.Repeat([]byte("."), r.size))
		} else {
			r.grid.AddAll(row.chars[:r.size])
		}
	}
	blanks, _ := r.grid.Finish()
	return blanks != cells.Bad && !cells.Clashes(r.grid.Board())
}
