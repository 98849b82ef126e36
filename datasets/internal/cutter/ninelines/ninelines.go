// Package ninelines reads files in which a puzzle takes a line for each row: bare,
// spaced, boxed or a field to a cell, perhaps with its solution beside it. It also
// reads files that have each solution below its puzzle, drawn or on one line.
package ninelines

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/drawn"
	"github.com/gridmill/gridmill/datasets/internal/notation/frame"
	"github.com/gridmill/gridmill/solver"
)

// grids is the [cutter.Cutter] of such a file.
type grids struct {
	// Style has the size of most grids. Others read those of each other size.
	drawn.Style
	others []*grids
	// countEnd is the offset after the count line, if there is one.
	countEnd int64
}

// The note of a record is its size, if it is drawn, and these bits.
const (
	noteUnsure  = 1 << (iota + 8) // rows that may not belong together
	noteOneLine                   // a puzzle on one line
)

// of returns the reader of a drawn part.
func (s *grids) of(p part) *grids {
	for _, other := range s.others {
		if other.Size == int(uint8(p.note)) {
			return other
		}
	}
	return s
}

var errUnsure = errors.New("may have a row missing: it is not clear where it ends (put an empty " +
	"line between grids)")

func (s *grids) Parse(b *cutter.Batch) {
	var d drawing
	for i := range b.Records {
		puzzle, below := s.parts(b, i)
		blanks, fault := s.readPart(&d, b.Text, puzzle)
		switch {
		case fault != nil:
		case puzzle.note&noteUnsure != 0:
			fault = errUnsure
		case s.Stacked && below.End == 0 && d.grids[0].IsFull():
			fault = errNoPuzzleAbove
		}
		b.Grid = d.grids[0]
		b.Settle(&b.Records[i], blanks, cutter.Puzzle(fault))
		if puzzle.note == noteOneLine {
			field := cells.Of(b.Text, oneLineField(puzzle.In(b.Text)))
			b.NoteSurplus(i, cells.Span{Start: field.End, End: puzzle.End})
		}
	}
}

func (s *grids) readPart(d *drawing, text []byte, p part) (cells.Blanks, error) {
	if p.note == noteOneLine {
		d.beside = false
		return readOneLine(&d.grids[0], p.In(text))
	}
	return cells.Marks, s.of(p).read(d, p.In(text))
}

// oneLineField returns the part of a line that holds its puzzle.
func oneLineField(raw []byte) []byte {
	if run := cells.LongestRun(raw); len(run) >= cells.Half && cells.IsGrid(run) {
		return run
	}
	return lines.Trim(raw)
}

func readOneLine(g *cells.Grid, raw []byte) (cells.Blanks, error) {
	field := oneLineField(raw)
	if form, blanks := cells.Read(g, field); form != cells.None {
		return blanks, nil
	}
	word := cells.Damaged(field)
	if word != nil && !cells.IsGrid(word) && !cells.Is(field[0]) {
		field = word // after a label or a tag
	}
	return cells.Bad, cells.Fault(field)
}

// A drawing is a puzzle, and perhaps its solution beside it.
type drawing struct {
	grids  [2]cells.Grid
	beside bool
	// maps are kept only if locates is set.
	maps    [2]cells.Map
	locates bool
}

// read reads the lines of a record.
func (s *grids) read(d *drawing, raw []byte) error {
	var l drawn.Line
	fields := make([]int, 0, solver.MaxSize)
	rows, width := 0, 0
	for side := range d.grids {
		d.grids[side].Reset()
		d.grids[side].Shape, d.maps[side] = cells.ShapeOf(s.Size), d.maps[side][:0]
	}
	for at, text := range lines.All(raw) {
		s.Lex(&l, text)
		switch {
		case l.Kind == drawn.Prose, l.Kind == drawn.DamagedRow,
			l.Kind == drawn.Row && rows > 0 && l.Len != width:
			return l.Fault(text, rows+1, s.Size)
		case l.Kind != drawn.Row || s.Spacers && rows == s.Size && l.IsSpacer():
			continue
		case rows < s.Size:
			width = l.Len
			fields = append(fields, l.Fields)
			d.add(&l, at, s.Size)
		}
		rows++
	}
	if rows > frame.Longest(s.Size) {
		return fmt.Errorf("has %d rows, and it is not clear which grid lacks one (put an empty "+
			"line between grids)", rows)
	} else if rows != s.Size {
		return cells.RowsFault(rows, s.Size)
	}
	d.beside = width > s.Size
	return cmp.Or(d.finish(), unevenFields(fields))
}

