package specimen

import (
	"sync"

	"github.com/gridmill/gridmill/solver"
)

// ArePeers reports whether two cells differ, and share a row, a column or a box.
func ArePeers(shape solver.Shape, a, b int) bool {
	height, width := shape.BoxRows(), shape.BoxColumns()
	n := height * width
	sameBox := a/n/height == b/n/height && a%n/width == b%n/width
	sameLine := a/n == b/n || a%n == b%n
	return a != b && (sameLine || sameBox)
}

var peersByShape = sync.OnceValue(func() map[solver.Shape][][]int {
	all := map[solver.Shape][][]int{}
	for _, shape := range solver.Shapes() {
		all[shape] = make([][]int, shape.NumCells())
		for a := range shape.NumCells() {
			for b := range shape.NumCells() {
				if ArePeers(shape, a, b) {
					all[shape][a] = append(all[shape][a], b)
				}
			}
		}
	}
	return all
})

// Clashes reports whether two peers hold the same digit.
func Clashes(b solver.Board) bool {
	for cell, peers := range peersByShape()[b.Shape] {
		for _, peer := range peers {
			if b.Cells[cell] != 0 && b.Cells[cell] == b.Cells[peer] {
				return true
			}
		}
	}
	return false
}

// permits reports whether a cell's own given and marks let it take a digit.
func permits(puzzle *solver.Board, cell int, digit uint8) bool {
	if puzzle.Marks != nil && puzzle.Marks[cell]>>(digit-1)&1 == 0 {
		return false
	}
	return puzzle.Cells[cell] == 0 || puzzle.Cells[cell] == digit
}

// Solves reports whether solution fills the puzzle's blanks within the rules.
func Solves(solution, puzzle solver.Board) bool {
	if solution.Shape != puzzle.Shape || len(solution.Cells) != len(puzzle.Cells) {
		return false
	}
	for cell, digit := range solution.Cells {
		if digit < 1 || int(digit) > puzzle.Shape.Size() || !permits(&puzzle, cell, digit) {
			return false
		}
	}
	return !Clashes(solution)
}

// Choices returns the digits that a cell permits and that none of its peers holds.
func Choices(b solver.Board, cell int) []uint8 {
	return appendChoices(nil, &b, cell, peersByShape()[b.Shape][cell])
}

func appendChoices(digits []uint8, b *solver.Board, cell int, peers []int) []uint8 {
	var taken [solver.MaxSize + 1]bool
	for _, peer := range peers {
		taken[b.Cells[peer]] = true
	}
	for digit := range uint8(b.Shape.Size()) {
		if !taken[digit+1] && permits(b, cell, digit+1) {
			digits = append(digits, digit+1)
		}
	}
	return digits
}

// Solutions returns a grid's solutions, up to limit.
func Solutions(g solver.Grid, limit int) (found []solver.Grid) {
	search(g.Board(), func(cells []uint8) bool {
		found = append(found, solver.Grid(cells))
		return len(found) < limit
	})
	return found
}

// CountSolutions counts a board's solutions, up to limit.
func CountSolutions(b solver.Board, limit int64) (count int64) {
	search(b.Clone(), func([]uint8) bool {
		count++
		return count < limit
	})
	return count
}

// search fills b with one solution after another, until found returns false.
func search(b solver.Board, found func(cells []uint8) bool) {
	for cell, given := range b.Cells {
		if given != 0 && !permits(&b, cell, given) {
			return
		}
	}
	if !Clashes(b) {
		complete(&b, peersByShape()[b.Shape], found)
	}
}

// complete tries each choice of the first blank that has the fewest, and reports
// whether the search is to go on.
func complete(b *solver.Board, peers [][]int, found func(cells []uint8) bool) bool {
	var room [solver.MaxSize]uint8
	best, fewest := -1, solver.MaxSize+1
	for cell := 0; cell < len(b.Cells) && fewest > 1; cell++ {
		if b.Cells[cell] != 0 {
			continue
		}
		if n := len(appendChoices(room[:0], b, cell, peers[cell])); n < fewest {
			best, fewest = cell, n
		}
	}
	if best < 0 {
		return found(b.Cells)
	}
	for _, digit := range appendChoices(room[:0], b, best, peers[best]) {
		b.Cells[best] = digit
		if !complete(b, peers, found) {
			return false
		}
	}
	b.Cells[best] = 0
	return true
}
