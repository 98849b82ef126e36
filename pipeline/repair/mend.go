package repair

import (
	"context"
	"errors"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/pipeline/internal/dig"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
)

// Why a puzzle cannot be mended.
var (
	errNoSolution = errors.New("the puzzle has no solution, " +
		"and no valid stored one says which givens are wrong")
	errOtherPuzzle = errors.New("the puzzle has no solution, " +
		"and the stored one contradicts most of its givens")
	errNoPlace = errors.New("the stored solution is missing or damaged, " +
		"and the record has no place for another")
	errUndecided = errors.New("the search ran out of guesses")
)

// A mend is the repair of one puzzle.
type mend struct {
	puzzle, solution solver.Board
	err              error // why there is none
}

// makeProper makes a record's puzzle unique, given its stored solution, which is nil
// unless it is a valid full grid. The error is that of ctx.
func (m *mend) makeProper(
	ctx context.Context, record *run.Record, stored *solver.Board, maxGuesses int64,
) error {
	m.puzzle.CopyFrom(*record.Puzzle)
	m.solution.CopyFrom(record.Solution())
	m.err = nil
	switch result := record.Result; {
	case result.Status == solver.Unique:
		return nil
	case stored != nil && stored.Solves(m.puzzle):
		m.solution.CopyFrom(*stored)
	case result.Status == solver.Multiple:
	case result.Status == solver.Undecided:
		m.err = errUndecided
	case stored == nil:
		m.err = errNoSolution
	default:
		m.correct(stored)
	}
	if m.err != nil {
		return nil
	}
	c := completer{ctx: ctx, maxGuesses: maxGuesses, solution: m.solution}
	m.puzzle = c.complete(m.puzzle)
	if c.err != nil && ctx.Err() == nil {
		m.err = c.err
	}
	return ctx.Err()
}

// correct makes the givens agree with a solution, unless that seems to be another puzzle's.
func (m *mend) correct(solution *solver.Board) {
	wrong := 0
	for c, given := range m.puzzle.Cells {
		if given != 0 && given != solution.Cells[c] {
			m.puzzle.Cells[c] = solution.Cells[c]
			wrong++
		}
	}
	m.solution.CopyFrom(*solution)
	if 2*wrong > m.puzzle.Clues() {
		m.err = errOtherPuzzle
	}
}

// A minimizer removes the spare clues of a mend.
type minimizer struct {
	dig.Digger
	mend *mend
}

// start takes the order of the clues from the puzzle, so that nothing else bears on the result.
func (z *minimizer) start(m *mend, rounds *dig.Rounds) {
	order := random.New(0, xxh3.Hash(m.puzzle.Cells))
	z.mend = m
	z.Start(m.puzzle, m.solution, &order)
	rounds.Add(z, &z.Digger)
}

// Resume implements [dig.Search].
func (z *minimizer) Resume(result *solver.Result) (bool, error) {
	switch {
	case z.Hear(result):
		return true, nil
	case result.Status == solver.Unique:
		z.mend.puzzle.CopyFrom(z.Puzzle())
	default:
		z.mend.err = errUndecided
	}
	return false, nil
}
