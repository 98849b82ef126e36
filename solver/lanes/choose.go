package lanes

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

func (*plain) choose(cells *[maxLanes]solver.Cell, nodes *[maxLanes]*node, n int) {
	for i, node := range nodes[:n] {
		cells[i] = node.choose()
	}
}

// choose returns the cell to branch on: among those with the fewest candidates,
// the first whose candidates occur most among its peers. A peer with two
// candidates counts three times, since losing one decides it.
func (b *board) choose() solver.Cell {
	var sets [solver.NumCells]uint16
	var lines, boxes [2][9]tally
	var triads [2][9][3]tally
	for c := range solver.Cell(solver.NumCells) {
		at, _ := b.nine(c)
		sets[c] = uint16(b[c]) | uint16(*at>>(c%8)&1)<<8
		t := tallies[sets[c]]
		row, column := c/9, c%9
		triads[0][row][column/3] += t
		triads[1][column][row/3] += t
		lines[0][row] += t
		lines[1][column] += t
		boxes[0][row/3*3+column/3] += t
	}
	best, bestKey := solver.Cell(0), 0
	for c := range solver.Cell(solver.NumCells) {
		n := bits.OnesCount16(sets[c])
		if n < 2 {
			continue
		}
		row, column := c/9, c%9
		peers := lines[0][row] - triads[0][row][column/3] + lines[1][column] - triads[1][column][row/3] + boxes[0][row/3*3+column/3]
		key := (10 - n) << 10
		for set := sets[c]; set != 0; set &= set - 1 {
			key += int(peers >> (7 * bits.TrailingZeros16(set)) & 127)
		}
		if key > bestKey {
			best, bestKey = c, key
		}
	}
	return best
}

// A tally holds a count for each digit, in seven bits each.
type tally = uint64

var tallies = func() (t [512]tally) {
	for set := range t {
		for d := range 9 {
			t[set] += tally(set>>d&1) << (7 * d)
		}
		if bits.OnesCount(uint(set)) == 2 {
			t[set] *= 3
		}
	}
	return t
}()
