// Package run is the one path that records take through a job:
//
//	inputs ─► blocks ─► workers: parse, solve, the job's Work ─► the job's Write ─► outputs
//
// It opens and closes the files, gives the warnings and the progress, and computes
// the columns. A job is then its config, and what it does to a block.
package run

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/output"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
	"github.com/gridmill/gridmill/solver/registry"
)

// A Config says how a job's workers compute. The zero value is the default.
type Config struct {
	Solver string
	Search solver.Options
	// MaxRating is as in [rating.Options].
	MaxRating rating.Tenths
	Workers   int
}

// A Run is one job, from its start to the closing of its files.
type Run struct {
	Config
	Variant registry.Variant
	// Context ends with the caller's, and carries the opener of the job's files.
	Context context.Context
	Stream  *input.Stream // set by Read

	Inputs []results.Input // what was read, once Each has read it all
	Wall   time.Duration   // set when Do returns

	start   time.Time
	options datasets.Options
	records []*Records
	sinks   []*sink.Sink
	journal *journal.Journal
}

// Do calls job, and then closes all that it has opened. The outputs take their
// names only if it succeeded.
//
// If ctx ends first, the error wraps ctx.Err() and says where the finished rows are.
func Do(ctx context.Context, config Config, job func(*Run) error) (_ *Run, err error) {
	if config.Search.Limit < 0 || config.Search.MaxGuesses < 0 || config.MaxRating < 0 {
		return nil, errors.New("the limit, the guess budget and the maximum rating cannot be negative")
	}
	config.Workers, config.Search.Limit = pool.Workers(config.Workers), cmp.Or(config.Search.Limit, solver.DefaultLimit)
	r := &Run{Config: config, Context: outfile.WithOpener(ctx), start: time.Now()}
	if r.Variant, err = registry.Lookup(config.Solver); err != nil {
		return nil, err
	}
	err = job(r)
	for _, out := range r.records {
		if err != nil {
			break
		}
		if warning := out.readBack(); warning != "" {
			r.Stream.Warn(warning)
		}
	}
	err = sink.Close(err, r.sinks...)
	if r.journal != nil {
		err, r.start = r.journal.Close(err), r.start.Add(-r.journal.Earlier())
	}
	if r.Stream != nil {
		r.Stream.Close()
	}
	r.Wall = time.Since(r.start)
	return r, err
}

// Setup describes what runs the job.
func (r *Run) Setup() results.Setup { return results.NewSetup(r.Variant, r.Search.Limit, r.Workers) }

// Read opens the job's inputs. It detects every layout, so that a bad file costs no work.
func (r *Run) Read(source datasets.Source) (err error) {
	r.options = source.Options
	r.Stream, err = input.Open(r.Context, source)
	return err
}

// Create starts an output.
func (r *Run) Create(out results.Output, frame output.Frame) (*sink.Sink, error) {
	s, err := sink.Open(r.Context, out, frame)
	if err == nil {
		r.sinks = append(r.sinks, s)
	}
	return s, err
}

// Journal starts or resumes the output of a job that can be resumed or sharded.
// [Each] then takes its checkpoints.
func (r *Run) Journal(plan journal.Plan, job journal.Job) (_ *sink.Sink, err error) {
	job.Start, job.Stream = r.start, r.Stream
	if r.journal, err = plan.Open(r.Context, job); err != nil {
		return nil, err
	}
	return r.journal.Sink, nil
}
