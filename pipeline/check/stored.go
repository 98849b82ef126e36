package check

import (
	"errors"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// judgeStored returns the finding of a stored solution that does not solve its
// puzzle, or nil if it need not: only a unique puzzle must have one, and a
// puzzle without a solution may hold a placeholder.
func (r *record) judgeStored(meantUnsolvable bool) *finding {
	empty, full := errors.Is(r.storedErr, datasets.ErrEmpty), r.storedErr == nil && r.stored.Clues() == solver.NumCells
	switch insoluble := r.Status == solver.Unsolvable || r.Status == solver.Invalid; {
	case insoluble && (!full || !meantUnsolvable), empty && r.Status != solver.Unique:
		return nil
	case empty:
		return r.fault(findings.MissingSolution, "the stored solution is empty; it should be "+r.Solution.String(), nil, r.Solution)
	case full:
		return r.wrongGrid(findings.WrongSolution, "the stored solution", &r.stored, nil)
	}
	return r.wrongGrid(findings.MalformedSolution, "the stored solution", &r.stored, r.storedErr)
}

// none stands for a column that a file does not have.
const none = -1
