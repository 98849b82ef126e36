package bands

import (
	"sync"

	"github.com/gridmill/gridmill/solver"
)

// The first four tables have an entry for each three sets of three bits: the
// rows in which each box of a band has a digit, or the columns.
var (
	// inAnOrder maps a band's open triads to the cells of those that are in some
	// order: three open triads that share no row and no box.
	inAnOrder [512]uint32
	// besideOne maps some columns to the cells of a band that have one of them
	// beside their own, in the same stack, and besideBoth to those that have two.
	besideOne, besideBoth [512]uint32
	// spread maps the bits of a row to the bytes of a word. The ninth goes to
	// the high half of the first byte.
	spread [512]uint64
	// farPeers has each cell's peers outside its two triads.
	farPeers [numPlaces]cells
)

// makeTables runs on first use, so that it costs other solvers' users nothing.
var makeTables = sync.OnceFunc(func() {
	for index := range 512 {
		makeEntries(index)
	}
	for a := range solver.Cell(solver.NumCells) {
		far := &farPeers[placeOf(a)]
		for _, unit := range a.Units() {
			for _, b := range unit.Cells() {
				if sameTriad := a/3 == b/3 || a/27 == b/27 && a%9 == b%9; !sameTriad {
					*far = far.or(placeOf(b).only())
				}
			}
		}
	}
})

func makeEntries(index int) {
	has := func(box, line int) bool { return index>>(box%3*3+line%3)&1 != 0 }
	for box := range 3 {
		for line := range 3 {
			column := 3*box + line
			falling := has(box+1, line+1) && has(box+2, line+2)
			rising := has(box+1, line+2) && has(box+2, line+1)
			if has(box, line) && (falling || rising) {
				inAnOrder[index] |= 0b111 << (rowStride*line + 3*box)
			}
			if has(box, line+1) || has(box, line+2) {
				besideOne[index] |= eachRow << column
			}
			if has(box, line+1) && has(box, line+2) {
				besideBoth[index] |= eachRow << column
			}
			if has(box, line) {
				spread[index] |= 1 << (column%8*8 + column/8*4)
			}
		}
	}
}
