// Package shuffle is the job that replaces each puzzle of a dataset, and every
// other grid of its record, by random equivalents.
package shuffle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
)

// A Config describes a run of [Run]. The zero value shuffles standard input to
// standard output.
type Config struct {
	Source datasets.Source
	// Output has no Columns and no NoHeader. The records keep their layout, unless its
	// Format or the extension of its Path asks for another.
	Output results.Output
	// Copies is how many records to write for each that is read. Zero means 1.
	Copies int64
	// WithOriginal writes each record itself before its copies.
	WithOriginal bool
	// AsIs names columns to copy unchanged. The one name "all" lets each keep what cannot
	// be moved. Any other column that would not fit the copies is an error.
	AsIs []string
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
	var text human.Sheet
	text.Section("input", human.FileLines(s.Inputs)...)
	text.Section("records", counts)
	text.Speed("puzzles", float64(s.Written)/s.Wall.Seconds(), s.Wall)
	return text.String()
}

// Run writes the copies of each record together, in the order of the input. A
// malformed record gets a warning, and is written once as it stands.
//
// If ctx ends first, the error wraps ctx.Err() and says where the finished records are.
func Run(ctx context.Context, config Config) (*Summary, error) {
	config.Copies = cmp.Or(config.Copies, 1)
	if config.Copies < 0 {
		return nil, errors.New("the number of copies cannot be negative")
	}
	j := &job{Config: config}
	r, err := run.Do(ctx, run.Config{Workers: config.Workers}, j.run)
	if err != nil {
		return nil, err
	}
	return &Summary{
		Inputs: r.Inputs, Records: r.Records, Written: j.out.Rows(), Malformed: r.Malformed, Wall: r.Wall,
	}, nil
}
