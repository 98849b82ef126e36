package ninelines

import (
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/solver"
)

// Where a grid ends is told by the gaps between rows: the gap after a grid is
// at least as wide as any within it. Where that leaves a choice, as between
// grids with nothing between them, the givens decide, since rows of different
// grids clash when they are put together.
const (
	// longestGrid is the most rows that are taken for one damaged grid.
	longestGrid = 13
	// maxRows is the lookahead: that grid, two more, and the next row.
	maxRows = longestGrid + 2*9 + 1
	// maxGapLines is how many lines make a gap that nothing spans.
	maxGapLines = 8
	// maxProse is how many other lines are passed over together.
	maxProse = 64
	// endGap is the width of such a gap, or of one with a title in it.
	endGap = 1 << 10
)

// A runRow is a row, and the gap after it.
type runRow struct {
	digits  [9]uint8
	damaged bool
	end     int // the offset after its line
	gap     int
}

func (r runRow) isFilled() bool { return r.damaged || r.digits != [9]uint8{} }

// A run is the rows from the start of a grid on.
type run struct {
	rows []runRow
	// closed says that a grid surely ends with the last row.
	closed bool
}

// peek takes the first line of text apart and returns its size, or -1 if it
// needs more text. The end of the file, and a line too long for a grid, are
// prose of size 0.
func (s *grids) peek(l *line, text []byte, final bool) int {
	size := lines.Size(text, final)
	switch {
	case size == 0 && !final && len(text) <= maxRow:
		return -1
	case size == 0 || size > maxRow:
		l.kind = prose
		return 0
	}
	s.lex(l, text[:size])
	return size
}

// gather collects the run that starts with the row at the start of text, and
// reports false if it needs more text.
func (s *grids) gather(r *run, text []byte, final bool) bool {
	r.rows, r.closed = r.rows[:0], false
	var l line
	var inner kind // what the first gap is made of, which is narrower than all else
	for at, gapLines := 0, 0; len(r.rows) < maxRows && !r.closed; {
		size := s.peek(&l, text[at:], final)
		if size < 0 {
			return false
		}
		at += size
		n := len(r.rows)
		spacer := s.spacers && n == 9 && l.isSpacer()
		if l.kind.isRow() && !spacer {
			r.rows, gapLines = append(r.rows, runRow{digits: [9]uint8(l.digits[:]), damaged: l.kind == damagedRow, end: at}), 0
			continue
		}
		if gapLines++; inner == 0 {
			inner = l.kind
		}
		last := &r.rows[n-1]
		switch {
		case spacer:
			last.gap, last.end = endGap, at
		case l.kind == prose || l.kind == oneLine || gapLines > maxGapLines:
			last.gap = endGap
		case l.kind == inner && l.kind != comment:
			last.gap++
		default:
			last.gap += 3
		}
		r.closed = last.gap >= endGap || n >= 9 && last.gap > r.widest(0, n)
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
	return to <= len(r.rows) && (min(r.gap(from), r.gap(to)) >= r.widest(from, to) ||
		to == from+9 && r.banded(from) || from == 0 && r.gap(to) == 0 && r.banded(to))
}

// regular reports whether the gaps in the nine rows from an index are as a
// program would draw them: alike between bands, and alike within.
func (r *run) regular(from int) bool {
	for _, n := range [...]int{2, 4, 5, 7, 8} {
		if r.gap(from+n) != r.gap(from+1) {
			return false
		}
	}
	return r.gap(from+3) == r.gap(from+6)
}

// banded reports whether the nine rows from an index stand in three bands. Those
// show where a grid is even if nothing stands between it and the next, as when
// files of one grid each are joined.
func (r *run) banded(from int) bool {
	return from+9 <= len(r.rows) && r.regular(from) && r.gap(from+3) > r.gap(from+1)
}

// grid returns the nine rows from an index, with damaged ones left blank.
func (r *run) grid(from int) (g solver.Grid) {
	for i, row := range r.rows[from : from+9] {
		if !row.damaged {
			copy(g[9*i:], row.digits[:])
		}
	}
	return g
}

// sound reports whether the nine rows from an index fit, and no givens clash.
func (r *run) sound(from int) bool {
	if !r.fits(from, from+9) {
		return false
	}
	g := r.grid(from)
	_, clash := g.Clash()
	return !clash
}

// inStepFrom reports whether all is in step from an index on, as far as can be seen.
func (r *run) inStepFrom(from int) bool {
	if r.closed && (len(r.rows)-from)%9 != 0 {
		return false
	}
	ends := func(n int) bool { return r.closed && n == len(r.rows) }
	return ends(from) || r.sound(from) && (ends(from+9) || r.sound(from+9))
}

// hasTitle reports whether the first row is rather a line above a grid, such
// as a date or the numbers of the columns.
func (r *run) hasTitle() bool {
	first := &r.rows[0]
	numbers := first.digits == [9]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8} || first.digits == [9]uint8{1, 2, 3, 4, 5, 6, 7, 8, 9}
	switch {
	case !first.damaged && !numbers:
		return false
	case len(r.rows) < 10:
		return len(r.rows) == 1
	case slices.ContainsFunc(r.rows[1:10], func(row runRow) bool { return row.damaged }):
		return false
	case len(r.rows) == 10 || r.rows[10].damaged || r.gap(10) > r.widest(1, 10):
		return true
	}
	return numbers && !r.sound(0) && !r.inStepFrom(9) && r.inStepFrom(1)
}

// lengths lists the sizes of a damaged grid, the likeliest first.
var lengths = [...]int{8, 10, 7, 11, 6, 12, 5, longestGrid, 4, 3, 2, 1}

// length returns the number of rows in the first record. Sure is false if nine
// rows is only a guess.
func (r *run) length() (n int, sure bool) {
	total := len(r.rows)
	// A gap in an odd place is a stray empty line only if the grid is sound.
	nine := r.fits(0, 9) && (r.regular(0) || r.sound(0))
	if nine && total == 9 {
		return 9, true
	}
	if nine && (r.inStepFrom(9) || r.sound(0) && r.rows[9].damaged) {
		return 9, true
	}
	for _, n := range lengths {
		if r.fits(0, n) && r.inStepFrom(n) {
			return r.lengthInDoubt(n), true
		}
	}
	if nine {
		return 9, r.sound(0) || r.gap(9) > 0 || r.closed && total%9 == 0
	}
	for _, n := range lengths {
		if r.fits(0, n) {
			return n, true
		}
	}
	return 1, true
}

// lengthInDoubt returns the size of the first record, given that all is in step
// again after n rows. If the first nine rows are sound too, then a row is
// missing from them or from a later grid. None of these can be trusted,
// so they make one malformed record.
func (r *run) lengthInDoubt(n int) int {
	switch {
	case !r.sound(0) || n == 10:
		return n
	case n > 9:
		return 9
	}
	for from := 0; r.sound(from) && n+9 <= len(r.rows); from += 9 {
		n += 9
	}
	return n
}
