package check

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// A record is a well-formed one, as it is judged.
type record struct {
	answer
	other        answer // the second solver's
	place, index int    // in the block's records, and in its puzzles
	clues        int    // once it is being graded

	stored    solver.Board
	grid      solver.Grid  // the cells of stored, if the puzzle is among the block's Puzzles
	board     solver.Board // or else this
	storedErr error        // why stored is not a grid
	storedOK  bool         // stored solves the puzzle
	draft     finding      // what showResult returns, if that would otherwise allocate
}

// judge turns a block's results into its report.
func (j *job) judge(w *run.Worker, b *block) {
	b.reset()
	b.run.Reset()
	b.run.ByWork = j.first.SharedTime
	countedAtOnce := !j.FailFast && len(b.Puzzles) == len(b.Records)
	if countedAtOnce {
		b.run.AddGrids(&column.Grids{
			File: b.File.Name, Records: b.Records, Puzzles: b.Puzzles, Results: b.Batch.Results,
		})
	}
	for i := range b.Records {
		if !countedAtOnce {
			b.run.Add(&w.Record(&b.Block, i).Row)
		}
		before, graded := len(b.found), b.tally.Predictions.Total.Puzzles
		switch {
		case b.Records[i].Index >= 0:
			j.judgePuzzle(w, b, i)
			if len(b.found) > before && b.IsBoard(i) {
				b.Err = cmp.Or(b.Err, j.tryTurnedBoxes(w, b, b.found[before:]))
			}
		case j.hasExcuses() && j.baseline.excuses.use(w.Record(&b.Block, i)):
			b.tally.Baseline.Known++
		default:
			b.add(j.malformed(b.Records[i].Err))
		}
		if b.tally.Predictions.Total.Puzzles == graded {
			j.passOver(w, b, i)
		}
		if len(b.found) == before {
			continue
		}
		for k := before; k < len(b.found); k++ {
			b.found[k].File, b.found[k].Line = b.File.Name, b.Records[i].Line
		}
		if j.FailFast {
			break
		}
	}
	j.seal(&b.report)
}

func (j *job) malformed(cause error) *finding {
	f := &finding{Finding: findings.Finding{Kind: findings.Malformed, Detail: cause.Error()}}
	if j.hasExcuses() {
		f.Detail += j.baseline.excuses.refusal()
	}
	return f
}

func (j *job) judgePuzzle(w *run.Worker, b *block, i int) {
	r := &b.record
	r.place, r.index = i, b.Records[i].Index
	r.by, r.symbols = j.first.Name, findings.Symbols(b.Symbols(i))
	r.load(&b.Batch, r.index)
	if f := r.verify(b); f != nil {
		b.add(f) // nothing can be judged by this result
		return
	}
	before := len(b.found)
	fault := j.judgeResult(b, r)
	b.add(fault)
	if fault != nil && r.correctable() && j.namesSolution(b) {
		b.tally.Correctable++
	}
	if !r.storedOK && b.File.Layout.HasSolution() {
		// A stored grid on a puzzle without a solution is that puzzle's fault
		// over again, unless the puzzle is meant to have none.
		storedFault := r.judgeStored(j.counts != nil && fault == nil)
		b.add(storedFault)
		if storedFault != nil && !j.namesSolution(b) {
			b.tally.OddColumn.Name = b.File.Layout.Columns()[b.File.Layout.SolutionColumn()]
			b.tally.OddColumn.Findings++
		}
	}
	if j.Minimal && r.Status == solver.Unique {
		b.add(j.judgeClues(b, r))
	}
	if len(b.found) > before && j.lacksPlace(w, b, r) {
		b.countUnrepairable(b.found[before:])
	}
	if j.conditions != nil {
		b.judgeConditions(r)
	}
	if j.Distinct {
		twin, err := j.judgeTwin(b, r)
		b.add(twin)
		b.Err = cmp.Or(b.Err, err)
	}
	if j.CrossCheck != "" && j.sample == nil && r.Status != solver.Undecided {
		b.tally.CrossCheck.Puzzles++
		r.other.by, r.other.symbols = j.second.Name, r.symbols
		r.other.load(&b.second, r.index)
		b.add(compare(&r.answer, &r.other))
	}
	if j.external != nil {
		b.add(j.external.judge(b, r))
	}
	if j.grades() && r.Status.HasSolution() {
		j.grade(w, b, r)
	}
}

// verify reads the stored solution, and returns a finding if that or the rules
// disprove the solver.
func (r *record) verify(b *block) *finding {
	r.readStored(b)
	if r.storedErr == nil {
		b.tally.StoredCompared++
	}
	// Where the file and the solver agree, each bears the other out.
	r.storedOK = r.storedErr == nil && r.Status == solver.Unique &&
		bytes.Equal(r.stored.Cells, r.solution.Cells)
	if r.storedOK {
		return nil
	}
	if f := r.disprove(); f != nil {
		return f
	}
	r.storedOK = r.storedErr == nil && r.solvedBy(&r.stored)
	if r.storedOK && r.Status != solver.Multiple && r.Status != solver.Undecided {
		return r.overlooked(r.stored, "the stored solution")
	}
	return nil
}

