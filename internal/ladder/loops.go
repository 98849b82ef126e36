package ladder

import "github.com/gridmill/gridmill/solver"

// A unique loop is a ring of cells that could hold two digits either way round,
// which a puzzle with one solution does not allow. So some cell of its roof, the
// cells with extra digits, holds one of those. A rectangle is a ring of four.

// A loopSearch finds the best step among the rings of two digits.
type loopSearch struct {
	*Rater
	pair  mask
	cells cellSet // those that a ring may use
	ring  []solver.Cell
	found bool
	best  move
}

// uniqueLoop takes the lowest value, then the lowest type, then the first found.
func (r *Rater) uniqueLoop(Technique) bool {
	r.look()
	var ring [maxRing]solver.Cell
	s := loopSearch{Rater: r}
	var tried cellSet
	for starts := r.twoDigits; starts.any(); starts = starts.rest() {
		start := starts.first()
		s.pair = r.marks[start]
		a, b := s.pair.first(), s.pair.rest().first()
		if r.noRing[a].has(b) {
			continue
		}
		both := r.shown[a].and(r.shown[b])
		if s.cells = paired(both); !s.cells.any() {
			r.noRing[a] |= bit(b)
			continue
		}
		// A ring through an earlier start has been found from there.
		if s.cells = s.cells.without(tried); s.cells.has(start) {
			s.ring = append(ring[:0], solver.Cell(start))
			s.extend(-1, cellSet{}, 0, [2]unitSet{unitsAround[start]})
		}
		tried = tried.or(only[start])
	}
	if s.found {
		r.move = s.best
	}
	return s.found
}

// maxRing is the most cells that two digits can fill.
const maxRing = 18

var unitsAround = forCells(func(c solver.Cell) (units unitSet) {
	for _, u := range c.Units() {
		units |= unitBit(int(u))
	}
	return units
})

// paired drops cells that are alone in one of their units, until none is.
func paired(cells cellSet) cellSet {
	for cells.count() >= 4 {
		var once, twice unitSet
		for s := cells; s.any(); s = s.rest() {
			units := unitsAround[s.first()]
			once, twice = once|units, twice|once&units
		}
		if once == twice {
			return cells
		}
		cells = cells.without((once &^ twice).cells())
	}
	return cellSet{}
}

// extend goes on from the ring's last cell, which it reached through a unit of
// the kind came. The ring's cells alternate in colour, and touched has the
// units of each colour.
func (s *loopSearch) extend(came int, roof cellSet, extras mask, touched [2]unitSet) {
	n := len(s.ring)
	last, colour := s.ring[n-1], n&1
	for kind, unit := range unitsOf[last] {
		if kind == came {
			continue
		}
		for next := s.cells.and(inUnit[unit]).without(only[last]); next.any(); next = next.rest() {
			cell := next.first()
			if cell == int(s.ring[0]) && n >= 4 && touched[0] == touched[1] {
				s.judge(roof, extras)
			}
			if touched[colour]&unitsAround[cell] != 0 || s.inRing(cell) {
				continue
			}
			roof, extras, touched := roof, extras, touched
			if more := s.marks[cell] &^ s.pair; more != 0 {
				if roof, extras = roof.or(only[cell]), extras|more; roof.count() > 2 && extras.several() {
					continue
				}
			}
			touched[colour] |= unitsAround[cell]
			s.ring = append(s.ring, solver.Cell(cell))
			s.extend(kind, roof, extras, touched)
			s.ring = s.ring[:n]
		}
	}
}

func (s *loopSearch) inRing(cell int) bool {
	for _, c := range s.ring {
		if int(c) == cell {
			return true
		}
	}
	return false
}

