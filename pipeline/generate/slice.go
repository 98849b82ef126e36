package generate

import (
	"context"
	"io"

	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
)

// Slice returns the puzzles from start up to start+count of an endless list that
// depends only on the request. Those before start cost nothing, so that many
// processes can share the list. Workers is as in [Config].
//
// Puzzle i is that of attempt i, so the list is what [Run] writes until an attempt
// fails. Run then moves the later puzzles up, while Slice tries again for that place.
func Slice(ctx context.Context, request Request, start uint64, count, workers int) ([]BoardPuzzle, error) {
	if err := request.settle(); err != nil {
		return nil, err
	}
	s := &slicer{request: request, start: start, puzzles: make([]BoardPuzzle, count)}
	_, err := run.Do(ctx, run.Config{Workers: workers}, func(r *run.Run) error {
		// The tries double, to keep the solver's lanes full when few places are left.
		for tries := uint64(1); ; tries *= 2 {
			s.listOpenPlaces(tries-1, tries)
			if len(s.waiting) == 0 {
				return nil
			}
			err := run.Pool(r, pool.Job[sliceBlock]{Read: s.read, Write: s.write}, s.advance)
			if err != nil {
				return err
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return s.puzzles, nil
}

// A slicer fills the places of a slice.
type slicer struct {
	request  Request
	start    uint64
	puzzles  []BoardPuzzle // the zero value is an open place
	waiting  []try
	failures uint64 // in a row
}

// A try is an attempt, by its number, at the puzzle for a place.
type try struct {
	place   int
	attempt uint64
}

type sliceBlock struct {
	tries    []try
	attempts attempts
}

// listOpenPlaces puts so many tries for each open place in line, after the earlier ones.
func (s *slicer) listOpenPlaces(earlier, tries uint64) {
	// Steps of 2⁶⁴ over the golden ratio keep a place's later attempts far from all others.
	const step = 0x9e3779b97f4a7c15
	for place := range s.puzzles {
		if s.puzzles[place].Givens.Cells != nil {
			continue
		}
		for n := earlier; n < earlier+tries; n++ {
			s.waiting = append(s.waiting, try{place, s.start + uint64(place) + n*step})
		}
	}
}

func (s *slicer) read(_ context.Context, b *sliceBlock, tries int) error {
	if len(s.waiting) == 0 {
		return io.EOF
	}
	tries = min(tries, len(s.waiting))
	b.tries, s.waiting = s.waiting[:tries], s.waiting[tries:]
	return nil
}

func (s *slicer) advance(w *run.Worker, b *sliceBlock, step int) (*solver.Batch, error) {
	if step == 0 {
		group := &b.attempts
		group.numbers = group.numbers[:0]
		for _, try := range b.tries {
			group.numbers = append(group.numbers, try.attempt)
		}
		group.startNumbered(s.request, w.Rate)
	}
	return b.attempts.Next()
}

// write gives each place its first find.
func (s *slicer) write(b *sliceBlock) (int, error) {
	for i, try := range b.tries {
		f, found := b.attempts.outcome(i)
		if !found {
			s.failures++
			if s.failures == s.request.maxFailures() {
				return 0, ErrGaveUp
			}
			continue
		}
		s.failures = 0
		if s.puzzles[try.place].Givens.Cells == nil {
			s.puzzles[try.place] = f.clone()
		}
	}
	return len(b.tries), nil
}
