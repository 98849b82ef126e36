package explain

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
)

// An explanation is the course of one search.
type explanation struct {
	puzzle solver.Grid
	origin string // such as "hard.csv:12", or empty
	search solver.Options

	steps   []step // numbered from 0, the pencilling in; none if the givens clash
	omitted int64  // the steps after the last one shown
	result  solver.Result
	second  solver.Grid // another solution, if the result is Multiple
}

// solve runs the search to its end, and keeps the steps up to maxSteps.
func (e *explanation) solve(ctx context.Context, maxSteps int64) error {
	var voice narrator
	observe := func(s *matching.Step) {
		if int64(len(e.steps)) > maxSteps {
			e.omitted++
			return
		}
		e.steps = append(e.steps, voice.narrate(len(e.steps), s))
	}
	batch := solver.Batch{Puzzles: []solver.Grid{e.puzzle}, Results: make([]solver.Result, 1), Seconds: make([]solver.Grid, 1)}
	err := solver.SolveBatch(ctx, matching.NewObserved(e.search, observe), &batch)
	e.result, e.second = batch.Results[0], batch.Seconds[0]
	return err
}

// verdict says what the result's status means for this puzzle.
func (e *explanation) verdict() string {
	var finding string
	switch r := &e.result; r.Status {
	case solver.Invalid:
		clash, _ := e.puzzle.Clash()
		return clash.String()
	case solver.Unsolvable:
		finding = "the givens do not clash, yet there is no solution"
	case solver.Unique:
		finding = "there is exactly one solution"
	case solver.Solved:
		finding = "there is a solution, and no other was looked for"
	case solver.Multiple:
		bound := "exactly"
		if r.Solutions == cmp.Or(e.search.Limit, solver.DefaultLimit) {
			bound = "at least"
		}
		finding = fmt.Sprintf("there are %s %s solutions", bound, human.Count(r.Solutions))
	default:
		finding = fmt.Sprintf("the guesses ran out with %s found", human.Plural(r.Solutions, "solution"))
	}
	return fmt.Sprintf("%s (%s, %s %s)", finding, human.Plural(int64(len(e.steps)-1)+e.omitted, "step"),
		human.Count(e.result.Guesses), agree(e.result.Guesses, "guess", "guesses"))
}

// omission says that the steps shown are not all, or is empty if they are.
func (e *explanation) omission() string {
	if e.omitted == 0 {
		return ""
	}
	return fmt.Sprintf("The limit of %s is reached, with %s more not shown. Raise --max-steps to see the rest.",
		human.Plural(len(e.steps)-1, "step"), human.Count(e.omitted))
}

// differences returns the cells in which the two solutions of a Multiple differ.
func (e *explanation) differences() (cells []solver.Cell) {
	for cell := range solver.Cell(solver.NumCells) {
		if e.result.Solution[cell] != e.second[cell] {
			cells = append(cells, cell)
		}
	}
	return cells
}

// clashing returns the two givens that make a puzzle invalid, or nil.
func (e *explanation) clashing() []solver.Cell {
	if clash, found := e.puzzle.Clash(); found {
		return clash.Cells[:]
	}
	return nil
}
