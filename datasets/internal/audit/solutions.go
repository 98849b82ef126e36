package audit

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

var (
	errUnpaired = advice.Errorf("this solution belongs to no record, "+
		"as it stands apart or the first records have none; "+
		"write each puzzle and its solution as one record, or give %s %s",
		roles.SolutionOption, cutter.NoSolution)
	errWrongInList = advice.Errorf("this list of solutions has a wrong one; "+
		"if they are a model's answers, grade them, or give %s %s",
		roles.SolutionOption, cutter.NoSolution)
	errLateColumn = advice.Errorf("this record holds a solution, or what is left of one, "+
		"where the first records have none; name its column with %s, or give %[1]s %s",
		roles.SolutionOption, cutter.NoSolution)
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
		return cmp.Or(findRival(l, b), findWrongInList(l, b))
	}
	for i, puzzle := range b.Sound() {
		if l.ListsSolutions && cells.IsFull(puzzle) {
			return &cutter.LineError{Line: int(b.Records[i].Line) + 1, Err: errUnpaired}
		}
		isStored := l.Solution >= 0 && len(l.Field(b, i, l.Solution)) > 0
		if isStored || !l.Kind.Binary() && !hasRoom(b.Raw(i), puzzle.Shape.Size()) {
			continue
		}
		if err := (record{l, b, i, puzzle}).unreadSolution(); err != nil {
			return &cutter.LineError{Line: int(b.Records[i].Line) + 1, Err: err}
		}
	}
	return nil
}

// findRival objects to a record whose columns of solutions disagree.
func findRival(l *cutter.Layout, b *cutter.Batch) error {
	if len(l.Rivals) == 0 || len(l.Graded) > 0 { // beside a model's replies, one is its answers
		return nil
	}
	for i, puzzle := range b.Sound() {
		stored := cells.Grid{Want: puzzle.Shape.Size()}
		rival, err := stored, error(nil)
		if l.Solution == l.Puzzle {
			err = notation.Reply(&stored, l.Field(b, i, l.Puzzle))
		} else {
			err = l.Grid(b, i, l.Solution, &stored)
		}
		if err != nil {
			continue // which a check finds
		}
		for _, column := range l.Rivals {
			err := l.Grid(b, i, column, &rival)
			differs := err == nil &&
				(rival.Match(stored.Shape, stored.Symbols) != nil || !rival.Is(stored.Board()))
			if differs || err != nil && isSolution(l.Field(b, i, column), stored.Size()) {
				return &cutter.LineError{Line: int(b.Records[i].Line) + 1, Err: advice.Errorf(
					"columns %q and %q hold different solutions; choose the one to compare with %s",
					l.Columns[l.Solution], l.Columns[column], roles.SolutionOption)}
			}
		}
	}
	return nil
}

// findWrongInList objects to a list of solutions with a wrong one before the last, which
// alone is compared.
func findWrongInList(l *cutter.Layout, b *cutter.Batch) error {
	if l.Formats.Of(l.Solution).Text != notation.Answer {
		return nil
	}
	for i, puzzle := range b.Sound() {
		field := l.Field(b, i, l.Solution)
		if !bytes.HasPrefix(field, []byte("[")) || bytes.ContainsAny(field, "{:") {
			continue
		}
		afterWrong := false
		for g := range find.Of(field, puzzle.Shape.Size()) {
			if afterWrong {
				return &cutter.LineError{Line: int(b.Records[i].Line) + 1, Err: errWrongInList}
			}
			isRight := g.Fault == nil && solves(g.Board(), puzzle)
			afterWrong = g.WasSolution(field) && !isRight
		}
	}
	return nil
}

