package search

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/gridmill/gridmill/internal/host"
	"github.com/gridmill/gridmill/solver"
)

// DefaultMaxBoardGuesses is the budget for a board. The hardest of the public 25×25
// and pencilmark puzzles need under a million. On 25×25 it lasts minutes.
const DefaultMaxBoardGuesses = 10_000_000

// A BoardSearcher looks for the solutions of one board at a time.
type BoardSearcher interface {
	// SearchBoard is like [Searcher.Search], but calls [Tally.FoundBoard]. If the
	// givens clash, it returns at once.
	SearchBoard(puzzle solver.Board, tally *Tally)
}

// NewAnySize returns a solver that gives each grid and each board to searcher.
func NewAnySize(searcher BoardSearcher, opts solver.Options) *Serial {
	return &Serial{searcher: gridsAsBoards{searcher}, boards: searcher, opts: opts}
}

type gridsAsBoards struct{ BoardSearcher }

func (g gridsAsBoards) Search(puzzle *solver.Grid, tally *Tally) {
	g.SearchBoard(puzzle.Board(), tally)
}

// SolveSharingTime solves boards that are known to be valid. Small ones that follow each
// other share one reading of the clock, which costs a good part of what such a board does.
func (s *Serial) SolveSharingTime(ctx context.Context, entries []solver.Entry) error {
	return s.solveBoards(ctx, entries, true)
}

// solveBoards overwrites the entries' results. If ctx ends, the rest are pending.
func (s *Serial) solveBoards(ctx context.Context, entries []solver.Entry, sharesTime bool) error {
	if len(entries) == 0 {
		return nil
	}
	start, untimed := host.Now(), 0
	for i := range entries {
		if err := s.solveBoard(ctx, &entries[i], s.opts); err != nil {
			share(host.Now()-start, entries[untimed:i])
			(&solver.Batch{Boards: entries[i:]}).Reset()
			return err
		}
		if sharesTime && i+1 < len(entries) && areSmallAndAlike(&entries[i], &entries[i+1]) {
			continue
		}
		end := host.Now()
		share(end-start, entries[untimed:i+1])
		start, untimed = end, i+1
	}
	return nil
}

func areSmallAndAlike(a, b *solver.Entry) bool {
	return a.Puzzle.Shape == b.Puzzle.Shape && a.Puzzle.Shape.Size() <= 6
}

// share divides some time among results, in proportion to their work.
func share(took time.Duration, entries []solver.Entry) {
	var work int64
	for i := range entries {
		work += entries[i].Result.Work
	}
	rate := float64(took) / float64(work)
	for i := range entries {
		r := &entries[i].Result
		r.Time = time.Duration(rate * float64(r.Work))
	}
}

// SolveOneBoard solves one board, under options of its own.
func (s *Serial) SolveOneBoard(ctx context.Context, e *solver.Entry, opts solver.Options) error {
	if err := e.Puzzle.Validate(); err != nil {
		return err
	}
	start := host.Now()
	if err := s.solveBoard(ctx, e, opts); err != nil {
		e.Reset()
		return err
	}
	e.Result.Time = host.Now() - start
	return nil
}

func (s *Serial) solveBoard(ctx context.Context, e *solver.Entry, opts solver.Options) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	e.Reset()

	t := &s.tally
	*t = Tally{}
	t.ctx, t.entry = ctx, e
	t.limit = cmp.Or(opts.Limit, solver.DefaultLimit)
	t.budget = cmp.Or(opts.MaxGuesses, DefaultMaxBoardGuesses)
	s.boards.SearchBoard(e.Puzzle, t)
	t.entry = nil
	if t.undecided {
		e.Reset()
	}
	r := &e.Result
	r.Status = t.status()
	r.Solutions = t.solutions
	r.Guesses = t.guesses
	r.Work = 1 + t.guesses
	if r.Status == solver.Unsolvable && r.Guesses == 0 {
		if _, clash := e.Puzzle.Clash(); clash {
			r.Status = solver.Invalid
		}
	}
	return t.err
}

// ListBoard calls each for every solution of a board, until it returns false.
// The cells are valid during the call.
func (s *Serial) ListBoard(
	ctx context.Context, puzzle solver.Board, maxGuesses int64, each func(cells []uint8) bool,
) error {
	if err := cmp.Or(puzzle.Validate(), ctx.Err()); err != nil {
		return err
	}
	t := &s.tally
	budget := cmp.Or(maxGuesses, DefaultMaxBoardGuesses)
	*t = Tally{ctx: ctx, limit: math.MaxInt64, budget: budget, each: each}
	s.boards.SearchBoard(puzzle, t)
	t.each = nil
	if t.undecided {
		return ErrUndecided
	}
	return t.err
}