// namesSolution reports whether the block's stored solutions are known to be meant as those.
func (j *job) namesSolution(b *block) bool {
	return j.Source.SolutionColumn != "" || b.File.Layout.NamesSolution()
}

// lacksPlace reports whether a repair would have to store a solution in the record, and
// could not. There is no telling where in a conversation an answer belongs.
func (j *job) lacksPlace(w *run.Worker, b *block, r *record) bool {
	needsOne := r.storedErr != nil && r.Status.HasSolution() && b.File.Layout.HasSolution()
	return needsOne && j.namesSolution(b) && !w.Record(&b.Block, r.place).HasPlaceFor(&r.solution)
}

func (b *block) countUnrepairable(found []finding) {
	for i := range found {
		if slices.Contains(findings.Repairable, found[i].Kind) {
			b.tally.Unrepairable++
		}
	}
}

func (r *record) readStored(b *block) {
	if r.index < len(b.Puzzles) {
		view(&r.stored, &r.grid)
		r.storedErr = b.Stored(r.place, &r.grid)
		return
	}
	r.storedErr = b.StoredBoard(r.place, &r.board)
	r.stored = r.board
}

// hasNoSolution reports whether that is proven.
func (r *record) hasNoSolution() bool {
	return r.Status == solver.Invalid || r.Status == solver.Unsolvable
}

// correctable reports whether the puzzle has no solution, and the stored one shows
// which givens are wrong: it is a valid grid, and keeps at least half of them.
func (r *record) correctable() bool {
	if !r.hasNoSolution() || r.storedErr != nil {
		return false
	}
	return r.stored.IsSolution() && 2*keptGivens(r.stored, r.puzzle) >= r.puzzle.Clues()
}

// judgeResult holds the number of solutions against what is expected.
func (j *job) judgeResult(b *block, r *record) *finding {
	switch {
	case j.counts != nil:
		return b.judgeCount(r, j.counts.Column(b.File))
	case j.baseline != nil:
		return b.judgeChange(r)
	}
	return r.unsound()
}

// unsound returns the finding of a puzzle that is not proven unique, or nil.
func (r *record) unsound() *finding {
	switch r.Status {
	case solver.Unique:
		return nil
	case solver.Undecided:
		return r.undecided("")
	}
	// The other statuses are kinds too.
	return r.showResult(findings.Kind(r.Status.String()), "")
}

// showResult returns a finding that shows, after lead, what the result rests on.
func (r *record) showResult(kind findings.Kind, lead string) *finding {
	switch {
	case r.Status == solver.Multiple && r.storedOK:
		stored := slices.Clone(r.stored.Cells)
		lead += "the stored solution is valid but not the only one: "
		r.draft = r.contrast(kind, lead, stored, r.otherThan(stored))
		return &r.draft
	case r.Status == solver.Multiple:
		r.draft = r.contrast(kind, lead+"solutions ", r.solution.Cells, r.second.Cells)
		return &r.draft
	case r.Status == solver.Unique:
		return r.fault(kind, lead+"the only solution is "+r.symbols.Spell(r.solution), nil, r.solution)
	case r.Status == solver.Invalid:
		clash, cells := r.symbols.Clash(r.puzzle)
		return r.fault(kind, lead+clash, cells)
	}
	detail := lead + "the givens do not clash, yet there is no solution"
	if r.storedErr != nil || r.stored.Clues() < len(r.stored.Cells) {
		return r.fault(kind, detail, nil)
	}
	// Where the stored solution departs from the givens is the likely typo.
	why, cells := r.symbols.Flaw(r.stored, r.puzzle)
	return r.fault(kind, detail+"; the stored solution "+why, cells, r.stored)
}

// judgeStored returns the finding of a stored solution that does not solve its
// puzzle, or nil if it need not: only a unique puzzle must have one, and a
// puzzle without a solution may hold a placeholder.
func (r *record) judgeStored(meantUnsolvable bool) *finding {
	empty := errors.Is(r.storedErr, datasets.ErrEmpty)
	full := r.storedErr == nil && r.stored.Clues() == len(r.stored.Cells)
	switch {
	case r.hasNoSolution() && (!full || !meantUnsolvable), empty && r.Status != solver.Unique:
		return nil
	case empty:
		detail := "the stored solution is empty; it should be " + r.symbols.Spell(r.solution)
		return r.fault(findings.MissingSolution, detail, nil, r.solution)
	case full:
		return r.wrongGrid(findings.WrongSolution, "the stored solution", r.stored, nil)
	}
	return r.wrongGrid(findings.MalformedSolution, "the stored solution", r.stored, r.storedErr)
}
