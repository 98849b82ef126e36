package lanes

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// A chooser finds the cell to branch on: among those with the fewest
// candidates, the first with the highest score.
//
// A cell scores for each candidate that it shares with one of its 16 far peers,
// those outside its two triads. The fewer candidates that peer has, the more it
// is worth, since losing one then goes further. The vector kernels compute
// the same for many boards at once: see internal/generate/choose.go.
//
// The tables are so long that an index of one byte needs no check.
type chooser struct {
	cells [256]tally
	// The far peers of a cell add up to the cell and one element of each of these.
	across [256]tally // by cell/3: the row and the box, less twice the triad that they share
	down   [256]tally // by 9×band + column: the column, less twice its triad
}

const pairWeight = 5

// weights are what a far peer is worth, by its number of candidates.
var weights = [10]tally{2: pairWeight, 3: 2, 1, 1, 1, 1, 1, 1}

// A tally has a field of seven bits for each digit, which the far peers of a
// cell cannot overflow. In the tally of one cell, the top bit marks a pair.
type tally uint64

const (
	fieldBits = 7
	fieldMask = 1<<fieldBits - 1
	pairFlag  = 1 << 63
)

// tallies maps a cell's candidates to its weight in the field of each.
var tallies = func() (t [512]tally) {
	for set := range t {
		count := bits.OnesCount(uint(set))
		for d := range 9 {
			t[set] += tally(set>>d&1) * weights[count] << (fieldBits * d)
		}
		if count == 2 {
			t[set] |= pairFlag
		}
	}
	return t
}()

// total adds up the fields, whose sum must fit in a byte. They are added in
// twos to give them room, and the product then gathers them at the top.
func (t tally) total() uint64 {
	const ones = 1 | 1<<14 | 1<<28 | 1<<42 | 1<<56
	return uint64((t&(ones*fieldMask) + t>>fieldBits&(ones*fieldMask)) * ones >> 56)
}

func (ch *chooser) choose(b *board) solver.Cell {
	early, late := b.eight(solver.NumCells), b.eight(solver.NumCells+6) // the nines from cells 0 and 48 on
	top := lookUp((*[27]tally)(ch.cells[0:]), (*[9]tally)(ch.across[0:]), (*[27]uint8)(b.bytes[0:]), early)
	middle := lookUp((*[27]tally)(ch.cells[27:]), (*[9]tally)(ch.across[9:]), (*[27]uint8)(b.bytes[27:]), early>>27)
	bottom := lookUp((*[27]tally)(ch.cells[54:]), (*[9]tally)(ch.across[18:]), (*[27]uint8)(b.bytes[54:]), late>>6)
	ch.sumAcross()
	ch.sumDown()
	if top|middle|bottom == 0 {
		return ch.bestOfAll(b)
	}
	return solver.Cell(^uint8(max(ch.bestPair(0, top|middle<<27), ch.bestPair(54, bottom))))
}

// lookUp finds the tallies of a band's cells and of its rows' triads, and
// returns a bit for each cell that is a pair.
func lookUp(cells *[27]tally, triads *[9]tally, low *[27]uint8, nines uint64) (pairs uint64) {
	for i := range triads {
		x := tallies[uint64(low[3*i])|nines&1<<8]
		y := tallies[uint64(low[3*i+1])|nines&2<<7]
		z := tallies[uint64(low[3*i+2])|nines&4<<6]
		cells[3*i], cells[3*i+1], cells[3*i+2], triads[i] = x, y, z, x+y+z
		pairs = pairs>>3 | uint64(x>>63+y>>63*2+z>>63*4)<<24
		nines >>= 3
	}
	return pairs
}

// sumAcross replaces the rows' triads with what across is to hold.
func (ch *chooser) sumAcross() {
	for i := 0; i < 27; i += 9 {
		t := (*[9]tally)(ch.across[i:])
		left, middle, right := t[0]+t[3]+t[6], t[1]+t[4]+t[7], t[2]+t[5]+t[8]
		t[0], t[1], t[2] = left+t[1]+t[2]-t[0], middle+t[0]+t[2]-t[1], right+t[0]+t[1]-t[2]
		t[3], t[4], t[5] = left+t[4]+t[5]-t[3], middle+t[3]+t[5]-t[4], right+t[3]+t[4]-t[5]
		t[6], t[7], t[8] = left+t[7]+t[8]-t[6], middle+t[6]+t[8]-t[7], right+t[6]+t[7]-t[8]
	}
}

func (ch *chooser) sumDown() {
	for i := range 9 {
		t := &ch.cells
		x, y, z := t[i]+t[i+9]+t[i+18], t[i+27]+t[i+36]+t[i+45], t[i+54]+t[i+63]+t[i+72]
		ch.down[i], ch.down[i+9], ch.down[i+18] = y+z-x, x+z-y, x+y-z
	}
}

// acrossOf and downOf give a cell's index in across and in down.
var acrossOf, downOf = func() (across, down [256]uint8) {
	for c := range uint8(solver.NumCells) {
		across[c], down[c] = c/3, c/27*9+c%9
	}
	return across, down
}()

// score takes a cell whose own weight is given.
func (ch *chooser) score(c uint8, weight tally) uint64 {
	farPeers := ch.cells[c] + ch.across[acrossOf[c]] + ch.down[downOf[c]]
	return (farPeers & (ch.cells[c] &^ pairFlag / weight * fieldMask)).total()
}

// bestPair returns the highest score of some cells, followed by a byte that is
// the cell's number inverted.
func (ch *chooser) bestPair(first int, pairs uint64) (best uint64) {
	for ; pairs != 0; pairs &= pairs - 1 {
		c := uint8(first + bits.TrailingZeros64(pairs))
		best = max(best, ch.score(c, pairWeight)<<8|uint64(^c))
	}
	return best
}

// bestOfAll chooses on a board that has no pair.
func (ch *chooser) bestOfAll(b *board) (best solver.Cell) {
	fewest, highest := 10, uint64(0)
	for c := range solver.Cell(solver.NumCells) {
		count := bits.OnesCount8(b.bytes[c])
		if at, bit := b.nine(c); *at&bit != 0 {
			count++
		}
		if count < 2 || count > fewest {
			continue
		}
		if score := ch.score(uint8(c), weights[count]); count < fewest || score > highest {
			best, fewest, highest = c, count, score
		}
	}
	return best
}
