package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/column"
	"github.com/gridmill/gridmill/internal/output"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// A solveJob is what [Solve] and [Rate] do with each block.
type solveJob struct {
	Config
	command string
	needs   column.Needs
	byWork  bool
	stream  *input.Stream
	rows    *run.Rows
	totals  journal.SolveTotals // of the blocks written
}

// A solveBlock is some records on their way from text to rows.
type solveBlock struct {
	run.Block
	chunk sink.Chunk
	tally results.Tally
	next  int // the record whose rows come next
	list  list
}

func (j *solveJob) do(ctx context.Context) (*results.Summary, error) {
	config := run.Config{Solver: j.Solver, Search: j.Search, MaxRating: j.MaxRating, Workers: j.Workers}
	if j.All {
		// The solver only tells which puzzles have a list.
		j.Search.Limit, config.Search.Limit = cmp.Or(j.Search.Limit, DefaultListLimit), min(j.Search.Limit, 0)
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
	columns := column.Usual
	switch {
	case j.command == "rate":
		columns = column.Rated
	case j.All:
		columns = columns[:slices.Index(columns, "guesses")] // the rest would be the puzzle's, not the row's
	}
	if len(j.stream.Files) > 1 {
		return slices.Concat([]string{"file"}, columns)
	}
	return columns
}

func (j *solveJob) run(r *run.Run) (err error) {
	plan := journal.Plan{Command: j.command, Source: j.Source, Output: j.Output, Resume: j.Resume, Every: j.CheckpointEvery}
	if err := plan.Check(); err != nil {
		return err
	}
	if err := r.Read(j.Source); err != nil {
		return err
	}
	if j.stream, j.byWork = r.Stream, r.Variant.SharedTime; j.Output.Columns == nil {
		j.Output.Columns = output.DefaultColumns(j.Output.Format, j.Output.Path, j.defaultColumns(), map[string]string{"solve": "solution", "rate": "se_rating"}[j.command])
	}
	if j.rows, err = r.NewRows(j.Output, nil, j.Keep); err != nil {
		return err
	}
	j.needs |= column.Result | j.rows.Encoder.Table.Needs()
	if j.Source.Shard != (datasets.Shard{}) && j.rows.Encoder.Format.Name == "grid" {
		return advice.Errorf("%s writes csv, tsv or jsonl, not grid", advice.Option("Shard"))
	}
	if j.rows.Sink, err = r.Journal(plan, journal.Job{Flags: j.flags(r), Frame: j.rows.Encoder.Frame, Totals: &j.totals}); err != nil {
		return err
	}
	j.totals.Setup = r.Setup()
	j.totals.Setup.Limit = cmp.Or(j.Search.Limit, solver.DefaultLimit)
	return run.Each(r, run.Job[solveBlock]{Needs: j.needs, Uneven: j.All, Work: j.work, Write: j.write, Salvage: j.salvage})
}

// flags returns the choices that shape the rows, each in one spelling.
func (j *solveJob) flags(r *run.Run) journal.Flags {
	var only []string
	for _, status := range slices.Compact(slices.Sorted(slices.Values(j.Only))) {
		only = append(only, status.String())
	}
	flags := journal.SearchFlags(j.Source.Options, r.Variant.Name, j.Search)
	flags.Set("format", j.rows.Encoder.Format.Name)
	flags.Set("columns", j.Output.Columns...)
	flags.Set("keep", j.Keep...)
	flags.Set("only", only...)
	flags.Switch("no-header", j.Output.NoHeader)
	flags.Switch("all", j.All)
	if j.MaxRating != 0 {
		flags.Set("max-rating", j.MaxRating.String())
	}
	return flags
}

func (j *solveJob) work(w *run.Worker, b *solveBlock) (*solver.Batch, error) {
	const usualRow = 200 // bytes; growing to that by append would leave four times as much garbage
	b.chunk = sink.Chunk{Text: slices.Grow(b.chunk.Text[:0], usualRow*len(b.Records))}
	b.next, b.list, b.tally.ByWork = 0, list{}, j.byWork
	b.tally.Reset()
	if err := j.encode(w, b, func() error { return errChunkFull }); err != nil && !errors.Is(err, errChunkFull) {
		return nil, err
	}
	return nil, j.rows.Pack(&b.chunk)
}

// encode tallies and encodes the block's next records, up to the first unfinished
// one. It calls full when a list of solutions has filled the chunk.
func (j *solveJob) encode(w *run.Worker, b *solveBlock, full func() error) error {
	for ; b.next < len(b.Records); b.next++ {
		record := w.Record(&b.Block, b.next)
		if record.Result.Status == solver.Pending {
			break
		}
		var err error
		if j.needs&column.Rating != 0 {
			err = w.Compute(record, j.needs)
		}
		switch {
		case err != nil, len(j.Only) > 0 && !slices.Contains(j.Only, record.Result.Status):
		case j.All && record.Result.Status == solver.Multiple:
			err = j.encodeList(w, b, record, full)
		default:
			err = j.rows.Add(&b.chunk, record)
		}
		if err != nil {
			return err
		}
		record.File = b.File.Key()
		b.tally.Add(&record.Row)
	}
	return nil
}

// write also makes the rows that did not fit the worker's chunk.
func (j *solveJob) write(w *run.Worker, b *solveBlock) error {
	before := j.rows.Rows()
	flush := func() error { return j.rows.Write(&b.chunk) }
	if err := flush(); err != nil {
		return err
	}
	if err := j.encode(w, b, flush); err != nil {
		return err
	}
	if err := flush(); err != nil {
		return err
	}
	j.warnOfCutLists(b)
	j.totals.Merge(&b.tally)
	b.File.Rows += j.rows.Rows() - before
	return nil
}

// salvage writes the finished rows at the head of an interrupted block.
func (j *solveJob) salvage(w *run.Worker, b *solveBlock) error {
	if b.Step < 0 {
		if _, err := j.work(w, b); err != nil && !sink.IsInterruption(err) {
			return err
		}
	}
	return j.rows.Write(&b.chunk)
}
