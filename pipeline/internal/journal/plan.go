package journal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/files"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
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
	Start  time.Duration // by [host.Now]
	Stream *input.Stream
	Flags  Flags
	Frame  output.Frame
	// Revision rises whenever a release writes these rows otherwise, for the same flags.
	// Rows of two revisions never share a file.
	Revision int
	// Totals points to what the job adds up. It is stored as JSON, and filled in
	// when the run resumes.
	Totals any
}

func (p Plan) isShard() bool { return p.Source.Shard != datasets.Shard{} }

// Format returns the output's. An earlier release's checkpoint may show that a file
// named .json was begun as JSON Lines, and it is then finished as such.
func (p Plan) Format() string {
	_, extension := codec.ByExtension(p.Output.Path)
	if !p.Resume || p.Output.Format != "" || extension != ".json" {
		return p.Output.Format
	}
	for _, kind := range []Kind{Checkpoint, Synced, Manifest} {
		record, err := kind.Read(p.Output.Path)
		if err == nil && record.Flags["format"] == "jsonl" {
			return "jsonl"
		}
	}
	return ""
}

// Check refuses to resume or to shard what cannot be, without reading any of it.
func (p Plan) Check() error { return p.refuse(p.recordable()) }

// refuse returns why no record can be kept, if the plan needs one.
func (p Plan) refuse(err error) error {
	switch {
	case err != nil && p.isShard():
		return advice.Errorf("%s %w", shard, err)
	case err != nil && p.Resume:
		return advice.Errorf("%s %w", resume, err)
	}
	return nil
}

// recordable returns why a record of the run would be of no use, or nil.
func (p Plan) recordable() error {
	if !outfile.IsFile(p.Output.Path) {
		return advice.Errorf("needs %s FILE, not standard output, a pipe or a device",
			advice.Option("Output.Path"))
	}
	return files.Rereadable(p.Source.Files)
}

// Open starts or resumes the output of a plan. It keeps no records of a run that
// Check would refuse.
func (p Plan) Open(ctx context.Context, job Job) (*Journal, error) {
	p.Every = cmp.Or(p.Every, time.Second)
	j := &Journal{plan: p, job: job, path: p.Output.Path, saved: job.Start, synced: job.Start}
	useless := p.recordable()
	if !job.Frame.Appendable() {
		useless = fmt.Errorf("cannot go with %s, whose files end in a footer; write CSV or JSON, "+
			"and convert that with gridmill select", job.Flags["format"])
	}
	err := cmp.Or(p.refuse(useless), j.reserve(ctx))
	if err != nil {
		return nil, err
	}
	wanted := p.Every > 0 || p.Resume || p.isShard()
	if useless != nil || !wanted {
		if j.Sink, err = sink.Open(ctx, p.Output, job.Frame); err != nil {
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
		j.file.Discard()
		return nil, err
	}
	return j, nil
}

// lock takes the output. A shard waits its turn, since a scheduler may start it
// again while the first attempt still runs.
func (j *Journal) lock(ctx context.Context) (*outfile.File, error) {
	for first := true; ; first = false {
		file, err := outfile.Create(ctx, j.path, nil)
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

// reserve keeps the job's other files off the names of the records.
func (j *Journal) reserve(ctx context.Context) error {
	if !outfile.IsFile(j.path) {
		return nil
	}
	paths := []string{Checkpoint.Path(j.path), Synced.Path(j.path)}
	if j.plan.isShard() {
		paths = append(paths, Manifest.Path(j.path))
	}
	return outfile.Reserve(ctx, paths...)
}
