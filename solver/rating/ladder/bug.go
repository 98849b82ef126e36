package ladder

import "github.com/gridmill/gridmill/solver"

// A BUG (bivalue universal grave) is a position in which every empty cell has
// two candidates, and every digit two places in a unit. It cannot have exactly
// one solution. So if removing some extra candidates would leave a BUG, one of
// them is true.

func (r *Rater) bug(t Technique) bool {
	r.look()
	cells := r.open.without(r.twoDigits)
	var extras [solver.NumCells]mask
	var all mask
	for s := cells; s.any(); s = s.rest() {
		cell := s.first()
		extras[cell] = r.extraDigits(cell, cells)
		if (r.marks[cell] &^ extras[cell]).count() != 2 {
			return false
		}
		all |= extras[cell]
	}
	if !cells.any() || !r.leavesGrave(cells, &extras) {
		return false
	}

	m := r.begin(t)
	m.cells, m.extraDigits = cells, all
	if cells.count() == 1 {
		m.form = Type1
		return r.removeDigits(m, allDigits&^all, cells)
	}
	m.form, m.value = Type2, t.Base()+1
	if all.single() && r.removeDigits(m, all, cells.seenByAll()) {
		return true
	}
	return r.bugType4(m, &extras) || all.several() && r.bugType3(m)
}

// extraDigits returns the digits of a cell that do not have two places in one of
// its units, and have no other there among the cells with three or more candidates.
func (r *Rater) extraDigits(cell int, crowded cellSet) (extras mask) {
	for digits := r.marks[cell]; digits != 0; digits = digits.rest() {
		d := digits.first()
		for _, unit := range unitsOf[cell] {
			if places := r.shown[d].and(inUnit[unit]); places.and(crowded) == only[cell] && places.count() != 2 {
				extras |= bit(d)
			}
		}
	}
	return extras
}

// leavesGrave reports whether every digit has no or two places in each unit,
// once the extras are gone.
func (r *Rater) leavesGrave(cells cellSet, extras *[solver.NumCells]mask) bool {
	left := r.marks
	for ; cells.any(); cells = cells.rest() {
		for digits := extras[cells.first()]; digits != 0; digits = digits.rest() {
			left.toggle(candidateAt(cells.first(), digits.first()))
		}
	}
	for _, places := range left[solver.NumCells:] {
		if places != 0 && places.count() != 2 {
			return false
		}
	}
	return true
}

func (r *Rater) bugType4(m *move, extras *[solver.NumCells]mask) bool {
	if m.cells.count() != 2 {
		return false
	}
	a, b := m.cells.first(), m.cells.rest().first()
	shared, units := r.marks[a]&r.marks[b]&^m.extraDigits, unitsAround[a]&unitsAround[b]
	if units == 0 || !shared.single() {
		return false
	}
	m.form, m.setDigits, m.units = Type4, shared, unitBit(units.first())
	r.removeDigits(m, allDigits&^(shared|extras[a]), only[a])
	return r.removeDigits(m, allDigits&^(shared|extras[b]), only[b])
}

func (r *Rater) bugType3(m *move) bool {
	for _, u := range unitsOf[m.cells.first()] {
		unit := int(u)
		if m.cells.without(inUnit[unit]).any() {
			continue
		}
		digits, others := r.digitsIn(unit), r.open.and(inUnit[unit]).without(m.cells)
		for size := 2; size <= others.count(); size++ {
			for positions, held := range subsets(&digits, positionsOf(unit, others), size-1, size) {
				set := cellsAt(unit, positions)
				if held.count() == size && m.extraDigits&^held == 0 && r.removeDigits(m, held, others.without(set)) {
					m.form, m.value = Type3Naked, BUG.Base()+Value(size)
					m.units, m.extraCells, m.setDigits = unitBit(unit), set, held
					return true
				}
			}
		}
	}
	return false
}
