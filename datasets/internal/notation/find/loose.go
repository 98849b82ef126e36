package find

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// Rows that make no grid are loose. In a reply they are the model's working. In a file of
// puzzles they may be what is left of one.

// HasLooseRows reports whether a text has rows of a size that are in no grid.
func HasLooseRows(text []byte, size int) bool {
	s := start(text, size)
	defer s.release()
	for s.next() != nil && s.looseRows == 0 { //nolint:revive // only the count is wanted
	}
	return s.looseRows > 0
}

// A Part is loose rows, or cells in no order of rows, whose digits look like a Sudoku's.
type Part struct {
	cells.Span
	// Rows counts those that are whole and have a given.
	Rows     int
	HasBlank bool
	// Fault says why they make no grid.
	Fault error
}

var (
	errRunsOn = errors.New("has digits that clash, and it is not clear where it ends " +
		"(put an empty line between grids)")
	errCrowd = errors.New("has the cells of several grids " +
		"(put each below the last, or on a line of its own)")
)

// Parts returns those of a size in a text, in order, but for any in a comment.
func Parts(text []byte, size int) []Part {
	var parts []Part
	s := start(text, size)
	defer s.release()
	s.onPart = func(p Part) { parts = append(parts, p) }
	for s.next() != nil { //nolint:revive // only what it passes over is wanted
	}
	slices.SortFunc(parts, func(a, b Part) int { return a.Start - b.Start })
	c := comments{text: text}
	return slices.DeleteFunc(parts, func(p Part) bool { return c.hold(p.Start) })
}

func (s *scanner) notePart(rows []row) {
	if s.onPart == nil || !s.finishTrial(s.cellsOf(rows)) || !s.trial.SeldomClashes() {
		return
	}
	p := Part{
		Span:  cells.Span{Start: int(rows[0].start), End: int(rows[len(rows)-1].end)},
		Fault: cmp.Or(s.rowsFault(rows), errRunsOn),
	}
	for _, r := range rows {
		if r.hasGiven && !r.isHeading() {
			p.Rows++
			p.HasBlank = p.HasBlank || r.blank != 0
		}
	}
	s.onPart(p)
}

// noteCrowd notes cells that are too many for a grid, such as those of three side by side,
// if they have the blanks and the many digits of puzzles.
func (s *scanner) noteCrowd(all []cell) {
	if s.onPart == nil {
		return
	}
	var digits uint64
	blanks := 0
	for _, c := range all {
		digits |= 1 << c.digit
		if c.digit == 0 {
			blanks++
		}
	}
	at := cells.Span{Start: int(all[0].start), End: int(all[len(all)-1].end)}
	if 4*blanks > len(all) && bits.OnesCount64(digits) >= s.size && s.mayBeGrid(at.In(s.text)) {
		s.onPart(Part{Span: at, Rows: s.size, HasBlank: true, Fault: errCrowd})
	}
}
