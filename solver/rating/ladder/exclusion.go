package ladder

import "github.com/gridmill/gridmill/solver"

// Wings and aligned pair exclusion are one argument: a candidate is false if it
// would empty some cell, by seeing it or by forcing two-candidate cells that do.
// That cell is a wing's pivot, or the other base cell of an exclusion.

// wipes has, for each cell that some candidate would empty, those candidates' cells.
type wipes struct {
	emptied cellSet
	by      [solver.NumCells]cellSet
}

// findWipes works them out once for each position.
func (r *Rater) findWipes() *wipes {
	r.look()
	w := &r.wipes
	if r.wipesKnown {
		return w
	}
	r.wipesKnown, w.emptied = true, cellSet{}

	var near [9][9]cellSet // the peers of the cells that hold just two given digits
	for s := r.twoDigits; s.any(); s = s.rest() {
		cell := s.first()
		x, z := r.marks[cell].first(), r.marks[cell].rest().first()
		near[x][z] = near[x][z].or(peers[cell])
		near[z][x] = near[x][z]
	}
	for x := range 9 {
		near[x][x] = allCells
		var spared cellSet
		for z, cells := range &near[x] {
			spared = spared.or(r.shown[z].without(cells))
		}
		// A cell with x and one other digit would be half of a naked pair.
		for s := r.open.without(spared).without(r.twoDigits.and(r.shown[x])); s.any(); s = s.rest() {
			cell := s.first()
			if victims := r.wipers(cell, x); victims.any() {
				if !w.emptied.has(cell) {
					w.emptied, w.by[cell] = w.emptied.or(only[cell]), cellSet{}
				}
				w.by[cell] = w.by[cell].or(victims)
			}
		}
	}
	return w
}

// wipers returns the cells in which the digit x would empty a cell.
func (r *Rater) wipers(cell, x int) cellSet {
	victims := r.falseOf(x)
	if r.marks[cell].has(x) {
		victims = victims.and(peers[cell])
	}
	wings := r.twoDigits.and(r.shown[x]).and(peers[cell])
	for others := r.marks[cell] &^ bit(x); others != 0; others = others.rest() {
		var near cellSet
		for s := wings.and(r.shown[others.first()]); s.any(); s = s.rest() {
			near = near.or(peers[s.first()])
		}
		victims = victims.and(near)
	}
	return victims
}

func (r *Rater) wing(t Technique) bool {
	size := 2
	if t == XYZWing {
		size = 3
	}
	for s := r.findWipes().emptied; s.any(); s = s.rest() {
		if pivot := s.first(); r.marks[pivot].count() == size && r.wingAt(t, pivot) {
			return true
		}
	}
	return false
}

func (r *Rater) wingAt(t Technique, pivot int) bool {
	digits := r.marks[pivot]
	for i, a := range &peerOrder[pivot] {
		if r.marks[a].count() != 2 {
			continue
		}
		for _, b := range peerOrder[pivot][i+1:] {
			z, all := r.marks[a]&r.marks[b], r.marks[a]|r.marks[b]
			if r.marks[b].count() != 2 || !z.single() || all != digits|z {
				continue
			}
			holders := only[a].or(only[b]).or(only[pivot].and(r.shown[z.first()]))
			if m := r.begin(t); r.removeDigits(m, z, holders.seenByAll()) {
				m.cells, m.digits, m.extraDigits = holders.or(only[pivot]), digits, z
				m.order = append(r.order[:0], solver.Cell(pivot), a, b)
				return true
			}
		}
	}
	return false
}

// alignedPair takes the first pair of base cells by the later cell, then the earlier.
func (r *Rater) alignedPair(t Technique) bool {
	w := r.findWipes()
	if !w.emptied.any() {
		return false
	}
	best := solver.NumCells * solver.NumCells
	for s := w.emptied; s.any(); s = s.rest() {
		a, b := s.first(), w.by[s.first()].first()
		best = min(best, max(a, b)*solver.NumCells+min(a, b))
	}
	a, b := best%solver.NumCells, best/solver.NumCells
	m := r.begin(t)
	m.cells = only[a].or(only[b])
	m.extraCells = r.twoDigits.and(m.cells.seenByAll())
	for _, pair := range [2][2]int{{a, b}, {b, a}} {
		for digits := r.marks[pair[0]]; digits != 0; digits = digits.rest() {
			if r.wipers(pair[1], digits.first()).has(pair[0]) {
				m.remove(candidateAt(pair[0], digits.first()))
			}
		}
	}
	return true
}
