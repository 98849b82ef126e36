package check

import (
	"fmt"

	"github.com/gridmill/gridmill/pipeline/internal/mixed"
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
//
// Clues are numbered by their cells. With pencilmarks a clue is a missing mark, and
// each cell has nine numbers.
type clueTrial struct {
	solved   *solver.Batch
	verdicts []removal // for each puzzle
	open     []int     // the puzzles that have needed every clue so far

	round mixed.List
	batch *solver.Batch // the round's
	tries []try         // for each puzzle of the round
}

// A removal is how far the trial of a puzzle has come. While its status is
// Multiple, every clue before this one is needed. Otherwise the status is that
// of the puzzle without this clue, or Pending if the rules disprove it.
type removal struct {
	clue   int
	status solver.Status
}

type try struct{ puzzle, clue int }

func (t *clueTrial) start(solved *solver.Batch) {
	t.solved = solved
	t.verdicts = run.Resize(t.verdicts, len(solved.Puzzles)+len(solved.Boards))
	t.open, t.tries = t.open[:0], t.tries[:0]
	for k := range t.verdicts {
		if mixed.At(solved, k).Result.Status == solver.Unique {
			t.verdicts[k] = removal{0, solver.Multiple}
			t.open = append(t.open, k)
		}
	}
}

// next takes in the results of a round and returns the next, or nil at the end.
func (t *clueTrial) next() *solver.Batch {
	var without answer
	for i, try := range t.tries {
		verdict := &t.verdicts[try.puzzle]
		without.load(t.batch, t.round.Index(i))
		switch {
		case verdict.status != solver.Multiple:
		case without.disprove() != nil:
			*verdict = removal{try.clue, solver.Pending}
		case without.Status != solver.Multiple:
			*verdict = removal{try.clue, without.Status}
		}
	}
	t.round.Reset()
	t.tries = t.tries[:0]
	each, open := 1+trialSize/max(len(t.open), 1), t.open[:0]
	for _, k := range t.open {
		if t.verdicts[k].status == solver.Multiple && t.addTries(k, each) {
			open = append(open, k)
		}
	}
	t.open = open
	if len(open) == 0 {
		return nil
	}
	t.batch = t.round.Batch(true)
	return t.batch
}

// addTries adds up to n tries of a puzzle to the round, and reports whether any were left.
func (t *clueTrial) addTries(k, n int) bool {
	before, clue := len(t.tries), &t.verdicts[k].clue
	if k >= len(t.solved.Puzzles) {
		return t.addBoardTry(k, clue)
	}
	puzzle, c := &t.solved.Puzzles[k], *clue
	for ; c < solver.NumCells && len(t.tries) < before+n; c++ {
		if puzzle[c] != 0 {
			t.round.AddGrid(puzzle)[c] = 0
			t.tries = append(t.tries, try{k, c})
		}
	}
	*clue = c
	return len(t.tries) > before
}

// addBoardTry adds only one: boards are solved one by one, so another might be wasted.
func (t *clueTrial) addBoardTry(k int, clue *int) bool {
	puzzle := mixed.At(t.solved, k).Puzzle
	for c := *clue; c < max(len(puzzle.Cells), 9*len(puzzle.Marks)); c++ {
		if hasClue(puzzle, c) {
			removeClue(t.round.Add(puzzle), c)
			t.tries = append(t.tries, try{k, c})
			*clue = c + 1
			return true
		}
	}
	return false
}

func hasClue(puzzle solver.Board, clue int) bool {
	if puzzle.Marks != nil {
		return puzzle.Marks[clue/9]>>(clue%9)&1 == 0
	}
	return puzzle.Cells[clue] != 0
}

func removeClue(puzzle solver.Board, clue int) {
	if puzzle.Marks != nil {
		puzzle.Marks[clue/9] |= 1 << (clue % 9)
		clue /= 9 // a cell with two marks is no given
	}
	puzzle.Cells[clue] = 0
}

// nameClue returns words to follow "without", and the clue's cell.
func (r *record) nameClue(clue int) (string, findings.Cells) {
	if r.puzzle.Marks != nil {
		cell := findings.CellAt(r.puzzle.Shape, clue/9)
		return fmt.Sprintf("ruling out %d at %s", clue%9+1, cell), findings.Cells{cell}
	}
	cell := findings.CellAt(r.puzzle.Shape, clue)
	return "the " + r.symbols.Digit(r.puzzle.Cells[clue]) + " at " + cell.String(), findings.Cells{cell}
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
	clue, cells := r.nameClue(verdict.clue)
	switch verdict.status {
	case solver.Unique:
		return r.fault(findings.NotMinimal, "the solution is still unique without "+clue, cells)
	case solver.Undecided:
		return r.undecided(" on the puzzle without " + clue)
	}
	detail := fmt.Sprintf("%s gives a wrong result for the puzzle without %s", r.by, clue)
	return r.fault(findings.SolverFault, detail, cells)
}
