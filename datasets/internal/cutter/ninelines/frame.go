package ninelines

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/drawn"
	"github.com/gridmill/gridmill/solver"
)

// Where a grid ends is told by the gaps between rows: the gap after a grid is
// at least as wide as any within it. Where that leaves a choice, as between
// grids with nothing between them, the givens decide, since rows of different
// grids clash when they are put together.
const (
	// maxGapLines is how many lines make a gap that nothing spans.
	maxGapLines = 8
	// maxProse is how many other lines are passed over together.
	maxProse = 64
	// endGap is the width of such a gap, or of one with a title in it.
	endGap = 1 << 10
)

// longestGrid returns the most rows that are taken for one damaged grid.
func longestGrid(size int) int { return size + size/2 }

// lookahead returns the rows of that grid, two more, and the next row.
func lookahead(size int) int { return longestGrid(size) + 2*size + 1 }

// A runRow is a row, and the gap after it.
type runRow struct {
	chars   [solver.MaxSize]byte
	damaged bool
	end     int // the offset after its line
	gap     int
}

func (r runRow) isFilled() bool { return r.damaged || slices.ContainsFunc(r.chars[:], drawn.IsGiven) }

// A run is the rows from the start of a grid on.
type run struct {
	size int
	rows []runRow
	// closed says that a grid surely ends with the last row.
	closed bool
	grid   cells.Grid // scratch
}

// peek takes the first line of text apart and returns its size, or -1 if it
// needs more text. The end of the file, and a line too long for a grid, are
// prose of size 0.
func (s *grids) peek(l *drawn.Line, text []byte, final bool) int {
	size := lines.Size(text, final)
	switch {
	case size == 0 && !final && len(text) <= drawn.MaxLine:
		return -1
	case size == 0 || size > drawn.MaxLine:
		l.Kind = drawn.Prose
		return 0
	}
	s.Lex(l, text[:size])
	return size
}

// gather collects the run that starts with the row at the start of text, and
// reports false if it needs more text.
func (s *grids) gather(r *run, text []byte, final bool) bool {
	r.size, r.rows, r.closed = s.Size, r.rows[:0], false
	var l drawn.Line
	var inner drawn.Kind // what the first gap is made of, which is narrower than all else
	for at, gapLines := 0, 0; len(r.rows) < lookahead(s.Size) && !r.closed; {
		size := s.peek(&l, text[at:], final)
		if size < 0 {
			return false
		}
		at += size
		n := len(r.rows)
		spacer := s.Spacers && n == s.Size && l.IsSpacer()
		if l.Kind.IsRow() && !spacer {
			added := runRow{damaged: l.Kind == drawn.DamagedRow, end: at}
			copy(added.chars[:], l.Chars[:s.Size])
			r.rows = append(r.rows, added)
			gapLines = 0
			continue
		}
		gapLines++
		if inner == 0 {
			inner = l.Kind
		}
		last := &r.rows[n-1]
		switch {
		case spacer:
			last.gap, last.end = endGap, at
		case l.Kind == drawn.Prose || l.Kind == drawn.OneLine || gapLines > maxGapLines:
			last.gap = endGap
		case l.Kind == inner && l.Kind != drawn.Comment:
			last.gap++
		default:
			last.gap += 3
		}
		r.closed = last.gap >= endGap || n >= s.Size && last.gap > r.widest(0, n)
	}
	return true
}

// gap returns the width of the gap after n rows.
func (r *run) gap(n int) int {
	if n == 0 {
		return endGap
	}
	return r.rows[n-1].gap
}

// widest returns the widest gap among the rows from one index up to another.
func (r *run) widest(from, to int) (widest int) {
	for n := from + 1; n < to; n++ {
		widest = max(widest, r.gap(n))
	}
	return widest
}

// fits reports whether the gaps allow a grid of the rows from one index up to another.
func (r *run) fits(from, to int) bool {
	switch {
	case to > len(r.rows):
		return false
	case min(r.gap(from), r.gap(to)) >= r.widest(from, to):
		return true
	case to == from+r.size && r.banded(from):
		return true
	}
	return from == 0 && r.gap(to) == 0 && r.banded(to) // the next grid shows where it starts
}

