package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // so that the code reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // so that the code reads as assembly
)

// Choosing borrows the workspace, and has a byte of each word for each of 32
// boards. The boards themselves come first, a word for each of their bytes.
const (
	hasNine = boardBytes      // by cell: 1 or 0
	weight  = hasNine + cells // by cell
	rank    = weight + cells  // by cell: its candidates less two, so that a single has 255
	across  = rank + cells    // by digit, then as in package lanes
	down    = across + 9*27
)

// A chooser emits what the type of that name in package lanes computes.
type chooser struct {
	avx2
	workspace address
}

func avx2Choose() {
	function("chooseAVX2", "w", "boards", "cells")
	workspace, spill := argument(0), AllocLocal(8*wordBytes)
	t := tile{words: argument(0), boards: argument(1), offset: GP64(), boardStride: 1, wordStride: 1}
	t.across(func(t tile) { transpose16(spill, t.loadBoards, t.storeWord) })

	c := chooser{workspace: address{pointer: workspace}}
	fewest := c.weigh()
	bit := c.Variable(splat(1))
	c.Loop(8, []walk{{c.workspace, 27}}, func(at []address) {
		c.sumDigit(at[0], func(cell address) value { return c.And(bit, c.Operand(cell)) })
		c.Set(bit, plus(bit, bit))
	})
	c.sumDigit(c.workspace.plus(8*27), func(cell address) value { return c.Operand(cell.plus(hasNine)) })
	VMOVDQU(c.best(fewest).(Op), Mem{Base: argument(2)})
	finish()
}

func plus(a, b value) value  { return apply(VPADDB, a, b) }
func minus(a, b value) value { return apply(VPSUBB, a, b) }

// where returns x in the bytes in which has is not zero, and zero in the rest.
// The bit of digit 8 is a sign, and negates x. That does no harm, as it happens
// once to each weight and once more to their sum.
func where(has, x value) value { return apply(VPSIGNB, x, has) }

// weigh fills in hasNine, weight and rank, and returns the lowest rank.
func (c chooser) weigh() (fewest value) {
	counts := register(table("counts", func(half int) uint8 { return uint8(bits.OnesCount(uint(half))) }))
	weights := register(table("weights", func(count int) uint8 { return [16]uint8{2: 5, 3: 2, 1, 1, 1, 1, 1, 1}[count] }))
	fewest = c.Variable(splat(0xff))
	weighCells := func(first address, n int, nines value) {
		nines = c.Variable(nines)
		c.Loop(n, []walk{{first, 1}}, func(at []address) {
			nine := c.And(nines, splat(1))
			count := plus(nine, lookUpHalves(counts, counts, c.Operand(at[0]).(Op)))
			lessTwo := minus(count, splat(2))
			c.Store(at[0].plus(hasNine), nine)
			c.Store(at[0].plus(weight), apply(VPSHUFB, weights, count))
			c.Store(at[0].plus(rank), lessTwo)
			c.Set(fewest, apply(VPMINUB, fewest, lessTwo))
			c.Set(nines, c.ShiftRight(nines, 1))
		})
	}
	c.Loop(cells/8, []walk{{c.workspace, 8}, {c.workspace.plus(cells), 1}}, func(at []address) {
		weighCells(at[0], 8, c.Operand(at[1]))
	})
	weighCells(c.workspace.plus(cells-1), 1, c.Operand(c.workspace.plus(cells+cells/8)))
	return fewest
}

// sumDigit fills in one digit's words of across and down, which lie that far past sums.
func (c chooser) sumDigit(sums address, has func(cell address) value) {
	c.Loop(3, []walk{{c.workspace, 27}, {sums, 9}}, func(at []address) { c.sumBand(at[0], at[1], has) })
	for column := range 9 {
		var triads [3]value
		for band := range triads {
			triads[band] = c.Load(sums.plus(down + 9*band + column))
		}
		for band := range triads {
			b1, b2 := others(band)
			c.Store(sums.plus(down+9*band+column), minus(plus(triads[b1], triads[b2]), triads[band]))
		}
	}
}

func (c chooser) sumBand(first, sums address, has func(cell address) value) {
	var triads [3][3]value
	for column := range 9 {
		var sum value
		for row := range 3 {
			cell := first.plus(9*row + column)
			x := where(has(cell), c.Operand(cell.plus(weight)))
			sum, triads[row][column/3] = total(sum, x), total(triads[row][column/3], x)
		}
		c.Store(sums.plus(down+column), sum)
	}
	for row := range 3 {
		for box := range 3 {
			r1, r2 := others(row)
			b1, b2 := others(box)
			c.Store(sums.plus(across+3*row+box), plus(plus(triads[row][b1], triads[row][b2]), plus(triads[r1][box], triads[r2][box])))
		}
	}
}

// total is plus, for a sum that starts as nil.
func total(sum, x value) value {
	if sum == nil {
		return x
	}
	return plus(sum, x)
}

// best returns the first cell of the lowest rank with the highest score.
func (c chooser) best(fewest value) (best value) {
	best = c.Variable(splat(0))
	highest, number := c.Variable(splat(0)), c.Variable(splat(0))
	consider := func(cell address, score value) {
		score = c.And(score, apply(VPCMPEQB, fewest, c.Operand(cell.plus(rank))))
		higher := apply(VPMAXUB, highest, score)
		c.Set(best, apply(VPMAXUB, best, c.AndNot(number, apply(VPCMPEQB, higher, highest))))
		c.Set(highest, higher)
		c.Set(number, plus(number, splat(1)))
	}
	c.Loop(3, []walk{{c.workspace, 27}, {c.workspace, 9}}, func(band []address) {
		c.Loop(3, []walk{{band[0], 9}, {band[1], 3}}, func(row []address) {
			c.Loop(3, []walk{{row[0], 3}, {row[1].plus(across), 1}, {band[1].plus(down), 3}}, func(at []address) {
				for i, score := range c.scoreTriad(at[0], at[1], at[2]) {
					consider(at[0].plus(i), score)
				}
			})
		})
	})
	return best
}

// scoreTriad scores three cells of a row. Each score lacks the cell's own
// weights, which are the same throughout a rank, and has 16 instead, so that it
// is never zero.
func (c chooser) scoreTriad(first, across, down address) (scores [3]value) {
	var low [3]value
	for i := range scores {
		scores[i], low[i] = splat(16), c.Load(first.plus(i))
	}
	for d := range 9 {
		shared := c.Load(across.plus(27 * d))
		var bit value
		if d < 8 {
			bit = register(splat(1 << d))
		}
		for i := range scores {
			has := c.Operand(first.plus(hasNine + i))
			if d < 8 {
				has = c.And(low[i], bit)
			}
			scores[i] = plus(where(has, plus(shared, c.Operand(down.plus(27*d+i)))), scores[i])
		}
	}
	return scores
}
