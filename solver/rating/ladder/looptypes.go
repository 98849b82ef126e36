package ladder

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

// ringValue returns the value of a ring with some number of cells.
func ringValue(cells int) Value {
	switch {
	case cells <= 4:
		return 45
	case cells <= 6:
		return 46
	case cells <= 8:
		return 47
	}
	return 50
}

// propose starts a move on the ring, worth surcharge tenths more than the ring.
func (s *loopSearch) propose(form Form, surcharge int, extras mask) *move {
	t := UniqueLoop
	if s.size == 4 {
		t = UniqueRectangle
	}
	m := s.begin(t)
	m.form, m.value, m.digits, m.extraDigits = form, ringValue(s.size)+Value(surcharge), s.pair, extras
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
