package specimen

import (
	"slices"
	"sync"

	"github.com/gridmill/gridmill/solver"
)

// A Kind is a sort of board: a shape, or 9×9 with pencilmarks.
type Kind struct {
	Shape solver.Shape
	Marks bool
}

// Kinds lists them all.
func Kinds() []Kind {
	kinds := []Kind{{Marks: true}}
	for _, shape := range solver.Shapes() {
		kinds = append(kinds, Kind{Shape: shape})
	}
	return kinds
}

func (k Kind) String() string { return k.Empty().Kind() }

// Empty returns the board that rules nothing out.
func (k Kind) Empty() solver.Board {
	b := solver.Board{Shape: k.Shape, Cells: make([]uint8, k.Shape.NumCells())}
	if k.Marks {
		b.Marks = slices.Repeat([]uint16{0b1_1111_1111}, len(b.Cells))
	}
	return b
}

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

// BoardClashes reports whether two peers hold the same digit.
func BoardClashes(b solver.Board) bool {
	for cell, peers := range peersByShape()[b.Shape] {
		for _, peer := range peers {
			if b.Cells[cell] != 0 && b.Cells[cell] == b.Cells[peer] {
				return true
			}
		}
	}
	return false
}

// Permits reports whether a cell's own given and marks let it take a digit.
func Permits(puzzle solver.Board, cell int, digit uint8) bool {
	if puzzle.Marks != nil && puzzle.Marks[cell]>>(digit-1)&1 == 0 {
		return false
	}
	return puzzle.Cells[cell] == 0 || puzzle.Cells[cell] == digit
}

// BoardSolves reports whether solution fills the puzzle's blanks within the rules.
func BoardSolves(solution, puzzle solver.Board) bool {
	if solution.Shape != puzzle.Shape || len(solution.Cells) != len(puzzle.Cells) {
		return false
	}
	for cell, digit := range solution.Cells {
		if digit < 1 || int(digit) > puzzle.Shape.Size() || !Permits(puzzle, cell, digit) {
			return false
		}
	}
	return !BoardClashes(solution)
}

// Choices returns the digits that a cell permits and that none of its peers holds.
func Choices(b solver.Board, cell int) (digits []uint8) {
	var taken [solver.MaxSize + 1]bool
	for _, peer := range peersByShape()[b.Shape][cell] {
		taken[b.Cells[peer]] = true
	}
	for digit := uint8(1); int(digit) <= b.Shape.Size(); digit++ {
		if !taken[digit] && Permits(b, cell, digit) {
			digits = append(digits, digit)
		}
	}
	return digits
}

// CountSolutions counts a board's solutions, up to limit.
func CountSolutions(b solver.Board, limit int64) int64 {
	for cell, given := range b.Cells {
		if given != 0 && len(Choices(b, cell)) == 0 {
			return 0
		}
	}
	return countCompletions(b.Clone(), limit)
}

func countCompletions(b solver.Board, limit int64) (count int64) {
	best, choices := -1, []uint8(nil)
	for cell := 0; cell < len(b.Cells) && (best < 0 || len(choices) > 1); cell++ {
		if b.Cells[cell] != 0 {
			continue
		}
		if digits := Choices(b, cell); best < 0 || len(digits) < len(choices) {
			best, choices = cell, digits
		}
	}
	if best < 0 {
		return 1
	}
	for i := 0; i < len(choices) && count < limit; i++ {
		b.Cells[best] = choices[i]
		count += countCompletions(b, limit-count)
	}
	b.Cells[best] = 0
	return count
}

// FullBoard returns a board with every cell filled: a plain pattern, in which
// pairs of digits have traded places along random chains.
func (m Maker) FullBoard(shape solver.Shape) solver.Board {
	b, n := Kind{Shape: shape}.Empty(), shape.Size()
	for cell := range b.Cells {
		row, column := cell/n, cell%n
		b.Cells[cell] = uint8((row%shape.BoxRows()*shape.BoxColumns()+row/shape.BoxRows()+column)%n + 1)
	}
	for range 10 * n {
		m.swapInBand(b)
		cell := m.IntN(len(b.Cells))
		trade(b, cell, uint8(1+m.IntN(n)))
	}
	return b
}

// trade puts a digit in a cell, and the cell's old digit in each peer that had
// the new one, and so on.
func trade(b solver.Board, cell int, digit uint8) {
	old := b.Cells[cell]
	b.Cells[cell] = digit
	for _, peer := range peersByShape()[b.Shape][cell] {
		if b.Cells[peer] == digit {
			trade(b, peer, old)
		}
	}
}

// swapInBand exchanges two rows of a band in the columns of one cycle.
func (m Maker) swapInBand(b solver.Board) {
	n, height := b.Shape.Size(), b.Shape.BoxRows()
	first := m.IntN(n)
	second := first/height*height + m.IntN(height)
	upper, lower := b.Cells[first*n:][:n], b.Cells[second*n:][:n]
	before := slices.Clone(upper)
	start := m.IntN(n)
	for column := start; ; {
		upper[column], lower[column] = lower[column], upper[column]
		column = slices.Index(before, upper[column])
		if column == start {
			return
		}
	}
}

// SolvableBoard returns a puzzle that tells so many percent of a full board: of
// its cells, or with pencilmarks, of the digits that each cell does not hold.
func (m Maker) SolvableBoard(kind Kind, percent int) solver.Board {
	b := kind.Empty()
	for cell, digit := range m.FullBoard(kind.Shape).Cells {
		if !kind.Marks {
			if m.IntN(100) < percent {
				b.Cells[cell] = digit
			}
			continue
		}
		for other := range uint8(9) {
			if other+1 != digit && m.IntN(100) < percent {
				b.Marks[cell] &^= 1 << other
			}
		}
	}
	return b
}

// AnyBoard is like [Maker.SolvableBoard], but the result may have any status.
func (m Maker) AnyBoard(kind Kind, percent int) solver.Board {
	b := m.SolvableBoard(kind, percent)
	cell := m.IntN(len(b.Cells))
	switch m.IntN(6) {
	case 0:
		peers := peersByShape()[kind.Shape][cell]
		b.Cells[cell] = uint8(1 + m.IntN(kind.Shape.Size()))
		b.Cells[peers[m.IntN(len(peers))]] = b.Cells[cell]
	case 1, 2:
		for _, cell := range m.Perm(len(b.Cells))[:3] {
			if digits := Choices(b, cell); len(digits) > 0 {
				b.Cells[cell] = digits[m.IntN(len(digits))]
			}
		}
	}
	return b
}
