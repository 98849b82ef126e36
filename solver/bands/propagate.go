package bands

import "math/bits"

// propagate applies singles and locked candidates until they show nothing more,
// and reports whether the position is still alive.
//
// A mispredicted branch costs as much as half a visit. So a sweep lists the
// digits that have something to learn before it visits any, and a visit has no
// branch but its last.
func (p *position) propagate() bool {
	for {
		for due := p.open.meeting(p.filled.or(p.single)); due != 0; due &= due - 1 {
			if !p.visit(bits.TrailingZeros64(due)) {
				return false
			}
		}
		var once, twice cells // open to at least so many digits
		once.upper, twice.upper = countToTwo(&p.open[0])
		once.lower, twice.lower = countToTwo(&p.open[1])
		if !once.or(p.filled).others().empty() {
			return false
		}
		p.single = once.without(twice)
		if once.and(p.filled).or(p.single).empty() {
			return true
		}
	}
}

// countToTwo returns the bits that are set in at least one word, and in at least two.
func countToTwo(w *[9]uint64) (once, twice uint64) {
	count := func(a, b, c uint64) (once, twice uint64) { return a | b | c, a&b | (a|b)&c }
	a1, a2 := count(w[0], w[1], w[2])
	b1, b2 := count(w[3], w[4], w[5])
	c1, c2 := count(w[6], w[7], w[8])
	once, twice = count(a1, b1, c1)
	return once, twice | a2 | b2 | c2
}

// visit takes a digit out of the filled cells, places it in its singles, and
// keeps it to the orders that each band and stack allows. It then stands
// wherever it is alone in a row, which a hidden single of any unit comes to be.
//
// It returns false for a dead end, though it may leave one to the next visit.
func (p *position) visit(digit int) bool {
	may := p.open.get(digit).without(p.filled)
	singles := may.and(p.single)
	may = may.or(p.placed.get(digit)).without(singles.rowMates())

	may = cells{orderTwoBands(may.upper), orderBand(may.lower)}

	// A box keeps a column if the stack's other two boxes can share out the
	// other two columns: each has one of them, and between them they have both.
	upper := columns(may.upper)
	top, middle, bottom := upper&oneRow, upper>>32&oneRow, columns(may.lower)&oneRow
	t, m, b := besideOne[top], besideOne[middle], besideOne[bottom]
	stacked := may.and(cells{
		uint64(m&b&besideBoth[middle|bottom]) | uint64(t&b&besideBoth[top|bottom])<<32,
		uint64(t & m & besideBoth[top|middle]),
	})

	may = cells{orderTwoBands(stacked.upper), orderBand(stacked.lower)}

	placed := may.aloneInRow()
	open := may.without(placed)
	open.lower |= stacked.without(may).some() * stale().lower // the stacks have yet to see that
	p.open.set(digit, open)
	p.placed.set(digit, placed)
	p.filled = p.filled.or(placed)

	// A band or a stack with no order empties all three bands. Two singles in
	// one row are both left, and so neither is placed.
	return may.lower != 0 && singles.without(placed).empty()
}

// The product of a band's triads and gather has them side by side, from bit gathered.
const gather, gathered = 1 | 1<<9 | 1<<18, 20

// orderBand removes the triads that are in no order.
func orderBand(band uint64) uint64 {
	return band & uint64(inAnOrder[triads(band)*gather>>gathered%512])
}

func orderTwoBands(bands uint64) uint64 {
	open := triads(bands) * gather >> gathered
	return bands & (uint64(inAnOrder[open%512]) | uint64(inAnOrder[open>>32%512])<<32)
}

// columns returns, in the first row of each band, the columns in which it has a cell.
func columns(bands uint64) uint64 { return bands | bands>>rowStride | bands>>(2*rowStride) }
