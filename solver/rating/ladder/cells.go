package ladder

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// A cellSet has a bit for each cell in reading order: the first two bands in
// lo, and the last in hi. No row or box straddles the words.
type cellSet struct{ lo, hi uint64 }

const cellsInLo = 54

var allCells = cellSet{1<<cellsInLo - 1, 1<<27 - 1}

func (s cellSet) and(t cellSet) cellSet     { return cellSet{s.lo & t.lo, s.hi & t.hi} }
func (s cellSet) or(t cellSet) cellSet      { return cellSet{s.lo | t.lo, s.hi | t.hi} }
func (s cellSet) xor(t cellSet) cellSet     { return cellSet{s.lo ^ t.lo, s.hi ^ t.hi} }
func (s cellSet) without(t cellSet) cellSet { return cellSet{s.lo &^ t.lo, s.hi &^ t.hi} }
func (s cellSet) any() bool                 { return s.lo|s.hi != 0 }
func (s cellSet) meets(t cellSet) bool      { return s.and(t).any() }
func (s cellSet) has(cell int) bool         { return s.meets(only[cell]) }
func (s cellSet) count() int                { return bits.OnesCount64(s.lo) + bits.OnesCount64(s.hi) }

// first returns the lowest cell of a set that is not empty.
func (s cellSet) first() int {
	if s.lo != 0 {
		return bits.TrailingZeros64(s.lo)
	}
	return cellsInLo + bits.TrailingZeros64(s.hi)
}

// rest returns the set without its lowest cell.
func (s cellSet) rest() cellSet {
	if s.lo != 0 {
		return cellSet{s.lo & (s.lo - 1), s.hi}
	}
	return cellSet{0, s.hi & (s.hi - 1)}
}

// seenByAll returns the cells that are peers of every cell in the set.
func (s cellSet) seenByAll() cellSet {
	seen := allCells
	for ; s.any(); s = s.rest() {
		seen = seen.and(peers[s.first()])
	}
	return seen
}

// list returns the cells in reading order.
func (s cellSet) list() (cells []solver.Cell) {
	for ; s.any(); s = s.rest() {
		cells = append(cells, solver.Cell(s.first()))
	}
	return cells
}

// A mask is a set of digits, or of a unit's nine positions. Inside the package
// both count from 0.
type mask uint16

const allDigits mask = 1<<9 - 1

func (m mask) first() int     { return bits.TrailingZeros32(uint32(m) | 1<<16) }
func (m mask) rest() mask     { return m & (m - 1) }
func (m mask) count() int     { return bits.OnesCount16(uint16(m)) }
func (m mask) several() bool  { return m.rest() != 0 }
func (m mask) single() bool   { return m != 0 && m.rest() == 0 }
func (m mask) has(i int) bool { return m>>uint(i)&1 != 0 }

func bit(i int) mask { return 1 << (uint(i) & 15) }

// Units are numbered as in package solver.
const (
	firstRow    = 0
	firstColumn = 9
	firstBox    = 18
)

// scanOrder is the order in which singles and sets go through the units.
var scanOrder = [solver.NumUnits]int{
	18, 19, 20, 21, 22, 23, 24, 25, 26, 9, 10, 11, 12, 13, 14, 15, 16, 17, 0, 1, 2, 3, 4, 5, 6, 7, 8,
}

var (
	only      = forCells(onlyCell)
	peers     = forCells(peersOf)
	unitsOf   = forCells(boxRowColumn)
	peerOrder = forCells(peersInOrder)
	inUnit    = forUnits(cellsOfUnit)
	unitCells = forUnits(solver.Unit.Cells)
)

func forCells[T any](f func(solver.Cell) T) (table [solver.NumCells]T) {
	for c := range table {
		table[c] = f(solver.Cell(c))
	}
	return table
}

func forUnits[T any](f func(solver.Unit) T) (table [solver.NumUnits]T) {
	for u := range table {
		table[u] = f(solver.Unit(u))
	}
	return table
}

func onlyCell(c solver.Cell) cellSet {
	if c < cellsInLo {
		return cellSet{lo: 1 << c}
	}
	return cellSet{hi: 1 << (c - cellsInLo)}
}

func cellsOfUnit(u solver.Unit) (s cellSet) {
	for _, c := range u.Cells() {
		s = s.or(onlyCell(c))
	}
	return s
}

func peersOf(c solver.Cell) (s cellSet) {
	for _, u := range c.Units() {
		s = s.or(inUnit[u])
	}
	return s.without(onlyCell(c))
}

// boxRowColumn returns a cell's units in the order that loops and chains use.
func boxRowColumn(c solver.Cell) [3]solver.Unit {
	units := c.Units()
	return [3]solver.Unit{units[2], units[0], units[1]}
}

// peersInOrder lists a cell's box, the rest of its row and the rest of its column.
func peersInOrder(c solver.Cell) (order [20]solver.Cell) {
	listed, n := onlyCell(c), 0
	for _, u := range boxRowColumn(c) {
		for _, peer := range &unitCells[u] {
			if !listed.meets(only[peer]) {
				listed, order[n] = listed.or(only[peer]), peer
				n++
			}
		}
	}
	return order
}

// cellsAt returns the cells at some positions of a unit.
func cellsAt(unit int, positions mask) (s cellSet) {
	for ; positions != 0; positions = positions.rest() {
		s = s.or(only[unitCells[unit][positions.first()]])
	}
	return s
}

// positionsOf returns where some cells lie in a unit.
func positionsOf(unit int, cells cellSet) (positions mask) {
	for i, c := range &unitCells[unit] {
		if cells.has(int(c)) {
			positions |= bit(i)
		}
	}
	return positions
}

// The first cell of each row of a word, and those of each box's top row.
const (
	rowStarts = 1 | 1<<9 | 1<<18 | 1<<27 | 1<<36 | 1<<45
	boxStarts = 0o111 | 0o111<<27
)

// rows returns every cell of the rows that the set meets.
func (s cellSet) rows() cellSet { return cellSet{wholeRows(s.lo), wholeRows(s.hi)} }

func wholeRows(w uint64) uint64 {
	const low = rowStarts * 0xff
	return ((w&low + low) | w) >> 8 & rowStarts * 0x1ff
}

// boxes returns every cell of the boxes that the set meets.
func (s cellSet) boxes() cellSet { return cellSet{wholeBoxes(s.lo), wholeBoxes(s.hi)} }

func wholeBoxes(w uint64) uint64 {
	w |= w>>9 | w>>18
	return (w | w>>1 | w>>2) & boxStarts * 0o007_007_007
}

// columns returns every cell of the columns that the set meets.
func (s cellSet) columns() cellSet {
	w := s.lo | s.lo>>27 | s.hi
	w = (w | w>>9 | w>>18) & 0x1ff * rowStarts
	return cellSet{w, w & (1<<27 - 1)}
}
