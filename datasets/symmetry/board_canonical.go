package symmetry

import (
	"bytes"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/solver"
)

// BoardClass returns the hash that a board shares with its equivalents and with no
// other. Unless the board is a valid 4×4, 6×6 or 9×9 with no pencilmarks, ok is false.
func BoardClass(b solver.Board) (class xxh3.Uint128, ok bool) {
	if g := b.Grid(); g != nil && g.Validate() == nil {
		return gridClass(g), true
	}
	var search smallSearch
	if !search.run(b) {
		return xxh3.Uint128{}, false
	}
	return xxh3.Hash128Seed(search.best[:len(b.Cells)], uint64(b.Shape.BoxRows())), true
}

// gridClass returns the hash that a grid shares with its equivalents. The parts of a
// split follow from it, so it must never change.
//
// A solution never has the hash of a puzzle that is not unique: if the givens were a
// solution, the puzzle would be.
func gridClass(grid *solver.Grid) xxh3.Uint128 {
	form := Canonical(grid)
	return xxh3.Hash128(form[:])
}

// smallSize is the largest size at which every order of the columns can be tried.
const smallSize = 6

// A smallSearch finds the least equivalent of a small board, in reading order.
// For each order of the columns it chooses row after row, and turns back at the
// first that is worse than the best so far.
type smallSearch struct {
	size, height int // of the board, and of a band
	cells, best  [smallSize * smallSize]uint8
	columns      [smallSize]uint8
}

// labels number the digits in the order in which they first appear.
type labels struct {
	of   [smallSize + 1]uint8
	used uint8
}

// run sets s.best, and reports whether the board is one that it can take.
func (s *smallSearch) run(b solver.Board) bool {
	s.size, s.height = b.Shape.Size(), b.Shape.BoxRows()
	if s.size > smallSize || b.Validate() != nil {
		return false
	}
	s.forgetFrom(0)
	copy(s.cells[:], b.Cells)
	s.tryColumns(b.Shape)
	if b.Shape == b.Shape.Transposed() {
		for cell, value := range b.Cells {
			s.cells[cell%s.size*s.size+cell/s.size] = value
		}
		s.tryColumns(b.Shape)
	}
	return true
}

// forgetFrom makes the best rows from one on worse than any.
func (s *smallSearch) forgetFrom(row int) {
	for cell := row * s.size; cell < len(s.best); cell++ {
		s.best[cell] = smallSize + 1
	}
}

func (s *smallSearch) tryColumns(shape solver.Shape) {
	for _, s.columns = range smallColumnOrders()[shape] {
		s.tryRows(0, 0, 0, labels{})
	}
}

// tryRows chooses the rows from place on. Those before, which are the set taken
// and end with the row last, are as good as the best.
func (s *smallSearch) tryRows(place int, taken uint, last int, before labels) {
	if place == s.size {
		return
	}
	best := s.best[place*s.size:][:s.size]
	for row := range s.size {
		leavesBand := place%s.height != 0 && row/s.height != last/s.height
		if taken>>row&1 != 0 || leavesBand {
			continue
		}
		after := before
		var line [smallSize]uint8
		for i, column := range s.columns[:s.size] {
			line[i] = after.label(s.cells[row*s.size+int(column)])
		}
		order := bytes.Compare(line[:s.size], best)
		if order < 0 {
			copy(best, line[:])
			s.forgetFrom(place + 1)
		}
		if order <= 0 {
			s.tryRows(place+1, taken|1<<row, row, after)
		}
	}
}

func (l *labels) label(value uint8) uint8 {
	if value != 0 && l.of[value] == 0 {
		l.used++
		l.of[value] = l.used
	}
	return l.of[value]
}

// smallColumnOrders lists, for each small shape, the orders that keep each stack together.
var smallColumnOrders = sync.OnceValue(func() map[solver.Shape][][smallSize]uint8 {
	all := map[solver.Shape][][smallSize]uint8{}
	for _, shape := range solver.Shapes() {
		if shape.Size() <= smallSize {
			all[shape] = completeOrders(shape, nil)
		}
	}
	return all
})

// completeOrders returns the orders that start with some columns.
func completeOrders(shape solver.Shape, start []uint8) (all [][smallSize]uint8) {
	if len(start) == shape.Size() {
		var order [smallSize]uint8
		copy(order[:], start)
		return append(all, order)
	}
	width := uint8(shape.BoxColumns())
	for column := range uint8(shape.Size()) {
		leavesStack := len(start)%int(width) != 0 && column/width != start[len(start)-1]/width
		if !leavesStack && !slices.Contains(start, column) {
			all = append(all, completeOrders(shape, append(start, column))...)
		}
	}
	return all
}
