package adapter_test

import (
	"context"
	"fmt"
	"log"
	"math/bits"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/adapter"
	"github.com/gridmill/gridmill/solver/solvertest"
)

// A board is a grid with the digits of each unit, as bits 1 to 9.
type board struct {
	grid solver.Grid
	used [solver.NumUnits]uint16
}

func (b *board) place(c solver.Cell, digit uint8) {
	b.grid[c] = digit
	for _, unit := range c.Units() {
		b.used[unit] |= 1 << digit
	}
}

// fill tries the candidates of a blank that has the fewest, and reports whether to go on.
func (b board) fill(tally *adapter.Tally) bool {
	best, fewest := solver.Cell(0), ^uint16(0)
	for c := range solver.Cell(solver.NumCells) {
		if b.grid[c] == 0 {
			u := c.Units()
			if free := 0b11_1111_1110 &^ (b.used[u[0]] | b.used[u[1]] | b.used[u[2]]); bits.OnesCount16(free) < bits.OnesCount16(fewest) {
				best, fewest = c, free
			}
		}
	}
	if fewest == ^uint16(0) {
		return tally.Found(&b.grid)
	}
	for ; fewest != 0; fewest &= fewest - 1 {
		next, forced := b, bits.OnesCount16(fewest) == 1
		next.place(best, uint8(bits.TrailingZeros16(fewest)))
		if !forced && !tally.Guess() || !next.fill(tally) {
			return false
		}
	}
	return true
}

func search(puzzle solver.Grid, tally *adapter.Tally) {
	var b board
	for c, digit := range puzzle {
		b.place(solver.Cell(c), digit)
	}
	b.fill(tally)
}

func newSolver(opts solver.Options) solver.Solver { return adapter.New(search, opts) }

// A whole solver, its test, and its use.
func Example() {
	if err := solvertest.TestSolver(newSolver); err != nil {
		log.Fatal(err)
	}
	puzzle, err := solver.ParseGrid("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background(), newSolver(solver.Options{}), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Solution)
	// Output: unique 812753649943682175675491283154237896369845721287169534521974368438526917796318452
}
