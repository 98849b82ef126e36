package check

import (
	"bytes"
	"fmt"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// An answer is what a solver says about a puzzle. It points into a batch.
type answer struct {
	*solver.Result
	// solution stands for that of the result, which has room only for 9×9.
	puzzle, solution, second solver.Board

	by      string // the solver's name
	symbols findings.Symbols
}

// load makes the answer that to puzzle k of a batch, in place, since it is large.
func (a *answer) load(batch *solver.Batch, k int) {
	if k >= len(batch.Puzzles) {
		e := &batch.Boards[k-len(batch.Puzzles)]
		a.Result = &e.Result
		a.puzzle = e.Puzzle
		a.solution = e.Solution
		a.second = e.Second
		return
	}
	a.Result = &batch.Results[k]
	view(&a.puzzle, &batch.Puzzles[k])
	view(&a.solution, &a.Solution)
	view(&a.second, &batch.Seconds[k])
}

// view makes b a view of g. To assign a whole board would cost a 9×9 check several percent,
// as would passing two of them to [solver.Board.Solves].
func view(b *solver.Board, g *solver.Grid) { b.Shape, b.Cells, b.Marks = solver.Shape{}, g[:], nil }

// solvedBy reports whether a board solves the puzzle.
func (a *answer) solvedBy(b *solver.Board) bool {
	isGrid := len(a.puzzle.Cells) == solver.NumCells && a.puzzle.Marks == nil
	if isGrid && len(b.Cells) == solver.NumCells {
		return (*solver.Grid)(b.Cells).Solves((*solver.Grid)(a.puzzle.Cells))
	}
	return b.Solves(a.puzzle)
}

// clone returns an answer that outlives the batch.
func (a *answer) clone() answer {
	return answer{new(*a.Result), a.puzzle.Clone(), a.solution.Clone(), a.second.Clone(), a.by, a.symbols}
}

// fault returns a finding about the puzzle that outlives the batch.
func (a *answer) fault(
	kind findings.Kind, detail string, cells findings.Cells, grids ...solver.Board,
) *finding {
	f := findings.Finding{
		Kind: kind, Detail: detail, Puzzle: new(a.puzzle.Clone()), Cells: cells, Symbols: a.symbols,
	}
	for _, g := range grids {
		if len(g.Cells) > 0 { // a faulty solver may leave none
			f.Grids = append(f.Grids, g.Clone())
		}
	}
	return &finding{Finding: f}
}

// disprove returns a finding if the rules show the answer to be wrong. They
// cannot show that a solution was missed: that takes a second solver.
func (a *answer) disprove() *finding {
	switch a.Status {
	case solver.Unique, solver.Multiple:
		return a.disproveSolutions()
	case solver.Invalid, solver.Unsolvable:
		if _, clash := a.puzzle.Clash(); clash != (a.Status == solver.Invalid) {
			detail := a.says() + ", but is wrong about whether the givens clash"
			return a.fault(findings.SolverFault, detail, nil)
		}
	case solver.Undecided:
	default:
		detail := a.says() + ", which is no answer to a search for two solutions"
		return a.fault(findings.SolverFault, detail, nil)
	}
	return nil
}

func (a *answer) disproveSolutions() *finding {
	wrong := &a.solution
	if a.solvedBy(wrong) {
		wrong = &a.second
		switch {
		case a.Status == solver.Unique:
			return nil
		case bytes.Equal(wrong.Cells, a.solution.Cells):
			detail := a.says() + ", but gives the same solution twice"
			return a.fault(findings.SolverFault, detail, nil, a.solution)
		case a.solvedBy(wrong):
			return nil
		}
	}
	why, cells := a.symbols.Flaw(*wrong, a.puzzle)
	detail := fmt.Sprintf("%s, but its solution %s %s", a.says(), a.symbols.Spell(*wrong), why)
	return a.fault(findings.SolverFault, detail, cells, *wrong)
}

// overlooked returns the finding of a solution that the answer denies.
func (a *answer) overlooked(solution solver.Board, what string) *finding {
	if a.Status.HasSolution() {
		lead := a.says() + ", but " + what + " is valid too: "
		return new(a.contrast(findings.SolverFault, lead, solution.Clone().Cells, a.solution.Cells))
	}
	detail := fmt.Sprintf("%s, but %s %s is valid", a.says(), what, a.symbols.Spell(solution))
	return a.fault(findings.SolverFault, detail, nil, solution)
}

// says words the answer, as in "lanes says unique".
func (a *answer) says() string { return a.by + " says " + describe(a.Status, a.Solutions) }

// describe words a status, and a count if it says more than the status does.
func describe(status solver.Status, solutions int64) string {
	switch {
	case solutions == 0,
		solutions == 1 && status.HasSolution(),
		solutions == 2 && status == solver.Multiple:
		return status.String()
	}
	return fmt.Sprintf("%s (%s)", status, human.Plural(solutions, "solution"))
}

// undecided returns the finding of a search that ran out of guesses.
func (a *answer) undecided(doing string) *finding {
	detail := fmt.Sprintf("%s gave up%s: allow it more guesses, or try another solver", a.by, doing)
	return a.fault(findings.Undecided, detail, nil)
}

// otherThan returns a solution that is not g, if the answer has one.
func (a *answer) otherThan(g []uint8) []uint8 {
	if a.Status == solver.Multiple && bytes.Equal(a.solution.Cells, g) {
		return a.second.Cells
	}
	return a.solution.Cells
}

// contrast returns a finding that shows the cells of two solutions, and where they
// differ. Both must last as long as the block.
func (a *answer) contrast(kind findings.Kind, lead string, one, other []uint8) finding {
	return finding{findings.Finding{Kind: kind, Detail: lead, Symbols: a.symbols}, a.puzzle, one, other}
}

// wrongGrid returns the finding of a grid that should solve the puzzle and does
// not, or that could not be read.
func (a *answer) wrongGrid(kind findings.Kind, what string, g solver.Board, unreadable error) *finding {
	if unreadable != nil {
		return a.fault(kind, what+" "+unreadable.Error(), nil)
	}
	why, cells := a.symbols.Flaw(g, a.puzzle)
	if !a.Status.HasSolution() {
		return a.fault(kind, what+" "+why, cells, g)
	}
	return a.fault(kind, fmt.Sprintf("%s %s; %s", what, why, a.showSolution()), cells, g, a.solution)
}

func (a *answer) showSolution() string { return a.symbols.Spell(a.solution) + " solves the puzzle" }
