package explain

import (
	"context"
	"slices"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
)

// A move is a step of the matching solver, with what its words need to know of
// the search so far.
type move struct {
	matching.Step
	number    int64
	solutions int // found before it
	// guesses are those that the position rests on, and then the one that a
	// Retract takes back.
	guesses []guess
	// proven is the position as it last was without a guess or a solution.
	proven *[solver.NumCells]matching.Digits
}

type guess struct {
	cell      solver.Cell
	number    int64
	solutions int // found before it
	onPath    int // its index in the path
}

// A recorder keeps, in bounded memory, the moves that may be shown.
type recorder struct {
	maxSteps int64
	last     move
	first    []move // from move 0, up to maxSteps
	// path leads straight to the first solution: of a guess that fails, it has
	// only the guess and its retraction.
	path []move
}

func (r *recorder) observe(s *matching.Step) {
	m := &r.last
	switch {
	case s.Kind == matching.Start:
	case m.Kind == matching.Solution:
		m.number, m.solutions = m.number+1, m.solutions+1
	case m.Kind == matching.Guess:
		// Clipped, since the moves that are kept share the array.
		m.guesses = append(slices.Clip(m.guesses), guess{m.Cell, m.number, m.solutions, len(r.path) - 1})
		fallthrough
	default:
		m.number++
	}
	m.Step = *s
	if s.Kind == matching.Retract {
		m.guesses = m.guesses[:s.Depth+1]
	} else {
		m.guesses = m.guesses[:s.Depth]
	}
	if s.Depth == 0 && m.solutions == 0 {
		m.proven = new(s.Candidates)
	}

	if m.number <= r.maxSteps {
		r.first = append(r.first, *m)
	}
	if m.solutions == 0 {
		if s.Kind == matching.Retract {
			r.path = r.path[:m.guesses[s.Depth].onPath+1]
		}
		r.path = append(r.path, *m)
	}
}

// shown returns move 0 and up to maxSteps more: the way to the first solution
// if that fits, and as many of the first moves as there is room for.
func (r *recorder) shown() []move {
	if len(r.path) == 0 || r.path[len(r.path)-1].Kind != matching.Solution || int64(len(r.path)-1) > r.maxSteps {
		return r.first
	}
	rest, n := r.path, 0
	for ; n < len(r.first); n++ {
		if len(rest) > 0 && rest[0].number == int64(n) {
			rest = rest[1:]
		} else if int64(n+len(rest)) > r.maxSteps {
			break
		}
	}
	return append(r.first[:n], rest...)
}

// search runs the matching solver to its end, and words up to maxSteps of its steps.
func (e *explanation) search(ctx context.Context, maxSteps int64) error {
	r := recorder{maxSteps: maxSteps}
	if err := e.solve(ctx, matching.NewObserved(e.options, r.observe)); err != nil {
		return err
	}
	e.total = r.last.number
	if proven := r.last.proven; proven != nil {
		for c, set := range proven {
			if size(set) == 1 {
				e.reached[c] = lowest(digits(set))
			}
		}
	}
	for _, m := range r.shown() {
		e.add(m.step())
	}
	return nil
}
