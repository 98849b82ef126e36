package main

import "github.com/gridmill/gridmill/solver/lanes/internal/compiler"

// Choosing borrows the workspace, and has a byte of each word for each board of
// a group. The boards themselves come first, a word for each of their bytes.
const (
	hasNine = boardBytes      // by cell: 1 or 0
	weight  = hasNine + cells // by cell
	rank    = weight + cells  // by cell: its candidates less two, so that a single has 255
	across  = rank + cells    // by digit, then as in package lanes
	down    = across + 9*27
)

// A chooser describes what the type of that name in package lanes computes.
type chooser struct{ routine }

func describeChoose(f *compiler.Func) {
	c := chooser{newRoutine(f)}
	group{c.routine, f.Pointers("boards", f.WordBytes), c.workspace, 1, 1}.gather()
	fewest := c.weigh()
	bit := c.Variable(c.Bytes(1))
	c.Loop(8, walks{c.workspace.By(27)}, func(at []address) {
		c.sumDigit(at[0], func(x value, cell address) value { return c.Where(x, c.Load(cell), bit) })
		c.Set(bit, c.Add(bit, bit))
	})
	c.sumDigit(c.workspace.Plus(8*27), func(x value, cell address) value {
		nine := c.Load(cell.Plus(hasNine))
		return c.Where(x, nine, nine)
	})
	best := c.best(fewest)
	c.Store(f.Words("cells", 1), best)
}

// weights are what a far peer is worth, by its number of candidates.
var weights = [compiler.PieceBytes]uint8{2: 5, 3: 2, 1, 1, 1, 1, 1, 1}

// weigh fills in hasNine, weight and rank, and returns the lowest rank.
func (c chooser) weigh() (fewest value) {
	countBits, weightOf := c.BitCounter(), c.Table(func(count int) uint8 { return weights[count] })
	one, two := c.Bytes(1), c.Bytes(2)
	fewest = c.Variable(c.Bytes(0xff))
	weighCells := func(first address, n int, nines value) {
		for i := range n {
			cell, nine := first.Plus(i), c.And(nines, one)
			count := c.Add(nine, countBits(c.Load(cell)))
			lessTwo := c.Subtract(count, two)
			c.Store(cell.Plus(hasNine), nine)
			c.Store(cell.Plus(weight), c.LookUp(weightOf, count))
			c.Store(cell.Plus(rank), lessTwo)
			c.Set(fewest, c.Min(fewest, lessTwo))
			nines = c.ShiftRight(nines, 1)
		}
	}
	c.Loop(cells/8, walks{c.workspace.By(8), c.workspace.Plus(cells).By(1)}, func(at []address) {
		weighCells(at[0], 8, c.Load(at[1]))
	})
	weighCells(c.workspace.Plus(cells-1), 1, c.Load(c.workspace.Plus(cells+cells/8)))
	return fewest
}

// A filter returns x where a cell has some digit, and zero elsewhere.
type filter func(x value, cell address) value

// sumDigit fills in one digit's words of across and down, which lie that far past sums.
func (c chooser) sumDigit(sums address, ifHas filter) {
	c.Loop(3, walks{c.workspace.By(27), sums.By(9)}, func(at []address) { c.sumBand(at[0], at[1], ifHas) })
	for column := range 9 {
		var triads [3]value
		for band := range triads {
			triads[band] = c.Load(sums.Plus(down + 9*band + column))
		}
		for band := range triads {
			b1, b2 := others(band)
			c.Store(sums.Plus(down+9*band+column), c.Subtract(c.Add(triads[b1], triads[b2]), triads[band]))
		}
	}
}

func (c chooser) sumBand(first, sums address, ifHas filter) {
	var triads [3][3]value
	for column := range 9 {
		var sum value
		for row := range 3 {
			cell := first.Plus(9*row + column)
			x := ifHas(c.Load(cell.Plus(weight)), cell)
			sum, triads[row][column/3] = c.total(sum, x), c.total(triads[row][column/3], x)
		}
		c.Store(sums.Plus(down+column), sum)
	}
	for row := range 3 {
		for box := range 3 {
			r1, r2 := others(row)
			b1, b2 := others(box)
			c.Store(sums.Plus(across+3*row+box), c.Add(c.Add(triads[row][b1], triads[row][b2]), c.Add(triads[r1][box], triads[r2][box])))
		}
	}
}

// total is Add, for a sum that starts as nil.
func (c chooser) total(sum, x value) value {
	if sum == nil {
		return x
	}
	return c.Add(sum, x)
}

// best returns the first cell of the lowest rank with the highest score.
func (c chooser) best(fewest value) (best value) {
	best = c.Variable(c.Bytes(0))
	highest, number := c.Variable(c.Bytes(0)), c.Variable(c.Bytes(0))
	consider := func(cell address, score value) {
		score = c.And(score, c.Equal(fewest, c.Load(cell.Plus(rank))))
		higher := c.Max(highest, score)
		c.Set(best, c.Max(best, c.AndNot(number, c.Equal(higher, highest))))
		c.Set(highest, higher)
		c.Set(number, c.Add(number, c.Bytes(1)))
	}
	c.Loop(3, walks{c.workspace.By(27), c.workspace.By(9)}, func(band []address) {
		c.Loop(3, walks{band[0].By(9), band[1].By(3)}, func(row []address) {
			c.Loop(3, walks{row[0].By(3), row[1].Plus(across).By(1), band[1].Plus(down).By(3)}, func(at []address) {
				for i, score := range c.scoreTriad(at[0], at[1], at[2]) {
					consider(at[0].Plus(i), score)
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
	for i := range scores {
		scores[i] = c.Bytes(16)
	}
	for d := range digits {
		for i := range scores {
			flags := c.Load(first.Plus(hasNine + i))
			bit := flags
			if d < 8 {
				flags, bit = c.Load(first.Plus(i)), c.Bytes(1<<d)
			}
			scores[i] = c.AddWhere(scores[i], c.Add(c.Load(across.Plus(27*d)), c.Load(down.Plus(27*d+i))), flags, bit)
		}
	}
	return scores
}
