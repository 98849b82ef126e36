package main

import "github.com/gridmill/gridmill/solver/lanes/internal/compiler"

// The workspace, in words. Bit k of byte j of a board is sliced into word 9j+k.
// That puts digit d < 8 of cell c in word 9c+d, and leaves room for the ninth.
// Package lanes declares the same layout in kernel.go.
const (
	cells      = 81
	digits     = 9
	boardBytes = 96
	nineBytes  = 11 // of a board, that follow the cells' bytes

	guessCell   = cells + nineBytes // the two bytes of a board that follow those
	guessDigits = guessCell + 1

	single   = digits * boardBytes // by cell: it has at most one candidate
	free     = single + cells      // by cell: no digit has claimed it in this sweep
	full     = free + cells        // by direction, and by the first cell of a triad
	allowed  = full + 1            // between the rows' flags: the band allows this digit there
	alive    = full + 2*cells      // no contradiction is in sight
	moved    = alive + 1           // the last sweep left some cell newly single
	solved   = moved + 1           // every cell is single
	wide     = solved + 1          // at least wideFrom of the rows' triads have a cell that is not single
	spills   = wide + 1            // room for the compiler
	numWords = spills + 42
)

// Guess counts depend on both of these.
const (
	sweeps   = 3  // in a round
	wideFrom = 18 // of the rows' 27 triads
)

// A circuit describes one round of propagation.
type circuit struct{ routine }

func describeCircuit(f *compiler.Func) { circuit{newRoutine(f)}.round() }

// round takes and leaves the boards with their bytes transposed: word 9j+k
// holds byte j of the boards in lanes k, 8+k, 16+k and so on.
func (c circuit) round() {
	c.Store(c.workspace.Plus(alive), c.Bytes(0xff))
	c.sliceNines()
	c.enter()
	c.Loop(sweeps-1, nil, func([]address) {
		c.digitPass(false)
		c.cellPass()
	})
	c.triadPass()
	c.digitPass(true)
	c.leave()
	c.unsliceNines()
	c.countOpenTriads()
	c.proposeGuess()
}

// digitPass applies the rules to one digit after another, from 1 to 9. It knows
// the full triads if it follows a triad pass.
func (c circuit) digitPass(knowsFull bool) {
	c.Loop(digits, walks{c.workspace.By(1)}, func(digit []address) {
		c.Loop(3, walks{digit[0].By(27 * digits), c.workspace.By(27)}, func(at []address) {
			c.band(chute{rows, at[0], at[1], knowsFull})
		})
		c.Loop(3, walks{digit[0].By(3 * digits), c.workspace.By(3)}, func(at []address) {
			c.stack(chute{columns, at[0], at[1], knowsFull})
		})
	})
}

// A direction is the rows or the columns.
type direction struct {
	number               int
	acrossLines, inALine int // cells from one line to the next, and along a line
}

var (
	rows    = direction{0, 9, 1}
	columns = direction{1, 1, 9}
)

func (dir direction) cell(line, box, i int) int { return line*dir.acrossLines + (3*box+i)*dir.inALine }

func (dir direction) full() int { return full + dir.number*cells }

// A chute is one digit in a band or a stack: three lines that cross three
// boxes. The three cells that a line shares with a box are a triad.
type chute struct {
	direction
	digit, flags address // of the first cell
	knowsFull    bool
}

func (h chute) candidate(cell int) address { return h.digit.Plus(cell * digits) }

// others returns the two of 0, 1 and 2 that are not i.
func others(i int) (int, int) { return (i + 1) % 3, (i + 2) % 3 }

// band takes the digit out of the cells that lower digits have claimed, and
// out of the triads that cannot hold it.
func (c circuit) band(h chute) {
	var open [3][3]value
	for line := range open {
		open[line] = c.leaveFull(h, line, c.row(h, line))
	}
	viable := c.viable(open)
	for line := range 3 {
		for box := range 3 {
			c.keepInRow(h, line, box, viable(line, box))
		}
	}
}

// row returns which triads of a row are open: they have the digit as a
// candidate, and the other two do not have it placed. It closes them as it goes,
// which keeps few values live.
func (c circuit) row(h chute, line int) [3]value {
	left, inLeft := c.place(h, line, 0)
	middle, inMiddle := c.place(h, line, 1)
	left, middle = c.AndNot(left, inMiddle), c.AndNot(middle, inLeft)
	inEither := c.Or(inLeft, inMiddle)
	right, inRight := c.place(h, line, 2)
	return [3]value{c.AndNot(left, inRight), c.AndNot(middle, inRight), c.AndNot(right, inEither)}
}

