package delimited

import (
	"bytes"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/solver"
)

// boardRows is how many rows of a head are searched for boards.
const boardRows = 200

// A boardTable is a table whose puzzles, of any size, are a character to a cell.
type boardTable struct {
	*table
	style notation.Style
}

var errWide = errors.New("the row has more fields than the first ones")

func (t *boardTable) Parse(b *cutter.Batch) {
	text, at, line := b.Text, 0, 0
	if b.Offset < int64(t.body) {
		at = min(t.body-int(b.Offset), len(text))
		line, _ = lines.Count(text[:at])
	}
	for at < len(text) {
		size, n := lineSize(text[at:]), 1
		if !b.Plain {
			size = t.size(text[at:], true)
			n, _ = lines.Count(text[at : at+size])
		}
		if !t.parseBoard(b, at, at+size, line) {
			t.parseRecord(b, at, at+size, line)
		}
		at, line = at+size, line+n
	}
}

// parseBoard reports whether a row is meant for a board, and if so reads it.
func (t *boardTable) parseBoard(b *cutter.Batch, start, end, line int) bool {
	r := row{fields: b.Fields}
	r.split(t.sep, b.Text[start:end])
	b.Fields = r.fields
	field := bare(r.field(t.puzzle))
	_, symbols, ok := t.style.Of(len(field))
	// What is left of a 9×9 may have the length of a smaller puzzle.
	isStump := len(field) < solver.NumCells && len(bare(r.field(t.solution))) == solver.NumCells
	if !ok || isStump || len(field) == solver.NumCells && symbols == "" || lines.IsComment(r.text) {
		return false
	}
	blanks, fault := readBoard(b.NextBoard(), field, t.style)
	if fault = cutter.Puzzle(fault); len(r.fields) > t.width && r.filled() > t.width {
		fault = errWide
	}
	b.SettleBoard(b.Add(start, end, line), blanks, fault)
	return true
}

func readBoard(b *cutter.Board, field []byte, style notation.Style) (cells.Blanks, error) {
	b.Shape, b.Symbols, _ = style.Of(len(field))
	if len(field) == solver.NumMarks {
		return notation.ReadMarks(&b.Board, field)
	}
	return notation.ReadBoard(&b.Board, field, b.Symbols)
}

// A boardColumn counts what a column holds in the first rows.
type boardColumn struct {
	puzzles, full int // of any size
	others        int // of both, those that are surely not 9×9 givens in digits
}

func (c *boardColumn) add(field []byte, style notation.Style) {
	var b cutter.Board
	blanks, err := readBoard(&b, field, style)
	if err != nil {
		return
	}
	c.full += oneIf(blanks == cells.Full)
	c.puzzles += oneIf(blanks != cells.Full)
	if b.Grid() != nil && b.Symbols == "" {
		return
	}
	isSparse := b.Clues() < b.Shape.Size() && bytes.IndexByte(field, '.') >= 0
	c.others += oneIf(b.Symbols != "" || isSparse || cells.OtherKind(field) != 0)
}

// DetectBoards returns the layout of a table in which some puzzles are not 9×9 givens
// in digits, or nil.
func DetectBoards(head *cutter.Head) *cutter.Layout {
	d := &detector{head: head, text: lines.Whole(head.Text, head.Final)}
	first := d.text[:lines.Size(d.text, true)]
	if head.EveryLine || bytes.ContainsAny(first, "{[") {
		return nil
	}
	if d.sep = ','; bytes.IndexByte(first, '\t') >= 0 {
		d.sep = '\t'
	}
	columns, rows := d.countBoards()
	l := &cutter.Layout{Columns: d.names(), Puzzle: -1, Solution: -1}
	if !slices.ContainsFunc(columns, func(c boardColumn) bool { return c.others > 0 }) {
		return nil
	}
	if !chooseBoardColumns(l, columns, rows, head) {
		return nil
	}
	d.puzzle, d.solution, d.gridColumns = l.Puzzle, l.Solution, []int{l.Puzzle}
	d.usualWidth, d.filledWidth, d.body, d.blank = d.width, d.width, d.headerAt.End, '.'
	d.long, l.Evidence = 2*solver.NumCells, columns[l.Puzzle].puzzles
	d.describe(l)
	l.Cutter = &boardTable{&d.table, head.Style}
	return l
}

// countBoards finds the header and the width, and counts the other rows.
func (d *detector) countBoards() (columns []boardColumn, rows int) {
	for at, r := range d.rows(0, len(d.text)) {
		if rows == boardRows {
			break
		}
		if r.filled() == 0 || lines.IsComment(r.text) {
			continue
		}
		if rows > 0 && r.filled() > d.width && len(columns) == 1 {
			return nil, 0 // the first rows were titles
		}
		if columns == nil {
			d.width, columns = len(r.fields), make([]boardColumn, len(r.fields))
		}
		for c := range columns {
			columns[c].add(bare(r.field(c)), d.head.Style)
		}
		hasBoard := slices.ContainsFunc(columns, func(c boardColumn) bool { return c.puzzles+c.full > 0 })
		if rows == 0 && d.header == nil && !hasBoard && !r.holdsGrid() {
			d.header, d.headerAt = r.names(), at
		} else {
			rows++
		}
	}
	return columns, rows
}

// chooseBoardColumns reports whether one column is the puzzle beyond doubt.
func chooseBoardColumns(l *cutter.Layout, columns []boardColumn, rows int, head *cutter.Head) bool {
	for _, name := range head.NotSolution {
		graded, err := roles.Find(l.Columns, name)
		if err != nil {
			return false
		}
		l.Graded = append(l.Graded, graded)
	}
	var puzzles, solutions []int
	for i, c := range columns {
		switch {
		case slices.Contains(l.Graded, i):
		case roles.NamesSolution(l.Columns[i]) && l.Columns[i] != "solutions", c.full > c.puzzles:
			solutions = append(solutions, i)
		case 2*c.puzzles >= rows:
			puzzles = append(puzzles, i)
		}
	}
	if head.PuzzleColumn != "" {
		named, err := roles.Find(l.Columns, head.PuzzleColumn)
		if puzzles = []int{named}; err != nil {
			return false
		}
	}
	if len(puzzles) != 1 || columns[puzzles[0]].others == 0 {
		return false
	}
	l.Puzzle, l.NoSolutions = puzzles[0], head.SolutionColumn == cutter.NoSolution
	solutions = slices.DeleteFunc(solutions, func(i int) bool { return i == l.Puzzle })
	if head.NamesSolution() {
		var err error
		l.Solution, err = roles.Find(l.Columns, head.SolutionColumn)
		return err == nil
	}
	if len(solutions) > 0 && !l.NoSolutions {
		l.Solution = solutions[0]
	}
	return true
}
