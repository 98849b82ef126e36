package explain

import (
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// A scribe turns the matching solver's moves into events.
//
// The solver takes a placed digit out of one unit at a time, and an event takes it out
// of all three at once. So the scribe's sheet may be ahead of the solver. It has no event
// for a candidate that is already gone, and none between a dead end and the way back.
type scribe struct {
	trace *Trace
	sheet
	beforeGuess []sheet // for each open guess
	dead        bool
}

func (s *scribe) add(kind byte, cell solver.Cell, digit, technique byte) {
	s.trace.add(event{kind, byte(cell), digit, technique, byte(len(s.beforeGuess))})
}

func (s *scribe) follow(puzzle *solver.Grid, m *move) {
	switch m.Kind {
	case matching.Start:
		s.sheet = sheet{grid: *puzzle}
		for cell, set := range m.Candidates {
			if puzzle[cell] == 0 {
				s.candidates[cell] = digits(set)
			}
		}
		s.endIfStuck()
		for cell, set := range m.Candidates {
			s.placeIfAlone(solver.Cell(cell), digits(set))
		}
	case matching.Filter:
		s.filter(m)
	case matching.DeadEnd:
		s.end(none, none)
	case matching.Guess:
		s.beforeGuess = append(s.beforeGuess, s.sheet)
		s.fill(m.Cell, lowest(digits(m.Digits)))
		s.add(guessed, m.Cell, s.grid[m.Cell], none)
		s.endIfStuck()
	case matching.Retract:
		s.sheet, s.beforeGuess = s.beforeGuess[m.Depth], s.beforeGuess[:m.Depth]
		s.dead = false
		s.candidates[m.Cell] &^= digits(m.Digits)
		s.add(back, m.Cell, lowest(digits(m.Digits)), none)
		s.placeIfAlone(m.Cell, s.candidates[m.Cell])
	case matching.Solution:
		s.add(solved, none, none, none)
	}
}

// filter takes the tuples in the order of the step's sentences.
func (s *scribe) filter(m *move) {
	u := unitOf(&m.Step)
	for t := range u.tuples(m.components()) {
		lost := u.apply(t)
		if t.hidden && size(t.digits) == 1 {
			technique := ladder.HiddenSingleInLine
			if cell := u.Cells()[0]; cell.Units()[2] == u.Unit {
				technique = ladder.HiddenSingleInBox
			}
			s.place(u.cells(t.cells)[0], lowest(t.digits), technique)
			continue
		}
		for _, cell := range u.Cells() {
			s.remove(cell, lost[cell], t)
		}
		s.endIfStuck()
		for i, cell := range u.Cells() {
			s.placeIfAlone(cell, u.candidates[i])
		}
	}
}

func (s *scribe) remove(cell solver.Cell, lost digits, by tuple) {
	if s.dead {
		return
	}
	for digit := range (lost & s.candidates[cell]).All() {
		s.candidates[cell] &^= only(digit)
		s.add(remove, cell, digit, techniqueNumber(by.technique()))
	}
}

// placeIfAlone fills an empty cell for which the solver has one candidate left.
func (s *scribe) placeIfAlone(cell solver.Cell, left digits) {
	if size(left) == 1 {
		s.place(cell, lowest(left), ladder.NakedSingle)
	}
}

func (s *scribe) place(cell solver.Cell, digit uint8, by ladder.Technique) {
	switch {
	case s.dead || s.grid[cell] == digit:
	case !s.candidates[cell].Has(digit): // the digit has lost its last place in a unit
		s.end(none, digit)
	default:
		s.fill(cell, digit)
		s.add(place, cell, digit, byte(by))
		s.endIfStuck()
	}
}

func (s *scribe) endIfStuck() {
	if cell, found := s.stuckCell(); found {
		s.end(cell, none)
	}
}

func (s *scribe) end(cell solver.Cell, digit uint8) {
	if !s.dead {
		s.dead = true
		s.add(deadEnd, cell, digit, none)
	}
}
