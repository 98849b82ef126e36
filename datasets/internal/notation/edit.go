package notation

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/solver"
)

// Formats has the format of each column, and may be too short for those that are plain.
type Formats []Format

// Of returns the format of a column.
func (f Formats) Of(column int) Format {
	if column < 0 || column >= len(f) {
		return Format{}
	}
	return f[column]
}

// noColumn stands for the parts of a record that are in no known column.
const noColumn = -1

// An Edit says what becomes of each grid of one record. A syntax shows it the
// record's fields from left to right, and it writes the new record.
type Edit struct {
	Formats                      Formats
	PuzzleColumn, SolutionColumn int
	// Puzzle takes the place of Old, the record's puzzle.
	Old, Puzzle cells.Grid
	// Solution, if not nil, takes the place of the stored solution: with Fill,
	// even of one that is missing or damaged.
	Solution *solver.Board
	Fill     bool
	// Others, if not nil, changes every other grid.
	Others func(solver.Board)
	// Left gathers the columns that then keep something which ought to change.
	Left []int

	cells.Rewriter
	seen int // the offset in Text up to which it has been dealt with
	// These are scratch.
	grid  solver.Board
	field cells.Grid
}

// Leave notes that a column is left at odds with the rest.
func (e *Edit) Leave(column int) {
	if e.Others != nil && !slices.Contains(e.Left, column) {
		e.Left = append(e.Left, column)
	}
}

// Match reports whether a grid has the puzzle's size and symbols, and so is its business.
func (e *Edit) Match(g *cells.Grid) bool { return g.Match(e.Old.Shape, e.Old.Symbols) == nil }

// Solved returns the solution in the puzzle's symbols.
func (e *Edit) Solved() *cells.Grid {
	g := new(cells.Grid)
	g.Set(*e.Solution, e.Old.Symbols)
	return g
}

// Grid changes the grid that a column holds, and reports whether it is to be written.
func (e *Edit) Grid(column int, g *cells.Grid) bool {
	isSolution := column == e.SolutionColumn && column != noColumn
	switch {
	case column == e.PuzzleColumn && e.Old.HasMarks():
		return false // pencilmarks are never changed
	case !e.Match(g):
		if isSolution {
			e.Leave(column)
		}
		return false
	case column == e.PuzzleColumn:
		copy(g.Digits(), e.Puzzle.Digits())
	case column == e.SolutionColumn && e.Solution != nil:
		copy(g.Digits(), e.Solution.Cells)
	default:
		return e.other(column, g, isSolution)
	}
	return true
}

// other changes any other grid. Numbers that clash and are no form of the puzzle,
// such as a mask, may not be digits at all.
func (e *Edit) other(column int, g *cells.Grid, isSolution bool) bool {
	if e.Others == nil {
		return false
	}
	if g.IsMask() {
		e.Leave(column)
		return false
	}
	if !isSolution && !find.Related(e.Old.Board(), g.Board()) {
		if _, clash := g.Board().Clash(); clash || g.Size() < cells.Usual && !g.IsMeant() {
			e.Leave(column)
			return false
		}
	}
	e.grid.Shape = g.Shape
	e.grid.Cells = append(e.grid.Cells[:0], g.Digits()...) // so that only e need be on the heap
	e.Others(e.grid)
	copy(g.Digits(), e.grid.Cells)
	return true
}

// Begin starts a record, or a field by itself.
func (e *Edit) Begin(dst, text []byte, blank byte) {
	e.Rewriter, e.seen = cells.Rewriter{Out: dst, Text: text, Blank: blank}, 0
}

// End returns dst with the new record.
func (e *Edit) End() []byte {
	e.reach(cells.Span{Start: len(e.Text), End: len(e.Text)})
	return e.Done()
}

// reach deals with what stands between the last field and another.
func (e *Edit) reach(at cells.Span) {
	if at.Start-e.seen >= e.Old.Len()/2 && e.Others != nil {
		e.text(noColumn, cells.Span{Start: e.seen, End: at.Start}, nil)
	}
	e.seen = at.End
}

// AppendText appends a field that is a value by itself, without quoting.
func (e *Edit) AppendText(dst []byte, column int, text []byte) []byte {
	e.Begin(dst, text, cells.Blank(text))
	e.Field(column, cells.Span{End: len(text)}, nil, "")
	return e.End()
}