// judge tries each type of step on a closed ring.
func (s *loopSearch) judge(roof cellSet, extras mask) {
	if roof.count() == 1 {
		s.offer(s.propose(Type1, 0, extras), s.pair, roof)
		return
	}
	if extras.single() {
		s.offer(s.propose(Type2, 0, extras), extras, roof.seenByAll())
	}
	if roof.count() != 2 {
		return
	}
	first, second := roof.first(), roof.rest().first()
	var buffer [3]int
	shared := buffer[:0]
	for _, unit := range unitsOf[first] {
		if inUnit[unit].has(second) {
			shared = append(shared, int(unit))
		}
	}
	for size := extras.count(); extras.several() && size <= 4; size++ {
		for _, unit := range shared {
			s.nakedSets(roof, extras, unit, size)
			s.hiddenSets(roof, extras, unit, size)
		}
	}
	for digits := s.pair; digits != 0; digits = digits.rest() {
		for _, unit := range shared {
			if d := digits.first(); s.shown[d].and(inUnit[unit]) == roof {
				m := s.propose(Type4, 0, extras)
				m.units, m.setDigits = unitBit(unit), bit(d)
				s.offer(m, s.pair&^bit(d), roof)
			}
		}
	}
}

// nakedSets looks for size-1 cells that make a naked set with the roof's extras.
func (s *loopSearch) nakedSets(roof cellSet, extras mask, unit, size int) {
	if s.emptyIn(unit) < 2*size {
		return
	}
	digits := s.digitsIn(unit)
	inBoth := extras & s.marks[roof.first()] & s.marks[roof.rest().first()]
	for positions, held := range subsets(&digits, positionsOf(unit, s.open.without(roof)), size-1, size) {
		if (held|extras).count() == size && held|inBoth == held|extras {
			m := s.propose(Type3Naked, size-1, extras)
			m.units, m.extraCells, m.setDigits = unitBit(unit), cellsAt(unit, positions), held|extras
			s.offer(m, m.setDigits, inUnit[unit].without(roof).without(m.extraCells))
		}
	}
}

// hiddenSets looks for size-2 digits that make a hidden set with the ring's two,
// when the roof counts as one cell.
func (s *loopSearch) hiddenSets(roof cellSet, extras mask, unit, size int) {
	if s.emptyIn(unit) <= 2*size {
		return
	}
	places := s.placesIn(unit)
	ofPair := (places[s.pair.first()] | places[s.pair.rest().first()]) &^ positionsOf(unit, roof.rest())
	var others mask
	for d, positions := range places {
		if positions != 0 && !(s.pair | extras).has(d) {
			others |= bit(d)
		}
	}
	for digits, positions := range subsets(places, others, size-2, size) {
		if (positions | ofPair).count() == size {
			m := s.propose(Type3Hidden, size-2, extras)
			m.units, m.extraCells, m.setDigits = unitBit(unit), cellsAt(unit, positions|ofPair).without(roof), digits|s.pair
			s.offer(m, allDigits&^m.setDigits, m.extraCells)
		}
	}
}

// propose starts a move on the ring, worth surcharge tenths more than the ring.
func (s *loopSearch) propose(form Form, surcharge int, extras mask) *move {
	m := s.begin(UniqueLoop)
	switch len(s.ring) {
	case 4:
		m = s.begin(UniqueRectangle)
	case 6:
	case 8:
		m.value = 47
	default:
		m.value = 50
	}
	m.form, m.value, m.digits, m.extraDigits = form, m.value+Value(surcharge), s.pair, extras
	return m
}

// offer keeps a move if it is the best so far and removes something.
func (s *loopSearch) offer(m *move, digits mask, cells cellSet) {
	rank := func(m *move) int {
		if m.form == Type3Hidden {
			return int(m.value)<<8 | int(Type3Naked)
		}
		return int(m.value)<<8 | int(m.form)
	}
	if s.found && rank(m) >= rank(&s.best) || !s.removeDigits(m, digits, cells) {
		return
	}
	for _, c := range s.ring {
		m.cells = m.cells.or(only[c])
	}
	m.order = append(s.order[:0], s.ring...)
	s.found, s.best = true, *m
}
