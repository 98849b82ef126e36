package ladder

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
)

// These tests read a trace as a player would, with nothing of the rater's but
// the types of [Step].

type pencil [solver.NumCells]Digits

func (p *pencil) has(c Candidate) bool { return p[c.Cell].Has(c.Digit) }
func (p *pencil) remove(c Candidate)   { p[c.Cell] &^= 1 << (c.Digit - 1) }

func (p *pencil) inCell(cell solver.Cell) (all []Candidate) {
	for digit := range p[cell].All() {
		all = append(all, Candidate{cell, digit})
	}
	return all
}

func (p *pencil) inUnit(unit solver.Unit, digit uint8) (all []Candidate) {
	for _, cell := range unit.Cells() {
		if p[cell].Has(digit) {
			all = append(all, Candidate{cell, digit})
		}
	}
	return all
}

func (p *pencil) place(c Candidate) {
	p[c.Cell] = 0
	for _, unit := range c.Cell.Units() {
		for _, cell := range unit.Cells() {
			p.remove(Candidate{cell, c.Digit})
		}
	}
}

func sees(a, b solver.Cell) bool {
	x, y := a.Units(), b.Units()
	return a != b && (x[0] == y[0] || x[1] == y[1] || x[2] == y[2])
}

// checkTrace replays the steps from the givens. It returns the grid that they leave.
func checkTrace(t fataler, s *solved, steps []Step) solver.Grid {
	grid := s.puzzle
	var marks pencil
	for cell := range marks {
		marks[cell] = 1<<9 - 1
	}
	for cell, digit := range grid {
		if digit != 0 {
			marks.place(Candidate{solver.Cell(cell), digit})
		}
	}
	for i := range steps {
		step := &steps[i]
		fail := func(fault any) { t.Fatalf("%s, step %d, %s: %v\n%+v", s.puzzle, i, step.Technique, fault, step) }
		if step.Grid != grid || step.Candidates != marks {
			fail("it starts from another position than the last one left")
		}
		if (step.Placed.Digit != 0) == (len(step.Removed) > 0) {
			fail("it must either place or remove")
		}
		if err := checkArgument(step); err != nil {
			fail(err)
		}
		for _, c := range step.Removed {
			if s.solution[c.Cell] == c.Digit || !marks.has(c) {
				fail("it removes a candidate that is true, or absent")
			}
			marks.remove(c)
		}
		if c := step.Placed; c.Digit != 0 {
			if s.solution[c.Cell] != c.Digit || !marks.has(c) {
				fail("it places a candidate that is false, or absent")
			}
			marks.place(c)
			grid[c.Cell] = c.Digit
		}
	}
	return grid
}

// checkArgument checks that a chain proves its step, and that any other step
// shows a pattern.
func checkArgument(step *Step) error {
	marks := (*pencil)(&step.Candidates)
	if step.Form < Cycle {
		if len(step.Cells) == 0 || slices.ContainsFunc(step.Cells, func(c solver.Cell) bool { return marks[c] == 0 }) {
			return errors.New("its pattern must have cells, all empty")
		}
		return nil
	}
	var firsts []Candidate
	var lasts []Node
	for _, b := range step.Branches {
		for i := range b {
			if err := checkNode(marks, b, i); err != nil {
				return fmt.Errorf("node %d of %v: %w", i, b, err)
			}
		}
		firsts, lasts = append(firsts, b[0].Candidate), append(lasts, b[len(b)-1])
	}
	proven := func(c Candidate, on bool) bool {
		if on {
			return step.Placed == c
		}
		return step.Placed.Digit == 0 && slices.Equal(step.Removed, []Candidate{c})
	}
	first, last := step.Branches[0][0], lasts[0]
	agreed := proven(last.Candidate, last.On) && !slices.ContainsFunc(lasts, func(n Node) bool { return n.Candidate != last.Candidate || n.On != last.On })
	allOn := !slices.ContainsFunc(step.Branches, func(b Branch) bool { return !b[0].On })
	twice := slices.Equal(firsts, []Candidate{first.Candidate, first.Candidate})

	var ok bool
	switch step.Form {
	case Cycle:
		ok = provesCycle(step)
	case Reversal:
		ok = len(lasts) == 1 && agreed && last.Candidate == first.Candidate && last.On != first.On
	case Contradiction:
		ok = twice && step.Branches[1][0].On == first.On && proven(first.Candidate, !first.On) &&
			lasts[1].Candidate == last.Candidate && lasts[1].On != last.On
	case OnOrOff:
		ok = twice && agreed && step.Branches[1][0].On != first.On
	case EachDigit:
		ok = agreed && allOn && slices.Equal(firsts, marks.inCell(step.Cells[0]))
	case EachPlace:
		ok = agreed && allOn && slices.Equal(firsts, marks.inUnit(step.Units[0], first.Digit))
	}
	if !ok {
		return errors.New("its branches do not prove it")
	}
	return nil
}

