package explain

import (
	"context"
	"strings"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// rowFormats are those that can hold a list of events.
var rowFormats = []string{"jsonl", "json", "parquet"}

// rowWeight is about how many rows of solve one trace is the size of.
const rowWeight = 32

// Traces writes a row for each record of the source, in order: its line, puzzle, status
// and solution, and its [Trace] as events and text. It resumes and shards as
// pipeline.Solve does. The summary counts the traces that a bound left empty.
func Traces(ctx context.Context, config Config) (*results.Summary, error) {
	if config.Line != 0 {
		const message = "%s is for text or a page; the rows of a file are for all its puzzles"
		return nil, advice.Errorf(message, advice.Option("Line"))
	}
	if err := config.Validate(); err != nil {
		return nil, err
	}
	format, err := output.Choose("traces", config.Output.Format, config.Output.Path, rowFormats...)
	if err != nil {
		return nil, err
	}
	j := &job{Config: config}
	j.Output.Format = format.Name
	name, search := config.Solver()
	r, err := run.Do(ctx, run.Config{Solver: name, Search: search, Workers: config.Workers}, j.run)
	if err != nil {
		return nil, err
	}
	summary := j.totals.Summary("explain", r.Inputs, r.Wall)
	summary.Shard = config.Source.Shard.String()
	return summary, nil
}

// A job is what [Traces] does with each block.
type job struct {
	Config
	rows   *run.Rows
	totals journal.SolveTotals // of the blocks written
}

type block struct {
	run.Block
	tally results.Tally
}

func (j *job) run(r *run.Run) (err error) {
	j.Output.Columns = []string{"file", "line", "puzzle", "status", "solution"}
	plan := journal.Plan{
		Command: "explain", Source: j.Source, Output: j.Output,
		Resume: j.Resume, Every: j.CheckpointEvery,
	}
	if err := plan.Check(); err != nil {
		return err
	}
	j.Source.OnlyPuzzles = len(j.Keep) == 0
	if err := r.Read(j.Source); err != nil {
		return err
	}
	if len(r.Stream.Files) < 2 {
		j.Output.Columns = j.Output.Columns[1:]
	}
	own := []output.Field{
		{Name: "events", Type: column.JSON, Structs: EventsType()},
		{Name: "text", Nullable: true},
	}
	if j.rows, err = r.NewRows(j.Output, own, j.Keep); err != nil {
		return err
	}
	r.ReadOnlyFor(j.rows)
	record := journal.Job{Flags: j.flags(r), Frame: j.rows.Encoder.Frame, Totals: &j.totals}
	if j.rows.Output, err = r.Journal(plan, record); err != nil {
		return err
	}
	j.totals.Setup = r.Setup()
	j.totals.DefaultBound = j.MaxSteps == 0 && j.MaxRating == 0
	return run.Each(r, run.Job[block]{
		Name:  "explain",
		Needs: column.Result, Rows: rowWeight, Uneven: true, Work: j.work, Write: j.write,
	})
}

// flags returns the choices that shape the rows.
func (j *job) flags(r *run.Run) journal.Flags {
	// The solver follows from the method, and has no flag.
	return journal.NewFlags(j.Source.Options, "", r.Search, map[string]any{
		"format":     j.Output.Format,
		"columns":    strings.Join(j.Output.Columns, ","),
		"keep":       strings.Join(j.Keep, ","),
		"method":     j.method(),
		"max-steps":  j.maxSteps(),
		"max-rating": j.MaxRating,
	})
}

func (j *job) work(w *run.Worker, b *block) (*solver.Batch, error) {
	tracer := NewTracer(&j.Config)
	defer tracer.Close()
	b.tally.Reset()
	for i := range b.Records {
		record := w.Record(&b.Block, i)
		var puzzle *solver.Grid
		if record.Puzzle != nil {
			puzzle = record.Puzzle.Grid()
		}
		trace, err := tracer.Trace(w.Context, puzzle, record.Result)
		if err != nil {
			return nil, err
		}
		if err := j.rows.Add(record, trace.Events, trace.Text); err != nil {
			return nil, err
		}
		if trace.TooLong {
			b.tally.LeftEmpty++
		}
		record.File = b.File.Key()
		b.tally.Add(&record.Row)
	}
	return nil, nil
}

func (j *job) write(_ *run.Worker, b *block) error {
	j.totals.Merge(&b.tally)
	return nil
}
