package lanes

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// A kernel does the work that depends on the instruction set. All kernels
// compute the same functions, bit for bit.
type kernel interface {
	// lanes is the number of positions that a round advances.
	lanes() int
	// load makes a puzzle's board.
	load(b *board, puzzle *solver.Grid)
	// store reads the solution off a solved board.
	store(solution *solver.Grid, b *board)
	// round propagates in the boards of the first lanes() nodes.
	round(nodes *[maxLanes]*node) report
	// choose sets cells[i] to the cell to branch on in nodes[i], for i < n.
	// It may overwrite the rest of both tables.
	choose(cells *[maxLanes]solver.Cell, nodes *[maxLanes]*node, n int)
}

const maxLanes = 256

// A report tells what a round has made of each lane.
type report struct {
	alive  laneSet // no contradiction is in sight
	moved  laneSet // the last sweep left some cell newly single
	solved laneSet // every cell is single
}

// A board holds the 729 candidates of one position:
//
//	byte c, bit d              cell c may hold digit d+1, for d < 8
//	byte 81 + c/8, bit c%8     cell c may hold a 9
//
// The other bits mean nothing.
type board [96]uint8

func (b *board) nine(c solver.Cell) (at *uint8, bit uint8) {
	return &b[solver.NumCells+c/8], 1 << (c % 8)
}

// split leaves only the lowest candidate of a cell in b, and copies b to rest
// without that candidate. The cell has at least two, so that one is not a 9.
func (b *board) split(c solver.Cell, rest *board) {
	*rest = *b
	rest[c] = b[c] & (b[c] - 1)
	b[c] &= -b[c]
	at, bit := b.nine(c)
	*at &^= bit
}

// The circuit's workspace starts with a word for each bit of a board. Two flags
// for each cell follow, and then the report. See _generate/circuit.go.
const (
	aliveWord = 8*len(board{}) + 2*solver.NumCells + iota
	movedWord
	solvedWord
	numWords
)

// A laneSet has a bit for each lane.
type laneSet [maxLanes / 64]uint64

func (s *laneSet) add(lane int)      { s[uint8(lane)/64] |= 1 << (lane & 63) }
func (s *laneSet) remove(lane int)   { s[uint8(lane)/64] &^= 1 << (lane & 63) }
func (s *laneSet) has(lane int) bool { return s[uint8(lane)/64]&(1<<(lane&63)) != 0 }

func (s laneSet) minus(t laneSet) laneSet {
	for i := range s {
		s[i] &^= t[i]
	}
	return s
}

func (s laneSet) len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// each yields the lanes of the set, lowest first.
func (s laneSet) each(yield func(lane int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// take removes and returns the lowest lane of a set that is not empty.
func (s *laneSet) take() int {
	i := 0
	for s[i] == 0 {
		i++
	}
	lane := 64*i + bits.TrailingZeros64(s[i])
	s.remove(lane)
	return lane
}
