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
	"github.com/gridmill/gridmill/solver/adapter"
)

// New returns a solver that works on one puzzle at a time.
func New(opts solver.Options) solver.Solver { return adapter.New(new(searcher).search, opts) }

type searcher struct {
	matrix
	grid solver.Grid // the givens, and the options chosen so far
}

func (s *searcher) search(puzzle solver.Grid, tally *adapter.Tally) {
	s.grid = puzzle
	s.reset()

	// The givens cover their items first, while those are still empty. That is
	// quicker than to link the options that they rule out, and unlink them again.
	for cell, given := range puzzle {
		if given != 0 {
			for _, item := range &itemsOf[cell*9+int(given)-1] {
				s.cover(item)
			}
		}
	}
	for o := range option(numOptions) {
		s.add(o, &itemsOf[o])
	}
	s.explore(tally)
}

// explore is Algorithm X. It reports whether the search is to go on, and if so
// leaves the matrix as it found it.
func (s *searcher) explore(tally *adapter.Tally) bool {
	item, found := s.tightestItem()
	if !found {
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

// itemsOf has the items that each option covers.
var itemsOf = func() (items [numOptions][optionSize]link) {
	const rows, columns, boxes = 81, 2 * 81, 3 * 81 // where each kind of item starts, after the cells
	for o := range link(numOptions) {
		cell, digit := o/9, o%9
		row, column := cell/9, cell%9
		box := row/3*3 + column/3
		items[o] = [...]link{cell, rows + row*9 + digit, columns + column*9 + digit, boxes + box*9 + digit}
	}
	return items
}()
