package find

import (
	"slices"
)

// pairs reports whether two rows on a line are those of a puzzle and its answer. The
// answer's is full, and unless the rows above are such pairs it keeps most givens.
func (r *run) pairs(left, right []cell) bool {
	givens, kept, zeros := 0, 0, 0
	for i, c := range left {
		if right[i].digit == 0 {
			zeros++ // one may be a symbol of a large grid
		}
		if right[i].blank != 0 || zeros > 1 {
			return false
		} else if c.digit != 0 && c.digit == right[i].digit {
			kept++
		}
		givens += min(int(c.digit), 1)
	}
	above := r.rows[max(len(r.rows)-2, 0):]
	isPair := func(r row) bool { return r.hasRight() }
	return 2*kept > givens || givens == 0 || slices.ContainsFunc(above, isPair)
}

// putBeside takes the cells of a row if they are the answer to the row before them on their line.
func (s *scanner) putBeside(right []cell) bool {
	n := len(s.run.rows)
	if n == 0 || s.gap.newLine || s.gap.words > maxWords {
		return false
	}
	last := &s.run.rows[n-1]
	// Elsewhere, the line may have the end of one grid and the start of the next.
	startsGrid := n%s.size == 1 && last.blank != 0
	followsPair := n > 1 && s.run.rows[n-2].hasRight() && last.gap.newLine
	inPlace := startsGrid || followsPair
	if !inPlace || last.damaged || last.hasRight() || !s.run.pairs(last.cells, right) {
		return false
	}
	last.right, s.gap = s.keepCells(right), gap{}
	return true
}
