package frame

import "github.com/gridmill/gridmill/datasets/internal/notation/cells"

// HasTitle reports whether the first row is rather a line above a grid, such
// as a date or the numbers of the columns.
func (r *Run) HasTitle() bool {
	next, numbers := r.size+1, r.numbersColumns()
	switch {
	case !r.rows[0].damaged && !numbers:
		return false
	case len(r.rows) < next:
		return len(r.rows) == 1
	case r.anyDamaged(1, next):
		return false
	case len(r.rows) == next || r.rows[next].damaged || r.Gap(next) > r.widest(1, next):
		return true
	}
	return numbers && (r.banded(1) || !r.sound(0) && !r.hasGridsFrom(r.size) && r.hasGridsFrom(1))
}

// numbersColumns reports whether the first row counts up from 0 or 1.
func (r *Run) numbersColumns() bool {
	chars := r.rows[0].chars[:r.size]
	for c, char := range chars {
		if cells.Value(char) != min(cells.Value(chars[0]), 1)+uint8(c) {
			return false
		}
	}
	return true
}

// Length returns the number of rows in the first grid, which is damaged unless that is
// its size. Sure is false if the rows may be those of two grids. It goes by:
//
//  1. what follows a grid's rows, if that is the end, a title or more grids;
//  2. the gaps, if they set a grid apart from a few rows above or below it;
//  3. the digits, if sound grids follow after fewer rows or more.
func (r *Run) Length() (n int, sure bool) {
	total, whole := len(r.rows), r.startsWhole()
	if whole && (total == r.size || r.endsAboveTitle() || r.hasGridsFrom(r.size)) {
		return r.size, true
	}
	endsAtGap := whole && r.closed && total < 2*r.size && r.Gap(r.size) > r.Gap(1)
	above := r.rowsAboveGrid()
	switch {
	case above > 0 && (!endsAtGap || r.sound(above) && !r.sound(0)):
		return above, true
	case endsAtGap:
		return r.size, true
	}
	for n := range r.lengths {
		if r.fits(0, n) && r.hasGridsFrom(n) {
			return r.lengthInDoubt(n), true
		}
	}
	if whole {
		return r.size, r.sound(0) || r.Gap(r.size) > 0 || r.closed && total%r.size == 0
	}
	for n := range r.lengths {
		if r.fits(0, n) {
			return n, true
		}
	}
	return 1, true
}

// startsWhole reports whether the gaps allow a grid of the first rows. One in an odd place
// is a stray empty line only if the grid is sound.
func (r *Run) startsWhole() bool {
	if !r.fits(0, r.size) {
		return false
	}
	_, regular := r.bandHeight(0)
	return regular || r.sound(0)
}

// endsAboveTitle reports whether the row after a whole grid is no part of it: it is
// damaged, as a date is, or stands by itself, as the header of a table does.
func (r *Run) endsAboveTitle() bool {
	if r.rows[r.size].damaged && (len(r.rows) == r.size+1 || r.sound(0)) {
		return true
	}
	return min(r.Gap(r.size), r.Gap(r.size+1)) > r.Gap(1)
}

// rowsAboveGrid returns how many rows stand above a grid that its gaps set apart, as a
// first attempt stands above an answer, or 0.
func (r *Run) rowsAboveGrid() int {
	for from := 1; from < r.size && from+r.size <= len(r.rows); from++ {
		within := r.widest(from, from+r.size)
		if r.Gap(from) >= max(within, 1) && r.Gap(from+r.size) > within {
			return from
		}
	}
	return 0
}

// lengths yields the numbers of rows in a damaged grid, the likeliest first. It does not
// take in a grid whose bands show where it starts.
func (r *Run) lengths(yield func(int) bool) {
	for by := 1; by < r.size; by++ {
		longer := r.size + by
		mayBeLonger := longer <= Longest(r.size) && (!r.banded(by) || r.Gap(by) == 0)
		if !yield(r.size-by) || mayBeLonger && !yield(longer) {
			return
		}
	}
}

// hasGridsFrom reports whether the rows from an index on are sound grids, as far as can be seen.
func (r *Run) hasGridsFrom(from int) bool {
	if r.closed && (len(r.rows)-from)%r.size != 0 {
		return false
	}
	ends := func(n int) bool { return r.closed && n == len(r.rows) }
	return ends(from) || r.sound(from) && (ends(from+r.size) || r.sound(from+r.size))
}

// lengthInDoubt returns the number of rows in the first grid, given that sound grids
// follow after n rows. If the first grid's rows are sound too, then a row is
// missing from them or from a later grid. None of these can be trusted,
// so they make one damaged grid.
func (r *Run) lengthInDoubt(n int) int {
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
