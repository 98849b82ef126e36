package runtest

import (
	"context"
	"fmt"

	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/pipeline/internal/dig"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/anysize"
)

// A Pair is a unique puzzle and its solution.
type Pair struct{ Puzzle, Solution solver.Board }

// Boards returns n easy puzzles of a shape, which are the same in every run.
func Boards(t T, shape solver.Shape, n int) []Pair {
	t.Helper()
	pairs := make([]Pair, n)
	for i := range pairs {
		stream := random.New(1, uint64(i))
		solution := randomSolution(t, shape, &stream)
		d := dig.Digger{Floor: shape.NumCells() * 3 / 5}
		for d.Start(solution, solution, &stream); !d.Finished(); {
			entry := Solve(t, d.Puzzle())
			d.Hear(&entry.Result)
		}
		pairs[i] = Pair{d.Puzzle(), solution}
	}
	return pairs
}

// randomSolution shuffles a regular grid, empties its later rows and fills them anew.
func randomSolution(t T, shape solver.Shape, stream *random.Stream) solver.Board {
	size, height := shape.Size(), shape.BoxRows()
	regular := solver.Board{Shape: shape}
	for cell := range shape.NumCells() {
		row, column := cell/size, cell%size
		shift := row%height*shape.BoxColumns() + row/height
		regular.Cells = append(regular.Cells, uint8((column+shift)%size+1))
	}
	var start, solution solver.Board
	transform := symmetry.RandomFor(shape, 1, stream.Uint64())
	transform.Apply(&start, regular)
	const mostRefilled = 8 // rows, or a 25×25 would take long
	clear(start.Cells[max(size-mostRefilled, 1)*size:])
	for cell := range size {
		if stream.Below(2) == 0 && size < 9 {
			start.Cells[cell] = 0
		}
	}
	transform = symmetry.RandomFor(shape, 2, stream.Uint64())
	transform.Apply(&solution, Solve(t, start).Solution)
	return solution
}

// Solve solves one board.
func Solve(t T, puzzle solver.Board) solver.Entry {
	t.Helper()
	entry, err := anysize.Solve(context.Background(), puzzle, solver.Options{})
	Must(t, err)
	return entry
}

// Table returns a file of rows "puzzle,solution", in the usual symbols.
func Table(pairs []Pair) string {
	text := []byte("puzzle,solution\n")
	for _, p := range pairs {
		text = fmt.Appendf(text, "%s,%s\n", p.Puzzle, p.Solution)
	}
	return string(text)
}
