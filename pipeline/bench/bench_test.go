package bench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// A clock moves only when a fake solver says that it has worked. Rounds last
// minutes on it, so no real time-out comes into play.
type clock struct{ elapsed atomic.Int64 }

func (c *clock) now() time.Duration { return time.Duration(c.elapsed.Load()) }

// A fake solver gives true answers, then lets spoil set the time of each, or falsify it.
type fake struct {
	real  solver.Solver
	clock *clock
	spoil func(*solver.Grid, *solver.Result)
}

func (f *fake) Solve(ctx context.Context, feed solver.Feed) error {
	for batch := feed.Next(); batch != nil; batch = feed.Next() {
		if err := solver.SolveBatch(ctx, f.real, batch); err != nil {
			return err
		}
		for i := range batch.Results {
			f.spoil(&batch.Puzzles[i], &batch.Results[i])
			f.clock.elapsed.Add(int64(batch.Results[i].Time))
		}
		feed.Done(batch)
	}
	return nil
}

type spoilers map[string]func(*solver.Grid, *solver.Result)

// fakeConfig registers a fake solver for each spoiler, and measures them on 20
// puzzles in rounds of 100 s.
func fakeConfig(fakes spoilers) Config {
	clock := new(clock)
	config := Config{Sample: 20, Time: 1000 * time.Second, now: clock.now}
	for name, spoil := range fakes {
		registry.Register(registry.Variant{Name: name, New: func(options solver.Options) solver.Solver {
			return &fake{defaultVariant().New(options), clock, spoil}
		}})
		config.Solvers = append(config.Solvers, name)
	}
	slices.Sort(config.Solvers)
	return config
}

func takes(d time.Duration) func(*solver.Grid, *solver.Result) {
	return func(_ *solver.Grid, r *solver.Result) { r.Time = d }
}

func mustRun(t *testing.T, config Config) *benchmark.Record {
	t.Helper()
	record, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func ranking(r *benchmark.Record) string {
	var rows []string
	for _, s := range r.Files[0].Ranking() {
		rows = append(rows, fmt.Sprintf("%s: %d rounds on %d at %v, ratio %.4g", s.Solver, len(s.Rounds), s.Prefix, time.Duration(s.Median), s.Ratio))
	}
	return strings.Join(rows, "\n")
}

func text(puzzles ...solver.Grid) datasets.Source {
	var lines strings.Builder
	for _, p := range puzzles {
		fmt.Fprintln(&lines, p)
	}
	return datasets.Source{Reader: strings.NewReader(lines.String())}
}

func TestSlowSolverIsComparedOnItsPrefix(t *testing.T) {
	puzzles := samples.Puzzles()[:20]
	config := fakeConfig(spoilers{
		"quick": func(p *solver.Grid, r *solver.Result) {
			if r.Time = time.Second; slices.Contains(puzzles[:5], *p) {
				r.Time = 5 * time.Second
			}
		},
		"fair": takes(4 * time.Second),
		"slow": takes(15 * time.Second),
		"vast": takes(500 * time.Second),
	})
	config.Source, config.NoShuffle = text(puzzles...), true
	record := mustRun(t, config)
	const want = `quick: 10 rounds on 20 at 2s, ratio 1
fair: 10 rounds on 20 at 4s, ratio 2
slow: 10 rounds on 5 at 15s, ratio 3
vast: 6 rounds on 1 at 8m20s, ratio 100`
	if got := ranking(record); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}

	quick := record.Files[0].Entry("quick", 1)
	if got := quick.Rounds[0]; got.Puzzles != 60 || got.Time != 120*time.Second {
		t.Errorf("a round of quick is %+v, want three passes", got)
	}
	for percent, want := range map[float64]time.Duration{0: time.Second, 70: time.Second, 80: 5 * time.Second, 100: 5 * time.Second} {
		if got, _ := quick.Profile.Percentile(percent); got != want {
			t.Errorf("p%v is %v, want %v", percent, got, want)
		}
	}
}

func TestRoundsAreInterleaved(t *testing.T) {
	var turns []byte
	turn := func(name byte) func(*solver.Grid, *solver.Result) {
		return func(_ *solver.Grid, r *solver.Result) { r.Time, turns = 300*time.Second, append(turns, name) }
	}
	config := fakeConfig(spoilers{"a": turn('a'), "b": turn('b'), "c": turn('c')})
	config.Sample, config.Rounds = 1, 3
	mustRun(t, config)
	if !strings.HasSuffix(string(turns), "abcbcacab") {
		t.Errorf("the solvers ran in the order %s", turns)
	}
}

