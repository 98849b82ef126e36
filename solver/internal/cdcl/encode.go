package cdcl

import (
	"math/bits"
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// A literal says that a candidate is placed, if it is twice the candidate's
// variable, or else that it is ruled out. 25×25 has at most 31,250 of them.
type literal uint16

func placed(variable int) literal { return literal(2 * variable) }

func (l literal) not() literal      { return l ^ 1 }
func (l literal) variable() int     { return int(l >> 1) }
func (l literal) isPlacement() bool { return l&1 == 0 }

// seats are a variable's four groups, and the number of its bit in each.
type seats struct {
	group [4]uint16
	bit   [4]uint8
}

func (s *seats) mask(i int) uint32 { return 1 << (s.bit[i] % 32) }

// An encoder is the room in which a board becomes groups.
type encoder struct {
	shape   solver.Shape
	unitsOf [][3]int // by cell of that shape
	// groupOf numbers the groups that no given settles. Its index is a cell, or
	// after those a unit and a digit.
	groupOf []uint16
}

// resized returns n zero elements, in the memory of old if they fit.
func resized[T any](old []T, n int) []T {
	elements := slices.Grow(old[:0], n)[:n]
	clear(elements)
	return elements
}

// encode starts a search, with a variable for each candidate that the givens
// leave. They must not clash.
func (s *Searcher) encode(puzzle solver.Board) {
	clear(s.value[:2*len(s.candidates)])
	s.solution = append(s.solution[:0], puzzle.Cells...)
	s.listCandidates(puzzle)

	variables := len(s.candidates)
	s.store.reset(variables)
	for group := range s.groups {
		s.groups[group] = s.store.reserve(bits.OnesCount32(s.live[group]))
		s.narrow[group] = uint16(group)
	}
	for v := range variables {
		for i, group := range s.seats[v].group {
			members := s.store.literals(s.groups[group])
			members[s.seats[v].bit[i]] = placed(v)
		}
	}
	s.findOverlaps()
	s.store.fixed = len(s.store.words)

	s.emptied = 0
	s.guesses, s.floor = s.guesses[:0], 0
	s.assigned, s.visited, s.narrowed = 0, 0, uint16(len(s.groups))
	s.analysis.reset(variables)
	s.startOrder()
}

// listCandidates sets the variables, their seats, and the groups' words.
func (s *Searcher) listCandidates(puzzle solver.Board) {
	e, size, cells := &s.encoder, puzzle.Shape.Size(), len(puzzle.Cells)
	e.setShape(puzzle.Shape)
	var given [3 * solver.MaxSize]uint32 // by unit
	for cell, digit := range puzzle.Cells {
		for _, unit := range &e.unitsOf[cell] {
			given[unit] |= 1 << digit >> 1
		}
	}

	s.candidates, s.groups = s.candidates[:0], s.groups[:0]
	e.groupOf = resized(e.groupOf, 4*cells)
	addGroup := func(index int) {
		e.groupOf[index] = uint16(len(s.groups))
		s.live[len(s.groups)] = 0
		s.groups = append(s.groups, noClause)
	}
	for unit, digits := range given[:3*size] {
		for missing := ^digits & (1<<size - 1); missing != 0; missing &= missing - 1 {
			addGroup(cells + unit*size + bits.TrailingZeros32(missing))
		}
	}
	for cell, units := range e.unitsOf {
		digits := puzzle.Allowed(cell)
		if puzzle.Cells[cell] != 0 && digits != 0 {
			continue
		}
		addGroup(cell)
		digits &^= given[units[0]] | given[units[1]] | given[units[2]]
		for ; digits != 0; digits &= digits - 1 {
			digit := bits.TrailingZeros32(digits)
			inUnits := e.groupOf[cells+digit:]
			s.addCandidate(Candidate{cell, digit + 1}, [4]uint16{
				e.groupOf[cell], inUnits[units[0]*size], inUnits[units[1]*size], inUnits[units[2]*size],
			})
		}
	}
}

func (e *encoder) setShape(shape solver.Shape) {
	if e.shape == shape && e.unitsOf != nil {
		return
	}
	e.shape, e.unitsOf = shape, e.unitsOf[:0]
	for cell := range shape.NumCells() {
		e.unitsOf = append(e.unitsOf, shape.Units(cell))
	}
}

func (s *Searcher) addCandidate(c Candidate, groups [4]uint16) {
	seats := &s.seats[len(s.candidates)]
	for i, group := range groups {
		seats.group[i], seats.bit[i] = group, uint8(bits.Len32(s.live[group]))
		s.live[group] = s.live[group]<<1 | 1
	}
	s.candidates = append(s.candidates, c)
}

// literalOf returns the placement of a candidate that the givens leave.
func (s *Searcher) literalOf(c Candidate) literal {
	members := s.store.literals(s.groups[s.encoder.groupOf[c.Cell]])
	first := members[0].variable()
	return placed(first + slices.Index(s.candidates[first:], c))
}
