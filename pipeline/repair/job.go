package repair

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
	stored     solver.Grid

	unmended []error
	counts   Summary
}

func (j *job) run(r *run.Run) (err error) {
	if j.out, err = r.Transform(j.Source, j.Output); err != nil {
		return err
	}
	if j.changes, err = r.CreateList(j.Changes, j.Output, []string{"file", "line"}, "change", "cell", "was", "now"); err != nil {
		return err
	}
	j.stream = r.Stream
	err = run.Each(r, run.Job[block]{Needs: column.Result, ReportsMalformed: true, Work: j.work, Write: j.write})
	if err == nil {
		j.warnAtEnd()
	}
	return err
}

func (j *job) warnAtEnd() {
	s := &j.summary
	if s.Unmended > input.MaxWarnings {
		j.stream.Warnf("and %s not mended (%s in all)", human.Plural(s.Unmended-input.MaxWarnings, "more record"), human.Count(s.Unmended))
	}
	stale := slices.DeleteFunc(column.Names(column.Place), func(name string) bool {
		return name == "puzzle" || name == "solution" || !slices.Contains(j.stream.Files[0].Layout.Columns(), name)
	})
	if s.Added+s.Corrected+s.Removed > 0 && len(stale) > 0 {
		j.stream.Warn("these columns still describe the puzzles as they were: " + strings.Join(stale, ", "))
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
	if b.mends = run.Resize(b.mends, len(b.Puzzles)); j.Minimal {
		b.minimizers = run.Resize(b.minimizers, len(b.Puzzles))
	}
	for i, record := range b.Records {
		k := record.Index
		if k < 0 {
			continue
		}
		m, result := &b.mends[k], &b.Batch.Results[k]
		var stored *solver.Grid
		if result.Status != solver.Unique && b.Stored(i, &b.stored) == nil && b.stored.Solves(new(solver.Grid)) {
			stored = &b.stored
		}
		m.puzzle = b.Puzzles[k]
		if err := m.makeProper(w.Context, result, stored, j.MaxGuesses); err != nil {
			return err
		}
		if j.Minimal && m.err == nil {
			b.minimizers[k].start(m)
			b.rounds.Add(&b.minimizers[k])
		}
	}
	return nil
}

// outcome returns a record's mend and the solution to store, which is nil if the
// stored one may stay; or else why it cannot be mended.
func (j *job) outcome(b *block, record *run.Record) (m *mend, solution *solver.Grid, cause error) {
	if cause = b.Records[record.Index].Err; cause != nil {
		return nil, nil, cause
	}
	switch m = &b.mends[b.Records[record.Index].Index]; {
	case m.err != nil, !b.Layout().HasSolution(), b.Stored(record.Index, &b.stored) == nil && b.stored == m.solution:
		return m, nil, m.err
	case !j.out.Stores(record, &m.solution):
		return nil, nil, errNoPlace
	}
	return m, &m.solution, nil
}

// encode writes a record as its mend has it, and lists the changes.
func (j *job) encode(b *block, record *run.Record) error {
	m, solution, cause := j.outcome(b, record)
	if cause != nil {
		b.unmended = append(b.unmended, &datasets.Error{File: record.File, Line: record.Line, Err: fmt.Errorf("not mended: %w", cause)})
		return cmp.Or(j.list(record, "unmended", "", cause.Error(), ""), j.out.Copy(record))
	}
	if solution == nil && m.puzzle == *record.Puzzle {
		b.counts.Sound++
		return j.out.Copy(record)
	}
	b.counts.Repaired++
	err := cmp.Or(j.listClues(b, record, &m.puzzle), j.listSolution(b, record, solution))
	if b.Layout().HasSolution() {
		solution = &m.solution // a right one too, or it would change with a puzzle that was a full grid
	}
	return cmp.Or(err, j.out.Rewrite(record, &m.puzzle, solution))
}

func (j *job) listClues(b *block, record *run.Record, puzzle *solver.Grid) error {
	digit := func(d uint8) string { return [...]string{"", "1", "2", "3", "4", "5", "6", "7", "8", "9"}[d] }
	for c, was := range record.Puzzle {
		change, count := "corrected", &b.counts.Corrected
		switch now := puzzle[c]; {
		case was == now:
			continue
		case was == 0:
			change, count = "added", &b.counts.Added
		case now == 0:
			change, count = "removed", &b.counts.Removed
		}
		if *count++; j.changes == nil {
			continue
		}
		if err := j.list(record, change, solver.Cell(c).String(), digit(was), digit(puzzle[c])); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) listSolution(b *block, record *run.Record, solution *solver.Grid) error {
	if solution == nil {
		return nil
	}
	if b.counts.Solutions++; j.changes == nil {
		return nil
	}
	was := string(b.Field(record.Index, b.Layout().SolutionColumn()))
	if b.Stored(record.Index, &b.stored) == nil {
		was = b.stored.String()
	}
	return j.list(record, "solution", "", was, solution.String())
}

func (j *job) list(record *run.Record, change, cell, was, now string) error {
	if j.changes == nil {
		return nil
	}
	return j.changes.Add(record, []byte(change), []byte(cell), []byte(was), []byte(now))
}

func (j *job) write(_ *run.Worker, b *block) error {
	s := &j.summary
	for _, fault := range b.unmended {
		if s.Unmended++; s.Unmended <= input.MaxWarnings {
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
