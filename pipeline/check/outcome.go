package check

import (
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// An outcome is a baseline's result in one word. A single solution implies its
// count, so the value is one or the other, or neither if the file lacks them:
//
//	63       8    7           6           5      0
//	[ value ] [ isSolution ] [ isCount ] [ status ]
type outcome uint64

const (
	absent     outcome = 0
	isSolution outcome = 1 << 7
	isCount    outcome = 1 << 6
	valueShift         = 64 - countBits
)

func newOutcome(r *solver.Result, solution solver.Board, hasSolution, hasCount bool) outcome {
	status := outcome(r.Status)
	single := status.isSound() && (r.Solutions == 1 || !hasCount)
	switch {
	case r.Status == solver.Undecided:
		return status
	case single && hasSolution:
		return outcome(xxh3.Hash(solution.Cells))<<valueShift | isSolution | status
	case hasCount:
		return outcome(min(r.Solutions, 1<<countBits-1))<<valueShift | isCount | status
	}
	return status
}

func (o outcome) status() solver.Status { return solver.Status(o & (isCount - 1)) }

// isSound reports whether the baseline knows of no fault in the puzzle.
func (o outcome) isSound() bool { return o.status() == solver.Unique || o.status() == solver.Solved }

// count returns the number of solutions, or 0 if the outcome does not hold it.
func (o outcome) count() int64 {
	if o&isCount == 0 {
		return 0
	}
	return int64(o >> valueShift)
}

// matches reports whether a result is the outcome again. One solution under a
// limit of 1 is taken for the only one.
func (o outcome) matches(r *solver.Result, solution solver.Board) bool {
	if o.status() == solver.Solved {
		o ^= outcome(solver.Solved ^ solver.Unique)
	}
	return o == newOutcome(r, solution, o&isSolution != 0, o&isCount != 0)
}

// judgeChange holds a result against the baseline's. A puzzle of which the
// baseline knows too little is judged as a new one.
func (b *block) judgeChange(r *record) *finding {
	was := b.earlier[r.index]
	if was == absent {
		b.tally.Baseline.Added++
		return r.unsound()
	}
	b.tally.Baseline.Matched++
	switch {
	case was.status() == solver.Solved && r.Status == solver.Multiple:
		const lead = "the baseline stopped at one solution, and cannot excuse this; "
		return r.showResult(findings.Multiple, lead)
	case was.matches(r.Result, r.solution):
		if r.Status != solver.Unique {
			b.tally.Baseline.Known++
		}
		return nil
	case was.status() == solver.Undecided || r.Status == solver.Undecided:
		return r.unsound()
	case was&isSolution != 0 && r.Status == solver.Unique:
		return r.showResult(findings.Changed, "the baseline has another solution; ")
	}
	lead := fmt.Sprintf("was %s, and is now %s; ",
		describe(was.status(), was.count()), describe(r.Status, r.Solutions))
	return r.showResult(findings.Changed, lead)
}
