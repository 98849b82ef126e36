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

	ring  [maxRing]solver.Cell
	kinds [maxRing]int // the kind of unit through which each cell is reached
	size  int          // that of the ring being judged

	closed     bool // a ring was found from this start
	overlooked bool // a ring was overlooked, so it may yet count from a later start
	found      bool // best is a move
	best       move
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
		s.cells = both
		if !s.overlooked { // a ring through an earlier start has been judged
			s.cells = both.without(r.twoDigits.without(starts))
		}
		if s.cells.and(r.twoDigits) == only[start] { // the roof would be all the others
			s.cells = only[start].or(s.cells.and(r.threeDigits))
		}
		if s.dropLoneCells(start) {
			s.ring[0], s.kinds[0], s.closed = solver.Cell(start), -1, false
			s.extend(1, path{
				barred:  [2]cellSet{only[start].or(peers[start]), only[start]},
				touched: [2]unitSet{unitsAround[start]},
			})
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

// dropLoneCells drops the cells that are alone in one of their units, until none
// is. It reports whether the start is left.
func (s *loopSearch) dropLoneCells(start int) bool {
	for {
		mates := s.cells.without(only[start])
		row, column, box := unitsOf[start][0], unitsOf[start][1], unitsOf[start][2]
		if !mates.meets(inUnit[row]) || !mates.meets(inUnit[column]) || !mates.meets(inUnit[box]) {
			return false
		}
		var once, twice unitSet
		for cells := s.cells; cells.any(); cells = cells.rest() {
			units := unitsAround[cells.first()]
			once, twice = once|units, twice|once&units
		}
		if once == twice {
			return true
		}
		s.cells = s.cells.without((once &^ twice).cells())
	}
}

// maxRing is the most cells that two digits can fill.
const maxRing = 18

// A path is the start of a ring. Its cells alternate in colour, and each unit
// that the ring touches must have one cell of each.
type path struct {
	barred  [2]cellSet // the cells that each colour can no longer take
	touched [2]unitSet
	roof    cellSet
	extras  mask
}

// extend goes on from a path of n cells, never twice running through the same kind of unit.
func (s *loopSearch) extend(n int, p path) {
	last, came, colour := s.ring[n-1], s.kinds[n-1], n&1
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
			if p.roof.count() > 2 && s.overlooks() {
				s.overlooked = true
				return
			}
			s.judge(p.roof, p.extras)
		}
		return
	}
	if s.found && ringValue(n+1) > s.best.value {
		s.closed = true // as far as is known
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
				s.ring[n], s.kinds[n] = solver.Cell(cell), kind
				s.extend(n+1, longer)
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

// overlooks reports whether Sudoku Explainer misses a ring with three or more
// roof cells, by this way round it. When it asks whether the roof has only one
// extra digit, it counts those of the cells that it tried before each of the ring's.
func (s *loopSearch) overlooks() bool {
	rest := s.shown[s.pair.first()].and(s.shown[s.pair.rest().first()])
	var extras mask
	roofs := 0
	for i := 1; i < s.size; i++ {
		from, to := s.ring[i-1], s.ring[i]
		rest = rest.without(only[from])
		for kind, unit := range unitsOf[from][:s.kinds[i]+1] {
			for tried := rest.and(inUnit[unit]); tried.any() && kind != s.kinds[i-1]; tried = tried.rest() {
				if kind < s.kinds[i] || tried.first() <= int(to) {
					extras |= s.marks[tried.first()] &^ s.pair
				}
			}
		}
		if s.marks[to] != s.pair {
			roofs++
			if roofs > 2 && extras.several() {
				return true
			}
		}
	}
	return false
}
