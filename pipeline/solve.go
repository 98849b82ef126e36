package pipeline

import (
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/column"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// A solveJob is what [Solve] does with each block.
type solveJob struct {
	Config
	rows   *run.Rows
	totals journal.SolveTotals // of the blocks written
}

// A solveBlock is some records on their way from text to rows.
type solveBlock struct {
	run.Block
	chunk sink.Chunk
	tally results.Tally
}

func (j *solveJob) run(r *run.Run) (err error) {
	plan := journal.Plan{Command: "solve", Source: j.Source, Output: j.Output, Resume: j.Resume, Every: j.CheckpointEvery}
	if err := plan.Check(); err != nil {
		return err
	}
	if err := r.Read(j.Source); err != nil {
		return err
	}
	if j.Output.Columns == nil {
		if j.Output.Columns = column.Usual; len(r.Stream.Files) > 1 {
			j.Output.Columns = slices.Concat([]string{"file"}, j.Output.Columns)
		}
	}
	if j.rows, err = r.NewRows(j.Output, nil, j.Keep); err != nil {
		return err
	}
	if j.Source.Shard != (datasets.Shard{}) && j.rows.Encoder.Format.Name == "grid" {
		return advice.Errorf("%s writes csv, tsv or jsonl, not grid", advice.Option("Shard"))
	}
	if j.rows.Sink, err = r.Journal(plan, journal.Job{Flags: j.flags(r), Frame: j.rows.Encoder.Frame, Totals: &j.totals}); err != nil {
		return err
	}
	j.totals.Setup = r.Setup()
	return run.Each(r, run.Job[solveBlock]{Needs: column.Result, Work: j.work, Write: j.write, Salvage: j.salvage})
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
	return flags
}

// work tallies and encodes the block's rows, up to the first unfinished one.
func (j *solveJob) work(w *run.Worker, b *solveBlock) (*solver.Batch, error) {
	const usualRow = 200 // bytes; growing to that by append would leave four times as much garbage
	b.chunk = sink.Chunk{Text: slices.Grow(b.chunk.Text[:0], usualRow*len(b.Records))}
	b.tally.Reset()
	for i := range b.Records {
		record := w.Record(&b.Block, i)
		if record.Result.Status == solver.Pending {
			break
		}
		if len(j.Only) == 0 || slices.Contains(j.Only, record.Result.Status) {
			if err := j.rows.Add(&b.chunk, record); err != nil {
				return nil, err
			}
		}
		record.File = b.File.Key()
		b.tally.Add(&record.Row)
	}
	return nil, j.rows.Pack(&b.chunk)
}

func (j *solveJob) write(_ *run.Worker, b *solveBlock) error {
	rows := int64(b.chunk.Rows)
	if err := j.rows.Write(&b.chunk); err != nil {
		return err
	}
	j.totals.Merge(&b.tally)
	b.File.Rows += rows
	return nil
}

// salvage writes the finished rows at the head of an interrupted block.
func (j *solveJob) salvage(w *run.Worker, b *solveBlock) error {
	if _, err := j.work(w, b); err != nil {
		return err
	}
	return j.rows.Write(&b.chunk)
}
