package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// defaultListLimit is how many of a puzzle's solutions [Config.All] lists at most.
const defaultListLimit = 1_000_000

// A solveJob is what [Solve] and [Rate] do with each block.
type solveJob struct {
	Config
	command string
	needs   column.Needs
	byWork  bool
	stream  *input.Stream
	rows    *run.Rows
	totals  journal.SolveTotals // of the blocks written

	defaultBound bool // as in the totals
}

// A solveBlock is some records on their way from text to rows.
type solveBlock struct {
	run.Block
	tally  results.Tally
	listed solver.Board // the solution that is being listed
	cut    []int64      // the lines of the puzzles whose lists the limit cut short
}

func (j *solveJob) do(ctx context.Context) (*results.Summary, error) {
	config := run.Config{Solver: j.Solver, Search: j.Search, MaxRating: j.MaxRating, Workers: j.Workers}
	if j.All {
		// The solver only tells which puzzles have a list. It still refuses a negative limit.
		config.Search.Limit = min(j.Search.Limit, 0)
		j.defaultBound = j.Search.Limit == 0
		j.Search.Limit = cmp.Or(j.Search.Limit, defaultListLimit)
	}
	r, err := run.Do(ctx, config, j.run)
	if err != nil {
		return nil, err
	}
	summary := j.totals.Summary(j.command, r.Inputs, r.Wall)
	summary.Shard = j.Source.Shard.String()
	return summary, nil
}

func (j *solveJob) defaultColumns() []string {
	columns, main := column.Usual, "solution"
	switch {
	case j.command == "rate":
		columns, main = column.Rated, "se_rating"
	case j.All:
		columns = columns[:slices.Index(columns, "guesses")] // the rest would be the puzzle's, not the row's
	}
	if len(j.stream.Files) > 1 {
		columns = slices.Concat([]string{"file"}, columns)
	}
	return output.DefaultColumns(j.Output.Format, j.Output.Path, columns, main)
}

func (j *solveJob) run(r *run.Run) (err error) {
	plan := journal.Plan{
		Command: j.command, Source: j.Source, Output: j.Output, Resume: j.Resume,
		Every: j.CheckpointEvery,
	}
	if err := plan.Check(); err != nil {
		return err
	}
	j.Output.Format = plan.Format()
	j.Source.OnlyPuzzles = len(j.Keep) == 0
	if err := r.Read(j.Source); err != nil {
		return err
	}
	j.stream, j.byWork = r.Stream, r.Variant.SharedTime
	if j.Output.Columns == nil {
		j.Output.Columns = j.defaultColumns()
	}
	if j.rows, err = r.NewRows(j.Output, nil, j.Keep); err != nil {
		return err
	}
	r.ReadOnlyFor(j.rows)
	j.needs = j.allNeeds()
	if j.Source.Shard != (datasets.Shard{}) && j.rows.Encoder.Format.Name == "grid" {
		return advice.Errorf("%s writes csv, tsv or jsonl, not grid", advice.Option("Shard"))
	}
	record := journal.Job{Flags: j.flags(r), Frame: j.rows.Encoder.Frame, Totals: &j.totals}
	if j.rows.Output, err = r.Journal(plan, record); err != nil {
		return err
	}
	j.totals.DefaultBound = j.defaultBound
	j.totals.Setup = r.Setup()
	j.totals.Setup.Limit = cmp.Or(j.Search.Limit, solver.DefaultLimit)
	err = run.Each(r, run.Job[solveBlock]{
		AnySize: true, Pencilmarks: true,
		Needs: j.needs, Uneven: j.All, Salvages: true, Work: j.work, Write: j.write,
	})
	// Without either of these, the rater stopped only where the columns need no more.
	wantsMore := j.needs&column.Hardest != 0 || j.MaxRating != 0
	if stopped := j.totals.Ratings.Stopped(); err == nil && stopped > 0 && wantsMore {
		j.stream.Warnf("only a lower bound for the rating of %s", human.Plural(stopped, "puzzle"))
	}
	return err
}

// allNeeds returns what the rows and the summary need.
func (j *solveJob) allNeeds() column.Needs {
	needs := column.Result | j.rows.Encoder.Table.Needs()
	rated := needs&column.Rating != 0
	forSummary := j.FullSummary
	if !rated {
		forSummary = j.command == "rate" // whose summary has ratings, whatever the columns
	}
	if forSummary {
		needs |= column.Rating | column.Hardest
	}
	return needs
}

