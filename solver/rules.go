package solver

import "encoding/binary"

// digitBits has bit d set for each digit d.
const digitBits = 0b11_1111_1110

// Clash is [Board.Clash], and is four times as quick to find none.
func (g *Grid) Clash() (Clash, bool) {
	if !g.clashes() {
		return Clash{}, false
	}
	return g.Board().firstClash()
}

// clashes is a quick test for a clash, with no branches. The digits of a column
// or a box differ if the sum of their bits is also their union.
func (g *Grid) clashes() bool {
	var columnSums, columns [3]uint64 // of that column of each stack
	var excess uint64
	for band := range 3 {
		var boxSums, boxes uint64
		for row := range 3 {
			r := (*[9]uint8)(g[27*band+9*row:])
			a := stackBit[0][r[0]] | stackBit[1][r[3]] | stackBit[2][r[6]]
			b := stackBit[0][r[1]] | stackBit[1][r[4]] | stackBit[2][r[7]]
			c := stackBit[0][r[2]] | stackBit[1][r[5]] | stackBit[2][r[8]]
			columnSums[0], columnSums[1], columnSums[2] = columnSums[0]+a, columnSums[1]+b, columnSums[2]+c
			columns[0], columns[1], columns[2] = columns[0]|a, columns[1]|b, columns[2]|c
			all := a | b | c
			boxSums, boxes = boxSums+a+b+c, boxes|all
			excess |= all & (all>>16 | all>>32) // a digit in two triads of the row
		}
		excess |= boxSums ^ boxes
	}
	return excess|(columnSums[0]^columns[0])|(columnSums[1]^columns[1])|(columnSums[2]^columns[2]) != 0
}

// Solves reports whether g is a full grid that breaks no rule and keeps the
// givens of puzzle. It has no branches, since a check calls it for every row.
func (g *Grid) Solves(puzzle *Grid) bool { return g.keeps(puzzle) && g.isComplete() }

func (g *Grid) keeps(puzzle *Grid) bool {
	var changed uint64
	for _, i := range &wordStarts {
		givens := binary.LittleEndian.Uint64(puzzle[i:])
		changed |= (givens ^ binary.LittleEndian.Uint64(g[i:])) & (filled(givens) * 0xff)
	}
	return changed == 0
}

// stackBit holds each digit's bit in one of three 16-bit fields, one for each stack.
var stackBit = func() (bit [3][256]uint64) {
	for stack := range bit {
		for digit := 1; digit <= 9; digit++ {
			bit[stack][digit] = 1 << (16*stack + digit)
		}
	}
	return bit
}()

// isComplete reports whether every unit shows all nine digits, which leaves no
// room for a blank or a clash.
func (g *Grid) isComplete() bool {
	const eachStack = 1 | 1<<16 | 1<<32
	var left, middle, right uint64 // the digits in that column of each stack
	rows, boxes := uint64(digitBits), uint64(digitBits*eachStack)
	for band := range 3 {
		var box uint64
		for row := range 3 {
			r := (*[9]uint8)(g[27*band+9*row:])
			a := stackBit[0][r[0]] | stackBit[1][r[3]] | stackBit[2][r[6]]
			b := stackBit[0][r[1]] | stackBit[1][r[4]] | stackBit[2][r[7]]
			c := stackBit[0][r[2]] | stackBit[1][r[5]] | stackBit[2][r[8]]
			left, middle, right = left|a, middle|b, right|c
			all := a | b | c
			box, rows = box|all, rows&(all|all>>16|all>>32)
		}
		boxes &= box
	}
	return rows == digitBits && boxes&left&middle&right == digitBits*eachStack
}
