package check

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/verdict"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// A job is one run of a check.
type job struct {
	*Config
	first, second registry.Variant
	encode        findings.Encoder
	stream        *input.Stream
	sink          *journal.Journal

	// Each of these is nil unless the config asks for it.
	countColumns []int // by file
	baseline     *baseline
	sample       *sample
	predictions  predictions

	// Only the writer changes these.
	summary *findings.Summary
	room    atomic.Int64 // for findings in the output
	pardons int64        // malformed records that the baseline has yet to excuse
}

func newJob(config *Config) (j *job, err error) {
	j = &job{Config: config, summary: new(findings.Summary)}
	if j.encode, err = findings.NewEncoder(config.Output.Format, config.Output.Path); err != nil {
		return nil, err
	}
	if j.first, err = registry.Lookup(config.Solver); err != nil {
		return nil, err
	}
	if config.CrossCheck != "" {
		if j.second, err = registry.Lookup(config.CrossCheck); err != nil {
			return nil, fmt.Errorf("--cross-check: %w", err)
		}
		if j.second.Name == j.first.Name {
			return nil, fmt.Errorf("--cross-check: %s would only agree with itself; name another solver", j.first.Name)
		}
	}
	if config.Sample > 0 {
		j.sample = newSample(config.Sample, config.Seed)
	}
	if j.room.Store(max(config.MaxFindings, 0)); config.MaxFindings == 0 {
		j.room.Store(math.MaxInt64)
	}
	j.summary.CrossCheck.Name = j.second.Name
	j.summary.Run.Setup = results.NewSetup(j.first, solver.DefaultLimit, pool.Workers(config.Workers))
	return j, nil
}

func (j *job) close() {
	if j.stream != nil {
		j.stream.Close()
	}
	if j.predictions != nil {
		j.predictions.close()
	}
}

// errFailFast ends the job at its first finding.
var errFailFast = errors.New("stopped at the first finding")

func (j *job) run(ctx context.Context) error {
	err := runPool(ctx, pool.Job[block]{Workers: j.Workers, Read: j.read, Write: j.write}, j.newWorker)
	if err == nil && j.sample != nil {
		err = j.checkSample(ctx)
	}
	if errors.Is(err, errFailFast) {
		j.summary.Stopped, j.summary.Run.Inputs = true, j.stream.Inputs()
		for i := range j.summary.Run.Inputs {
			j.summary.Run.Inputs[i].Skipped = 0 // counted by block, and so by chance
		}
		return nil
	} else if err != nil {
		return err
	}
	j.summary.Run.Inputs = j.stream.Finish()
	if j.baseline != nil {
		j.summary.Baseline.Removed = j.baseline.unseen()
	}
	if j.isShard() {
		return nil // merging judges the whole
	}
	var whole report
	for _, f := range verdict.OfWhole(j.summary) {
		whole.add(&finding{Finding: f})
	}
	j.seal(&whole)
	if err := j.publish(&whole); !errors.Is(err, errFailFast) {
		return err
	}
	return nil
}

// runPool runs a job whose workers have solvers of their own beside the pool's.
// It gives them a context that ends when the writer does, so that a long search
// in a later block does not hold up the end.
func runPool[B any](ctx context.Context, job pool.Job[B], newWorker func(context.Context) pool.Worker[B]) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var writeErr error
	write := job.Write
	job.Write = func(b *B) (records int, _ error) {
		if records, writeErr = write(b); writeErr != nil {
			stop()
		}
		return records, writeErr
	}
	job.NewWorker = func() pool.Worker[B] { return newWorker(ctx) }
	if err := pool.Run(ctx, job); writeErr == nil {
		return err
	}
	return writeErr
}

func (j *job) read(ctx context.Context, b *block, records int) error {
	err := j.stream.Read(ctx, &b.Block, records)
	if j.predictions != nil {
		return j.predictions.follow(ctx, b, err)
	}
	return err
}

func (j *job) write(b *block) (int, error) {
	if b.err != nil {
		return 0, b.err
	}
	if malformed := int64(len(b.Records) - len(b.Puzzles)); malformed > 0 && j.baseline != nil && j.baseline.malformed > 0 {
		// Only the writer knows how many came before. Since it cannot know
		// which of them are the old ones, it names them all.
		j.judge(b, j.pardons)
		j.pardons = max(j.pardons-malformed, 0)
		j.stream.WarnMalformed(&b.Block)
	}
	b.Records = b.Records[:b.run.Records]
	j.stream.Done(&b.Block)
	if j.isShard() {
		j.noteForMerge(b)
	}
	j.summary.Run.Merge(&b.run)
	if j.sample != nil {
		j.sample.offer(b.picks)
	}
	if err := j.publish(&b.report); err != nil {
		return 0, err
	}
	return len(b.Records), j.sink.Settle()
}
