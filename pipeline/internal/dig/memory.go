package dig

import (
	"encoding/binary"

	"github.com/gridmill/gridmill/solver"
)

// setsPerCell is as many as fill a cache line.
const setsPerCell = 4

// A Memory holds unavoidable sets of one solution: cells in which another grid differs
// from it, so that every unique puzzle has a clue among them. It saves a digger that
// returns to the same solution from asking again, and never changes what is dug.
//
// The zero value is empty.
type Memory struct {
	// Each cell has the sets that last showed its clue to be needed, the latest first.
	sets [solver.NumCells][setsPerCell]cellSet
}

// add remembers a set that showed the clue of cell c to be needed.
func (m *Memory) add(c uint8, set cellSet) {
	if m != nil {
		m.moveUp(c, setsPerCell-1, set)
	}
}

// moveUp puts a set first among those of cell c, and drops the one at place i.
func (m *Memory) moveUp(c uint8, i int, set cellSet) {
	copy(m.sets[c][1:i+1], m.sets[c][:i])
	m.sets[c][0] = set
}

// misses reports whether the clues miss a set of cell c, and so allow a second solution.
func (m *Memory) misses(c uint8, clues cellSet) bool {
	if m == nil {
		return false
	}
	for i, set := range &m.sets[c] {
		if set.empty() {
			break
		}
		if set.and(clues).empty() {
			m.moveUp(c, i, set)
			return true
		}
	}
	return false
}

// learn takes two solutions of the puzzle, before the verdict on it.
func (d *Digger) learn(first, second *solver.Grid) {
	if !d.digging {
		return
	}
	a, b := d.grid.differences(first), d.grid.differences(second)
	if a.empty() || !b.empty() && b.len() < a.len() {
		a = b // a smaller set stays clear of more clues
	}
	d.Memory.add(uint8(d.queue[d.tried-1]), a)
}

// differences returns the cells in which a grid is not the solution. It takes eight at a time.
func (s *partialGrid) differences(other *solver.Grid) cellSet {
	const (
		lowBits  = 0x7f7f7f7f7f7f7f7f // adding them carries any difference to its byte's top bit
		topBits  = 0x8080808080808080
		toOneEnd = 0x0002040810204081 // multiplying by it gathers the top bits in the last byte
	)
	var words [2]uint64
	for c := 0; c < solver.NumCells-1; c += 8 {
		unlike := binary.LittleEndian.Uint64(other[c:]) ^ binary.LittleEndian.Uint64(s.solution[c:])
		words[c/64] |= (unlike + lowBits) & topBits * toOneEnd >> 56 << (c % 64)
	}
	cells := cellSet{words[0], words[1]}
	if last := uint8(solver.NumCells - 1); other[last] != s.solution[last] {
		cells = cells.or(only(last))
	}
	return cells
}
