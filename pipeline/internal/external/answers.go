package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/faults"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/solver"
)

// verify checks that output solves, in order, each puzzle that is known to have
// a solution. A puzzle may get several solutions in a row.
func verify(ctx context.Context, output io.Reader, known []mixed.Answer) (faults.Outcome, error) {
	m := &matcher{known: known}
	text := newScanner(output, known)
	for !m.Unsure {
		g, err := text.next()
		if errors.Is(err, io.EOF) {
			m.closeGap(len(known))
			break
		} else if err != nil {
			return faults.Outcome{}, err
		}
		m.add(g)
		if ctx.Err() != nil {
			break
		}
	}
	return m.Outcome, ctx.Err()
}

// A matcher pairs grids with puzzles. Nothing in the output says which puzzle a
// grid is for, but a right answer shows that itself. Between two right answers
// lies a gap: the puzzles that were passed over, and the grids that solve none.
type matcher struct {
	faults.Outcome
	known  []mixed.Answer
	next   int            // the puzzle after the last one solved
	strays []solver.Board // since then
}

func (m *matcher) solves(i int, g solver.Board) bool {
	return g.Equal(m.known[i].Solution) || g.Solves(m.known[i].Puzzle)
}

func (m *matcher) add(g solver.Board) {
	// Puzzles without a known solution need none.
	due := m.next
	for due < len(m.known) && !m.known[due].Result.Status.HasSolution() && !m.solves(due, g) {
		due++
	}
	isEcho := func(a mixed.Answer) bool { return g.Equal(a.Puzzle) }
	switch {
	case due < len(m.known) && m.solves(due, g):
		m.closeGap(due)
	case m.next > 0 && m.solves(m.next-1, g):
	case slices.ContainsFunc(m.known[m.next:due], isEcho): // of a full grid whose givens clash
	case m.solvesFirstMissing(g) && m.solvedBy(g, due) < 0:
		m.Faults[0].Detail = "its solution comes after that of a later puzzle, " +
			"and they must come in input order"
		m.Unsure = true
	default:
		if later := m.solvedBy(g, due); later >= 0 {
			m.closeGap(later)
		} else {
			m.strays = append(m.strays, g.Clone())
		}
	}
}

func (m *matcher) solvesFirstMissing(g solver.Board) bool {
	return len(m.Faults) > 0 && m.Faults[0].Kind == faults.Missing && m.solves(m.Faults[0].Puzzle, g)
}

// maxDistance is how far from its likely place a grid's puzzle is looked for. It keeps
// the work on an output of nothing but wrong answers in proportion to its length.
const maxDistance = 256

// solvedBy returns a puzzle, not before first, whose known solution is g, or -1.
func (m *matcher) solvedBy(g solver.Board, first int) int {
	likely := first + len(m.strays)
	for i := max(likely-maxDistance, first); i < min(likely+maxDistance, len(m.known)); i++ {
		if g.Equal(m.known[i].Solution) {
			return i
		}
	}
	return -1
}

// closeGap finds the faults before a puzzle that has been solved, or before the end.
func (m *matcher) closeGap(end int) {
	first, strays := m.next, m.strays
	m.next, m.strays = end+1, m.strays[:0]
	var due []int
	for i := first; i < end; i++ {
		// As many grids as puzzles mean that it answers those without a solution too.
		if m.known[i].Result.Status.HasSolution() || len(strays) == end-first {
			due = append(due, i)
		}
	}
	switch {
	case len(due) == 0 && len(strays) == 0:
		return
	case len(due) == len(strays):
		for k, i := range due {
			if !m.solves(i, strays[k]) {
				m.wrong(i, strays[k])
			}
		}
	case len(strays) == 0 && end < len(m.known):
		for _, i := range due {
			m.missing(i)
		}
	case len(strays) == 0:
		// It may have given up at the first of these, and never seen the others.
		m.missing(due[0])
		m.Unsure = len(m.known) > 1
	default:
		m.wrong(min(append(due, first)[0], len(m.known)-1), strays[0])
		m.Unsure = len(m.known) > 1
	}
	// A puzzle with several solutions may have taken the answer to one after it.
	followsAmbiguous := first > 0 && m.known[first-1].Result.Status != solver.Unique
	if followsAmbiguous && len(m.Faults) > 0 && len(m.known) > 1 {
		m.Unsure = true
	}
}

func (m *matcher) wrong(i int, g solver.Board) {
	m.Faults = append(m.Faults, wrongAnswer(i, m.known[i].Puzzle, g))
}

func (m *matcher) missing(i int) { m.Faults = append(m.Faults, noAnswer(i, m.known[i].Puzzle)) }

// wrongAnswer returns the fault of a grid that stands where the solution of puzzle i should.
func wrongAnswer(i int, puzzle, g solver.Board) faults.Fault {
	if g.Shape != puzzle.Shape {
		return noAnswer(i, puzzle)
	}
	return faults.WrongSolution(i, puzzle, g)
}

func noAnswer(i int, puzzle solver.Board) faults.Fault {
	detail := fmt.Sprintf("the output has no field of %d digits for it", len(puzzle.Cells))
	if size := puzzle.Shape.Size(); size > 9 {
		detail += ", written as " + solver.Symbols[:size]
	}
	return faults.Fault{Puzzle: i, Kind: faults.Missing, Detail: detail}
}
