package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/host"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/external"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// The values that a zero in a [Config] stands for.
const (
	DefaultSample  = 10_000
	DefaultRounds  = 10
	DefaultTime    = 2 * time.Second
	DefaultTimeout = external.DefaultTimeout
)

// maxSample keeps a sample and its answers to a few gigabytes.
const maxSample = 10_000_000

// A Config describes a benchmark. The zero value measures every solver of the
// registry on the bundled sample.
type Config struct {
	// Source holds the files to draw a sample from, each on its own. With no
	// files and no reader it stands for the bundled sample.
	Source datasets.Source
	// Sample is the number of puzzles that solvers get from each file. They
	// are drawn from the whole file, more than once if it is small, and each
	// is shuffled by a random symmetry. All of that follows from Seed.
	Sample int
	Seed   uint64
	// NoShuffle takes up to Sample puzzles from the start of each file, as written.
	NoShuffle bool

	// Solvers are names in package registry. Nil means all of them.
	Solvers   []string
	Search    solver.Options
	Externals []External
	// Workers lists the worker counts to measure. Nil means one worker.
	Workers []int

	// Time is about how long each solver is measured on each file, in all its Rounds.
	// Before that it is verified on the whole sample, for up to Time or ten
	// seconds, whichever is longer.
	Time   time.Duration
	Rounds int
	// Timeout bounds each run of an external, and any solver's time for one puzzle.
	Timeout time.Duration
	// Baseline, if not nil, is a record that this one will be compared with.
	// Where the sample is the same, each solver gets the prefix that it had there.
	Baseline *benchmark.Record

	// Progress, if not nil, is told what is being done, and the share of the
	// benchmark that is over. It is called only while the clock is stopped.
	Progress func(step string, share float64)

	now      func() time.Duration
	variants []registry.Variant
	programs []*external.Program // of the externals
}

// Run measures the solvers. A wrong answer, a crash or a time-out is no error of
// Run: it stands in the record in place of that solver's times.
func Run(ctx context.Context, config Config) (*benchmark.Record, error) {
	c := &config
	if err := c.complete(); err != nil {
		return nil, err
	}
	samples, err := c.load(ctx)
	if err != nil {
		return nil, err
	}
	record := c.newRecord()
	for i, s := range samples {
		m := &measurement{Config: c, progress: func(step string, share float64) {
			if len(samples) > 1 {
				step = fmt.Sprintf("file %d of %d, %s", i+1, len(samples), step)
			}
			c.Progress(step, (float64(i)+share)/float64(len(samples)))
		}}
		m.judge = newJudge(s, c.Search.Limit)
		if s.file.Entries, err = m.run(ctx); err != nil {
			return nil, err
		}
		record.Files = append(record.Files, s.file)
	}
	return record, nil
}

// complete fills in the defaults, and refuses what cannot work.
func (c *Config) complete() error {
	c.Sample = cmp.Or(c.Sample, DefaultSample)
	c.Rounds = cmp.Or(c.Rounds, DefaultRounds)
	c.Time, c.Timeout = cmp.Or(c.Time, DefaultTime), cmp.Or(c.Timeout, DefaultTimeout)
	c.Search.Limit = cmp.Or(c.Search.Limit, solver.DefaultLimit)
	c.Workers = slices.Compact(slices.Sorted(slices.Values(c.Workers)))
	if len(c.Workers) == 0 {
		c.Workers = []int{1}
	}
	if c.Progress == nil {
		c.Progress = func(string, float64) {}
	}
	if c.now == nil {
		c.now = host.Now
	}
	switch {
	case c.Sample < 0 || c.Sample > maxSample:
		return fmt.Errorf("the sample must be from 1 to %s puzzles", human.Count(maxSample))
	case c.Workers[0] < 1 || slices.Max(c.Workers) > pool.MaxWorkers:
		return fmt.Errorf("a worker count must be from 1 to %s", human.Count(pool.MaxWorkers))
	case c.Rounds < 0, c.Time < 0, c.Timeout < 0, c.Search.Limit < 0, c.Search.MaxGuesses < 0:
		return errors.New("the rounds, the times, the limit and the guess budget cannot be negative")
	}
	return c.findSolvers()
}

func (c *Config) findSolvers() error {
	if c.Solvers == nil {
		c.variants = registry.All()
	}
	for _, name := range c.Solvers {
		variant, err := registry.Lookup(name)
		if err != nil {
			return err
		}
		c.variants = append(c.variants, variant)
	}
	var names []string
	for _, v := range c.variants {
		names = append(names, v.Name)
	}
	for _, e := range c.Externals {
		program, err := external.New(e.Command, e.Program)
		if err != nil {
			return fmt.Errorf("external %s: %w", e.Name, err)
		}
		names = append(names, e.Name)
		c.programs = append(c.programs, program)
	}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("two solvers are named %s", name)
		}
	}
	if len(names) == 0 {
		return errors.New("no solvers to measure")
	}
	return nil
}

func (c *Config) newRecord() *benchmark.Record {
	return &benchmark.Record{
		Date:     time.Now().UTC().Truncate(time.Second),
		Gridmill: host.Version(),
		Machine: benchmark.Machine{
			CPU: host.CPU(), Cores: pool.Workers(0), System: runtime.GOOS + "/" + runtime.GOARCH,
			Go: runtime.Version(), Kernel: defaultVariant().Kernel,
		},
		Settings: benchmark.Settings{
			Limit: c.Search.Limit, MaxGuesses: c.Search.MaxGuesses, Seed: c.Seed,
			Shuffled: !c.NoShuffle, Rounds: c.Rounds, Time: c.Time,
		},
	}
}

func defaultVariant() registry.Variant { return registry.All()[0] }
