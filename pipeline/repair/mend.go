package repair

import (
	"context"
	"errors"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/pipeline/internal/dig"
	"github.com/gridmill/gridmill/solver"
)

// Why a puzzle cannot be mended.
var (
	errNoSolution = errors.New("the puzzle has no solution, and no valid stored one says which givens are wrong")
	errStranger   = errors.New("the puzzle has no solution, and the stored one contradicts most of its givens")
	errNoPlace    = errors.New("the stored solution is missing or damaged, and the record has no place for another")
	errUndecided  = errors.New("the search ran out of guesses")
)

// A mend is the repair of one puzzle.
type mend struct {
	puzzle, solution solver.Grid
	err              error // why there is none
}

// makeProper makes the puzzle unique, given its result and its stored solution, which
// is nil unless it is a valid full grid. The error is that of ctx.
func (m *mend) makeProper(ctx context.Context, result *solver.Result, stored *solver.Grid, maxGuesses int64) error {
	switch m.solution, m.err = result.Solution, nil; {
	case result.Status == solver.Unique:
		return nil
	case stored != nil && stored.Solves(&m.puzzle):
		m.solution = *stored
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
	c := completer{ctx: ctx, maxGuesses: maxGuesses, solution: &m.solution}
	if m.puzzle = c.complete(m.puzzle); c.err != nil && ctx.Err() == nil {
		m.err = c.err
	}
	return ctx.Err()
}

// correct makes the givens agree with a solution, unless that seems to be another puzzle's.
func (m *mend) correct(solution *solver.Grid) {
	wrong := 0
	for c, given := range m.puzzle {
		if given != 0 && given != solution[c] {
			m.puzzle[c] = solution[c]
			wrong++
		}
	}
	if m.solution = *solution; 2*wrong > m.puzzle.Clues() {
		m.err = errStranger
	}
}

// A minimizer removes the spare clues of a mend. It is a [dig.Search].
type minimizer struct {
	dig.Digger
	mend *mend
}

// start takes the order of the clues from the puzzle, so that nothing else bears on the result.
func (z *minimizer) start(m *mend) {
	order := random.New(0, xxh3.Hash(m.puzzle[:]))
	z.Start(&m.puzzle, &m.solution, &order)
	z.mend = m
}

// Resume implements [dig.Search].
func (z *minimizer) Resume(result *solver.Result) (bool, error) {
	switch {
	case z.Hear(result):
		return true, nil
	case result.Status == solver.Unique:
		z.mend.puzzle = *z.Puzzle()
	default:
		z.mend.err = errUndecided
	}
	return false, nil
}
