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
}

// advance makes m the solver's next move.
func (m *move) advance(s *matching.Step) {
	switch m.Kind {
	case matching.Solution:
		m.solutions++
	case matching.Guess:
		// Clipped, since the moves that are kept share the array.
		m.guesses = append(slices.Clip(m.guesses), guess{m.Cell, m.number, m.solutions})
	}
	if s.Kind != matching.Start {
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
}

// A recorder keeps, in bounded memory, the moves that may be shown. Each list starts
// with move 0.
type recorder struct {
	maxSteps int64
	last     move
	first    []move // up to maxSteps
	// path leads straight to the first solution: of a guess that fails, it has
	// only the guess and its retraction.
	path []move
	// outline is that of a proof that there is no solution: the moves that rest on no
	// guess, and the guesses, dead ends and retractions as deep as there is room for.
	outline []move
	// outlineDepth is the most guesses that a move of the outline may rest on.
	outlineDepth int
}

func (r *recorder) observe(s *matching.Step) {
	m := &r.last
	m.advance(s)
	if m.number <= r.maxSteps {
		r.first = append(r.first, *m)
	}
	if m.solutions == 0 {
		r.extendPath(m)
		r.extendOutline(m)
	}
}

func (r *recorder) extendPath(m *move) {
	if m.Kind == matching.Retract {
		for r.path[len(r.path)-1].number != m.guesses[m.Depth].number {
			r.path = r.path[:len(r.path)-1]
		}
	}
	r.path = append(r.path, *m)
}

func (r *recorder) extendOutline(m *move) {
	isTooDeep := func(m move) bool { return m.Depth > r.outlineDepth }
	if isTooDeep(*m) || m.Kind == matching.Filter && m.Depth > 0 {
		return
	}
	r.outline = append(r.outline, *m)
	for !r.fits(r.outline) && r.outlineDepth > 0 {
		r.outlineDepth--
		r.outline = slices.DeleteFunc(r.outline, isTooDeep)
	}
}

func (r *recorder) fits(moves []move) bool { return int64(len(moves)-1) <= r.maxSteps }

// essential returns the moves that are the last to go, or nil.
func (r *recorder) essential(status solver.Status) []move {
	switch {
	case status == solver.Unsolvable && r.fits(r.outline):
		return r.outline
	case status == solver.Unsolvable:
		return []move{r.first[0], r.last}
	case status.HasSolution() && r.fits(r.path):
		return r.path
	}
	return nil
}

// shown returns move 0 and up to maxSteps more: the essential ones, and as many of the
// first as there is room for.
func (r *recorder) shown(status solver.Status) []move {
	rest, n := r.essential(status), 0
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
	r := recorder{maxSteps: maxSteps, outlineDepth: solver.NumCells}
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
	for _, m := range r.shown(e.result.Status) {
		e.add(m.step(&e.puzzle))
	}
	e.outlined = e.result.Status == solver.Unsolvable && r.fits(r.outline)
	return nil
}
