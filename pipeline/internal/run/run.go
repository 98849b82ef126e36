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
	"slices"
	"sync"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/host"
	"github.com/gridmill/gridmill/internal/outfile"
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

	// These are set when Do returns.
	Inputs             []results.Input
	Records, Malformed int64 // the latter only if they were warned of
	Wall               time.Duration

	start    time.Duration // by [host.Now]
	limited  bool          // the search's limit is the caller's own, so no count may pass it
	labelers sync.Pool
	outputs  []*sink.Sink
	copies   bool // an output takes the input's records
	journal  *journal.Journal
	options  datasets.Options // by which the inputs are read
	bare     []bareOutput
	revision int // of the rows; see [journal.Job]
}

// Do calls job, and then closes all that it has opened. The outputs take their
// names only if it succeeded.
//
// If ctx ends first, the error wraps ctx.Err() and says where the finished rows are.
func Do(ctx context.Context, config Config, job func(*Run) error) (_ *Run, err error) {
	if config.Search.Limit < 0 || config.Search.MaxGuesses < 0 || config.MaxRating < 0 {
		return nil, errors.New("the limit, the guess budget and the maximum rating cannot be negative")
	}
	limited := config.Search.Limit != 0
	config.Workers = pool.Workers(config.Workers)
	config.Search.Limit = cmp.Or(config.Search.Limit, solver.DefaultLimit)
	r := &Run{Config: config, Context: outfile.WithOpener(ctx), start: host.Now(), limited: limited}
	if r.Variant, err = registry.Lookup(config.Solver); err != nil {
		return nil, err
	}
	err = job(r)
	if err == nil {
		err = r.readBack()
	}
	if r.journal == nil {
		err = sink.Close(err, r.outputs...)
	} else {
		others := slices.DeleteFunc(r.outputs, func(s *sink.Sink) bool { return s == r.journal.Sink })
		err = r.journal.Close(sink.Close(err, others...))
		r.start -= r.journal.Earlier()
	}
	if r.Stream != nil {
		state := r.Stream.State()
		r.Inputs = r.Stream.Inputs()
		r.Records = state.Records()
		r.Malformed = state.Malformed.Count
		r.Stream.Close()
	}
	r.Wall = host.Now() - r.start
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

// An Output is one of a run's. Each block has a chunk for it.
type Output struct {
	*sink.Sink
	index int
}

// Chunk returns the block's rows for the output.
func (o *Output) Chunk(b *Block) *sink.Chunk {
	for len(b.chunks) <= o.index {
		b.chunks = append(b.chunks, sink.Chunk{})
	}
	return &b.chunks[o.index]
}

func (r *Run) addOutput(s *sink.Sink, err error) (Output, error) {
	if err == nil {
		r.outputs = append(r.outputs, s)
	}
	return Output{s, len(r.outputs) - 1}, err
}

// Journal starts or resumes the output of a job that can be resumed or sharded.
// [Each] then takes its checkpoints.
func (r *Run) Journal(plan journal.Plan, job journal.Job) (_ Output, err error) {
	job.Start, job.Stream, job.Revision = r.start, r.Stream, r.revision
	if r.journal, err = plan.Open(r.Context, job); err != nil {
		return Output{}, err
	}
	return r.addOutput(r.journal.Sink, nil)
}