func solves(g, puzzle solver.Board) bool {
	g.Shape = puzzle.Shape
	return g.Solves(puzzle)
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
func hasRoom(raw []byte, size int) bool {
	hasDigits := len(raw) >= size*size+cells.NearlyFull(size) &&
		(size > cells.Usual || cells.Givens(raw) >= cells.NearlyFull(size))
	return hasDigits || bytes.IndexByte(raw, '+') >= 0
}

// A record is a well-formed one without a stored solution.
type record struct {
	layout *cutter.Layout
	batch  *cutter.Batch
	index  int
	puzzle solver.Board
}

func (r record) field(column int) []byte { return r.layout.Field(r.batch, r.index, column) }

func (r record) unreadSolution() error {
	l := r.layout
	for column := range l.Columns {
		if !slices.Contains(l.Graded, column) && r.holdsSolution(column) {
			return advice.Errorf("column %q holds a solution, or what is left of one, "+
				"that is not being compared; give %s %[1]q, or %[2]s %s",
				l.Columns[column], roles.SolutionOption, cutter.NoSolution)
		}
	}
	// In a table, a solution may also take several columns.
	isTable := !l.Keyed && l.Formats.Of(l.Puzzle).Text == 0 && len(l.Graded) == 0
	mayBeSpread := isTable && !cells.IsNearlyFull(r.puzzle)
	if l.Kind.Binary() || !mayBeSpread && r.field(len(l.Columns)) == nil {
		return nil
	}
	unknown := r.countSolutions(r.batch.Raw(r.index))
	for column := range l.Columns {
		unknown -= r.countSolutions(r.field(column))
	}
	if unknown > 0 {
		return errLateColumn
	}
	return nil
}

// holdsSolution reports whether a column is a full grid or what is left of one, or
// is a text that answers the record's puzzle. A worked example in a prompt does not.
func (r record) holdsSolution(column int) bool {
	l, size := r.layout, r.puzzle.Shape.Size()
	var g cells.Grid
	if l.GridColumns > 1 && column != l.Puzzle && (column-l.Puzzle)%l.GridColumns == 0 {
		if l.Grid(r.batch, r.index, column, &g) == nil {
			return cells.IsNearlyFull(g.Board())
		}
	}
	if l.Kind.Binary() && l.Types[column] != tabular.Text && l.Types[column] != tabular.JSON {
		return false
	}
	field := r.field(column)
	if column == l.Puzzle && l.Formats.Of(column).Text == 0 {
		form, _ := cells.Read(&g, field)
		if form != cells.Trailed || lines.IsComment(cells.Trailer(field)) {
			return false
		}
		field = cells.Trailer(field)
	}
	if cells.Scientific(field) {
		return true
	}
	if len(field) < cells.NearlyFull(size) {
		return false
	}
	if len(l.Graded) > 0 { // the replies in another column are more predictions
		return isSolution(field, size) && !slices.ContainsFunc(bytes.Fields(field), cells.IsProse)
	}
	if isSolution(field, size) {
		return true
	}
	for g := range find.Of(cells.Unescape(field), size) {
		answers := g.IsFull() && !g.Is(r.puzzle) && find.Related(r.puzzle, g.Board())
		isDamagedReply := column == l.Puzzle && g.Fault != nil && g.WasSolution(field)
		if answers || isDamagedReply {
			return true
		}
	}
	return false
}

// isSolution reports whether a field is a full grid of a size and no more, even a damaged one.
func isSolution(field []byte, size int) bool {
	var g cells.Grid
	var n notation.Numbers
	if n.Find(field) && g.SetNumbers(n.Values(), n.Offset(nil)) < 0 {
		return g.Size() == size && cells.IsNearlyFull(g.Board())
	}
	if size != cells.Usual {
		return cells.LikelySize(field) == size && cells.WasSolution(field, size) &&
			!bytes.ContainsRune(field, ':')
	}
	isOneGrid := cells.WasSolution(field, size) && cells.Givens(field) < 2*cells.NearlyFull(size)
	return isOneGrid && cells.Resembles(field) && !find.HoldsAnother(field, solver.Board{})
}

func (r record) countSolutions(text []byte) (n int) {
	for g := range find.Of(text, r.puzzle.Shape.Size()) {
		if g.WasSolution(text) {
			n++
		}
	}
	return n
}
