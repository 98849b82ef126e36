package check

import (
	"errors"
	"fmt"
	"slices"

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

// watchedColumn returns a column that is named like the stored solution, but in
// which detection saw no grid, or none. It may well hold counts.
func watchedColumn(layout *datasets.Layout, notSolution []string) int {
	taken := []int{layout.PuzzleColumn()}
	for _, name := range notSolution {
		column, _ := layout.Column(name)
		taken = append(taken, column)
	}
	for _, name := range []string{"solution", "answer", "solutions"} {
		if column, err := layout.Column(name); err == nil && !layout.HasSolution() && !slices.Contains(taken, column) {
			return column
		}
	}
	return none
}

// findLateSolution fails if a watched column holds a grid after all, since the
// rows before it have then passed unchecked.
func (b *block) findLateSolution(column int) error {
	if column == none {
		return nil
	}
	for i := range b.Records {
		if len(b.Field(i, column)) >= solver.NumCells && b.Grid(i, column, &b.record.stored) == nil {
			name := b.File.Layout.Columns()[column]
			return fmt.Errorf("%s:%d: column %s holds a grid, though its first rows hold none; to check it, add --solution-column %[3]s",
				b.File.Name, b.Records[i].Line, name)
		}
	}
	return nil
}
