package external

import (
	"bufio"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/faults"
	"github.com/gridmill/gridmill/solver"
)

// verify checks that output solves, in order, each puzzle that is known to have
// a solution. A puzzle may get several solutions in a row.
func verify(ctx context.Context, output io.Reader, puzzles []solver.Grid, known []solver.Result) (faults.Outcome, error) {
	m := &matcher{puzzles: puzzles, known: known}
	text := bufio.NewReaderSize(output, 64<<10)
	for !m.Unsure {
		g, err := nextSolution(text)
		if errors.Is(err, io.EOF) {
			m.closeGap(len(puzzles))
			break
		} else if err != nil {
			return faults.Outcome{}, err
		}
		if m.add(&g); ctx.Err() != nil {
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
	puzzles []solver.Grid
	known   []solver.Result
	next    int           // the puzzle after the last one solved
	strays  []solver.Grid // since then
}

func (m *matcher) solves(i int, g *solver.Grid) bool {
	return m.known[i].Status.HasSolution() && *g == m.known[i].Solution || g.Solves(&m.puzzles[i])
}

func (m *matcher) add(g *solver.Grid) {
	// Puzzles without a known solution need none.
	due := m.next
	for due < len(m.puzzles) && !m.known[due].Status.HasSolution() && !m.solves(due, g) {
		due++
	}
	switch {
	case due < len(m.puzzles) && m.solves(due, g):
		m.closeGap(due)
	case m.next > 0 && m.solves(m.next-1, g):
	case slices.Contains(m.puzzles[m.next:due], *g): // the echo of a full grid whose givens clash
	case len(m.Faults) > 0 && m.Faults[0].Kind == faults.Missing && m.solves(m.Faults[0].Puzzle, g) && m.solvedBy(g, due) < 0:
		m.Faults[0].Detail, m.Unsure = "its solution comes after that of a later puzzle, and they must come in input order", true
	default:
		if later := m.solvedBy(g, due); later >= 0 {
			m.closeGap(later)
		} else {
			m.strays = append(m.strays, *g)
		}
	}
}

// reach is how far from its likely place a grid's puzzle is looked for. It keeps
// the work on an output of nothing but wrong answers in proportion to its length.
const reach = 256

// solvedBy returns a puzzle, not before first, whose known solution is g, or -1.
func (m *matcher) solvedBy(g *solver.Grid, first int) int {
	likely := first + len(m.strays)
	for i := max(likely-reach, first); i < min(likely+reach, len(m.puzzles)); i++ {
		if *g == m.known[i].Solution {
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
		if m.known[i].Status.HasSolution() || len(strays) == end-first {
			due = append(due, i)
		}
	}
	switch {
	case len(due) == 0 && len(strays) == 0:
		return
	case len(due) == len(strays):
		for k, i := range due {
			if !m.solves(i, &strays[k]) {
				m.wrong(i, strays[k])
			}
		}
	case len(strays) == 0 && end < len(m.puzzles):
		for _, i := range due {
			m.missing(i)
		}
	case len(strays) == 0:
		// It may have given up at the first of these, and never seen the others.
		m.missing(due[0])
		m.Unsure = len(m.puzzles) > 1
	default:
		m.wrong(min(append(due, first)[0], len(m.puzzles)-1), strays[0])
		m.Unsure = len(m.puzzles) > 1
	}
	// A puzzle with several solutions may have taken the answer to one after it.
	if len(m.Faults) > 0 && first > 0 && m.known[first-1].Status != solver.Unique && len(m.puzzles) > 1 {
		m.Unsure = true
	}
}

func (m *matcher) wrong(i int, g solver.Grid) {
	m.Faults = append(m.Faults, faults.WrongSolution(i, &m.puzzles[i], g))
}

func (m *matcher) missing(i int) {
	m.Faults = append(m.Faults, faults.Fault{Puzzle: i, Kind: faults.Missing, Detail: "the output has no field of 81 digits for it"})
}

// nextSolution returns the next run of exactly 81 digits that has no zero.
func nextSolution(text *bufio.Reader) (solver.Grid, error) {
	var g solver.Grid
	for digits := 0; ; {
		c, err := text.ReadByte()
		switch {
		case err == nil && '0' <= c && c <= '9':
			if digits < len(g) {
				g[digits] = c - '0'
			}
			digits++
		case digits == len(g) && !slices.Contains(g[:], 0):
			return g, nil
		case err != nil:
			return g, err
		default:
			digits = 0
		}
	}
}
