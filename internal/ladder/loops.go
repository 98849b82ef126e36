package ladder

import "github.com/gridmill/gridmill/solver"

// A unique loop is a ring of cells that could hold two digits either way round,
// which a puzzle with one solution does not allow. So some cell of its roof, the
// cells with extra digits, holds one of those. A rectangle is a ring of four.

// A loopSearch finds the best step among the rings of two digits.
type loopSearch struct {
	*Rater
	pair   mask
	cells  cellSet // those that a ring may use
	ring   [maxRing]solver.Cell
	size   int  // that of the ring being judged
	closed bool // some ring has been
	found  bool
	best   move
}

// uniqueLoop takes the lowest value, then the lowest type, then the first found.
func (r *Rater) uniqueLoop(Technique) bool {
	r.look()
	s := loopSearch{Rater: r}
	var ringless, ringed [9]mask
	for starts := r.twoDigits; starts.any(); starts = starts.rest() {
		start := starts.first()
		s.pair = r.marks[start]
		a, b := s.pair.first(), s.pair.rest().first()
		both := r.shown[a].and(r.shown[b])
		ringless[a] |= bit(b)
		if r.ringless[a].has(b) && !both.meets(r.sinceLoops) {
			continue
		}
		// A ring through an earlier start has been found from there.
		s.cells = both.without(r.twoDigits.without(starts))
		if units := &unitsOf[start]; s.mates(start, units[0]) && s.mates(start, units[1]) && s.mates(start, units[2]) {
			s.ring[0], s.closed = solver.Cell(start), false
			s.extend(1, -1, path{barred: [2]cellSet{only[start].or(peers[start]), only[start]}, touched: [2]unitSet{unitsAround[start]}})
			if s.closed {
				ringed[a] |= bit(b)
			}
		}
	}
	for a := range ringless {
		r.ringless[a] = ringless[a] &^ ringed[a]
	}
	r.sinceLoops = cellSet{}
	if s.found {
		r.move = s.best
	}
	return s.found
}

func (s *loopSearch) mates(cell int, unit solver.Unit) bool {
	return s.cells.and(inUnit[unit]).meets(peers[cell])
}

// maxRing is the most cells that two digits can fill.
const maxRing = 18

var unitsAround = forCells(func(c solver.Cell) (units unitSet) {
	for _, u := range c.Units() {
		units |= unitBit(int(u))
	}
	return units
})

// A path is the start of a ring. Its cells alternate in colour, and each unit
// that the ring touches must have one cell of each.
type path struct {
	barred  [2]cellSet // the cells that each colour can no longer take
	touched [2]unitSet
	roof    cellSet
	extras  mask
}

// extend goes on from a path of n cells, whose last it reached through a unit of
// the kind came.
func (s *loopSearch) extend(n, came int, p path) {
	last, colour := s.ring[n-1], n&1
	free := s.cells.without(p.barred[colour])
	if p.roof.rest().any() { // a third roof cell must have the same single extra
		plain := s.twoDigits
		if p.extras.single() {
			plain = plain.or(s.threeDigits.and(s.shown[p.extras.first()]))
		}
		free = free.and(plain)
	}
	if n >= 4 && p.touched[0] == p.touched[1] {
		// No other cell can join, since each unit has both colours.
		if closing := unitsAround[last] & unitsAround[s.ring[0]]; closing&^unitBit(int(unitsOf[last][came])) != 0 {
			s.size, s.closed = n, true
			s.judge(p.roof, p.extras)
		}
		return
	}
	for kind, unit := range unitsOf[last] {
		if kind == came {
			continue
		}
		for next := free.and(inUnit[unit]); next.any(); next = next.rest() {
			cell, longer := next.first(), p
			if more := s.marks[cell] &^ s.pair; more != 0 {
				longer.roof, longer.extras = p.roof.or(only[cell]), p.extras|more
			}
			longer.barred[colour] = p.barred[colour].or(peers[cell]).or(only[cell])
			longer.barred[1-colour] = p.barred[1-colour].or(only[cell])
			longer.touched[colour] |= unitsAround[cell]
			if s.canClose(&longer, cell, 1-colour) {
				s.ring[n] = solver.Cell(cell)
				s.extend(n+1, kind, longer)
			}
		}
	}
}

// canClose reports whether each unit of a path's last cell has, or can still
// get, a cell of the other colour.
func (s *loopSearch) canClose(p *path, last, other int) bool {
	free := s.cells.without(p.barred[other])
	for units := unitsAround[last] &^ p.touched[other]; units != 0; units &= units - 1 {
		if !free.meets(inUnit[units.first()]) {
			return false
		}
	}
	return true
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
	switch s.size {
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
	for _, c := range s.ring[:s.size] {
		m.cells = m.cells.or(only[c])
	}
	m.order = append(s.order[:0], s.ring[:s.size]...)
	s.found, s.best = true, *m
}
