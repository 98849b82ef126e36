package ladder

import (
	"sync"

	"github.com/gridmill/gridmill/solver"
)

// A candidate is a cell and a digit, as cell×9 + digit. That is reading order.
type candidate uint16

const numCandidates = solver.NumCells * 9

func candidateAt(cell, d int) candidate { return candidate(cell*9 + d) }

func (c candidate) cell() int  { return int(c / 9) }
func (c candidate) digit() int { return int(c % 9) }

func (c candidate) public() Candidate { return Candidate{solver.Cell(c.cell()), uint8(c.digit() + 1)} }

// A group is nine candidates of which exactly one is true: a cell's digits, or
// a digit's places in a unit. The 81 cells come first.
type group uint16

const numGroups = solver.NumCells + solver.NumUnits*9

func unitGroup(unit, d int) group { return group(solver.NumCells + unit*9 + d) }

func (g group) isCell() bool { return g < solver.NumCells }
func (g group) unit() int    { return int(g-solver.NumCells) / 9 }
func (g group) digit() int   { return int(g % 9) }

// A seat is a candidate's position in one of its groups.
type seat struct {
	group group
	bit   mask
}

var (
	// seats has each candidate's cell, box, row and column, which is the order in
	// which chains follow links.
	seats [numCandidates][4]seat
	// members is the reverse, padded to spare a bounds check.
	members [numGroups][16]candidate
	// neighbours has what shares a group with each candidate, laid out by
	// [sideBySide], with none twice.
	neighbours [numCandidates]uint64
)

// fillTables is left to the first rating, so that other commands start sooner.
var fillTables = sync.OnceFunc(func() {
	for c := range candidate(numCandidates) {
		cell, d := c.cell(), c.digit()
		seats[c][0] = seat{group(cell), bit(d)}
		for i, u := range unitsOf[cell] {
			position := [3]int{cell/9%3*3 + cell%3, cell % 9, cell / 9}[i]
			seats[c][1+i] = seat{unitGroup(int(u), d), bit(position)}
		}
		for _, s := range seats[c] {
			members[s.group][s.bit.first()] = c
		}
		in := &seats[c]
		outsideBox := func(line seat) mask { return allDigits &^ (7 << (line.bit.first() / 3 * 3)) }
		neighbours[c] = sideBySide(allDigits&^in[0].bit, allDigits&^in[1].bit, outsideBox(in[2]), outsideBox(in[3]))
	}
})

// marks are pencil marks: the candidates that each group has left.
type marks [numGroups]mask

func (m *marks) has(c candidate) bool { return m[seats[c][0].group]&seats[c][0].bit != 0 }

// toggle adds a candidate that is absent, or removes one that is present.
func (m *marks) toggle(c candidate) {
	s := &seats[c]
	m[s[0].group] ^= s[0].bit
	m[s[1].group] ^= s[1].bit
	m[s[2].group] ^= s[2].bit
	m[s[3].group] ^= s[3].bit
}

// placesIn returns each digit's positions in a unit.
func (m *marks) placesIn(unit int) *[9]mask { return (*[9]mask)(m[unitGroup(unit, 0):]) }

// digitsIn returns the digits at each position of a unit.
func (m *marks) digitsIn(unit int) (digits [9]mask) {
	for i, c := range &unitCells[unit] {
		digits[i] = m[c]
	}
	return digits
}

// linesOf returns a digit's positions in each of the nine units from first.
func (m *marks) linesOf(first, d int) (positions [9]mask) {
	for i := range positions {
		positions[i] = m[unitGroup(first+i, d)]
	}
	return positions
}

// A view is a position's candidates, both as marks and by digit.
type view struct {
	marks
	shown [9]cellSet // each digit's places
}