// regular reports whether the gaps in a grid's rows from an index are as a program
// would draw them: alike between bands of a height, and alike within.
func (r *run) regular(from, height int) bool {
	for n := 2; n < r.size; n++ {
		model := 1
		if n%height == 0 {
			model = height
		}
		if r.gap(from+n) != r.gap(from+model) {
			return false
		}
	}
	return true
}

// bandHeight returns that of the bands of a grid from an index, if its gaps are regular.
func (r *run) bandHeight(from int) (height int, regular bool) {
	shape := cells.ShapeOf(r.size)
	if r.regular(from, shape.BoxRows()) {
		return shape.BoxRows(), true
	}
	return shape.BoxColumns(), r.regular(from, shape.BoxColumns())
}

// banded reports whether a grid's rows from an index stand in bands. Those show where
// it is even if nothing stands between it and the next, as when files of one grid
// each are joined.
func (r *run) banded(from int) bool {
	if from+r.size > len(r.rows) {
		return false
	}
	height, regular := r.bandHeight(from)
	return regular && r.gap(from+height) > r.gap(from+1)
}

// sound reports whether a grid's rows from an index fit, and no givens clash. Damaged
// ones count as blank. It leaves them in r.grid.
func (r *run) sound(from int) bool {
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

// inStepFrom reports whether all is in step from an index on, as far as can be seen.
func (r *run) inStepFrom(from int) bool {
	if r.closed && (len(r.rows)-from)%r.size != 0 {
		return false
	}
	ends := func(n int) bool { return r.closed && n == len(r.rows) }
	return ends(from) || r.sound(from) && (ends(from+r.size) || r.sound(from+r.size))
}

// hasTitle reports whether the first row is rather a line above a grid, such
// as a date or the numbers of the columns.
func (r *run) hasTitle() bool {
	first, next := &r.rows[0], r.size+1
	numbers := true
	for c, char := range first.chars[:r.size] {
		numbers = numbers && cells.Value(char) == min(cells.Value(first.chars[0]), 1)+uint8(c)
	}
	switch {
	case !first.damaged && !numbers:
		return false
	case len(r.rows) < next:
		return len(r.rows) == 1
	case slices.ContainsFunc(r.rows[1:next], isDamaged):
		return false
	case len(r.rows) == next || r.rows[next].damaged || r.gap(next) > r.widest(1, next):
		return true
	}
	return numbers && !r.sound(0) && !r.inStepFrom(r.size) && r.inStepFrom(1)
}

func isDamaged(r runRow) bool { return r.damaged }

// lengths yields the numbers of rows in a damaged grid, the likeliest first.
func (r *run) lengths(yield func(int) bool) {
	for by := 1; by < r.size; by++ {
		longer := r.size + by
		if !yield(r.size-by) || longer <= longestGrid(r.size) && !yield(longer) {
			return
		}
	}
}

// length returns the number of rows in the first record. Sure is false if whole
// rows is only a guess.
func (r *run) length() (n int, sure bool) {
	total := len(r.rows)
	// A gap in an odd place is a stray empty line only if the grid is sound.
	whole := r.fits(0, r.size)
	if whole {
		_, regular := r.bandHeight(0)
		whole = regular || r.sound(0)
	}
	if whole && total == r.size {
		return r.size, true
	}
	if whole && (r.inStepFrom(r.size) || r.sound(0) && r.rows[r.size].damaged) {
		return r.size, true
	}
	for n := range r.lengths {
		if r.fits(0, n) && r.inStepFrom(n) {
			return r.lengthInDoubt(n), true
		}
	}
	if whole {
		return r.size, r.sound(0) || r.gap(r.size) > 0 || r.closed && total%r.size == 0
	}
	for n := range r.lengths {
		if r.fits(0, n) {
			return n, true
		}
	}
	return 1, true
}

// lengthInDoubt returns the size of the first record, given that all is in step
// again after n rows. If the first grid's rows are sound too, then a row is
// missing from them or from a later grid. None of these can be trusted,
// so they make one malformed record.
func (r *run) lengthInDoubt(n int) int {
	switch {
	case !r.sound(0) || n == r.size+1:
		return n
	case n > r.size:
		return r.size
	}
	for from := 0; r.sound(from) && n+r.size <= len(r.rows); from += r.size {
		n += r.size
	}
	return n
}
