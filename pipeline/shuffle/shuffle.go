// Package shuffle is the job that replaces each puzzle of a dataset, and its
// stored solution, by random equivalents.
package shuffle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/sheet"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/verbatim"
	"github.com/gridmill/gridmill/results"
)

// A Config describes a run of [Run]. The zero value shuffles standard input to
// standard output.
type Config struct {
	// Source's files must share a layout, which the output has too.
	Source datasets.Source
	// Output has only a Path or a Writer, since the records keep their layout.
	Output results.Output
	// Copies is how many records to write for each that is read. Zero means 1.
	Copies int64
	// Seed chooses the transforms. Each depends only on it, on the place of the
	// record among all those read, and on the number of the copy.
	Seed uint64
	// Workers is the number of goroutines at work, or 0 for one on each core.
	Workers int
}

// A Summary says what a run read and wrote.
type Summary struct {
	Inputs []results.Input
	// Records counts those read, and Written those written.
	Records, Written int64
	// Malformed counts the records whose puzzle or stored solution is no grid.
	Malformed int64
	Wall      time.Duration
}

// String returns the summary as lines for a terminal.
func (s *Summary) String() string {
	counts := fmt.Sprintf("%s read, %s written", human.Count(s.Records), human.Count(s.Written))
	if s.Malformed > 0 {
		counts += fmt.Sprintf(" (%s malformed, copied once and unchanged)", human.Count(s.Malformed))
	}
	var text sheet.Sheet
	text.Section("input", sheet.Files(s.Inputs)...)
	text.Section("records", counts)
	text.Speed(float64(s.Written)/s.Wall.Seconds(), s.Wall)
	return text.String()
}

// Run writes the copies of each record together, in the order of the input. A
// malformed record gets a warning, and is written once as it stands.
//
// If ctx ends first, the error wraps ctx.Err() and says where the finished records are.
func Run(ctx context.Context, config Config) (*Summary, error) {
	start := time.Now()
	if config.Copies < 0 {
		return nil, errors.New("the number of copies cannot be negative")
	}
	config.Copies = cmp.Or(config.Copies, 1)
	stream, err := input.Open(ctx, config.Source)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	out, err := verbatim.Open(ctx, config.Output, config.Source, stream.Files)
	if err != nil {
		return nil, err
	}
	j := &job{config: &config, stream: stream, out: out, packer: out.NewPacker()}
	if err := out.Close(j.run(ctx)); err != nil {
		return nil, err
	}
	j.summary.Inputs, j.summary.Wall = stream.Finish(), time.Since(start)
	return &j.summary, nil
}
