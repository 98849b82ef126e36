package notation

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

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

// Unnamed stands for the parts of a record that are in no known column.
const Unnamed = -1

// An Edit says what becomes of each grid of one record. A syntax shows it the
// record's fields from left to right, and it writes the new record.
type Edit struct {
	Formats                      Formats
	PuzzleColumn, SolutionColumn int
	// Puzzle takes the place of Old, the record's puzzle.
	Old, Puzzle solver.Grid
	// Solution, if not nil, takes the place of the stored solution: with Fill,
	// even of one that is missing or damaged.
	Solution *solver.Grid
	Fill     bool
	// Others, if not nil, changes every other grid.
	Others func(solver.Board)
	// Left gathers the columns that then keep something which ought to change.
	Left []int

	cells.Rewriter
	seen int // the offset in Text up to which it has been dealt with
	grid solver.Grid
}

// Leave notes that a column is left at odds with the rest.
func (e *Edit) Leave(column int) {
	if e.Others != nil && !slices.Contains(e.Left, column) {
		e.Left = append(e.Left, column)
	}
}

// Grid changes the grid that a column holds, and reports whether it is to be written.
func (e *Edit) Grid(column int, g *solver.Grid) bool {
	switch {
	case column == e.PuzzleColumn:
		*g = e.Puzzle
	case column == e.SolutionColumn && e.Solution != nil:
		*g = *e.Solution
	default:
		return e.other(column, g, column == e.SolutionColumn && column != Unnamed)
	}
	return true
}

