package bench

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// verifyOutput checks that an external's output solves, in order, each puzzle
// of the prefix that has a solution. A puzzle may get several solutions in a row.
func (j *judge) verifyOutput(ctx context.Context, output io.Reader, prefix int) error {
	text := bufio.NewReaderSize(output, 64<<10)
	next := 0 // the first puzzle after the last one solved
	for ctx.Err() == nil {
		g, err := nextSolution(text)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		// Puzzles without a known solution need none.
		due := next
		for due < prefix && !j.known[due].Status.HasSolution() && (err != nil || !j.solves(due, &g)) {
			due++
		}
		switch {
		case err != nil && due == prefix:
			return nil
		case err != nil:
			return j.fault("no answer to", due, "the output has no more fields of 81 digits")
		case due < prefix && j.solves(due, &g):
			next = due + 1
		case next > 0 && j.solves(next-1, &g):
		case slices.Contains(j.puzzles[next:due], g): // the echo of a full grid whose givens clash
		default:
			return j.misfit(&g, due, prefix)
		}
	}
	return ctx.Err()
}

// misfit explains a grid that stands where the solution of puzzle due should.
func (j *judge) misfit(g *solver.Grid, due, prefix int) error {
	if due == prefix {
		return fmt.Errorf("wrong answer: it prints %s when no puzzle with a solution is left", g)
	}
	for i := due + 1; i < prefix; i++ {
		if *g == j.known[i].Solution {
			return j.fault("no answer to", due, fmt.Sprintf("the next solution is that of puzzle %d, and they must come in input order", i+1))
		}
	}
	return j.wrongSolution(due, g)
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
