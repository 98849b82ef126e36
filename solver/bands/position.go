package bands

import (
	"encoding/binary"
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// A position is a grid partly filled in.
//
// A digit learns of what the others have done only when it is next visited.
// Until then its open cells may include filled ones.
type position struct {
	placed digitCells // where each digit stands
	open   digitCells // where else it may stand
	filled cells      // where any digit stands
	single cells      // cells known to have one candidate
}

// stale returns a spare bit that counts as a cell which is always filled. So a
// digit that has it among its open cells gets a visit, which removes it.
func stale() cells { return cells{lower: 1 << 31} }

// start leaves every digit open in every blank, and makes the givens singles.
func (p *position) start(puzzle *solver.Grid) {
	var holding [16][4]uint32 // the cells of each value, by band; the sizes spare a bounds check
	for row := range 3 {
		top, middle, bottom := (*[9]uint8)(puzzle[9*row:]), (*[9]uint8)(puzzle[27+9*row:]), (*[9]uint8)(puzzle[54+9*row:])
		bit := uint32(1) << (rowStride * uint(row))
		for column := range 9 {
			holding[top[column]%16][0] |= bit
			holding[middle[column]%16][1] |= bit
			holding[bottom[column]%16][2] |= bit
			bit <<= 1
		}
	}
	join := func(w *[4]uint32) cells { return cells{uint64(w[0]) | uint64(w[1])<<32, uint64(w[2])} }
	blanks := join(&holding[0])
	for digit := range 9 {
		p.open.set(digit, join(&holding[digit+1]).or(blanks).or(stale()))
	}
	p.placed, p.filled, p.single = digitCells{}, stale(), blanks.others()
}

func (p *position) solved() bool { return p.filled.others().empty() }

// split leaves in next the position with the lowest candidate of a cell placed,
// and in p the position without that candidate.
func (p *position) split(cell place, next *position) {
	candidates, only := p.open.at(cell), cell.only()
	digit, rest := bits.TrailingZeros64(candidates), candidates&(candidates-1)
	open := p.open.get(digit).without(only).or(stale())

	*next = *p
	next.open.set(digit, open.without(only.rowMates()))
	next.placed.set(digit, p.placed.get(digit).or(only))
	next.filled = p.filled.or(only)

	p.open.set(digit, open)
	if rest&(rest-1) == 0 {
		p.single = only
	}
}

// write stores the placed digits in g, and blanks in its other cells.
func (p *position) write(g *solver.Grid) {
	at := func(digit int) cells { return p.placed.get(digit - 1) }
	ones := at(1).or(at(3)).or(at(5)).or(at(7)).or(at(9))
	twos := at(2).or(at(3)).or(at(6)).or(at(7))
	fours := at(4).or(at(5)).or(at(6)).or(at(7))
	eights := at(8).or(at(9))
	writeBand((*[27]uint8)(g[0:]), ones.upper, twos.upper, fours.upper, eights.upper)
	writeBand((*[27]uint8)(g[27:]), ones.upper>>32, twos.upper>>32, fours.upper>>32, eights.upper>>32)
	writeBand((*[27]uint8)(g[54:]), ones.lower, twos.lower, fours.lower, eights.lower)
}

// writeBand takes the cells whose digit has each of the four binary places set.
func writeBand(band *[27]uint8, ones, twos, fours, eights uint64) {
	for i := 0; i <= 18; i += 9 {
		row := spread[ones&oneRow] + 2*spread[twos&oneRow] + 4*spread[fours&oneRow] + 8*spread[eights&oneRow]
		binary.LittleEndian.PutUint64(band[i:], row&^0xf0)
		band[i+8] = uint8(row) >> 4
		ones, twos, fours, eights = ones>>rowStride, twos>>rowStride, fours>>rowStride, eights>>rowStride
	}
}