// other changes any other grid. 81 numbers that clash and are no form of the
// puzzle, such as a mask, may not be digits at all.
func (e *Edit) other(column int, g *solver.Grid, isSolution bool) bool {
	if e.Others == nil {
		return false
	}
	if !isSolution && !find.Related(&e.Old, g) {
		if _, clash := g.Clash(); clash {
			e.Leave(column)
			return false
		}
	}
	e.grid = *g // so that only e need be on the heap
	e.Others(e.grid.Board())
	*g = e.grid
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
	if at.Start-e.seen >= cells.Half && e.Others != nil {
		e.text(Unnamed, cells.Span{Start: e.seen, End: at.Start}, nil)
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
func (e *Edit) Spread(column int, m *cells.Map) {
	var g solver.Grid
	e.reach(cells.Span{Start: m[0].Start, End: m[len(m)-1].End})
	if m.Read(&g, e.Text); e.Grid(column, &g) {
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
	var g solver.Grid
	format, field := e.Formats.Of(column), at.In(e.Text)
	if format.Offset != 0 && e.numbers(column, at, format.Offset) {
		return
	}
	form, _ := cells.Read(&g, field)
	if form > cells.Trailed && column == e.PuzzleColumn && isSolution && e.Fill {
		e.Leave(column)
	}
	switch {
	case form > cells.Trailed || form == cells.Trailed && format.Text == 0:
		if e.Grid(column, &g) {
			e.Rewriter.Field(at, &g)
		}
		if form == cells.Trailed && e.Others != nil {
			e.text(Unnamed, cells.Span{Start: at.End - len(cells.Trailer(field)), End: at.End}, nil)
		}
	case !isSolution:
		e.text(column, at, nil)
	case column == e.PuzzleColumn && Reply(&g, field) == nil && g != e.Old, column != e.PuzzleColumn && format.Text != 0 && find.Answer(&g, cells.Unescape(field)) == nil:
		e.text(column, at, &g)
	case column == e.PuzzleColumn: // there is no telling where in a conversation an answer belongs
		e.text(column, at, nil)
		e.Leave(column)
	case e.Fill:
		e.Insert(at, "", model, quote)
	}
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
		for g := range find.All(model) {
			if g.Fault == nil {
				w := cells.Rewriter{Out: e.Out, Text: model}
				w.Cells(&g.Cells, e.Solution)
				e.Out = w.Done()
				return
			}
		}
	}
	e.Out = append(e.Solution.Append(append(e.Out, quote...), '.'), quote...)
}

// text rewrites each grid within a text, of which one may be the stored solution.
func (e *Edit) text(column int, at cells.Span, stored *solver.Grid) {
	text := at.In(e.Text)
	if plain := cells.Unescape(text); len(plain) < len(text) {
		outer := e.Rewriter
		e.Rewriter = cells.Rewriter{Text: plain, Blank: outer.Blank}
		e.text(column, cells.Span{End: len(plain)}, stored)
		changed := e.Done()
		if e.Rewriter = outer; !bytes.Equal(changed, plain) {
			e.Replace(at, string(changed))
		}
		return
	}
	rest := 0 // the offset after the last grid
	var p find.Prompt
	if column == e.PuzzleColumn {
		_ = p.Read(text) // as when the record was parsed
	}
	var left find.Grid
	for g := range find.All(text) {
		if !e.within(column, g, &p, stored) && !g.Left && !left.Left {
			continue
		}
		e.checkLeftOver(column, text[rest:g.Start], true)
		switch cells.Shift(g.Cells[:], at.Start); {
		case g.Left:
			left = *g
		case left.Left:
			e.Beside(&left.Cells, &g.Cells, &left.Digits, &g.Digits)
			left.Left = false
		default:
			e.Cells(&g.Cells, &g.Digits)
		}
		rest = g.End
	}
	e.checkLeftOver(column, text[rest:], len(text) >= cells.Half)
}

// within is [Edit.Grid] for a grid within a text, whose puzzles p has.
func (e *Edit) within(column int, g *find.Grid, p *find.Prompt, stored *solver.Grid) bool {
	switch {
	case g.Fault == nil && g.Digits == e.Old:
		g.Digits = e.Puzzle
	case g.Fault == nil && stored != nil && g.Digits == *stored:
		g.Digits = *e.Solution
	case g.Fault != nil || e.isFixedExample(p, g):
		e.Leave(column)
		return false
	default:
		return e.other(column, &g.Digits, column == e.SolutionColumn && column != Unnamed && g.IsFull())
	}
	return true
}

// isFixedExample reports whether a grid in the puzzle's text is known for an example
// only by being the same in each record, and so must stay.
func (e *Edit) isFixedExample(p *find.Prompt, g *find.Grid) bool {
	if p.End == 0 || find.Related(&e.Old, &g.Digits) {
		return false
	}
	if g.Start < p.End {
		return p.Several
	}
	return e.PuzzleColumn != e.SolutionColumn || p.Last != e.Old
}

// checkLeftOver notes text between grids that tells of their cells: rows by
// themselves, a move or a cell's name, digits enough for a puzzle, or pencilmarks.
// Outside prose, nine digits are more likely an id than a row.
func (e *Edit) checkLeftOver(column int, text []byte, isProse bool) {
	if e.Others == nil {
		return
	}
	givens := cells.Givens(text)
	if namesCell(text) || isProse && (givens >= 17 && loneDigits(text) >= 17 || givens >= 3 && find.HasLooseRows(text)) ||
		givens > solver.NumCells && cells.OtherKind(text) == cells.Pencilmarks {
		e.Leave(column)
	}
}

// loneDigits counts the givens that stand by themselves, as no part of a word or a number.
func loneDigits(text []byte) (n int) {
	for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" ,|?\n()[]", r) }) {
		if len(word) == 1 {
			n += cells.Givens(word)
		}
	}
	return n
}

// numbers rewrites a grid with an offset, and reports whether the field is one.
func (e *Edit) numbers(column int, at cells.Span, offset int) bool {
	var n Numbers
	var g solver.Grid
	if !n.Find(at.In(e.Text)) || n.Values.Read(&g, offset) >= 0 {
		return false
	}
	if e.Grid(column, &g) {
		blank := n.blank(at.In(e.Text), offset)
		cells.Shift(n.places[:], at.Start)
		for c, digit := range g {
			if digit == 0 {
				e.Replace(n.places[c], blank)
				continue
			}
			e.Replace(n.places[c], "")
			e.Out = strconv.AppendInt(e.Out, int64(int(digit)+offset), 10)
		}
	}
	return true
}
