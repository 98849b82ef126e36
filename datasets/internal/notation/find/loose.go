package find

import (
	"bytes"
	"cmp"
	"errors"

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

// A Part is loose rows whose digits look like a Sudoku's.
type Part struct {
	cells.Span
	// Rows counts those that are whole and have a given.
	Rows     int
	HasBlank bool
	// Fault says why they make no grid.
	Fault error
}

var errRunsOn = errors.New("has digits that clash, and it is not clear where it ends " +
	"(put an empty line between grids)")

// Parts returns those of a size in a text, but for any in a comment.
func Parts(text []byte, size int) []Part {
	var parts []Part
	s := start(text, size)
	defer s.release()
	s.onPart = func(p Part) {
		line := bytes.LastIndexAny(text[:p.Start], "\r\n") + 1
		if !IsComment(text[line:p.Start]) {
			parts = append(parts, p)
		}
	}
	for s.next() != nil { //nolint:revive // only what it passes over is wanted
	}
	return parts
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
