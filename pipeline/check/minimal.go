package check

import (
	"fmt"

	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// trialSize is about how many puzzles a round of a trial hands to the solver:
// enough to fill its lanes, and no more than a block holds.
const trialSize = 512

// A clueTrial solves a block's unique puzzles without each clue in turn. It
// goes in rounds, so that a puzzle drops out at the first clue that it does not need.
// A round tries several clues of each, or a small file would leave the lanes half empty.
type clueTrial struct {
	puzzles  []solver.Grid
	verdicts []removal // for each puzzle
	open     []int     // the puzzles that have needed every clue so far

	round solver.Batch
	tries []try // for each puzzle of the round
}

// A removal is how far the trial of a puzzle has come. While its status is
// Multiple, every clue before the cell is needed. Otherwise the status is that
// of the puzzle without that cell's clue, or Pending if the rules disprove it.
type removal struct {
	cell   solver.Cell
	status solver.Status
}

type try struct {
	puzzle int
	cell   solver.Cell
}

func (t *clueTrial) start(solved *solver.Batch) {
	t.puzzles, t.verdicts = solved.Puzzles, run.Resize(t.verdicts, len(solved.Puzzles))
	t.open, t.tries = t.open[:0], t.tries[:0]
	for k := range solved.Results {
		if solved.Results[k].Status == solver.Unique {
			t.verdicts[k], t.open = removal{0, solver.Multiple}, append(t.open, k)
		}
	}
}

// next takes in the results of a round and returns the next, or nil at the end.
func (t *clueTrial) next() *solver.Batch {
	for i, try := range t.tries {
		verdict, without := &t.verdicts[try.puzzle], answerAt(&t.round, i, "")
		switch {
		case verdict.status != solver.Multiple:
		case without.disprove() != nil:
			*verdict = removal{try.cell, solver.Pending}
		case without.Status != solver.Multiple:
			*verdict = removal{try.cell, without.Status}
		}
	}
	t.round.Puzzles, t.tries = t.round.Puzzles[:0], t.tries[:0]
	each, open := 1+trialSize/max(len(t.open), 1), t.open[:0]
	for _, k := range t.open {
		if t.verdicts[k].status == solver.Multiple && t.addTries(k, each) {
			open = append(open, k)
		}
	}
	if t.open = open; len(open) == 0 {
		return nil
	}
	return run.Fill(&t.round, t.round.Puzzles, true)
}

// addTries adds up to n tries of a puzzle to the round, and reports whether any were left.
func (t *clueTrial) addTries(k, n int) bool {
	before := len(t.tries)
	for c := &t.verdicts[k].cell; *c < solver.NumCells && len(t.tries) < before+n; *c++ {
		if t.puzzles[k][*c] != 0 {
			t.round.Puzzles, t.tries = append(t.round.Puzzles, t.puzzles[k]), append(t.tries, try{k, *c})
			t.round.Puzzles[len(t.tries)-1][*c] = 0
		}
	}
	return len(t.tries) > before
}

func (j *job) judgeClues(b *block, r *record) *finding {
	verdict := b.clues.verdicts[r.index]
	switch {
	case verdict.status == solver.Multiple:
		b.tally.Minimal++
		return nil
	case verdict.status == solver.Unique && j.baseline != nil && b.earlier[r.index] != absent:
		b.tally.Baseline.Known++ // the same puzzle was no more minimal then
		return nil
	}
	clue, cells := fmt.Sprintf("the %d at %s", r.puzzle[verdict.cell], verdict.cell), findings.Cells{verdict.cell}
	switch verdict.status {
	case solver.Unique:
		return r.fault(findings.NotMinimal, "the solution is still unique without "+clue, cells)
	case solver.Undecided:
		return r.undecided(" on the puzzle without " + clue)
	}
	return r.fault(findings.SolverFault, fmt.Sprintf("%s gives a wrong result for the puzzle without %s", r.by, clue), cells)
}
