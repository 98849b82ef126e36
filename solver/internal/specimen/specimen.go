// Package specimen makes puzzles for the solvers' tests, and judges the answers.
// It is slow and plain, and shares no code with any solver, not even the table
// of units.
package specimen

import (
	"math/rand/v2"

	"github.com/gridmill/gridmill/solver"
)

var (
	// Hard has one solution, which takes many guesses to find. Arto Inkala
	// published it in 2012.
	Hard = parse("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
	// Impossible has no solution, though no singles show it. It is from Peter
	// Norvig's essay "Solving Every Sudoku Puzzle".
	Impossible = parse(".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........")
	// Vast has 148,357,268 solutions, yet a search can go long without meeting
	// one. It is from the same essay.
	Vast = parse(".....6....59.....82....8....45........3........6..3.54...325..6..................")
)

func parse(text string) solver.Grid {
	g, err := solver.ParseGrid(text)
	if err != nil {
		panic(err)
	}
	return g
}

// A Maker makes random grids. Its seed decides them all.
type Maker struct{ *rand.Rand }

// NewMaker returns the maker for a seed.
func NewMaker(seed uint64) Maker {
	return Maker{rand.New(rand.NewPCG(seed, 0))}
}

// Full returns a grid with every cell filled.
func (m Maker) Full() solver.Grid {
	// The boxes on the diagonal share no unit, and can always be completed.
	var g solver.Grid
	for corner := 0; corner < len(g); corner += 30 {
		for i, digit := range m.Perm(9) {
			g[corner+i/3*9+i%3] = uint8(digit + 1)
		}
	}
	return m.Shuffle(Solutions(g, 1)[0])
}

// Solvable returns so many clues of a full grid.
func (m Maker) Solvable(clues int) solver.Grid {
	g := m.Full()
	for _, cell := range m.Perm(len(g))[clues:] {
		g[cell] = 0
	}
	return g
}

// Minimal returns a puzzle with one solution and no clue to spare.
func (m Maker) Minimal() solver.Grid {
	g := m.Full()
	for _, cell := range m.Perm(len(g)) {
		fewer := g
		fewer[cell] = 0
		if len(Solutions(fewer, 2)) == 1 {
			g = fewer
		}
	}
	return g
}

// Scatter adds up to n random givens that do not clash. The result may well
// have no solution.
func (m Maker) Scatter(g solver.Grid, n int) solver.Grid {
	for _, cell := range m.Perm(len(g)) {
		if n == 0 {
			break
		}
		if g[cell] != 0 {
			continue
		}
		if digits := Choices(g.Board(), cell); len(digits) > 0 {
			g[cell] = digits[m.IntN(len(digits))]
			n--
		}
	}
	return g
}

// Any returns a grid that may have any status, and has enough clues for
// [Solutions] to be quick.
func (m Maker) Any() solver.Grid {
	g := m.Solvable(min(26+m.IntN(56), 26+m.IntN(20)))
	switch m.IntN(6) {
	case 0:
		g[m.IntN(len(g))] = uint8(1 + m.IntN(9))
	case 1, 2:
		g = m.Scatter(g, 1)
	}
	return g
}

// Shuffle returns an equivalent grid: the digits renamed, the rows and columns
// reordered within the rules, and perhaps transposed.
func (m Maker) Shuffle(g solver.Grid) (shuffled solver.Grid) {
	rows, columns, digits, transpose := m.lines(), m.lines(), m.Perm(9), m.IntN(2) == 0
	for cell, digit := range g {
		row, column := rows[cell/9], columns[cell%9]
		if transpose {
			row, column = column, row
		}
		if digit != 0 {
			shuffled[row*9+column] = uint8(digits[digit-1] + 1)
		}
	}
	return shuffled
}

// lines returns an order of the rows that keeps each band together.
func (m Maker) lines() (order []int) {
	for _, band := range m.Perm(3) {
		for _, row := range m.Perm(3) {
			order = append(order, band*3+row)
		}
	}
	return order
}

// Trap returns a sparse position of the kind that gives a depth-first search
// its heavy tail: a shuffled relative of [Impossible] or [Vast], or a few givens
// at random.
func (m Maker) Trap() solver.Grid {
	if m.IntN(2) == 0 {
		return m.Scatter(solver.Grid{}, 8+m.IntN(19))
	}
	g := [...]solver.Grid{Impossible, Vast}[m.IntN(2)]
	for range m.IntN(12) {
		g[m.IntN(len(g))] = 0
	}
	return m.Shuffle(m.Scatter(g, m.IntN(4)))
}
