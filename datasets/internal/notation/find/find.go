// Package find finds grids in free text: a prompt, a model's reply, markup or
// source code.
//
// It works in three steps, each linear. The scanner cuts the text into pieces,
// which are cells with only punctuation or markup between them. A piece is then
// a grid, a row, or a part of a flat list. Nine rows make a grid if they are
// written alike and stand apart from other rows.
//
// The text may still have the escapes of a JSON or Python string, so that a
// grid can be rewritten where it stands.
package find

import (
	"iter"
	"sync"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

// A Grid is a grid in a text, or something that was meant for one.
type Grid struct {
	cells.Span
	// Fault is nil for a well-formed grid, and otherwise as from [cells.Fault].
	Fault  error
	Digits solver.Grid
	Cells  cells.Map
	// Left says that the next grid is drawn beside this one, whose span is then its first row.
	Left bool
}

// IsFull reports whether g is well formed and has no blank.
func (g *Grid) IsFull() bool { return g.Fault == nil && g.Digits.Clues() == solver.NumCells }

// IsPuzzle reports whether g is well formed, and has both blanks and givens.
func (g *Grid) IsPuzzle() bool { return g.Fault == nil && g.Digits.Clues()%solver.NumCells != 0 }

var scanners = sync.Pool{New: func() any { return new(scanner) }}

// All yields the grids of a text in order. Each is valid until the next.
func All(text []byte) iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) {
		if len(text) < cells.Half {
			return
		}
		s := start(text)
		for g := s.next(); g != nil && yield(g); {
			g = s.next()
		}
		s.release()
	}
}

// Holds reports whether a text has a grid, even a damaged one.
func Holds(text []byte) bool {
	for range All(cells.Unescape(text)) {
		return true
	}
	return false
}

// HasLooseRows reports whether a text has rows of nine cells that are in no grid,
// as a model's working has.
func HasLooseRows(text []byte) bool {
	s := start(text)
	defer s.release()
	for s.next() != nil && s.looseRows == 0 { //nolint:revive // only the count is wanted
	}
	return s.looseRows > 0
}

func start(text []byte) *scanner {
	s := scanners.Get().(*scanner)
	*s = scanner{
		text: text, tokens: s.tokens[:0], cells: s.cells[:0], found: s.found[:0],
		run: run{rows: s.run.rows[:0]}, list: list{cells: s.list.cells[:0]},
	}
	return s
}

func (s *scanner) release() {
	s.text = nil
	scanners.Put(s)
}

// next returns the next grid, or nil.
func (s *scanner) next() *Grid {
	if s.taken == len(s.found) {
		s.found, s.taken = s.found[:0], 0
		for len(s.found) == 0 && s.at < len(s.text) {
			s.step()
		}
		if len(s.found) == 0 {
			s.endLine()
			s.endList()
			s.endRun()
		}
		if len(s.found) == 0 {
			return nil
		}
	}
	s.taken++
	return &s.found[s.taken-1]
}

// add returns a new element of s.found, whose cells the caller fills in.
func (s *scanner) add(start, end int32, fault error) *Grid {
	if n := len(s.found); n < cap(s.found) {
		s.found = s.found[:n+1]
	} else {
		s.found = append(s.found, Grid{})
	}
	g := &s.found[len(s.found)-1]
	g.Span, g.Fault, g.Left = cells.Span{Start: int(start), End: int(end)}, fault, false
	return g
}

// set puts cells into a grid, from an index on.
func (g *Grid) set(first int, from []cell) {
	for i, c := range from {
		g.Digits[first+i], g.Cells[first+i] = c.digit, cells.Span{Start: int(c.start), End: int(c.end)}
	}
}
