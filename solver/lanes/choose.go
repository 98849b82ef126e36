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
// is worth, since losing one then goes further. _generate/avx2_choose.go
// computes the same for 32 boards at once.
type chooser struct {
	cells [128]tally
	// A cell's far peers are those of its two triads, plus itself:
	across [32]tally // row + box − 2 × the row's triad, by cell/3
	down   [32]tally // column − 2 × the column's triad, by 9×band + column
}

// weights are what a far peer is worth, by its number of candidates.
var weights = [10]tally{2: 5, 3: 2, 1, 1, 1, 1, 1, 1}

// A tally has a field of seven bits for each digit, which the far peers of a
// cell cannot overflow. In the tally of one cell, the top bit marks a pair.
type tally = uint64

const fieldBits, fieldMask = 7, 1<<7 - 1

// tallies maps a cell's candidates to its weight in the field of each.
var tallies = func() (t [512]tally) {
	for set := range t {
		count := bits.OnesCount(uint(set))
		for d := range 9 {
			t[set] += tally(set>>d&1) * weights[count] << (fieldBits * d)
		}
		if count == 2 {
			t[set] |= 1 << 63
		}
	}
	return t
}()

func (ch *chooser) choose(b *board) solver.Cell {
	var pairs [3]uint64
	for band := range pairs {
		pairs[band] = ch.sumBand(b, band)
	}
	for column := range 9 {
		top, middle, bottom := ch.down[column], ch.down[9+column], ch.down[18+column]
		ch.down[column], ch.down[9+column], ch.down[18+column] = middle+bottom-top, top+bottom-middle, top+middle-bottom
	}
	if pairs == [3]uint64{} {
		return ch.bestOfAll(b)
	}

	// The key is the score, then the cell's number inverted.
	var best uint64
	for half, rest := range [2]uint64{pairs[0] | pairs[1]<<27, pairs[2]} {
		for ; rest != 0; rest &= rest - 1 {
			c := uint(54*half+bits.TrailingZeros64(rest)) % 128
			// Each field of a pair's tally holds 5, which is binary 101.
			first := ch.cells[c] & -ch.cells[c]
			second := ch.cells[c] - 5*first
			peers := ch.farPeers(c)
			score := peers>>(bits.TrailingZeros64(first)&63)&fieldMask + peers>>(bits.TrailingZeros64(second)&63)&fieldMask
			best = max(best, score<<8|uint64(^uint8(c)))
		}
	}
	return solver.Cell(^uint8(best))
}

// sumBand fills in the band's cells and across, leaves the sum of each column's
// triad in down, and returns a bit for each of its cells that is a pair.
func (ch *chooser) sumBand(b *board, band int) (pairs uint64) {
	low, cells := (*[27]uint8)(b[27*band:]), (*[27]tally)(ch.cells[27*band:])
	nines := b.eight(solver.NumCells+3*band) >> (3 * band & 7) << 8
	var triads [9]tally
	for i := range triads {
		cell, to := (*[3]uint8)(low[3*i:]), (*[3]tally)(cells[3*i:])
		x := tallies[uint64(cell[0])|nines&256]
		y := tallies[uint64(cell[1])|nines>>1&256]
		z := tallies[uint64(cell[2])|nines>>2&256]
		to[0], to[1], to[2], triads[i] = x, y, z, x+y+z
		pairs = pairs>>3 | (x>>63+y>>63*2+z>>63*4)<<24
		nines >>= 3
	}
	down, across := (*[9]tally)(ch.down[9*band:]), (*[9]tally)(ch.across[9*band:])
	for column := range down {
		down[column] = cells[column] + cells[9+column] + cells[18+column]
	}
	left, middle, right := down[0]+down[1]+down[2], down[3]+down[4]+down[5], down[6]+down[7]+down[8]
	for i := 0; i < 7; i += 3 {
		x, y, z := triads[i], triads[i+1], triads[i+2]
		across[i], across[i+1], across[i+2] = left+y+z-x, middle+x+z-y, right+x+y-z
	}
	return pairs
}

// triadsOf holds each cell's index in across and in down.
var triadsOf = func() (t [128][2]uint8) {
	for c := range uint8(solver.NumCells) {
		t[c] = [2]uint8{c / 3, c/27*9 + c%9}
	}
	return t
}()

func (ch *chooser) farPeers(c uint) tally {
	return ch.across[triadsOf[c][0]%32] + ch.down[triadsOf[c][1]%32] + ch.cells[c]
}

// bestOfAll chooses on a board that has no pair.
func (ch *chooser) bestOfAll(b *board) (best solver.Cell) {
	fewest, highest := 10, tally(0)
	for c := range solver.Cell(solver.NumCells) {
		at, _ := b.nine(c)
		set := uint(b[c]) | uint(*at>>(c%8)&1)<<8
		count := bits.OnesCount(set)
		if count < 2 || count > fewest {
			continue
		}
		score, peers := tally(0), ch.farPeers(uint(c))
		for ; set != 0; set &= set - 1 {
			score += peers >> (fieldBits * bits.TrailingZeros(set) & 63) & fieldMask
		}
		if count < fewest || score > highest {
			best, fewest, highest = c, count, score
		}
	}
	return best
}
