package explain

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// rate has the rater solve the puzzle, if it has one solution, and words up to
// maxSteps of its steps.
func (e *explanation) rate(ctx context.Context, maxSteps int64, maxRating ladder.Value) error {
	e.byTechniques = true
	if err := e.solve(ctx, matching.New(e.options)); err != nil || e.result.Status != solver.Unique {
		return err
	}
	e.reached = e.puzzle
	e.add(startOf(&e.puzzle))
	var highest ladder.Value
	trace := func(taken ladder.Step) {
		e.total++
		if taken.Value > highest {
			highest, e.hardest = taken.Value, e.total
		}
		if taken.Placed.Digit != 0 {
			e.reached[taken.Placed.Cell] = taken.Placed.Digit
		}
		if e.total <= maxSteps {
			e.add(deduction{&taken}.step(e.total))
		}
	}
	var err error
	e.rating, err = new(ladder.Rater).Rate(ctx, &e.puzzle, &e.result.Solution,
		ladder.Options{Max: maxRating, Trace: trace})
	return err
}

func startOf(puzzle *solver.Grid) *step {
	s := newStep(0, "start")
	s.say(pencilIn)
	s.Grid = *puzzle
	for c := range solver.Cell(solver.NumCells) {
		s.Candidates[c] = allDigits
		for other, digit := range puzzle {
			if digit != 0 && sees(c, solver.Cell(other)) {
				s.Candidates[c] &^= only(digit)
			}
		}
	}
	return s
}

// difficulty says how the human method ended.
func (e *explanation) difficulty() string {
	switch r := &e.rating; {
	case e.result.Status != solver.Unique:
		return "the human method needs a puzzle with exactly one solution; the matching method explains any"
	case r.LowerBound:
		return fmt.Sprintf("the rating is %s or more: the next step is above the maximum, "+
			"so the other digits come from a solver", r.Rating)
	case e.reached != e.result.Solution:
		return fmt.Sprintf("the rating is %s: no technique goes further, "+
			"so the other digits come from a solver", r.Rating)
	case e.total == 0:
		return "the grid is already full"
	default:
		return fmt.Sprintf("the rating is %s (%s): the hardest technique is %s, in step %d",
			r.Rating, r.Rating.Level(), nameOf(r.Technique), e.hardest)
	}
}

// playersNames turns the spelling of result files into that of players.
var playersNames = strings.NewReplacer(
	"single-box", "single", "single-line", "single", "full-house", "full house",
	"xyz-", "XYZ-", "xy-", "XY-", "x-", "X-", "y-", "Y-", "bug", "BUG", "-", " ",
)

var namesOf = sync.OnceValue(func() (names [ladder.NumTechniques]string) {
	for t := range names {
		names[t] = playersNames.Replace(ladder.Technique(t).String())
	}
	return names
})

func nameOf(t ladder.Technique) string { return namesOf()[t] }

// A deduction is a step of the rater's.
type deduction struct{ *ladder.Step }

// The colours of a deduction's cells.
const (
	patternHue hue = "c0"
	supportHue hue = "c4"
	placedHue  hue = "c2"
)

func (d deduction) words() words {
	reason, cases := d.reason()
	if placed := d.Placed; placed.Digit != 0 {
		reason += ", so place " + digitName(placed.Digit) + " in " + placed.Cell.String()
	} else {
		reason += ", so " + marksOf(d.Removed).removal()
	}
	title := nameOf(d.Technique) + " (" + d.Value.String() + ")"
	return words{Title: title, Sentences: []sentence{{Text: reason}}, Cases: cases}
}

func (d deduction) step(number int64) *step {
	s := newStep(number, "")
	s.words = d.words()
	s.Grid = d.Grid
	s.Candidates = d.Candidates
	s.Landmark = d.Technique >= ladder.Pointing
	s.outline(d.Units...)
	s.show(d.Cells, patternHue, d.Digits|d.ExtraDigits)
	s.show(d.ExtraCells, supportHue, d.SetDigits)
	s.Removed = *marksOf(d.Removed)
	if d.Placed.Digit != 0 {
		s.Placed[d.Placed.Cell], s.Tints[d.Placed.Cell] = only(d.Placed.Digit), placedHue
	}
	return s
}

func marksOf(candidates []ladder.Candidate) *marks {
	m := new(marks)
	for _, c := range candidates {
		m[c.Cell] |= only(c.Digit)
	}
	return m
}

// holding returns those of some cells that have any of some candidates.
func (d deduction) holding(cells []solver.Cell, set digits) (found []solver.Cell) {
	for _, c := range cells {
		if d.Candidates[c]&set != 0 {
			found = append(found, c)
		}
	}
	return found
}

// reason returns the words that come before ", so remove" or ", so place", and
// any cases that they sum up.
func (d deduction) reason() (string, []argument) {
	switch d.Technique {
	case ladder.AlignedPair, ladder.AlignedTriplet:
		return d.exclusion()
	case ladder.UniqueRectangle, ladder.UniqueLoop:
		return d.uniqueLoop(), nil
	case ladder.BUG:
		return d.bug(), nil
	}
	if d.Branches != nil {
		return d.chain()
	}
	return d.pattern(), nil
}
