package merge

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/gridmill/gridmill/internal/stored"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/results"
)

// join adds up what the shards read, and finds the line at which each began.
// Files take the names that the first shard gave them.
func (r *run) join() error {
	r.state.Inputs = slices.Clone(r.parts[0].Inputs)
	for _, p := range r.parts {
		p.bases = make([]int64, len(p.Inputs))
		r.wall += p.Wall
	}
	for i := range r.state.Inputs {
		if err := r.joinFile(i); err != nil {
			return err
		}
	}
	malformed := &r.state.Malformed
	for _, p := range r.parts {
		malformed.Count += p.Malformed.Count
		for _, fault := range p.Malformed.First {
			if len(malformed.First) < input.MaxWarnings {
				fault.Line += p.bases[fault.Input]
				malformed.First = append(malformed.First, fault)
			}
		}
	}
	return nil
}

const useSameFiles = "run all shards on the same files, with the same release"

func (r *run) joinFile(i int) error {
	whole := &r.state.Inputs[i]
	whole.Records, whole.Skipped = 0, 0
	var (
		last  input.Span // that of the shard before
		lines int64
	)
	for _, p := range r.readersOf(i) {
		in := &p.Inputs[i]
		if in.Span.Start != last.End || in.Span.First != last.Stop {
			return fmt.Errorf("%s starts at byte %d of %s, but the shard before it stopped at %d: %s",
				p.path, in.Span.First, in.Name, last.Stop, useSameFiles)
		}
		p.bases[i] = lines
		lines += in.Span.Lines
		last = *in.Span
		whole.Records += in.Records
		whole.Skipped += in.Skipped
	}
	if last.End != whole.Size {
		return fmt.Errorf("no shard read the end of %s: %s", whole.Name, useSameFiles)
	}
	return nil
}

// readersOf returns the parts that read some of input i.
func (r *run) readersOf(i int) []*part {
	return slices.DeleteFunc(slices.Clone(r.parts), func(p *part) bool { return p.Inputs[i].Span == nil })
}

func (r *run) inputs() []results.Input {
	inputs := make([]results.Input, len(r.state.Inputs))
	for i := range inputs {
		inputs[i] = r.state.Inputs[i].Input
	}
	return inputs
}

// compareCopies looks into each input whose time of modification the shards
// disagree on. They may have read copies, or the file before and after an edit
// that its samples miss. Only the file itself can tell.
func (r *run) compareCopies(ctx context.Context, warn func(string)) error {
	for i := range r.parts[0].Inputs {
		readers := r.readersOf(i)
		sawOtherTime := func(p *part) bool {
			return !p.Inputs[i].Modified.Equal(readers[0].Inputs[i].Modified)
		}
		if !slices.ContainsFunc(readers, sawOtherTime) {
			continue
		}
		path := findCopy(ctx, readers, i)
		if err := ctx.Err(); err != nil {
			return err
		}
		if path == "" {
			warn(fmt.Sprintf("%s: the shards read copies with different times, "+
				"which agree in size and in samples; none is here to compare in full",
				r.parts[0].Inputs[i].Name))
		} else if err := compareWith(ctx, path, readers, i); err != nil {
			return err
		}
	}
	return nil
}

// findCopy returns a path at which a shard read input i and it still is, or "".
func findCopy(ctx context.Context, readers []*part, i int) string {
	for _, p := range readers {
		in := &p.Inputs[i]
		if info, err := os.Stat(in.Path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if now, err := input.Identify(ctx, in.Path); err == nil && now.DiffersFrom(in.Identity) == "" {
			return in.Path
		}
	}
	return ""
}

// compareWith checks that each part read of input i what the file at path holds.
func compareWith(ctx context.Context, path string, readers []*part, i int) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for _, p := range readers {
		var d stored.Digest
		span := p.Inputs[i].Span
		if err := d.Add(ctx, file, span.Start, span.End); err != nil {
			return err
		}
		if d.Sum() != span.Checksum {
			return fmt.Errorf("%s is from another run: it read other content than %s holds", p.path, path)
		}
	}
	return nil
}