func TestProfile(t *testing.T) {
	puzzles := samples.Puzzles()[:4]
	config := fakeConfig(spoilers{"a": func(p *solver.Grid, r *solver.Result) {
		i := slices.Index(puzzles, *p)
		if r.Time, r.Guesses = 10*time.Second, []int64{0, 0, 3, 9}[i]; i == 1 {
			*r = solver.Result{Status: solver.Undecided}
		}
	}})
	config.Source, config.NoShuffle = text(puzzles...), true
	if p := mustRun(t, config).Files[0].Entries[0].Profile; p.Undecided != 1 || p.NoGuess != 1 || p.Guesses != 12 {
		t.Errorf("got %+v", p)
	}
}

func TestGate(t *testing.T) {
	// The noise drifts between rounds, as a machine's speed does, by up to 8% either way.
	measure := func(seed uint64, cost float64, baseline *benchmark.Record) *benchmark.Record {
		random, noise := rand.New(rand.NewPCG(seed, 0)), 1.0
		config := fakeConfig(spoilers{"a": func(_ *solver.Grid, r *solver.Result) { r.Time = time.Duration(cost * noise * 1e9) }})
		config.Progress = func(string, float64) { noise = .92 + .16*random.Float64() }
		config.Baseline = baseline
		return mustRun(t, config)
	}
	// At 4.5 s the sample just fits a round, so a slowdown would have shortened the prefix.
	baseline := measure(0, 4.5, nil)
	for seed := range uint64(10) {
		for cost, want := range map[float64]int{4.5: 0, 4.5 * 1.2: 1} {
			c := benchmark.Compare(baseline, measure(seed+1, cost, baseline))
			if len(c.Slower(.1)) != want || len(c.Doubts) > 0 {
				t.Errorf("seed %d, %v s a puzzle: got %+v", seed, cost, c)
			}
		}
	}
}

func TestWrongAnswerIsAnErrorNotATime(t *testing.T) {
	for want, spoil := range (spoilers{
		"stands twice": func(p *solver.Grid, r *solver.Result) {
			blank := slices.Index(p[:], 0)
			r.Solution[blank] = r.Solution[blank]%9 + 1
		},
		"where the puzzle has": func(_ *solver.Grid, r *solver.Result) {
			for c, digit := range r.Solution {
				r.Solution[c] = digit%9 + 1
			}
		},
		"blank, starting at r1c1": func(_ *solver.Grid, r *solver.Result) { r.Solution = solver.Grid{} },
		"it says multiple":        func(_ *solver.Grid, r *solver.Result) { r.Status, r.Solutions = solver.Multiple, 2 },
		"it says unsolvable":      func(_ *solver.Grid, r *solver.Result) { *r = solver.Result{Status: solver.Unsolvable} },
		"unique with a count o":   func(_ *solver.Grid, r *solver.Result) { r.Solutions = 0 },
		"left pending":            func(_ *solver.Grid, r *solver.Result) { *r = solver.Result{} },
	}) {
		// The liar is the fastest, and errs once: while it is verified, or deep in the rounds.
		for _, lie := range []int{1, 900} {
			answers := 0
			record := mustRun(t, fakeConfig(spoilers{
				"fair": takes(5 * time.Second),
				"slow": takes(15 * time.Second),
				"liar": func(p *solver.Grid, r *solver.Result) {
					if answers++; answers == lie {
						spoil(p, r)
					}
					r.Time = time.Second
				},
			}))
			failures, got := record.Files[0].Failures(), ranking(record)
			if len(failures) != 1 || !strings.Contains(failures[0], want) ||
				!strings.HasPrefix(got, "fair: 10 rounds on 20 at 5s, ratio 1\nslow: 10 rounds on 5 at 15s, ratio 3\nliar: 0 rounds") {
				t.Errorf("answer %d, want %q: got %q and\n%s", lie, want, failures, got)
			}
		}
	}
}

// A rendezvous solver holds its first batch until the other workers have theirs.
type rendezvous struct {
	solver.Solver
	barrier *barrier
}

type barrier struct {
	sync.Mutex
	workers, waiting int
	open             chan struct{}
	raised, starved  bool
}

func (r rendezvous) Solve(ctx context.Context, feed solver.Feed) error {
	b := r.barrier
	if !b.raised {
		return r.Solver.Solve(ctx, feed)
	}
	batch := feed.Next()
	b.Lock()
	open := b.open
	b.starved = b.starved || batch == nil
	if b.waiting++; b.waiting == b.workers {
		close(b.open)
		b.waiting, b.open = 0, make(chan struct{})
	}
	b.Unlock()
	<-open
	if batch == nil {
		return nil
	}
	return errors.Join(solver.SolveBatch(ctx, r.Solver, batch), r.Solver.Solve(ctx, feed))
}

