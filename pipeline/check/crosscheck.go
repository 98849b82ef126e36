package check

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// checkSecond returns an error unless the second solver takes a puzzle of another kind
// than 9×9 givens, and searches it in another way than the first.
func (j *job) checkSecond(puzzle solver.Board) error {
	other := "learning"
	if j.first.Name == other {
		other = "anysize"
	}
	err := j.second.Check(puzzle)
	isOtherSize := puzzle.Shape != solver.Shape{}
	if err == nil && isOtherSize && boardSolver(j.first) == boardSolver(j.second) {
		const message = "%s and %s are one solver on %s puzzles, which would only agree with itself"
		err = fmt.Errorf(message, j.first.Name, j.second.Name, puzzle.Kind())
	}
	if err != nil {
		return advice.Errorf("%w; give %s %s", err, crossCheckOption, other)
	}
	return nil
}

// boardSolver names the solver that searches other sizes than 9×9 for a variant.
func boardSolver(v registry.Variant) string {
	if v.Name == "lanes" || v.Name == "lanes-"+v.Kernel {
		return "anysize"
	}
	return v.Name
}

// compare returns a finding unless the second answer confirms the first, which
// must be decided and not disproved. Of several solutions, any will do.
func compare(first, second *answer) *finding {
	if second.Status == solver.Undecided {
		return second.undecided(" on the cross-check")
	}
	if f := second.disprove(); f != nil {
		return f
	}
	same := first.Status == second.Status && first.Solutions == second.Solutions
	if same && first.Status == solver.Unique {
		same = slices.Equal(first.solution.Cells, second.solution.Cells)
	}
	if same {
		return nil
	}
	// The answer with more solutions can show them.
	more, fewer := second, first
	onlyFirstHasSeveral := first.Status == solver.Multiple && second.Status != solver.Multiple
	if onlyFirstHasSeveral || !second.Status.HasSolution() {
		more, fewer = first, second
	}
	lead := first.says() + ", but " + second.says()
	one := fewer.solution.Cells
	switch {
	case fewer.Status == solver.Unique && !slices.Equal(more.otherThan(one), one):
		return new(first.contrast(findings.Disagreement, lead+"; solutions ", one, more.otherThan(one)))
	case more.Status.HasSolution() && !fewer.Status.HasSolution():
		return first.fault(findings.Disagreement, lead+"; "+more.showSolution(), nil, more.solution)
	}
	return first.fault(findings.Disagreement, lead, nil)
}