// add adds a row, whose line starts at an offset.
func (d *drawing) add(l *drawn.Line, start, size int) {
	d.grids[0].AddAll(l.Chars[:size])
	d.grids[1].AddAll(l.Chars[size:l.Len])
	for c := 0; c < l.Len && d.locates; c++ {
		at := l.Span(c)
		d.maps[c/size] = append(d.maps[c/size], cells.Span{Start: start + at.Start, End: start + at.End})
	}
}

func (d *drawing) finish() error {
	for side := range d.grids {
		g := &d.grids[side]
		if g.Len() == 0 {
			continue
		}
		if blanks, bad := g.Finish(); blanks == cells.Bad {
			return g.BadCell(bad)
		}
		g.InRows = true
	}
	if d.beside && !cells.IsNearlyFull(d.grids[1].Board()) {
		return errors.New("has another puzzle beside it; only its solution may stand there")
	}
	return nil
}

// unevenFields finds the row in which a separator too many has moved the cells.
func unevenFields(fields []int) error {
	usual := 0
	for _, n := range fields {
		if n > 0 && (usual == 0 || n < usual) {
			usual = n
		}
	}
	for i, n := range fields {
		if n > usual {
			return fmt.Errorf("has %d fields in row %d, and %d in another", n, i+1, usual)
		}
	}
	return nil
}

// Field returns a grid as a character for each cell, having no other way to write it.
func (s *grids) Field(b *cutter.Batch, i, column int) []byte {
	var g cells.Grid
	if s.Grid(b, i, column, &g) != nil {
		return nil
	}
	b.Scratch = g.AppendTo(b.Scratch[:0], '.')
	return b.Scratch
}

func (s *grids) Grid(b *cutter.Batch, i, column int, g *cells.Grid) error {
	p, below := s.parts(b, i)
	if column == 1 && below.End > 0 {
		p, column = below, 0
	}
	if column != 0 && p.note == noteOneLine {
		return cells.ErrEmpty
	}
	var d drawing
	if _, err := s.readPart(&d, b.Text, p); err != nil {
		return err
	}
	if column != 0 && (column != 1 || !d.beside) {
		return cells.ErrEmpty
	}
	d.grids[column].Want = g.Want
	*g = d.grids[column]
	return nil
}

func (s *grids) Rewrite(dst []byte, b *cutter.Batch, i int, e *notation.Edit) []byte {
	var solution *cells.Grid
	var stored cells.Grid
	err := s.Grid(b, i, 1, &stored)
	if err == nil {
		err = stored.Match(e.Old.Shape, e.Old.Symbols)
	}
	if e.Fill {
		solution = e.Solved()
	} else if err == nil && e.Grid(1, &stored) {
		solution = &stored
	}
	puzzle, below := s.parts(b, i)
	dst = s.rewritePart(dst, b.Text, puzzle, &e.Puzzle, solution)
	last := puzzle
	switch {
	case solution == nil || !s.Stacked:
		if err != nil && (e.Fill || !errors.Is(err, cells.ErrEmpty)) {
			e.Leave(1)
		}
	case below.End > 0:
		model := below
		last = below
		if err != nil {
			model = puzzle // a solution that is damaged or missing is drawn as its puzzle is
		}
		dst = append(dst, b.Text[puzzle.End:below.Start]...)
		dst = s.rewritePart(dst, b.Text, model, solution, nil)
	case err != nil:
		dst = append(dst, b.Text[puzzle.End:b.Records[i].End]...)
		dst = s.rewritePart(dst, b.Text, puzzle, solution, nil)
	}
	return append(dst, b.Text[last.End:b.Records[i].End]...)
}

func (s *grids) rewritePart(dst, text []byte, p part, g, beside *cells.Grid) []byte {
	raw := p.In(text)
	w := cells.Rewriter{Out: dst, Text: raw, Blank: s.Blank()}
	d := drawing{locates: true}
	switch {
	case p.note == noteOneLine:
		w.Field(cells.Of(raw, oneLineField(raw)), g)
	case s.of(p).read(&d, raw) != nil:
	case d.beside && beside != nil:
		w.Beside(d.maps[0], d.maps[1], g, beside)
	default:
		w.Cells(d.maps[0], g)
	}
	return w.Done()
}
