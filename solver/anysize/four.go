package anysize

import (
	"math/bits"
	"sync"
)

// There are only 288 solved 4×4 grids, so the solutions of a puzzle can be looked up.
const (
	fourCells = 16
	fourGrids = 288
)

// A gridSet has a bit for each of them.
type gridSet [(fourGrids + 63) / 64]uint64

// A fourIndex finds the solved 4×4 grids that keep some givens.
type fourIndex struct {
	grids [fourGrids][fourCells]uint8
	// fitting has the grids with each digit in each cell. A blank fits them all.
	fitting [fourCells][5]gridSet
}

var fours = sync.OnceValue(func() *fourIndex {
	x := new(fourIndex)
	for n, grid := range completions(nil, [fourCells]uint8{}, 0) {
		x.grids[n] = grid
		for cell, digit := range grid {
			x.fitting[cell][digit][n/64] |= 1 << (n % 64)
			x.fitting[cell][0][n/64] |= 1 << (n % 64)
		}
	}
	return x
})

// completions appends each way to fill a grid from a cell on.
func completions(all [][fourCells]uint8, grid [fourCells]uint8, cell int) [][fourCells]uint8 {
	if cell == fourCells {
		return append(all, grid)
	}
	const row, column, box = 0b1100, 0b0011, 0b1010 // the bits of a cell that name its units
	var taken [5]bool
	for other, digit := range grid[:cell] {
		if apart := cell ^ other; apart&row == 0 || apart&column == 0 || apart&box == 0 {
			taken[digit] = true
		}
	}
	for digit := uint8(1); digit <= 4; digit++ {
		if !taken[digit] {
			grid[cell] = digit
			all = completions(all, grid, cell+1)
		}
	}
	return all
}

// onlySolution returns the solution of a puzzle that has just one, and otherwise nil.
// The caller must not change it. Which of several comes first is left to the search.
func (x *fourIndex) onlySolution(puzzle *[fourCells]uint8) []uint8 {
	const all = ^uint64(0)
	a, b, c, d, e := all, all, all, all, all // unlike an array, these stay in registers
	for cell, digit := range puzzle {
		set := &x.fitting[cell][digit]
		a, b, c, d, e = a&set[0], b&set[1], c&set[2], d&set[3], e&set[4]
	}
	count, last := 0, 0
	for i, word := range (gridSet{a, b, c, d, e}) {
		count += bits.OnesCount64(word)
		if word != 0 {
			last = 64*i + bits.Len64(word) - 1
		}
	}
	if count != 1 {
		return nil
	}
	return x.grids[last][:]
}
