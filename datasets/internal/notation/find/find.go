// Package find finds grids in free text: a prompt, a model's reply, markup or
// source code.
//
// It works in three steps, each linear. The scanner cuts the text into pieces,
// which are cells with only punctuation or markup between them. A piece is then
// a grid, a row, or a part of a flat list. Package frame says which rows make a grid,
// and they must be written alike. The scanner looks for one size at a time, and
// sizes.go says which to believe.
//
// The text may still have the escapes of a JSON or Python string, so that a
// grid can be rewritten where it stands.
package find

import (
	"iter"
	"slices"
	"sync"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/frame"
)

// A Grid is a grid in a text, or something that was meant for one.
type Grid struct {
	cells.Span
	// Fault is nil for a well-formed grid, and otherwise as from [cells.Fault].
	Fault error
	// Grid has the size of a damaged one too, but no digits.
	cells.Grid
	Cells cells.Map
	// Left says that the next grid is drawn beside this one, whose span is then its first row.
	Left bool
}

// Clone returns a copy that outlives the search.
func (g *Grid) Clone() *Grid {
	clone := *g
	clone.Cells = slices.Clone(g.Cells)
	return &clone
}

// IsFull reports whether g is well formed and has no blank.
func (g *Grid) IsFull() bool { return g.Fault == nil && g.Grid.IsFull() }

// IsPuzzle reports whether g is well formed, and has both blanks and givens.
func (g *Grid) IsPuzzle() bool { return g.Fault == nil && g.Clues() > 0 && !g.Grid.IsFull() }

// IsPlausible is [cells.IsPlausible] for a grid that may be damaged.
func (g *Grid) IsPlausible() bool { return g.Fault == nil && cells.IsPlausible(g.Board()) }

// WasSolution reports whether g is full, or damaged and nearly so.
func (g *Grid) WasSolution(text []byte) bool {
	return g.IsFull() || g.Fault != nil && cells.WasSolution(g.In(text), g.Size())
}

var scanners = sync.Pool{New: func() any { return &scanner{frame: new(frame.Run)} }}

// Of yields the grids of one size in a text, or of any for 0, in order. Each is valid
// until the next.
func Of(text []byte, size int) iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) { // one function, so that the caller's loop stays off the heap
		if size == 0 {
			yieldAnySize(text, yield)
		} else {
			yieldSize(text, 0, size, yield)
		}
	}
}

// All is [Of] for any size.
func All(text []byte) iter.Seq[*Grid] { return Of(text, 0) }

// scan is [Of] for one size, from an offset on.
func scan(text []byte, from, size int) iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) { yieldSize(text, from, size, yield) }
}

func yieldSize(text []byte, from, size int, yield func(*Grid) bool) {
	if len(text)-from < size*size/2 {
		return
	}
	s := start(text, size)
	s.at = from
	for g := s.next(); g != nil && yield(g); {
		g = s.next()
	}
	s.release()
}

// Holds reports whether a text has a grid, even a damaged one.
func Holds(text []byte) bool {
	for range All(cells.Unescape(text)) {
		return true
	}
	return false
}

func start(text []byte, size int) *scanner {
	s := scanners.Get().(*scanner)
	*s = scanner{
		text: text, size: size, total: size * size,
		tokens: s.tokens[:0], cells: s.cells[:0], kept: s.kept[:0], joined: s.joined, found: s.found[:0],
		run:    run{rows: s.run.rows[:0]},
		fields: s.fields[:0], places: s.places, frame: s.frame, list: list{cells: s.list.cells[:0]},
	}
	return s
}

func (s *scanner) release() {
	s.text, s.onPart = nil, nil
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
	g.Reset()
	g.Span, g.Fault, g.Left = cells.Span{Start: int(start), End: int(end)}, fault, false
	g.Shape, g.Cells = cells.ShapeOf(s.size), g.Cells[:0]
	return g
}

// put adds cells to a grid.
func (g *Grid) put(from []cell) {
	for _, c := range from {
		g.Add(c.char)
		g.Cells = append(g.Cells, cells.Span{Start: int(c.start), End: int(c.end)})
	}
}

// finish makes digits of a grid's cells, unless it is damaged.
func (g *Grid) finish(text []byte) {
	if blanks, bad := g.Finish(); blanks == cells.Bad && g.Fault == nil {
		g.Fault = cells.BadToken(g.Cells[bad].In(text), g.Size(), bad)
	}
}
