package lanes

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/anysize"
	"github.com/gridmill/gridmill/solver/internal/search"
	"github.com/gridmill/gridmill/solver/learning"
)

// markedGuesses is the number of guesses with no new solution after which a
// pencilmark puzzle leaves the lanes. Hard ones take far more than givens do.
// Tests lower it.
var markedGuesses int64 = 1_000_000

// otherBoards solves the boards of a batch. The 9×9 ones, which as a rule have
// pencilmarks, get an engine of their own, since their budget differs.
type otherBoards struct {
	kernel kernel // which holds nothing between rounds, so engines can share it
	opts   solver.Options

	// These solvers are made on first use.
	anySize           *search.Serial
	inLanes, learning fallback

	entries []*solver.Entry // those that go to the lanes
	marks   [][]uint16
	grids   solver.Batch
}

// solve overwrites the entries' results. If ctx ends, the rest are pending.
func (o *otherBoards) solve(ctx context.Context, entries []solver.Entry) error {
	defer o.release()
	o.entries, o.marks, o.grids.Puzzles = o.entries[:0], o.marks[:0], o.grids.Puzzles[:0]
	for i := range entries {
		e := &entries[i]
		e.Reset()
		if isNine(e) {
			o.entries, o.marks = append(o.entries, e), append(o.marks, e.Puzzle.Marks)
			o.grids.Puzzles = append(o.grids.Puzzles, solver.Grid(e.Puzzle.Cells))
		}
	}
	if err := o.solveOtherSizes(ctx, entries); err != nil || len(o.entries) == 0 {
		return err
	}
	return o.solveInLanes(ctx)
}

// release drops the caller's data.
func (o *otherBoards) release() {
	clear(o.entries)
	clear(o.marks)
}

func isNine(e *solver.Entry) bool { return e.Puzzle.Shape == solver.Shape{} }

// solveOtherSizes gives each run of entries that are not 9×9 to package anysize.
func (o *otherBoards) solveOtherSizes(ctx context.Context, entries []solver.Entry) error {
	for start := 0; start < len(entries); start++ {
		end := start
		for end < len(entries) && !isNine(&entries[end]) {
			end++
		}
		if end == start {
			continue
		}
		if o.anySize == nil {
			o.anySize = anysize.New(o.opts).(*search.Serial)
		}
		if err := o.anySize.SolveSharingTime(ctx, entries[start:end]); err != nil {
			return err
		}
		start = end
	}
	return nil
}

func (o *otherBoards) solveInLanes(ctx context.Context) error {
	budget := cmp.Or(o.opts.MaxGuesses, search.DefaultMaxBoardGuesses)
	if o.inLanes.solver == nil {
		inLanes := min(budget, markedGuesses)
		e := newEngine(o.kernel, solver.Options{Limit: o.opts.Limit, MaxGuesses: inLanes})
		e.budget = e.opts.MaxGuesses // so it never hands over to matching
		o.inLanes.solver = e
	}
	o.inLanes.solver.(*engine).marks = o.marks
	n := len(o.entries)
	o.grids.Results = slices.Grow(o.grids.Results[:0], n)[:n]
	o.grids.Seconds = slices.Grow(o.grids.Seconds[:0], n)[:n]
	clear(o.grids.Results)

	err := o.inLanes.solveBatch(ctx, o.grids)
	for i, e := range o.entries {
		result := &o.grids.Results[i]
		switch {
		case result.Status != solver.Undecided || budget <= markedGuesses:
			copyAnswer(e, result, &o.grids.Seconds[i])
		case err == nil:
			err = o.handOver(ctx, e, result, budget-markedGuesses)
		}
	}
	return err
}

func copyAnswer(e *solver.Entry, result *solver.Result, second *solver.Grid) {
	e.Result = *result
	e.Result.Solution = solver.Grid{}
	if result.Status.HasSolution() {
		e.Solution.Cells = append(e.Solution.Cells, result.Solution[:]...)
	}
	if result.Status == solver.Multiple {
		e.Second.Cells = append(e.Second.Cells, second[:]...)
	}
}

// handOver ends a search with the answer of the learning solver, which starts
// again with what is left of the budget.
func (o *otherBoards) handOver(
	ctx context.Context, e *solver.Entry, inLanes *solver.Result, budget int64,
) error {
	if o.learning.solver == nil {
		o.learning.solver = learning.New(solver.Options{Limit: o.opts.Limit, MaxGuesses: budget})
	}
	one := []solver.Entry{*e}
	if err := o.learning.solveBatch(ctx, solver.Batch{Boards: one}); err != nil {
		return err
	}
	*e = one[0]
	e.Result.Solutions = max(e.Result.Solutions, inLanes.Solutions)
	e.Result.Guesses += inLanes.Guesses
	e.Result.Work = inLanes.Work + roundsPerMatchingStep*e.Result.Work
	e.Result.Time += inLanes.Time
	return nil
}

// keepTo removes the candidates that are not among the pencilmarks, if any.
func (b *board) keepTo(marks []uint16) {
	for c, digits := range marks {
		b.bytes[c] &= uint8(digits)
		nines, bit := b.nine(solver.Cell(c))
		*nines &^= bit * uint8(^digits>>8&1)
	}
}
