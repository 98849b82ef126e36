package symmetry

import "github.com/gridmill/gridmill/solver"

// Fingerprint returns a value that a solution shares with its equivalents, and
// from 8×8 up with practically no other. For 9×9 it is the low half of [BoardClass].
// The parts of a split follow from it, so it must never change.
//
// If the board is not full, or breaks a rule, ok is false.
func Fingerprint(solution solver.Board) (value uint64, ok bool) {
	solution.Marks = nil
	if !solution.IsSolution() {
		return 0, false
	}
	if g := solution.Grid(); g != nil {
		return gridClass(g).Lo, true
	}

	// Each cell gets a colour that takes no notice of where a line stands, of what
	// a digit is called or, with square boxes, of which lines are the rows.
	shape, size := solution.Shape, solution.Shape.Size()
	var colourRoom, downRoom [solver.MaxSize * solver.MaxSize]uint64
	colours, down := colourRoom[:size*size], downRoom[:size*size]
	addCycles(colours, solution.Cells, lineSet{size, shape.BoxRows(), size, 1})
	addCycles(down, solution.Cells, lineSet{size, shape.BoxColumns(), 1, size})
	for cell := range colours {
		colours[cell] = mix(colours[cell]) + mix(down[cell])
	}
	for range 2 {
		refineCells(colours, solution)
	}
	for _, colour := range colours {
		value += colour
	}
	return mix(value), true
}

// A lineSet is the rows of a board, or its columns.
type lineSet struct {
	size, inBand       int
	lineStep, cellStep int
}

func (l lineSet) cell(line, place int) int { return line*l.lineStep + place*l.cellStep }

// spread hashes how many of some places are in each box that a line crosses.
func (l lineSet) spread(places []int) (hash uint64) {
	var counts [5]uint64
	for _, place := range places {
		counts[place/(l.size/l.inBand)]++
	}
	for _, count := range counts {
		hash += mix(mix(count<<8 | uint64(l.inBand)))
	}
	return hash
}

// addCycles colours each cell by the cycles that it is in. Two lines fall into
// cycles: the least sets of places at which they hold the same digits.
//
//	1 2 3 4 5 6    a cycle of two, and one of four
//	2 1 6 3 4 5
func addCycles(colours []uint64, cells []uint8, lines lineSet) {
	for a := range lines.size {
		var placeOf [solver.MaxSize + 1]int // in line a
		for place := range lines.size {
			placeOf[cells[lines.cell(a, place)]] = place
		}
		for b := range a {
			kind := uint64(1)
			if a/lines.inBand == b/lines.inBand {
				kind = 2
			}
			var seen uint32
			for start := range lines.size {
				var room [solver.MaxSize]int
				cycle := room[:0]
				for place := start; seen>>place&1 == 0; place = placeOf[cells[lines.cell(b, place)]] {
					seen |= 1 << place
					cycle = append(cycle, place)
				}
				colour := mix(kind + lines.spread(cycle))
				for _, place := range cycle {
					colours[lines.cell(a, place)] += colour
					colours[lines.cell(b, place)] += colour
				}
			}
		}
	}
}

// refineCells mixes into each colour those of the cell's units and of its digit.
func refineCells(colours []uint64, solution solver.Board) {
	var units [3 * solver.MaxSize]uint64
	var digits [solver.MaxSize + 1]uint64
	for cell, colour := range colours {
		for _, unit := range solution.Shape.Units(cell) {
			units[unit] += colour
		}
		digits[solution.Cells[cell]] += colour
	}
	for cell, colour := range colours {
		own := solution.Shape.Units(cell)
		colour = mix(colour) + mix(units[own[0]]) + mix(units[own[1]])
		colour = mix(colour) + mix(units[own[2]])
		colour = mix(colour) + mix(digits[solution.Cells[cell]])
		colours[cell] = mix(colour)
	}
}
