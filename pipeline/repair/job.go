package repair

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/dig"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// A job is what [Run] does with each block.
type job struct {
	Config
	stream  *input.Stream
	out     *run.Records
	changes *run.Rows // nil unless they are listed
	summary Summary
}

// A block is some records on their way to being mended.
type block struct {
	run.Block
	mends      []mend      // for each puzzle
	minimizers []minimizer // likewise, if asked for
	rounds     dig.Rounds
	stored     solver.Board
	owned      bool // the stored solutions may be rewritten

	unmended []error
	counts   Summary
}

func (j *job) run(r *run.Run) (err error) {
	// A time is never the same twice, and the two grids are the job's own business.
	labels := slices.DeleteFunc(column.Names(column.Place|column.Timing), func(name string) bool {
		return name == "puzzle" || name == "solution"
	})
	edits := run.Edits{Recomputes: labels, AsIs: j.AsIs}
	if j.out, err = r.Transform(j.Source, j.Output, edits); err != nil {
		return err
	}
	j.changes, err = r.CreateList(j.Changes, j.Output, []string{"file", "line"},
		"change", "cell", "was", "now")
	if err != nil {
		return err
	}
	j.stream = r.Stream
	j.warnOfAnswers()
	err = run.Each(r, run.Job[block]{
		Name: "repair", AnySize: true,
		Needs: column.Result, ReportsMalformed: true, Work: j.work, Write: j.write,
	})
	if err == nil {
		j.warnAtEnd()
	}
	return err
}

func (j *job) warnAtEnd() {
	s := &j.summary
	if s.Unmended > input.MaxWarnings {
		j.stream.Warnf("and %s not mended (%s in all)",
			human.Plural(s.Unmended-input.MaxWarnings, "more record"), human.Count(s.Unmended))
	}
}

// ownsSolutions reports whether the job may rewrite the stored solutions of a file. A
// column of another name may hold a model's answers, which must stay as wrong as they are.
func (j *job) ownsSolutions(l *datasets.Layout) bool {
	return l.HasSolution() && (j.Source.SolutionColumn != "" || l.NamesSolution())
}

func (j *job) warnOfAnswers() {
	for _, f := range j.stream.Files {
		if l := f.Layout; l.HasSolution() && !j.ownsSolutions(l) {
			j.stream.Warnf("%s: column %q is not named as a solution, so its answers stay as they are",
				f.Name, l.Columns()[l.SolutionColumn()])
		}
	}
}

func (j *job) work(w *run.Worker, b *block) (*solver.Batch, error) {
	if b.Step == 0 {
		if err := j.startMends(w, b); err != nil {
			return nil, err
		}
	}
	if batch, err := b.rounds.Next(); batch != nil || err != nil {
		return batch, err
	}
	b.unmended, b.counts = b.unmended[:0], Summary{}
	for i := range b.Records {
		if err := j.encode(b, w.Record(&b.Block, i)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (j *job) startMends(w *run.Worker, b *block) error {
	b.rounds.Reset()
	b.Err = b.UnseenSolution()
	b.owned = j.ownsSolutions(b.Layout())
	b.mends = run.Resize(b.mends, b.NumPuzzles())
	if j.Minimal {
		b.minimizers = run.Resize(b.minimizers, b.NumPuzzles())
	}
	for i := range b.Records {
		k := b.Records[i].Index
		if k < 0 {
			continue
		}
		m, record := &b.mends[k], w.Record(&b.Block, i)
		if err := m.makeProper(w.Context, record, b.guide(record), j.MaxGuesses); err != nil {
			return err
		}
		if j.Minimal && m.err == nil {
			b.minimizers[k].start(m, &b.rounds)
		}
	}
	return nil
}

// guide returns the stored solution if the repair needs it and may follow it, or else nil.
// A model's answer guides the repair only if it is right as it is.
func (b *block) guide(record *run.Record) *solver.Board {
	if record.Result.Status == solver.Unique || b.StoredBoard(record.Index, &b.stored) != nil {
		return nil
	}
	if b.stored.Solves(*record.Puzzle) || b.owned && b.stored.Solves(b.stored) {
		return &b.stored
	}
	return nil
}

// outcome returns a record's mend and the solution to store, which is nil if the
// stored one may stay; or else why it cannot be mended.
func (j *job) outcome(b *block, record *run.Record) (m *mend, solution *solver.Board, cause error) {
	cause = b.Records[record.Index].Err
	if cause != nil {
		return nil, nil, cause
	}
	m = &b.mends[b.Records[record.Index].Index]
	switch {
	case m.err != nil, !b.owned:
		return m, nil, m.err
	case b.StoredBoard(record.Index, &b.stored) == nil && b.stored.Equal(m.solution):
		return m, nil, nil
	case !j.out.Stores(record, &m.solution):
		return nil, nil, errNoPlace
	}
	return m, &m.solution, nil
}

// encode writes a record as its mend has it, and lists the changes.
func (j *job) encode(b *block, record *run.Record) error {
	m, solution, cause := j.outcome(b, record)
	if cause != nil {
		b.unmended = append(b.unmended, record.Locate(fmt.Errorf("not mended: %w", cause)))
		return cmp.Or(j.list(record, "unmended", "", cause.Error(), ""), j.out.Copy(record))
	}
	if solution == nil && m.puzzle.Equal(*record.Puzzle) {
		b.counts.Sound++
		return j.out.Copy(record)
	}
	b.counts.Repaired++
	err := cmp.Or(j.listClues(b, record, &m.puzzle), j.listSolution(b, record, solution))
	if err != nil {
		return err
	}
	if b.owned {
		solution = &m.solution // a right one too, or it would change with a puzzle that was a full grid
	}
	replace := func(board solver.Board) {
		if board.Equal(*record.Puzzle) {
			copy(board.Cells, m.puzzle.Cells)
		}
	}
	left, err := j.out.Map(record, run.Change{Grids: replace, Solution: solution})
	if err == nil && b.Err == nil && !m.puzzle.Equal(*record.Puzzle) {
		b.Err = j.checkOthers(record, left)
	}
	return err
}

// checkOthers fails if a column would still describe the puzzle as it was.
func (j *job) checkOthers(record *run.Record, left run.Left) error {
	stale := slices.Concat(left.Labels, j.out.Difficulties(record), left.Cells, j.out.CellNumbers(record))
	if len(stale) == 0 {
		return nil
	}
	return run.Misfit(record, stale[0],
		"describes the puzzle as it was, and repair cannot compute it anew")
}

func (j *job) write(_ *run.Worker, b *block) error {
	s := &j.summary
	for _, fault := range b.unmended {
		s.Unmended++
		if s.Unmended <= input.MaxWarnings {
			j.stream.Warn(fault.Error())
		}
	}
	s.Sound += b.counts.Sound
	s.Repaired += b.counts.Repaired
	s.Added += b.counts.Added
	s.Corrected += b.counts.Corrected
	s.Removed += b.counts.Removed
	s.Solutions += b.counts.Solutions
	return nil
}