// flags returns the choices that shape the rows, each in one spelling.
func (j *solveJob) flags(r *run.Run) journal.Flags {
	var only []string
	for _, status := range slices.Compact(slices.Sorted(slices.Values(j.Only))) {
		only = append(only, status.String())
	}
	return journal.NewFlags(j.Source.Options, r.Variant.Name, j.Search, map[string]any{
		"format":     j.rows.Encoder.Format.Name,
		"columns":    strings.Join(j.Output.Columns, ","),
		"no-header":  j.Output.NoHeader,
		"keep":       strings.Join(j.Keep, ","),
		"only":       strings.Join(only, ","),
		"all":        j.All,
		"max-rating": j.MaxRating,
	})
}

// work tallies and encodes the block's records, up to the first unfinished one.
func (j *solveJob) work(w *run.Worker, b *solveBlock) (_ *solver.Batch, err error) {
	const usualRow = 200 // bytes; growing to that by append would leave four times as much garbage
	chunk := j.rows.Chunk(&b.Block)
	chunk.Text = slices.Grow(chunk.Text, usualRow*len(b.Records))
	b.cut = b.cut[:0]
	b.tally.ByWork = j.byWork
	b.tally.Reset()
	if j.isUsual(b) {
		j.addGrids(b)
		return nil, nil
	}
	for i := range b.Records {
		record := w.Record(&b.Block, i)
		if record.Result.Status == solver.Pending {
			break
		}
		if j.needs&column.Limited != 0 {
			if err := j.needs.Check(record.Puzzle); err != nil {
				b.Err = record.Locate(err)
				break
			}
			err = w.Compute(record, j.needs)
		}
		switch {
		case err != nil, len(j.Only) > 0 && !slices.Contains(j.Only, record.Result.Status):
		case j.All && record.Result.Status == solver.Multiple:
			err = j.list(w, b, record)
		default:
			err = j.rows.Add(record)
		}
		if err != nil {
			return nil, err
		}
		record.File = b.File.Key()
		b.tally.Add(&record.Row)
	}
	return nil, nil
}

// isUsual reports whether the block is [column.Grids], and wants a row for each that
// its encoder can write at once.
func (j *solveJob) isUsual(b *solveBlock) bool {
	rowForEach := len(j.Only) == 0 && !j.All
	wantsUsual := rowForEach && j.needs&column.Limited == 0 && j.rows.Encoder.AppendGrids != nil
	solved := b.Step >= 0
	return wantsUsual && solved && max(len(b.Puzzles), len(b.Boards)) == len(b.Records)
}

func (j *solveJob) addGrids(b *solveBlock) {
	grids := column.Grids{
		File: b.File.Name, Records: b.Records,
		Puzzles: b.Puzzles, Results: b.Batch.Results, Boards: b.Boards, Entries: b.Batch.Boards,
	}
	chunk := j.rows.Chunk(&b.Block)
	chunk.Text = j.rows.Encoder.AppendGrids(chunk.Text, &grids)
	chunk.Rows += len(b.Records)
	grids.File = b.File.Key()
	b.tally.AddGrids(&grids)
}

// list adds a row for each solution of a record. The rows count the solutions, and
// one more ends a list whose search gave up.
func (j *solveJob) list(w *run.Worker, b *solveBlock, record *run.Record) error {
	result := record.Result
	result.Solutions = 0
	record.BoardSolution = &b.listed
	for solution, err := range mixed.Solutions(w.Context, *record.Puzzle, j.Search.MaxGuesses) {
		switch {
		case errors.Is(err, mixed.ErrUndecided):
			result.Status = solver.Undecided
		case err != nil:
			return err
		case result.Solutions == j.Search.Limit:
			b.tally.CutShort++
			b.cut = append(b.cut, record.Line)
			return nil
		default:
			b.listed, result.Solutions = solution, result.Solutions+1
		}
		if err := j.rows.Add(record); err != nil {
			return err
		}
		if err := w.Spill(&b.Block); err != nil {
			return err
		}
	}
	return nil
}

func (j *solveJob) write(_ *run.Worker, b *solveBlock) error {
	for i, line := range b.cut {
		if j.totals.CutShort+int64(i) < input.MaxWarnings {
			j.stream.Warnf("%s:%d: the limit cut the list short after %s%s",
				b.File.Name, line, human.Plural(j.Search.Limit, "solution"), j.stream.LineNote(b.File))
		}
	}
	j.totals.Merge(&b.tally)
	return nil
}
