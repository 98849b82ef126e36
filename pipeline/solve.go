package pipeline

import (
	"context"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

var defaultColumns = []string{"line", "puzzle", "solution", "status", "solutions", "guesses", "time_ns"}

// A solveJob is what [Solve] does with each block.
type solveJob struct {
	config  *Config
	variant registry.Variant
	stream  *input.Stream
	kept    keptColumns
	encoder *results.Encoder
	journal *journal.Journal
	totals  journal.SolveTotals // of the blocks written
}

// A solveBlock is some records on their way from text to rows.
type solveBlock struct {
	input.Block
	batch solver.Batch
	text  []byte
	rows  int // in text
	tally results.Tally
}

func newSolveJob(config *Config, variant registry.Variant, stream *input.Stream) (*solveJob, error) {
	kept, err := findKept(config.Keep, stream.Files)
	if err != nil {
		return nil, err
	}
	out := &config.Output
	if out.Columns == nil {
		out.Columns = defaultColumns
		if len(stream.Files) > 1 {
			out.Columns = slices.Concat([]string{"file"}, defaultColumns)
		}
	}
	encoder, err := results.NewEncoder(*out, kept.names)
	if err != nil {
		return nil, err
	}
	if config.Source.Shard != (datasets.Shard{}) && encoder.Format() == "grid" {
		return nil, errors.New("--shard writes csv, tsv or jsonl, not grid")
	}
	return &solveJob{config: config, variant: variant, stream: stream, kept: kept, encoder: encoder}, nil
}

// flags returns the choices that shape the rows, each in one spelling.
func (j *solveJob) flags() journal.Flags {
	var only []string
	for _, status := range slices.Compact(slices.Sorted(slices.Values(j.config.Only))) {
		only = append(only, status.String())
	}
	flags := journal.SearchFlags(j.config.Source.Options, j.variant.Name, j.config.Search)
	flags.Set("format", j.encoder.Format())
	flags.Set("columns", j.config.Output.Columns...)
	flags.Set("keep", j.config.Keep...)
	flags.Set("only", only...)
	flags.Switch("no-header", j.config.Output.NoHeader)
	return flags
}

func (j *solveJob) run(ctx context.Context, workers int) error {
	return pool.Run(ctx, pool.Job[solveBlock]{
		Workers: workers,
		Read: func(ctx context.Context, b *solveBlock, records int) error {
			return j.stream.Read(ctx, &b.Block, records)
		},
		NewWorker: j.newWorker,
		Write:     j.write,
		Salvage:   j.salvage,
	})
}

func (j *solveJob) newWorker() pool.Worker[solveBlock] {
	packer := j.journal.NewPacker()
	return pool.Worker[solveBlock]{
		Solver: j.variant.New(j.config.Search),
		Advance: func(b *solveBlock, step int) (_ *solver.Batch, err error) {
			if step == 0 {
				b.Parse()
				return b.Fill(&b.batch), nil
			}
			if j.format(b); b.rows > 0 {
				b.text, err = packer.Pack(b.text)
			}
			return nil, err
		},
	}
}

// format tallies and encodes the block's rows, up to the first unfinished one.
func (j *solveJob) format(b *solveBlock) {
	const usualRow = 200 // bytes; growing to that by append would leave four times as much garbage
	b.text, b.rows = slices.Grow(b.text[:0], usualRow*len(b.Records)), 0
	b.tally.Reset()
	var i int
	columns := j.kept.columns[b.File.Index]
	kept := func(k int) []byte {
		if columns[k] == absent {
			return nil
		}
		return b.Field(i, columns[k])
	}
	var row results.Row
	for i = range b.Records {
		b.Row(&row, i, b.batch.Results)
		if row.Result.Status == solver.Pending {
			return
		}
		if len(j.config.Only) == 0 || slices.Contains(j.config.Only, row.Result.Status) {
			b.text = j.encoder.Append(b.text, &row, kept)
			b.rows++
		}
		row.File = b.File.Key()
		b.tally.Add(&row)
	}
}

func (j *solveJob) write(b *solveBlock) (int, error) {
	if err := j.journal.Write(b.text, b.rows); err != nil {
		return 0, err
	}
	j.totals.Merge(&b.tally)
	j.stream.WarnMalformed(&b.Block)
	j.stream.Done(&b.Block)
	b.File.Rows += int64(b.rows)
	return len(b.Records), j.journal.Settle()
}

// salvage writes the finished rows at the head of an interrupted block.
func (j *solveJob) salvage(b *solveBlock) error {
	j.format(b)
	return j.journal.WriteText(b.text, b.rows)
}
