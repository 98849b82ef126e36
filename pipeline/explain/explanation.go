package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// An explanation is the way to one puzzle's result.
type explanation struct {
	puzzle       solver.Grid
	origin       string // such as "hard.csv:12", or empty
	options      solver.Options
	byTechniques bool // the method is the human one

	steps  []*step // those shown, from step 0, the pencilling in; or none
	total  int64   // the number of the last step, shown or not
	result solver.Result
	second solver.Grid // another solution, if the result is Multiple
	// reached has the digits that were proven without a guess.
	reached solver.Grid
	// outlined says that the steps shown hold the outline of a proof that there is no solution.
	outlined bool

	// These are for the human method.
	rating  ladder.Result
	hardest int64 // the number of the first step with that rating, or 0
}

func (e *explanation) solve(ctx context.Context, with solver.Solver) error {
	batch := solver.Batch{
		Puzzles: []solver.Grid{e.puzzle}, Results: make([]solver.Result, 1),
		Seconds: make([]solver.Grid, 1),
	}
	err := solver.SolveBatch(ctx, with, &batch)
	e.result, e.second = batch.Results[0], batch.Seconds[0]
	return err
}

func (e *explanation) add(s *step) {
	if len(e.steps) > 0 {
		s.Hidden = s.Number - e.lastShown() - 1
	}
	e.steps = append(e.steps, s)
}

func (e *explanation) lastShown() int64 { return e.steps[len(e.steps)-1].Number }

// finding says what the result's status means for this puzzle.
func (e *explanation) finding() string {
	switch r := &e.result; r.Status {
	case solver.Invalid:
		return clashesOf(&e.puzzle).String()
	case solver.Unsolvable:
		return "the givens do not clash, yet there is no solution"
	case solver.Unique:
		return "there is exactly one solution"
	case solver.Solved:
		return "there is a solution, and no other was looked for"
	case solver.Multiple:
		bound := "exactly"
		if r.Solutions == cmp.Or(e.options.Limit, solver.DefaultLimit) {
			bound = "at least"
		}
		return fmt.Sprintf("there are %s %s solutions", bound, human.Count(r.Solutions))
	default:
		return fmt.Sprintf("the guesses ran out with %s found", human.Plural(r.Solutions, "solution"))
	}
}

// verdict is the finding, and what it took.
func (e *explanation) verdict() string {
	switch {
	case len(e.steps) == 0:
		return e.finding()
	case e.byTechniques:
		return fmt.Sprintf("%s (%s)", e.finding(), human.Plural(e.total, "step"))
	}
	return fmt.Sprintf("%s (%s, %s)",
		e.finding(), human.Plural(e.total, "step"), human.Plural(e.result.Guesses, "guess"))
}

// omission says that the steps shown are not all, or is empty if they are.
func (e *explanation) omission() string {
	shown := int64(len(e.steps) - 1)
	if shown < 0 || shown == e.total {
		return ""
	}
	text := fmt.Sprintf("The limit of %s is reached, "+
		"with %s more not shown. Raise --max-steps to see the rest.",
		human.Plural(shown, "step"), human.Count(e.total-shown))
	if slices.ContainsFunc(e.steps, func(s *step) bool { return s.solved }) {
		text += " The way to the solution is all here."
	}
	if e.outlined {
		text += " The outline of the proof is all here."
	}
	return text
}

// refutation says why a search found no solution, or is empty if that is not its result.
func (e *explanation) refutation() string {
	if e.result.Status != solver.Unsolvable || len(e.steps) == 0 {
		return ""
	}
	last := e.steps[len(e.steps)-1]
	lead := "with no guess"
	if e.result.Guesses > 0 {
		lead = "every guess fails, and with none left open"
	}
	return fmt.Sprintf("%s, step %d is a %s: %s", lead, last.Number, last.Title, last.Sentences[0].Text)
}

// conclusion returns the step that ends a page. It shows a solution if there is one.
func (e *explanation) conclusion() *step {
	s := newStep(e.total+1, "conclusion")
	s.Hidden, s.Landmark, s.Grid = e.total-e.lastShown(), true, e.puzzle
	if e.result.Status.HasSolution() {
		s.Grid = e.result.Solution
	}
	switch status := e.result.Status; {
	case e.byTechniques:
		s.say(e.finding())
		s.say(e.difficulty())
		s.Unproven = filledSince(&s.Grid, &e.reached)
	case status == solver.Unique && e.result.Guesses > 0:
		s.say("every other choice leads to a dead end, so " + e.finding())
	case status == solver.Unsolvable:
		s.say(e.finding())
		s.say(e.refutation())
		last := e.steps[len(e.steps)-1]
		s.Grid, s.Candidates, s.Clashing = last.Grid, last.Candidates, last.Clashing
		s.Tints, s.Outlines, s.Stressed = last.Tints, last.Outlines, last.Stressed
	case status == solver.Multiple:
		s.say(e.finding())
		s.say("this is the first, and the second differs in the cells marked")
		s.show(e.differences(), "warn", 0)
		fallthrough
	case status == solver.Solved:
		s.Unproven = filledSince(&s.Grid, &e.reached)
	}
	if s.Sentences == nil {
		s.say(e.finding())
	}
	return s
}

// filledSince returns the cells that g fills and known does not.
func filledSince(g, known *solver.Grid) (cells cellList) {
	for c, digit := range g {
		if digit != known[c] && digit != 0 {
			cells = append(cells, c)
		}
	}
	return cells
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