func TestEveryWorkerIsFed(t *testing.T) {
	config := fakeConfig(spoilers{"a": takes(500 * time.Second)})
	b := &barrier{workers: 4, open: make(chan struct{})}
	plain, _ := registry.Lookup("a")
	registry.Register(registry.Variant{Name: "a", New: func(o solver.Options) solver.Solver { return rendezvous{plain.New(o), b} }})
	config.Workers = []int{4}
	config.Progress = func(step string, _ float64) { b.raised = strings.Contains(step, "round") }
	if e := mustRun(t, config).Files[0].Entry("a", 4); !b.raised || b.starved || e.Prefix != 1 || len(e.Rounds) != benchmark.IntervalRounds {
		t.Errorf("starved: %v; %+v", b.starved, e)
	}
}

func TestLongRoundIsCutIntoLaps(t *testing.T) {
	var full solver.Grid
	for c := range full {
		full[c] = uint8((c%9+c/9*3+c/27)%9 + 1)
	}
	j := newJudge(&sample{puzzles: slices.Repeat([]solver.Board{full.Board()}, 1000)}, 2)
	clock := new(clock)
	p := &inProcess{workers: []solver.Solver{echo{clock}}, memory: new(lapMemory), judge: j, now: clock.now}
	outcome, _, err := p.run(t.Context(), 0, 1000, 301, time.Hour)
	if err != nil || outcome.Time != 301_000 || p.memory.Len() > lapPuzzlesPerWorker {
		t.Errorf("got %+v in laps of %d: %v", outcome, p.memory.Len(), err)
	}
}

// An echo solves full grids, in a nanosecond each.
type echo struct{ clock *clock }

func (e echo) Solve(_ context.Context, feed solver.Feed) error {
	for batch := feed.Next(); batch != nil; batch = feed.Next() {
		for i, p := range batch.Puzzles {
			batch.Results[i] = solver.Result{Solution: p, Status: solver.Unique, Solutions: 1}
		}
		e.clock.elapsed.Add(int64(len(batch.Puzzles)))
	}
	return nil
}

// A path would leave no room on the line for the step.
func TestProgressNumbersFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "puzzles.txt")
	if err := os.WriteFile(path, []byte(samples.Puzzles()[0].String()), 0o600); err != nil {
		t.Fatal(err)
	}
	config := fakeConfig(spoilers{"a": takes(time.Second)})
	config.Source.Files = []string{path, path}
	var last string
	config.Progress = func(step string, _ float64) { last = step }
	if mustRun(t, config); last != "file 2 of 2, round 10 of 10" {
		t.Errorf("the last step is %q", last)
	}
}

func TestInterruption(t *testing.T) {
	for _, at := range []string{"verifying", "warming up", "round 2"} {
		ctx, cancel := context.WithCancel(t.Context())
		config := fakeConfig(spoilers{"a": takes(time.Second)})
		config.Progress = func(step string, _ float64) {
			if strings.Contains(step, at) {
				cancel()
			}
		}
		if record, err := Run(ctx, config); record != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("at %s: got %v, %v", at, record, err)
		}
		cancel()
	}
}

func TestSample(t *testing.T) {
	puzzles := samples.Puzzles()
	draw := func(c Config, n int) *sample {
		c.Source = text(puzzles[:n]...)
		all, err := c.load(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return all[0]
	}
	if s := draw(Config{Sample: 5, NoShuffle: true}, 1000); !slices.EqualFunc(s.puzzles, puzzles[:5], isGrid) || s.file.Puzzles != 1000 {
		t.Errorf("without shuffling: %+v", s)
	}

	large := draw(Config{Sample: 100, Seed: 1}, 1000)
	if lines := slices.Compact(slices.Sorted(slices.Values(large.lines))); len(lines) != 100 || lines[49] < 350 || lines[49] > 650 {
		t.Errorf("the sample is not spread over the file: %v", lines)
	}
	if large.file.Digest != draw(Config{Sample: 100, Seed: 1}, 1000).file.Digest || large.file.Digest == draw(Config{Sample: 100, Seed: 2}, 1000).file.Digest {
		t.Error("the digest does not follow the seed")
	}

	small := draw(Config{Sample: 12}, 4)
	if lines := slices.Sorted(slices.Values(small.lines)); fmt.Sprint(lines) != "[1 1 1 2 2 2 3 3 3 4 4 4]" {
		t.Errorf("a small file is dealt unevenly: %v", lines)
	}
	for i, p := range small.puzzles {
		source := puzzles[small.lines[i]-1]
		if isGrid(p, source) || slices.ContainsFunc(small.puzzles[:i], p.Equal) || symmetry.Canonical(p.Grid()) != symmetry.Canonical(&source) {
			t.Errorf("%v is not a new disguise of %v", p, source)
		}
	}
}

func isGrid(b solver.Board, g solver.Grid) bool { return b.Equal(g.Board()) }
