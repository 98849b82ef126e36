package audit

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

var (
	errUnpaired = advice.Errorf("this solution belongs to no record, as it stands apart or the first records have none; "+
		"write each puzzle and its solution as one record, or give %s %s", roles.SolutionOption, cutter.NoSolution)
	errLateColumn = advice.Errorf("a column that the first records lack holds a solution; "+
		"name it with %s, or give %[1]s %s", roles.SolutionOption, cutter.NoSolution)
)

// Solutions returns a [cutter.LineError] for the first solution of a batch that
// is not read as one, and so would pass a check unseen.
func Solutions(l *cutter.Layout, b *cutter.Batch) error {
	switch {
	case l.NoSolutions:
		return nil
	case b.Unpaired != nil:
		return Unpaired(l, b)
	case l.Solution >= 0 && !l.LateSolution:
		return nil
	}
	next := 0
	for i, r := range b.Records {
		if r.Blanks == cells.Bad || r.Board {
			continue
		}
		puzzle := &b.Puzzles[next]
		next++
		if !l.Kind.Binary() && !hasRoom(b.Raw(i)) || l.Solution >= 0 && len(l.Field(b, i, l.Solution)) > 0 {
			continue
		}
		if err := (record{l, b, i, puzzle}).unreadSolution(); err != nil {
			return &cutter.LineError{Line: int(r.Line) + 1, Err: err}
		}
	}
	return nil
}

// Unpaired is [Solutions] for only those that belong to no record, and that a copy
// of the records would lose.
func Unpaired(l *cutter.Layout, b *cutter.Batch) error {
	if b.Unpaired == nil || l.NoSolutions {
		return nil
	}
	return &cutter.LineError{Line: b.Unpaired.Line + 1, Err: errUnpaired}
}

// hasRoom reports whether a record of text could hold a solution beside its puzzle,
// if only as a spreadsheet leaves it: 8.6E+80.
func hasRoom(raw []byte) bool {
	hasDigits := len(raw) >= solver.NumCells+cells.NearlyFull && cells.Givens(raw) >= cells.NearlyFull
	return hasDigits || bytes.IndexByte(raw, '+') >= 0
}

// A record is a well-formed one without a stored solution.
type record struct {
	layout *cutter.Layout
	batch  *cutter.Batch
	index  int
	puzzle *solver.Grid
}

func (r record) field(column int) []byte { return r.layout.Field(r.batch, r.index, column) }

func (r record) unreadSolution() error {
	l := r.layout
	for column := range l.Columns {
		if !slices.Contains(l.Graded, column) && r.holdsSolution(column) {
			return advice.Errorf("column %q holds a solution, or what is left of one, that is not being compared; "+
				"give %s %[1]q, or %[2]s %s",
				l.Columns[column], roles.SolutionOption, cutter.NoSolution)
		}
	}
	if l.Kind.Binary() || r.field(len(l.Columns)) == nil {
		return nil
	}
	unknown := countSolutions(r.batch.Raw(r.index))
	for column := range l.Columns {
		unknown -= countSolutions(r.field(column))
	}
	if unknown > 0 {
		return errLateColumn
	}
	return nil
}

// holdsSolution reports whether a column is a full grid or what is left of one, or
// is a text that answers the record's puzzle. A worked example in a prompt does not.
func (r record) holdsSolution(column int) bool {
	l := r.layout
	var g solver.Grid
	if l.GridColumns > 1 && column != l.Puzzle && (column-l.Puzzle)%l.GridColumns == 0 {
		if l.Grid(r.batch, r.index, column, &g) == nil {
			return g.Clues() >= cells.NearlyFull
		}
	}
	if l.Kind.Binary() && l.Types[column] != tabular.Text && l.Types[column] != tabular.JSON {
		return false
	}
	field := r.field(column)
	if column == l.Puzzle && l.Formats.Of(column).Text == 0 {
		if form, _ := cells.Read(&g, field); form != cells.Trailed || lines.IsComment(cells.Trailer(field)) {
			return false
		}
		field = cells.Trailer(field)
	}
	if len(field) < cells.NearlyFull {
		return cells.Scientific(field)
	}
	if isSolution(field) {
		return true
	}
	if len(l.Graded) > 0 {
		return false // the replies in another column are more predictions
	}
	for g := range find.All(cells.Unescape(field)) {
		if g.IsFull() && g.Digits != *r.puzzle && find.Related(r.puzzle, &g.Digits) {
			return true
		}
	}
	return false
}

// isSolution reports whether a field is a full grid and no more, even a damaged one.
func isSolution(field []byte) bool {
	var g solver.Grid
	var n notation.Numbers
	if n.Find(field) && n.Values.Read(&g, notation.Offset([]tokens.Grid{n.Values}, n.Joined, nil)) < 0 {
		return g.Clues() >= cells.NearlyFull
	}
	givens := cells.Givens(field)
	isOneGrid := cells.NearlyFull <= givens && givens < 2*cells.NearlyFull
	return isOneGrid && cells.Resembles(field) && !find.HoldsAnother(field, new(solver.Grid))
}

func countSolutions(text []byte) (n int) {
	for g := range find.All(text) {
		if g.IsFull() || g.Fault != nil && cells.Givens(g.In(text)) >= cells.NearlyFull {
			n++
		}
	}
	return n
}
