package notation

import (
	"bytes"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
)

// text rewrites each grid within a text, of which one may be the stored solution.
func (e *Edit) text(column int, at cells.Span, stored *cells.Grid) {
	text := at.In(e.Text)
	if plain := cells.Unescape(text); len(plain) < len(text) {
		outer := e.Rewriter
		e.Rewriter = cells.Rewriter{Text: plain, Blank: outer.Blank}
		e.text(column, cells.Span{End: len(plain)}, stored)
		changed := e.Done()
		e.Rewriter = outer
		if !bytes.Equal(changed, plain) {
			e.Replace(at, string(changed))
		}
		return
	}
	rest := 0 // the offset after the last grid
	var p find.Prompt
	if column == e.PuzzleColumn {
		_ = p.Read(text) // as when the record was parsed
	}
	var left *find.Grid
	for g := range find.Of(text, e.Old.Size()) {
		if g.Fault != nil && cells.IsID(g.In(text), g.Size()) {
			continue
		}
		if !e.within(column, g, &p, stored) && !g.Left && left == nil {
			continue
		}
		e.checkLeftOver(column, text[rest:g.Start], true)
		cells.Shift(g.Cells, at.Start)
		switch {
		case g.Left:
			left = g.Clone()
		case left != nil:
			e.Beside(left.Cells, g.Cells, &left.Grid, &g.Grid)
			left = nil
		default:
			e.Cells(g.Cells, &g.Grid)
		}
		rest = g.End
	}
	e.checkLeftOver(column, text[rest:], len(text) >= cells.Half)
}

// within is [Edit.Grid] for a grid within a text, whose puzzles p has.
func (e *Edit) within(column int, g *find.Grid, p *find.Prompt, stored *cells.Grid) bool {
	isSound := g.Fault == nil && e.Match(&g.Grid)
	switch {
	case isSound && g.Is(e.Old.Board()):
		copy(g.Digits(), e.Puzzle.Digits())
	case isSound && stored != nil && g.Is(stored.Board()):
		copy(g.Digits(), e.Solution.Cells)
	case !isSound || e.isFixedExample(p, g):
		e.Leave(column)
		return false
	default:
		return e.other(column, &g.Grid, column == e.SolutionColumn && column != noColumn && g.IsFull())
	}
	return true
}

// isFixedExample reports whether a grid in the puzzle's text is known for an example
// only by being the same in each record, and so must stay.
func (e *Edit) isFixedExample(p *find.Prompt, g *find.Grid) bool {
	if p.End == 0 || find.Related(e.Old.Board(), g.Board()) {
		return false
	}
	if g.Start < p.End {
		return p.Several
	}
	return e.PuzzleColumn != e.SolutionColumn || !p.Last.Is(e.Old.Board())
}

// checkLeftOver notes text between grids that tells of their cells: rows by
// themselves, a move, a cell's name or index, digits enough for a puzzle, or pencilmarks.
// Outside prose, nine digits are more likely an id than a row.
func (e *Edit) checkLeftOver(column int, text []byte, isProse bool) {
	if e.Others == nil {
		return
	}

	givens := cells.Givens(text)
	hasDigits := isProse && givens >= cells.FewestGivens && loneDigits(text) >= cells.FewestGivens
	hasRows := isProse && givens >= 3 && find.HasLooseRows(text, e.Old.Size())
	hasMarks := givens > cells.UsualCells && cells.HoldsCandidates(text)
	hasIndexes := givens >= cells.FewestGivens && listsCells(text, e.Old.Len())
	if hasDigits || hasRows || hasMarks || hasIndexes || namesCell(text) {
		e.Leave(column)
	}
}

// loneDigits counts the givens that stand by themselves, as no part of a word or a number.
func loneDigits(text []byte) (n int) {
	for word := range bytes.FieldsFuncSeq(text, func(r rune) bool {
		return strings.ContainsRune(" ,|?\n()[]", r)
	}) {
		if len(word) == 1 {
			n += cells.Givens(word)
		}
	}
	return n
}
