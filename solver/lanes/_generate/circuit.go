package main

// The workspace, in words. Bit k of byte j of a board becomes word 8j+k, so
// that digit d < 8 of cell c is word 8c+d, and its ninth digit word 648+c.
// Package lanes declares the same layout in kernel.go.
const (
	cells      = 81
	boardBytes = 96
	nineBytes  = 11 // of a board, that hold the ninth digit

	nines    = 8 * cells
	single   = 8 * boardBytes // by cell: it has at most one candidate
	free     = single + cells // by cell: no digit has claimed it in this sweep
	alive    = free + cells   // no contradiction is in sight
	moved    = alive + 1      // the last sweep left some cell newly single
	solved   = moved + 1      // every cell is single
	wide     = solved + 1     // at least 16 of the rows' triads have a cell that is not single
	numWords = wide + 1
)

// sweeps is the number of sweeps in a round. Guess counts depend on it.
const sweeps = 3

// A circuit describes one round of propagation to a machine.
type circuit struct {
	machine
	workspace address
}

// round takes and leaves the boards with their bytes transposed: word 8j+k
// holds byte j of the boards in lanes k, 8+k, 16+k and so on.
func (c circuit) round() {
	c.Store(c.workspace.plus(alive), c.Bytes(0xff))
	c.transposeNines()
	c.enter()
	c.Loop(sweeps-1, nil, func([]address) {
		c.digitPass()
		c.cellPass()
	})
	c.digitPass()
	c.lastCellPass()
	c.countOpenTriads()
	c.transposeBytes(c.workspace, cells)
	c.transposeNines()
}

// digitPass applies the rules to one digit after another, from 1 to 9.
func (c circuit) digitPass() {
	c.Loop(8, []walk{{c.workspace, 1}}, func(at []address) { c.digit(at[0], 8) })
	c.digit(c.workspace.plus(nines), 1)
}

// digit applies the rules to the digit whose words lie stride apart.
func (c circuit) digit(first address, stride int) {
	c.Loop(3, []walk{{first, 27 * stride}, {c.workspace, 27}}, func(at []address) {
		c.band(chute{at[0], at[1], stride, 9, 1})
	})
	c.Loop(3, []walk{{first, 3 * stride}, {c.workspace, 3}}, func(at []address) {
		c.stack(chute{at[0], at[1], stride, 1, 9})
	})
}

// A chute is one digit in a band or a stack: three lines that cross three
// boxes. The three cells that a line shares with a box are a triad.
type chute struct {
	digit, flags         address // of the first cell
	stride               int     // words from a cell's candidate to the next cell's
	acrossLines, inALine int     // cells from one line to the next, and along a line
}

func (h chute) cell(line, box, i int) int { return line*h.acrossLines + (3*box+i)*h.inALine }

func (h chute) candidate(cell int) address { return h.digit.plus(cell * h.stride) }

// others returns the two of 0, 1 and 2 that are not i.
func others(i int) (int, int) { return (i + 1) % 3, (i + 2) % 3 }

// band takes the digit out of the cells that lower digits have claimed, and
// out of the triads that cannot hold it.
func (c circuit) band(h chute) {
	open := c.openTriads(h, func(cell int) value {
		x := c.And(c.Operand(h.candidate(cell)), c.Operand(h.flags.plus(free+cell)))
		c.Store(h.candidate(cell), x)
		return x
	})
	for line := range 3 {
		for box := range 3 {
			c.keep(h, line, box, c.viable(&open, line, box))
		}
	}
}

// stack takes the digit out of the triads that cannot hold it, and claims each
// cell that is the last in its column. That finds the hidden singles of rows
// and boxes too, since band and stack have cleared their columns by then.
func (c circuit) stack(h chute) {
	open := c.openTriads(h, func(cell int) value { return c.Load(h.candidate(cell)) })
	for line := range 3 {
		for box := range 3 {
			open[line][box] = c.viable(&open, line, box)
		}
		for box := range 3 {
			b1, b2 := others(box)
			elsewhere := c.Or(open[line][b1], open[line][b2])
			if line == 0 && box == 0 { // one line tells, as no triad is viable or some in each line are
				c.clear(c.workspace.plus(alive), c.Or(elsewhere, open[0][0]))
			}
			x := c.keep(h, line, box, open[line][box])
			notFirst := c.Or(elsewhere, x[0])
			c.clear(h.flags.plus(free+h.cell(line, box, 0)), c.Or(c.Or(elsewhere, x[1]), x[2]))
			c.clear(h.flags.plus(free+h.cell(line, box, 1)), c.Or(notFirst, x[2]))
			c.clear(h.flags.plus(free+h.cell(line, box, 2)), c.Or(notFirst, x[1]))
		}
	}
}

// openTriads finds the triads that have the digit as a candidate, and in whose
// line no other triad has it placed.
func (c circuit) openTriads(h chute, candidate func(cell int) value) (open [3][3]value) {
	for line := range 3 {
		var placed [3]value
		for box := range 3 {
			for i := range 3 {
				cell := h.cell(line, box, i)
				x := candidate(cell)
				placed[box] = c.add(placed[box], c.And(x, c.Operand(h.flags.plus(single+cell))))
				open[line][box] = c.add(open[line][box], x)
			}
		}
		for box := range 3 {
			b1, b2 := others(box)
			open[line][box] = c.AndNot(open[line][box], c.Or(placed[b1], placed[b2]))
		}
	}
	return open
}

// viable tells whether a triad is open and leaves the other two lines an open
// triad each, in different boxes. This one rule clears the peers of a placed
// digit and finds both kinds of locked candidates.
func (c circuit) viable(open *[3][3]value, line, box int) value {
	l1, l2 := others(line)
	b1, b2 := others(box)
	straight, crossed := c.And(open[l1][b1], open[l2][b2]), c.And(open[l1][b2], open[l2][b1])
	return c.And(open[line][box], c.Or(straight, crossed))
}

// keep leaves the digit in a triad only where viable, and returns its cells.
func (c circuit) keep(h chute, line, box int, viable value) (x [3]value) {
	for i := range x {
		x[i] = c.clear(h.candidate(h.cell(line, box, i)), viable)
	}
	return x
}

// clear clears the bits of a word that are not in mask, and returns the rest.
func (c circuit) clear(word address, mask value) value {
	rest := c.And(mask, c.Operand(word))
	c.Store(word, rest)
	return rest
}

// add is Or, for a sum that starts as nil.
func (c circuit) add(sum, x value) value {
	if sum == nil {
		return x
	}
	return c.Or(sum, x)
}
