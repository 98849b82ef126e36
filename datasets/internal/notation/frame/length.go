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
	return numbers && (r.banded(1) || !r.sound(0) && !r.inStepFrom(r.size) && r.inStepFrom(1))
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
// its size. Sure is false if whole rows is only a guess.
func (r *Run) Length() (n int, sure bool) {
	total := len(r.rows)
	// A gap in an odd place is a stray empty line only if the grid is sound.
	whole := r.fits(0, r.size)
	if whole {
		_, regular := r.bandHeight(0)
		whole = regular || r.sound(0)
	}
	if whole && (total == r.size || r.endsAboveTitle() || r.inStepFrom(r.size)) {
		return r.size, true
	}
	for n := 1; n < r.size; n++ {
		if r.standsApart(n) {
			return n, true
		}
	}
	for n := range r.lengths {
		if r.fits(0, n) && r.inStepFrom(n) {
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

// endsAboveTitle reports whether the row after a whole grid is no part of it: it is
// damaged, as a date is, or stands by itself, as the header of a table does.
func (r *Run) endsAboveTitle() bool {
	if r.rows[r.size].damaged && (len(r.rows) == r.size+1 || r.sound(0)) {
		return true
	}
	return min(r.Gap(r.size), r.Gap(r.size+1)) > r.Gap(1)
}

// standsApart reports whether a grid's rows from an index have wider gaps around them
// than within.
func (r *Run) standsApart(from int) bool {
	to := from + r.size
	return to <= len(r.rows) && min(r.Gap(from), r.Gap(to)) > r.widest(from, to)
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

// inStepFrom reports whether all is in step from an index on, as far as can be seen.
func (r *Run) inStepFrom(from int) bool {
	if r.closed && (len(r.rows)-from)%r.size != 0 {
		return false
	}
	ends := func(n int) bool { return r.closed && n == len(r.rows) }
	return ends(from) || r.sound(from) && (ends(from+r.size) || r.sound(from+r.size))
}

// lengthInDoubt returns the size of the first grid, given that all is in step
// again after n rows. If the first grid's rows are sound too, then a row is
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
