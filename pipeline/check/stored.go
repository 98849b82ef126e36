package check

import (
	"bytes"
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

// watchedColumn returns a column that is named like the stored solution, or is
// the second of two without names, but in which detection saw no grid; or none.
// It may well hold counts.
func watchedColumn(layout *datasets.Layout, notSolution []string) int {
	taken := []int{layout.PuzzleColumn()}
	for _, name := range notSolution {
		column, _ := layout.Column(name)
		taken = append(taken, column)
	}
	names := []string{"solution", "answer", "solutions"}
	if len(layout.Columns()) == 2 {
		names = append(names, "column2")
	}
	for _, name := range names {
		if column, err := layout.Column(name); err == nil && !layout.HasSolution() && !slices.Contains(taken, column) {
			return column
		}
	}
	return none
}

// findLateSolution fails if a watched column holds a grid after all, or what is
// left of one, since its rows would pass unchecked.
func (b *block) findLateSolution(column int) error {
	if column == none {
		return nil
	}
	for i := range b.Records {
		var holds string
		switch field := b.Field(i, column); {
		case isDamagedGrid(field):
			holds = "what seems a damaged solution"
		case len(field) >= solver.NumCells && b.Grid(i, column, &b.record.stored) == nil:
			holds = "a grid, though its first rows hold none"
		default:
			continue
		}
		name := b.File.Layout.Columns()[column]
		return fmt.Errorf("%s:%d: column %s holds %s; to check it, add --solution-column %[3]s", b.File.Name, b.Records[i].Line, name, holds)
	}
	return nil
}

// isDamagedGrid reports whether a field has far more digits than any count but
// not 81, or is a grid that a spreadsheet took for a number.
func isDamagedGrid(field []byte) bool {
	if len(field) > solver.NumCells/2 && len(field) != solver.NumCells && len(bytes.Trim(field, "0123456789")) == 0 {
		return true
	}
	return bytes.HasSuffix(field, []byte("E+80")) || bytes.HasSuffix(field, []byte("e+80"))
}