// Spread rewrites a column whose cells the syntax has located.
func (e *Edit) Spread(column int, m cells.Map) {
	var g cells.Grid
	e.reach(cells.Span{Start: m[0].Start, End: m[len(m)-1].End})
	if m.Read(&g, e.Text) == nil && e.Grid(column, &g) {
		e.Cells(m, &g)
	}
}

// Field rewrites a column. Model and quote are as for [Edit.Insert].
func (e *Edit) Field(column int, at cells.Span, model []byte, quote string) {
	e.reach(at)
	isSolution := column == e.SolutionColumn && e.Solution != nil
	if e.Others == nil && column != e.PuzzleColumn && !isSolution {
		return
	}
	g := &e.field
	g.Want = e.Old.Size()
	format, field := e.Formats.Of(column), at.In(e.Text)
	if format.Offset != 0 && e.numbers(column, at, format.Offset) {
		return
	}
	form, blanks := cells.Read(g, field)
	if form != cells.None && column != e.PuzzleColumn && !e.Match(g) {
		if column != e.SolutionColumn && !g.MayBeMeant() {
			return // an id
		}
		form = cells.None
	}
	if form > cells.Trailed && column == e.PuzzleColumn && isSolution && e.Fill {
		e.Leave(column)
	}
	switch {
	case form > cells.Trailed || form == cells.Trailed && format.Text == 0:
		if e.Grid(column, g) && (e.Others == nil || !e.Bare(at, g, blanks)) {
			e.Rewriter.Field(at, g)
		}
		if form == cells.Trailed && e.Others != nil {
			e.text(noColumn, cells.Span{Start: at.End - len(cells.Trailer(field)), End: at.End}, nil)
		}
	case !isSolution:
		e.text(column, at, nil)
	case e.findStored(g, column, field):
		e.text(column, at, g)
	case column == e.PuzzleColumn: // there is no telling where in a conversation an answer belongs
		e.text(column, at, nil)
		e.Leave(column)
	case e.Fill:
		e.Insert(at, "", model, quote)
	}
}

// findStored reads the stored solution within a text, and reports whether it is there.
func (e *Edit) findStored(g *cells.Grid, column int, field []byte) bool {
	if column == e.PuzzleColumn {
		return Reply(g, field) == nil && e.Match(g) && !g.Is(e.Old.Board())
	}
	return e.Formats.Of(column).Text != 0 && find.Answer(g, cells.Unescape(field)) == nil && e.Match(g)
}

// Put writes text in place of a span.
func (e *Edit) Put(at cells.Span, text string) {
	e.reach(at)
	e.Replace(at, text)
}

// Insert writes the solution in place of a span, after some text. It takes the
// notation of model, which is the puzzle as written, or else stands between quotes.
func (e *Edit) Insert(at cells.Span, before string, model []byte, quote string) {
	if e.Formats.Of(e.SolutionColumn).Offset != 0 {
		e.Leave(e.SolutionColumn)
		return
	}
	e.Put(at, before)
	if e.Formats.Of(e.PuzzleColumn) == (Format{}) && !bytes.ContainsRune(model, '#') {
		for g := range find.Of(model, e.Old.Size()) {
			if g.Fault == nil && e.Match(&g.Grid) {
				copy(g.Digits(), e.Solution.Cells)
				w := cells.Rewriter{Out: e.Out, Text: model}
				w.Cells(g.Cells, &g.Grid)
				e.Out = w.Done()
				return
			}
		}
	}
	e.Out = append(e.Solved().AppendTo(append(e.Out, quote...), '.'), quote...)
}

// numbers rewrites a grid with an offset, and reports whether the field is one.
func (e *Edit) numbers(column int, at cells.Span, offset int) bool {
	var n Numbers
	var g cells.Grid
	var places cells.Map
	if !n.find(at.In(e.Text), &places) || g.SetNumbers(n.Values(), offset) >= 0 {
		return false
	}
	if e.Grid(column, &g) {
		blank := blankAmong(places, at.In(e.Text), offset)
		cells.Shift(places, at.Start)
		for c, digit := range g.Digits() {
			if digit == 0 {
				e.Replace(places[c], blank)
				continue
			}
			e.Replace(places[c], "")
			e.Out = strconv.AppendInt(e.Out, int64(int(digit)+offset), 10)
		}
	}
	return true
}