func provesCycle(step *Step) bool {
	marks, ring := (*pencil)(&step.Candidates), step.Branches[0]
	first, last := ring[0], ring[len(ring)-1]
	isPair := func(group []Candidate) bool {
		return len(group) == 2 && slices.Contains(group, first.Candidate) && slices.Contains(group, last.Candidate)
	}
	closes := isPair(marks.inCell(first.Cell))
	for _, unit := range first.Cell.Units() {
		closes = closes || isPair(marks.inUnit(unit, first.Digit))
	}
	return closes && first.On && !last.On && !slices.ContainsFunc(step.Removed, func(c Candidate) bool {
		seen := map[bool]bool{}
		for _, n := range ring {
			seen[n.On] = seen[n.On] || n.Digit == c.Digit && sees(n.Cell, c.Cell)
		}
		return !seen[true] || !seen[false]
	})
}

// checkNode checks that a node follows from its parents for the cause that it gives.
func checkNode(marks *pencil, b Branch, i int) error {
	n := b[i]
	var offs, ons []Candidate
	for _, parent := range n.Parents {
		switch {
		case parent >= i:
			return errors.New("it stands before a parent")
		case b[parent].On:
			ons = append(ons, b[parent].Candidate)
		default:
			offs = append(offs, b[parent].Candidate)
		}
	}
	isLast := func(group []Candidate) bool {
		return n.On && len(group) == len(n.Parents)+1 && slices.Contains(group, n.Candidate) &&
			!slices.ContainsFunc(group, func(c Candidate) bool { return c != n.Candidate && !slices.Contains(offs, c) })
	}
	isRival := func(group []Candidate) bool {
		return !n.On && len(ons) == 1 && ons[0] != n.Candidate && slices.Contains(group, ons[0]) && slices.Contains(group, n.Candidate)
	}
	var ok bool
	switch n.Cause {
	case Assumed:
		ok = i == 0 && marks.has(n.Candidate)
	case SameCell:
		ok = isRival(marks.inCell(n.Cell))
	case SameUnit:
		ok = isRival(marks.inUnit(n.Unit, n.Digit))
	case OnlyDigit:
		ok = isLast(marks.inCell(n.Cell))
	case OnlyPlace:
		ok = isLast(marks.inUnit(n.Unit, n.Digit))
	case InnerStep:
		if !n.On && len(offs) > 0 && slices.Contains(n.Inner.Removed, n.Candidate) {
			return checkInner(marks, offs, *n.Inner)
		}
	}
	if !ok {
		return errors.New("it does not follow")
	}
	return nil
}

// checkInner checks an inner chain on the candidates that its parents leave.
func checkInner(marks *pencil, parents []Candidate, inner Step) error {
	left := *marks
	for _, c := range parents {
		left.remove(c)
	}
	if inner.Form >= Cycle {
		inner.Candidates = left
	}
	return checkArgument(&inner)
}

func TestNoStepRemovesATrueCandidate(t *testing.T) {
	var r Rater
	hard := specimens(t)
	testkit.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		relative := hard[rapid.IntRange(0, len(hard)-1).Draw(t, "specimen")].relative(seed)
		for _, s := range []solved{randomPuzzle(t, seed), relative} {
			if _, steps := s.trace(t, &r, 0); checkTrace(t, &s, steps) != s.solution {
				t.Fatalf("%s is left unsolved", s.puzzle)
			}
		}
	})
}

func TestSpecimensProveEveryStep(t *testing.T) {
	var r Rater
	var used [NumTechniques]bool
	for _, s := range specimens(t) {
		res, steps := s.trace(t, &r, Everything)
		if res != s.want || checkTrace(t, &s.solved, steps) != s.solution {
			t.Errorf("%s: got %+v, want %+v and its solution", s.puzzle, res, s.want)
		}
		for _, step := range steps {
			used[step.Technique] = true
		}
	}
	for technique := FullHouse; technique < DynamicPlusChain; technique++ {
		// A direct claiming is nearly always a direct pointing too.
		if !used[technique] && technique != DirectClaiming {
			t.Errorf("no specimen uses %s", technique)
		}
	}
}

func TestHardestChainsProveEveryStep(t *testing.T) {
	for _, c := range []struct {
		puzzle    string
		clue      solver.Cell // filled in, to make it easier; cell 0 is given anyway
		want      Value
		technique Technique
	}{
		{inkala2012, 25, 97, DynamicPlusChain},
		{inkala2012, 69, 104, NestedChain},
		{inkala2012, 0, 107, NestedChain},
		{easterMonster, 0, 116, NestedChain},
	} {
		t.Run(c.want.String(), func(t *testing.T) {
			if c.clue == 0 {
				testkit.Long(t)
			}
			s := solve(t, gridtest.Grid(t, c.puzzle))
			s.puzzle[c.clue] = s.solution[c.clue]
			res, steps := s.trace(t, new(Rater), Everything)
			if res.Rating != c.want || res.Technique != c.technique || checkTrace(t, &s, steps) != s.solution {
				t.Errorf("got %+v, want %s, %s and the solution", res, c.want, c.technique)
			}
		})
	}
}
