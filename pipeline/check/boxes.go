package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/anysize"
)

// Few files say which way their boxes lie, so a finding on a 6×6, 8×8 or 12×12 puzzle
// may be the fault of our assumption.

// ofTheResult are the kinds that follow from a puzzle's solutions, and ofAGrid
// those whose first grid should have solved it.
var (
	ofTheResult = []findings.Kind{
		findings.Invalid, findings.Unsolvable, findings.Multiple, findings.WrongCount, findings.Changed,
	}
	ofAGrid = []findings.Kind{findings.WrongSolution, findings.WrongPrediction, findings.WrongAnswer}
)

// tryTurnedBoxes adds a note to each finding of the record in hand that would vanish
// with its boxes the other way.
func (j *job) tryTurnedBoxes(w *run.Worker, b *block, found []finding) (err error) {
	turned := b.record.puzzle
	turned.Shape = turned.Shape.Transposed()
	if turned.Shape == b.record.puzzle.Shape {
		return nil
	}
	for i := 0; i < len(found) && err == nil; i++ {
		f, vanishes := &found[i], false
		if slices.Contains(ofTheResult, f.Kind) {
			vanishes, err = j.passes(w, b, turned)
		} else if slices.Contains(ofAGrid, f.Kind) && len(f.Grids) > 0 {
			vanishes = solver.Board{Shape: turned.Shape, Cells: f.Grids[0].Cells}.Solves(turned)
		}
		if vanishes {
			f.addNote(turnedNote(turned.Shape))
			other := &b.tally.OtherBox
			other.Box, other.Findings = cmp.Or(other.Box, turned.Shape.Box()), other.Findings+1
		}
	}
	return err
}

// passes reports whether the record in hand would have the result that is expected,
// and keep its stored solution, if it had another puzzle.
func (j *job) passes(w *run.Worker, b *block, puzzle solver.Board) (bool, error) {
	r := &b.record
	if r.storedErr == nil && !(solver.Board{Shape: puzzle.Shape, Cells: r.stored.Cells}).Solves(puzzle) {
		return false, nil
	}
	opts := solver.Options{Limit: solver.DefaultLimit, MaxGuesses: j.MaxGuesses}
	switch {
	case j.counts != nil:
		opts.Limit = max(opts.Limit, b.counts[r.index]+1)
	case j.baseline != nil && b.earlier[r.index].status() == solver.Multiple:
		opts.Limit = j.baseline.limit
	}
	e, err := anysize.Solve(w.Context, puzzle, opts)
	switch {
	case err != nil || e.Result.Status == solver.Undecided:
		return false, err
	case j.counts != nil:
		return e.Result.Solutions == b.counts[r.index], nil
	case j.baseline != nil && b.earlier[r.index] != absent:
		return b.earlier[r.index].matches(&e.Result, e.Solution), nil
	}
	return e.Result.Status == solver.Unique, nil
}

func turnedNote(shape solver.Shape) string {
	way := "wide boxes"
	if shape.BoxRows() > shape.BoxColumns() {
		way = "the boxes on end"
	}
	return fmt.Sprintf("; with %s (--box %s) this finding would vanish", way, shape.Box())
}
