package bench

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// warmUpRounds is about how many rounds' time warming up takes.
const warmUpRounds = 3

// A contest measures all the solvers on one sample.
type contest struct {
	*Config
	judge    *judge
	track    track
	trials   []*trial
	progress func(step string, share float64)
}

// An entrant is a solver, with a trial for each worker count.
type entrant struct {
	probe  *trial // finds the prefix, with one worker
	trials []*trial
}

// run returns the entries. What goes wrong with one solver is recorded in its
// entries; only the end of ctx is an error.
func (c *contest) run(ctx context.Context, folder string) ([]benchmark.Entry, error) {
	entrants := c.enter(folder)
	for i, e := range entrants {
		c.report("warming up "+e.probe.Solver, warmUpRounds*float64(i)/float64(len(entrants)))
		c.trials = append(c.trials, e.trials...)
		c.attempt(e.probe, c.prepare(ctx, e))
	}
	for ctx.Err() == nil && !c.race(ctx) {
		// The others were to be compared with a solver that has failed.
		c.trials = slices.DeleteFunc(c.trials, func(t *trial) bool { return t.Reference })
		for _, t := range c.trials {
			t.Rounds = nil
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var entries []benchmark.Entry
	for _, t := range c.trials {
		entries = append(entries, t.finish())
	}
	return entries, nil
}

func (c *contest) enter(folder string) (entrants []entrant) {
	for _, v := range c.variants {
		e := entrant{probe: c.newTrial(v, 1)}
		for _, workers := range c.Workers {
			e.trials = append(e.trials, c.newTrial(v, workers))
		}
		entrants = append(entrants, e)
	}
	for _, e := range c.Externals {
		t := &trial{Entry: benchmark.Entry{Solver: e.Name, Command: e.Command}, runner: &process{e, folder, c.Timeout, c.judge, c.now}}
		entrants = append(entrants, entrant{t, []*trial{t}})
	}
	return entrants
}

func (c *contest) newTrial(v registry.Variant, workers int) *trial {
	solvers := make([]solver.Solver, workers)
	for i := range solvers {
		solvers[i] = v.New(c.Search)
	}
	return &trial{
		Entry:  benchmark.Entry{Solver: v.Name, Workers: workers},
		runner: &inProcess{solvers, &c.track, c.judge, c.now}, sharedTime: v.SharedTime,
	}
}

// prepare gives an entrant's trials their prefix, and warms them up.
func (c *contest) prepare(ctx context.Context, e entrant) error {
	if e.probe.Prefix = c.baselinePrefix(e.probe.Solver); e.probe.Prefix <= 0 {
		if err := e.probe.findPrefix(ctx, len(c.judge.puzzles), c.roundTime()); err != nil {
			return err
		}
	}
	for _, t := range e.trials {
		if t.Prefix = e.probe.Prefix; e.probe.overruns(c.roundTime()) {
			t.pass, t.passes = e.probe.pass, t.Workers
		} else if err := t.warmUp(ctx, c.roundTime()); err != nil {
			return err
		}
	}
	return nil
}

// baselinePrefix returns the prefix of this sample that a solver had in the baseline, or 0.
func (c *contest) baselinePrefix(name string) int {
	if c.Baseline == nil {
		return 0
	}
	if old := c.Baseline.Counterpart(&c.judge.file); old != nil && old.Digest == c.judge.file.Digest {
		for _, e := range old.Entries {
			if e.Solver == name && !e.Reference && e.Error == "" {
				return min(e.Prefix, len(c.judge.puzzles))
			}
		}
	}
	return 0
}

// race runs the rounds. It gives up, and returns false, if the fastest solver fails.
func (c *contest) race(ctx context.Context) bool {
	leader := c.leader()
	if leader == nil {
		return true
	}
	c.addReferences(ctx, leader)
	n := len(c.trials)
	for step := 0; step < c.Rounds*n && leader.Error == "" && ctx.Err() == nil; step++ {
		// Each round starts one trial later, so that none always runs first.
		round := step / n
		t := c.trials[(step+round)%n]
		if t.Error == "" && (round < benchmark.IntervalRounds || !t.overruns(c.roundTime())) {
			c.report(fmt.Sprintf("round %d of %d", round+1, c.Rounds), warmUpRounds+float64(step)/float64(n))
			c.attempt(t, t.round(ctx))
		}
	}
	return leader.Error == ""
}

// leader returns the ranked trial that was fastest when warming up, or nil if all have failed.
func (c *contest) leader() *trial {
	var best *trial
	for _, t := range c.trials {
		if t.Error == "" && t.Workers <= c.Workers[0] && (best == nil || cmp.Or(best.Prefix-t.Prefix, cmp.Compare(t.pass, best.pass)) < 0) {
			best = t
		}
	}
	return best
}

// addReferences enters the leader once more for each prefix shorter than its own.
// There may be one for every other solver, so their rounds are half as long.
func (c *contest) addReferences(ctx context.Context, leader *trial) {
	covered := map[int]bool{leader.Prefix: true}
	for _, t := range c.trials {
		if t.Error != "" || leader.Error != "" || covered[t.Prefix] {
			continue
		}
		covered[t.Prefix] = true
		reference := &trial{Entry: leader.Entry, runner: leader.runner}
		reference.Prefix, reference.Reference, reference.Profile = t.Prefix, true, nil
		c.trials = append(c.trials, reference)
		c.attempt(reference, reference.warmUp(ctx, c.roundTime()/2))
	}
}

// attempt takes the outcome of a step of t. A solver that fails once keeps no time at all.
func (c *contest) attempt(t *trial, err error) {
	if err == nil {
		return
	}
	for _, other := range c.trials {
		if other.Solver == t.Solver {
			other.Error, other.Rounds, other.Profile = err.Error(), nil, nil
		}
	}
}

func (c *contest) roundTime() time.Duration { return max(c.Time/time.Duration(c.Rounds), 1) }

// report tells of progress, counted in rounds from the start of warming up.
func (c *contest) report(step string, rounds float64) {
	c.progress(step, rounds/float64(warmUpRounds+c.Rounds))
}
