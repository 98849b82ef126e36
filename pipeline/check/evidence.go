package check

import (
	"fmt"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// An answer is what a solver says about a puzzle. It points into a batch.
type answer struct {
	*solver.Result
	puzzle, second *solver.Grid
	by             string // the solver's name
}

func answerAt(batch *solver.Batch, k int, by string) answer {
	return answer{&batch.Results[k], &batch.Puzzles[k], &batch.Seconds[k], by}
}

// fault returns a finding about the puzzle that outlives the batch.
func (a answer) fault(kind findings.Kind, detail string, cells findings.Cells, grids ...solver.Grid) *finding {
	return &finding{Finding: findings.Finding{Kind: kind, Detail: detail, Puzzle: new(*a.puzzle), Grids: grids, Cells: cells}}
}

// disprove returns a finding if the rules show the answer to be wrong. They
// cannot show that a solution was missed: that takes a second solver.
func (a answer) disprove() *finding {
	switch a.Status {
	case solver.Unique, solver.Multiple:
		return a.disproveSolutions()
	case solver.Invalid, solver.Unsolvable:
		if _, clash := a.puzzle.Clash(); clash != (a.Status == solver.Invalid) {
			return a.fault(findings.SolverFault, a.says()+", but is wrong about whether the givens clash", nil)
		}
	case solver.Undecided:
	default:
		return a.fault(findings.SolverFault, a.says()+", which is no answer to a search for two solutions", nil)
	}
	return nil
}

func (a answer) disproveSolutions() *finding {
	wrong := &a.Solution
	if wrong.Solves(a.puzzle) {
		if wrong = a.second; a.Status == solver.Unique || *wrong != a.Solution && wrong.Solves(a.puzzle) {
			return nil
		}
		if *wrong == a.Solution {
			return a.fault(findings.SolverFault, a.says()+", but gives the same solution twice", nil, a.Solution)
		}
	}
	why, cells := findings.Flaw(wrong, a.puzzle)
	return a.fault(findings.SolverFault, fmt.Sprintf("%s, but its solution %s %s", a.says(), wrong, why), cells, *wrong)
}

// overlooked returns the finding of a solution that the answer denies.
func (a answer) overlooked(solution *solver.Grid, what string) *finding {
	if a.Status.HasSolution() {
		return new(a.contrast(findings.SolverFault, a.says()+", but "+what+" is valid too: ", new(*solution), &a.Solution))
	}
	return a.fault(findings.SolverFault, fmt.Sprintf("%s, but %s %s is valid", a.says(), what, solution), nil, *solution)
}

// says words the answer, as in "lanes says unique".
func (a answer) says() string { return a.by + " says " + describe(a.Status, a.Solutions) }

// describe words a status, and a count if it says more than the status does.
func describe(status solver.Status, solutions int64) string {
	if status == solver.Multiple && solutions <= 2 || status.HasSolution() && solutions == 1 || solutions == 0 {
		return status.String()
	}
	return fmt.Sprintf("%s (%s)", status, human.Plural(solutions, "solution"))
}

// undecided returns the finding of a search that ran out of guesses.
func (a answer) undecided(doing string) *finding {
	return a.fault(findings.Undecided, fmt.Sprintf("%s gave up%s: allow it more guesses, or try another solver", a.by, doing), nil)
}

// otherThan returns a solution that is not g, if the answer has one.
func (a answer) otherThan(g *solver.Grid) *solver.Grid {
	if a.Status == solver.Multiple && a.Solution == *g {
		return a.second
	}
	return &a.Solution
}

// contrast returns a finding that shows two solutions and where they differ.
// Both must last as long as the block.
func (a answer) contrast(kind findings.Kind, lead string, one, other *solver.Grid) finding {
	return finding{findings.Finding{Kind: kind, Detail: lead, Puzzle: a.puzzle}, one, other}
}

// wrongGrid returns the finding of a grid that should solve the puzzle and does
// not, or that could not be read.
func (a answer) wrongGrid(kind findings.Kind, what string, g *solver.Grid, unreadable error) *finding {
	if unreadable != nil {
		return a.fault(kind, what+" "+unreadable.Error(), nil)
	}
	why, cells := findings.Flaw(g, a.puzzle)
	if !a.Status.HasSolution() {
		return a.fault(kind, what+" "+why, cells, *g)
	}
	return a.fault(kind, fmt.Sprintf("%s %s; %s solves the puzzle", what, why, a.Solution), cells, *g, a.Solution)
}
