package symmetry

import (
	"github.com/gridmill/gridmill/solver"
)

// Canonical returns a grid that is equivalent to g, and the same for all that
// are. Which one it is may change between versions, so store [Minlex] instead.
// A grid with a cell above 9 is returned as it is.
func Canonical(g *solver.Grid) solver.Grid {
	if g.Validate() != nil {
		return *g
	}
	if g.Clues() == solver.NumCells && g.Solves(g) {
		return solutionMinlex(g) // all its cells have the same surroundings
	}
	// Colouring takes no notice of where a line stands or what a digit is
	// called. So equivalent grids get the same colours and take the same path
	// here, and a collision of colours can only cost time.
	var c colouring
	c.start(g)
	for round := range maxRounds {
		c.refine()
		if round == 0 {
			continue // one round seldom tells the lines apart
		}
		if t, ok := c.order(); ok {
			return relabel(t.Apply(g))
		}
	}
	return Minlex(g)
}

// maxRounds is where refinement gives up. Lines that are still alike by then
// are nearly always mapped onto each other by an automorphism.
const maxRounds = 5

// A colouring gives each clue a hash of its surroundings, which take in more
// of the grid with every round.
type colouring struct {
	clues [solver.NumCells]clue
	n     int
	// The colour of a line is the sum of those of its clues.
	rows, columns [9]uint64
	boxes         [9]uint64
	digits        [10]uint64
}

type clue struct {
	colour                  uint64
	row, column, box, digit uint8
}

func (c *colouring) start(g *solver.Grid) {
	for row := range uint8(9) {
		for column := range uint8(9) {
			if digit := g[9*row+column]; digit != 0 {
				c.clues[c.n] = clue{1, row, column, row/3*3 + column/3, digit}
				c.n++
			}
		}
	}
	c.sum()
}

func (c *colouring) sum() {
	c.rows, c.columns, c.boxes, c.digits = [9]uint64{}, [9]uint64{}, [9]uint64{}, [10]uint64{}
	for _, k := range c.clues[:c.n] {
		c.rows[k.row] += k.colour
		c.columns[k.column] += k.colour
		c.boxes[k.box] += k.colour
		c.digits[k.digit] += k.colour
	}
}

// refine colours each clue by its units and its digit. It treats rows and
// columns alike, so that transposing changes no colour.
func (c *colouring) refine() {
	const boxWeight, digitWeight = 0xd6e8feb86659fd93, 0xa0761d6478bd642f
	rows, columns := withBands(&c.rows), withBands(&c.columns)
	for i := range c.clues[:c.n] {
		k := &c.clues[i]
		k.colour = mix(k.colour + rows[k.row] + columns[k.column] +
			c.boxes[k.box]*boxWeight + c.digits[k.digit]*digitWeight)
	}
	c.sum()
}

// withBands hashes each line's colour together with that of its band.
func withBands(lines *[9]uint64) (colours [9]uint64) {
	for i := 0; i < 9; i += 3 {
		band := mix(lines[i] + lines[i+1] + lines[i+2])
		for j := i; j < i+3; j++ {
			colours[j] = mix(band + lines[j])
		}
	}
	return colours
}

func mix(x uint64) uint64 {
	x = (x ^ x>>32) * 0x9e3779b97f4a7c15
	return x ^ x>>29
}

// order returns the transform that sorts the lines by colour, unless the
// colours leave a choice that could matter.
func (c *colouring) order() (Transform, bool) {
	var rowsUsed, columnsUsed uint16
	for _, k := range c.clues[:c.n] {
		rowsUsed, columnsUsed = rowsUsed|1<<k.row, columnsUsed|1<<k.column
	}
	rows, rowColour, rowsOK := sortLines(&c.rows, rowsUsed, 9)
	columns, columnColour, columnsOK := sortLines(&c.columns, columnsUsed, 1)
	if rowColour > columnColour {
		rows, columns = columns, rows
	}
	t := Transform{rows, columns, [10]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}
	return t, rowsOK && columnsOK && rowColour != columnColour
}

// sortLines sorts the bands, and the lines of each, by colour. It returns the
// lines' offsets and a colour for them all. It fails if two bands tie, or two
// lines of a band of which either has a clue.
func sortLines(colours *[9]uint64, used uint16, step uint8) (lines [9]uint8, all uint64, ok bool) {
	var bands [3]uint64
	for i, colour := range colours {
		bands[i/3] += mix(colour)
	}
	bandOrder, ok := sortThree(&bands, 0b111)
	for i, band := range bandOrder {
		lineOrder, distinct := sortThree((*[3]uint64)(colours[3*band:]), used>>(3*band))
		for j, line := range lineOrder {
			lines[3*i+j] = (3*band + line) * step
		}
		all, ok = mix(all+bands[band]), ok && distinct
	}
	return lines, all, ok
}

// sortThree returns the order of three colours, and whether each that has its
// bit in used differs from the others.
func sortThree(colours *[3]uint64, used uint16) (order [3]uint8, distinct bool) {
	a, b, c := colours[0], colours[1], colours[2]
	ab, ac, bc := exceeds(a, b), exceeds(a, c), exceeds(b, c)
	order[1-ab+bc] = 1
	order[2-ac-bc] = 2
	abTie := a == b && used&0b011 != 0
	acTie := a == c && used&0b101 != 0
	bcTie := b == c && used&0b110 != 0
	return order, !abTie && !acTie && !bcTie
}

func exceeds(a, b uint64) int {
	if a > b {
		return 1
	}
	return 0
}

// relabel numbers the digits in the order in which they first appear.
func relabel(g solver.Grid) solver.Grid {
	var labels [10]uint8
	unlabelled, next := uint16(0b11_1111_1110), uint8(1)
	for c, digit := range &g {
		if unlabelled>>digit&1 != 0 {
			unlabelled &^= 1 << digit
			labels[digit] = next
			next++
		}
		g[c] = labels[digit]
	}
	return g
}
