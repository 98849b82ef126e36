// Package dlx solves Sudoku as an exact cover problem, by Knuth's Algorithm X
// with dancing links.
//
// There are 324 items to cover: each cell needs a digit, and each row, column
// and box needs each digit. An option puts one digit in one cell, which covers
// four items. A solution is a set of options that covers every item once.
//
// The search takes an item with the fewest options and tries each. Every option
// that it tries is a guess, except an item's last.
package dlx

import (
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/search"
)

// New returns a solver that works on one puzzle at a time.
func New(opts solver.Options) solver.Solver { return search.New(new(searcher), opts) }

type searcher struct {
	matrix
	grid solver.Grid // the givens, and the options chosen so far
}

// Search implements [search.Searcher].
func (s *searcher) Search(puzzle *solver.Grid, tally *search.Tally) {
	s.grid = *puzzle
	s.reset()

	// The givens have covered their items already. It is quicker to leave those
	// out, with all their options, than to link them and then unlink them.
	var covered [numItems + 1]bool
	for cell, given := range puzzle {
		if given != 0 {
			for _, item := range itemsOf[cell][given-1] {
				covered[item] = true
			}
		}
	}
	for item := root + 1; item <= numItems; item++ {
		if !covered[item] {
			s.addItem(item)
		}
	}
	for cell := range itemsOf {
		for digit, items := range &itemsOf[cell] {
			if !covered[items[0]] && !covered[items[1]] && !covered[items[2]] && !covered[items[3]] {
				s.addOption(option(cell*9+digit), items)
			}
		}
	}
	s.explore(tally)
}

// explore is Algorithm X. It reports whether the search is to go on, and if so
// leaves the matrix as it found it.
func (s *searcher) explore(tally *search.Tally) bool {
	item := s.tightestItem()
	if item == root {
		return tally.Found(&s.grid)
	}
	s.cover(item)
	for n := s.nodes[item].down; n != item; n = s.nodes[n].down {
		if last := s.nodes[n].down == item; !last && !tally.Guess() {
			return false
		}
		s.grid[n.option()/9] = uint8(n.option()%9 + 1)
		s.choose(n)
		if !s.explore(tally) {
			return false
		}
		s.unchoose(n)
	}
	s.uncover(item)
	return true
}

// itemsOf has, for each cell and each digit less one, the items that putting the
// digit there would cover.
var itemsOf = func() (items [solver.NumCells][9][optionSize]link) {
	const cells, rows, columns, boxes = 1, 1 + 81, 1 + 2*81, 1 + 3*81 // where each kind of item starts
	for cell := range link(solver.NumCells) {
		row, column := cell/9, cell%9
		box := row/3*3 + column/3
		for digit := range link(9) {
			items[cell][digit] = [...]link{cells + cell, rows + row*9 + digit, columns + column*9 + digit, boxes + box*9 + digit}
		}
	}
	return items
}()
