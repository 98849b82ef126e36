package journal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
)

// A Plan is what is known of a run before its input is opened.
type Plan struct {
	Command string
	Source  datasets.Source
	Output  results.Output
	Resume  bool
	// Every is the time between checkpoints: 0 for a second, negative for never.
	Every time.Duration
}

// A Job is the rest.
type Job struct {
	Start  time.Time
	Stream *input.Stream
	Flags  Flags
	// Head stands before the first row.
	Head []byte
	// Totals points to what the job adds up. It is stored as JSON, and filled in
	// when the run resumes.
	Totals any
}

func (p Plan) isShard() bool { return p.Source.Shard != datasets.Shard{} }

// Check refuses to resume or to shard what cannot be, without reading any of it.
func (p Plan) Check() error {
	switch err := p.recordable(); {
	case err != nil && p.isShard():
		return fmt.Errorf("--shard %w", err)
	case err != nil && p.Resume:
		return fmt.Errorf("--resume %w", err)
	}
	return nil
}

// recordable returns why a record of the run would be of no use, or nil.
func (p Plan) recordable() error {
	if !outfile.IsFile(p.Output.Path) {
		return errors.New("needs -o FILE, not standard output, a pipe or a device")
	}
	return input.Rereadable(p.Source)
}

// Open starts or resumes the output of a plan. It keeps no records of a run that
// Check would refuse.
func (p Plan) Open(ctx context.Context, job Job) (*Journal, error) {
	p.Every = cmp.Or(p.Every, time.Second)
	j := &Journal{plan: p, job: job, path: p.Output.Path, saved: job.Start, synced: job.Start}
	var err error
	if outfile.IsFile(j.path) {
		if err = sink.Distinct(p.Source, nil, j.path, Checkpoint.Path(j.path), Synced.Path(j.path), Manifest.Path(j.path)); err != nil {
			return nil, err
		}
	}
	if p.recordable() != nil || p.Every < 0 && !p.Resume && !p.isShard() {
		if j.Sink, err = sink.Open(ctx, p.Output, p.Source, job.Head); err != nil {
			return nil, err
		}
		if outfile.IsFile(j.path) {
			j.clear()
		}
		return j, nil
	}
	if err := job.Stream.Identify(); err != nil {
		return nil, err
	}
	if j.file, err = j.lock(ctx); err != nil {
		return nil, err
	}
	if err := j.begin(ctx); err != nil {
		j.release()
		return nil, err
	}
	return j, nil
}

// lock takes the output. A shard waits its turn, since a scheduler may start it
// again while the first attempt still runs.
func (j *Journal) lock(ctx context.Context) (*outfile.File, error) {
	for first := true; ; first = false {
		file, err := outfile.Reopen(j.path)
		if !errors.Is(err, outfile.ErrBusy) || !j.plan.isShard() {
			return file, err
		}
		if first {
			j.job.Stream.Warn("waiting for another run that is writing " + j.path)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// release gives up an output that this run has not changed.
func (j *Journal) release() {
	if written, err := j.file.Written(); err == nil && written.Size() == 0 {
		j.file.Discard()
	}
	_, _ = j.file.Keep()
}
