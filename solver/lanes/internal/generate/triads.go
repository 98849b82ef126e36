package main

// triadPass finds the full triads. A triad has three cells, so it is full once
// three digits have no other place in its line. With four, the lane is not alive.
func (c circuit) triadPass() {
	for _, dir := range []direction{rows, columns} {
		eachLine := walks{
			c.workspace.By(dir.acrossLines * digits),
			c.workspace.Plus(dir.full()).By(dir.acrossLines),
		}
		c.Loop(9, eachLine, func(at []address) {
			for box, count := range c.countElsewhere(at[0], dir) {
				bit := count.total()
				sixOrMore := c.Or(bit[3], c.And(bit[2], bit[1]))
				sevenOrMore := c.Or(bit[3], c.And(sixOrMore, bit[0]))
				c.Store(at[1].Plus(dir.cell(0, box, 0)), c.Xor(sevenOrMore, c.Bytes(0xff)))
				c.clear(c.workspace.Plus(alive), sixOrMore)
			}
		})
	}
}

// countElsewhere counts, for each triad of a line, the digits that are open in
// the other two.
func (c circuit) countElsewhere(line address, dir direction) (counts [3]*counter) {
	for box := range counts {
		counts[box] = &counter{routine: c.routine}
	}
	for d := range digits {
		var open [3]value
		for i := range 9 {
			open[i/3] = c.union(open[i/3], c.Load(line.Plus(i*dir.inALine*digits+d)))
		}
		for box, count := range counts {
			b1, b2 := others(box)
			count.add(1, c.Or(open[b1], open[b2]))
		}
	}
	return counts
}

// leaveFull takes the open triads of a line, and closes those that are full,
// unless the digit is one of those that fill them.
func (c circuit) leaveFull(h chute, line int, open [3]value) (left [3]value) {
	if !h.knowsFull {
		return open
	}
	for box := range open {
		b1, b2 := others(box)
		isFull := c.Load(h.flags.Plus(h.full() + h.cell(line, box, 0)))
		left[box] = c.AndNot(open[box], c.And(c.Or(open[b1], open[b2]), isFull))
	}
	return left
}