// place takes the digit out of a triad's claimed cells and, if it is placed in
// one cell, out of the other two. It returns whether the triad still has the
// digit as a candidate, and whether it is placed there.
func (c circuit) place(h chute, line, box int) (open, placed value) {
	var x, here [3]value
	for i := range x {
		cell := h.cell(line, box, i)
		x[i] = c.And(c.Load(h.candidate(cell)), c.Load(h.flags.Plus(free+cell)))
		here[i] = c.And(x[i], c.Load(h.flags.Plus(single+cell)))
	}
	for i := range x {
		i1, i2 := others(i)
		beside := c.Or(here[i1], here[i2])
		left := c.AndNot(x[i], beside)
		if i == 0 {
			placed = c.Or(beside, here[0])
		}
		c.Store(h.candidate(h.cell(line, box, i)), left)
		open = c.union(open, left)
	}
	return open, placed
}

// stack takes the digit out of the triads that cannot hold it, and claims each
// cell that is the last in its column. That finds the hidden singles of rows
// and boxes too, since band and stack have cleared their columns by then.
func (c circuit) stack(h chute) {
	var open [3][3]value
	for box := range 3 {
		for i := range 3 {
			for line := range open {
				x := c.whereAllowed(h, box, i, c.Load(h.candidate(h.cell(line, box, i))))
				open[line][box] = c.union(open[line][box], x)
			}
		}
	}
	for line := range open {
		open[line] = c.leaveFull(h, line, open[line])
	}
	viable := c.viable(open)
	for line := range 3 {
		triads := [3]value{viable(line, 0), viable(line, 1), viable(line, 2)}
		for box := range 3 {
			b1, b2 := others(box)
			elsewhere := c.Or(triads[b1], triads[b2])
			if line == 0 && box == 0 { // if any order is possible, every line has a viable triad
				c.clear(c.workspace.Plus(alive), c.Or(elsewhere, triads[0]))
			}
			c.claim(h, line, box, c.keepInColumn(h, line, box, triads[box]), elsewhere)
		}
	}
}

// defersBands says that a band only notes where it allows the digit, and the
// stacks remove the rest. That takes more gates and fewer stores, which suits x86.
func (c circuit) defersBands() bool { return c.WordBytes >= 32 }

// keepInRow leaves the digit in a triad of a band only where viable.
func (c circuit) keepInRow(h chute, line, box int, viable value) {
	if c.defersBands() {
		c.Store(h.flags.Plus(allowed+h.cell(line, box, 0)), viable)
		return
	}
	for i := range 3 {
		c.clear(h.candidate(h.cell(line, box, i)), viable)
	}
}

// whereAllowed applies to x what a band has deferred, for one row of a box in a stack.
func (c circuit) whereAllowed(h chute, box, row int, x value) value {
	if c.defersBands() {
		return c.And(x, c.Load(h.flags.Plus(allowed+h.cell(0, box, row))))
	}
	return x
}

// keepInColumn leaves the digit in a triad of a stack only where viable, and
// returns its cells.
func (c circuit) keepInColumn(h chute, line, box int, viable value) (x [3]value) {
	for i := range x {
		x[i] = c.clear(h.candidate(h.cell(line, box, i)), c.whereAllowed(h, box, i, viable))
	}
	return x
}

// claim claims each cell of a triad that is the only place in its line.
func (c circuit) claim(h chute, line, box int, x [3]value, elsewhere value) {
	notFirst := c.Or(elsewhere, x[0])
	c.clear(h.flags.Plus(free+h.cell(line, box, 0)), c.Or(c.Or(elsewhere, x[1]), x[2]))
	c.clear(h.flags.Plus(free+h.cell(line, box, 1)), c.Or(notFirst, x[2]))
	c.clear(h.flags.Plus(free+h.cell(line, box, 2)), c.Or(notFirst, x[1]))
}

// orders are the six ways for three lines to put a digit in different boxes.
var orders = [6][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}

// viable returns a function that tells whether a triad is part of an order whose
// three triads are all open. This one rule clears the peers of a placed digit,
// and finds both kinds of locked candidates.
func (c circuit) viable(open [3][3]value) func(line, box int) value {
	var possible [len(orders)]value
	for i, boxes := range orders {
		possible[i] = c.And(c.And(open[0][boxes[0]], open[1][boxes[1]]), open[2][boxes[2]])
	}
	return func(line, box int) (some value) {
		for i, boxes := range orders {
			if boxes[line] == box {
				some = c.union(some, possible[i])
			}
		}
		return some
	}
}
