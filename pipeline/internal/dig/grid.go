package dig

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// A cellSet has a bit for each cell: cells 0 to 63 in low, the rest in high.
type cellSet struct{ low, high uint64 }

func (s cellSet) and(t cellSet) cellSet     { return cellSet{s.low & t.low, s.high & t.high} }
func (s cellSet) or(t cellSet) cellSet      { return cellSet{s.low | t.low, s.high | t.high} }
func (s cellSet) xor(t cellSet) cellSet     { return cellSet{s.low ^ t.low, s.high ^ t.high} }
func (s cellSet) without(t cellSet) cellSet { return cellSet{s.low &^ t.low, s.high &^ t.high} }
func (s cellSet) empty() bool               { return s.low|s.high == 0 }
func (s cellSet) len() int                  { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

func only(c uint8) cellSet { return cellSet{1 << c, 1 << (c - 64)} }

// peers returns the cells that share a unit with any of s, and those of s.
func (s cellSet) peers() (peers cellSet) {
	for rest := s.low; rest != 0; rest &= rest - 1 {
		peers = peers.or(peersOf[bits.TrailingZeros64(rest)])
	}
	for rest := s.high; rest != 0; rest &= rest - 1 {
		peers = peers.or(peersOf[64+bits.TrailingZeros64(rest)])
	}
	return peers
}

var cellsOf, peersOf = func() (cells [solver.NumUnits]cellSet, peers [solver.NumCells]cellSet) {
	for u := range cells {
		for _, c := range solver.Unit(u).Cells() {
			cells[u] = cells[u].or(only(uint8(c)))
		}
		for _, c := range solver.Unit(u).Cells() {
			peers[c] = peers[c].or(cells[u])
		}
	}
	return cells, peers
}()

// A partialGrid is a solution with some of its cells dug out. It can often tell
// without a solver what taking a clue does to a unique puzzle.
type partialGrid struct {
	solution solver.Grid
	clues    cellSet
	places   [10]cellSet // where the solution has each digit
}

func newPartialGrid(puzzle, solution *solver.Grid) partialGrid {
	s := partialGrid{solution: *solution}
	for c, digit := range solution {
		s.places[digit] = s.places[digit].or(only(uint8(c)))
		if puzzle[c] != 0 {
			s.toggle(uint8(c))
		}
	}
	return s
}

// toggle notes that a cell has gained its clue, or lost it.
func (s *partialGrid) toggle(c uint8) { s.clues = s.clues.xor(only(c)) }

// forced reports whether the clues make blank cell c a naked or hidden single.
// Then the puzzle has the same solutions with that cell as without it.
func (s *partialGrid) forced(c uint8) bool {
	seen, candidates := peersOf[c].and(s.clues), 0
	for _, places := range s.places[1:] {
		if places.and(seen).empty() {
			candidates++
		}
	}
	if candidates == 1 {
		return true
	}
	closed := s.places[s.solution[c]].and(s.clues).peers().or(s.clues).or(only(c))
	for _, u := range solver.Cell(c).Units() {
		if cellsOf[u].without(closed).empty() {
			return true
		}
	}
	return false
}

// swapChain returns a closed chain of blanks through cell c that hold just two digits,
// or no cells. Swapping those digits gives a second solution.
func (s *partialGrid) swapChain(c uint8) cellSet {
	digit := s.solution[c]
	for other := uint8(1); other <= 9; other++ {
		if other == digit || !s.places[other].and(peersOf[c]).and(s.clues).empty() {
			continue
		}
		both := s.places[digit].or(s.places[other])
		chain := only(c)
		for ends := chain; ends.and(s.clues).empty(); chain = chain.or(ends) {
			ends = ends.peers().and(both).without(chain)
			if ends.empty() {
				return chain
			}
		}
	}
	return cellSet{}
}
