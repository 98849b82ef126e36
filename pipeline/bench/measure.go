package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridmill/gridmill/pipeline/internal/faults"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// warmUpRounds is about how many rounds' time verifying and warming up take.
const warmUpRounds = 3

// A measurement is that of all the solvers on one sample.
type measurement struct {
	*Config
	judge    *judge
	memory   lapMemory
	trials   []*trial
	progress func(step string, share float64)
	err      error // the first that is not a solver's own
}

// A contender is a solver, with a trial for each worker count.
type contender struct {
	probe  *trial // is verified and finds the prefix, with one worker
	trials []*trial
}

// run returns the entries. What goes wrong with one solver is recorded in its
// entries, and is no error.
func (m *measurement) run(ctx context.Context) ([]benchmark.Entry, error) {
	contenders := m.contenders()
	for i, e := range contenders {
		m.trials = append(m.trials, e.trials...)
		m.noteError(e.probe, m.prepare(ctx, e, warmUpRounds*float64(i)/float64(len(contenders))))
		if m.err != nil {
			return nil, m.err
		}
	}
	for m.err == nil && !m.runRounds(ctx) {
		// The others were to be compared with a solver that has failed.
		m.trials = slices.DeleteFunc(m.trials, func(t *trial) bool { return t.Reference })
		for _, t := range m.trials {
			t.Rounds = nil
		}
	}
	var entries []benchmark.Entry
	for _, t := range m.trials {
		entries = append(entries, t.finish())
	}
	return entries, m.err
}

func (m *measurement) contenders() (contenders []contender) {
	for _, v := range m.judge.variants {
		verifier := m.newVerifier()
		e := contender{probe: m.newTrial(v, 1, verifier)}
		for _, workers := range m.Workers {
			e.trials = append(e.trials, m.newTrial(v, workers, verifier))
		}
		contenders = append(contenders, e)
	}
	for i, e := range m.Externals {
		t := &trial{
			Entry:  benchmark.Entry{Solver: e.Name, Command: e.Command},
			runner: &process{m.programs[i], m.judge}, verifier: m.newVerifier(), limit: m.Timeout,
		}
		contenders = append(contenders, contender{t, []*trial{t}})
	}
	return contenders
}

func (m *measurement) newVerifier() *verifier {
	return &verifier{finder: faults.Finder{Timeout: m.Timeout}, judge: m.judge, gaveUp: map[int]bool{}}
}

// lapRounds is how many rounds' time a lap gets on top of the time-out, since it
// holds a round's worth of passes.
const lapRounds = 4

func (m *measurement) newTrial(v registry.Variant, workers int, verifier *verifier) *trial {
	newWorkers := func() []solver.Solver {
		solvers := make([]solver.Solver, workers)
		for i := range solvers {
			solvers[i] = v.New(m.Search)
		}
		return solvers
	}
	return &trial{
		Entry:    benchmark.Entry{Solver: v.Name, Workers: workers},
		runner:   &inProcess{newWorkers: newWorkers, memory: &m.memory, judge: m.judge, now: m.now},
		verifier: verifier, limit: m.Timeout + lapRounds*m.roundTime(), sharedTime: v.SharedTime,
	}
}

// prepare verifies a contender, gives its trials their prefix, and warms them up.
func (m *measurement) prepare(ctx context.Context, e contender, progress float64) error {
	m.report("verifying "+e.probe.Solver, progress)
	all, budget := len(m.judge.puzzles), max(minVerifyTime, m.Time)
	if err := e.probe.verifier.verifyUpTo(ctx, e.probe.runner, all, budget); err != nil {
		return err
	}
	m.report("warming up "+e.probe.Solver, progress)
	e.probe.Prefix = m.baselinePrefix(e.probe.Solver)
	if e.probe.Prefix <= 0 {
		if err := e.probe.findPrefix(ctx, len(m.judge.puzzles), m.roundTime()); err != nil {
			return err
		}
	}
	for _, t := range e.trials {
		t.Prefix = e.probe.Prefix
		if e.probe.slowOnOnePuzzle(m.roundTime()) {
			t.pass, t.passes = e.probe.pass, t.Workers
		} else if err := t.warmUp(ctx, m.roundTime()); err != nil {
			return err
		}
	}
	return nil
}

// baselinePrefix returns the prefix of this sample that a solver had in the baseline, or 0.
func (m *measurement) baselinePrefix(name string) int {
	if m.Baseline == nil {
		return 0
	}
	if old := m.Baseline.Counterpart(&m.judge.file); old != nil && old.Digest == m.judge.file.Digest {
		for _, e := range old.Entries {
			if e.Solver == name && !e.Reference && e.Error == "" {
				return min(e.Prefix, len(m.judge.puzzles))
			}
		}
	}
	return 0
}

// runRounds runs the rounds. It gives up, and returns false, if the fastest solver fails.
func (m *measurement) runRounds(ctx context.Context) bool {
	fastest := m.fastest()
	if fastest == nil {
		return true
	}
	m.addReferences(ctx, fastest)
	n := len(m.trials)
	for step := 0; step < m.Rounds*n && fastest.Error == "" && m.err == nil; step++ {
		// Each round starts one trial later, so that none always runs first.
		round := step / n
		t := m.trials[(step+round)%n]
		if t.Error == "" && (round < benchmark.IntervalRounds || !t.slowOnOnePuzzle(m.roundTime())) {
			m.report(fmt.Sprintf("round %d of %d", round+1, m.Rounds),
				warmUpRounds+float64(step)/float64(n))
			m.noteError(t, t.round(ctx))
		}
	}
	return fastest.Error == ""
}

// fastest returns the ranked trial that was fastest when warming up, or nil if all have failed.
func (m *measurement) fastest() *trial {
	var best *trial
	for _, t := range m.trials {
		if t.Error != "" || t.Workers > m.Workers[0] {
			continue
		}
		if best == nil || cmp.Or(best.Prefix-t.Prefix, cmp.Compare(t.pass, best.pass)) < 0 {
			best = t
		}
	}
	return best
}

// addReferences enters the fastest solver once more for each prefix shorter than its own.
// There may be one for every other solver, so their rounds are half as long.
func (m *measurement) addReferences(ctx context.Context, fastest *trial) {
	covered := map[int]bool{fastest.Prefix: true}
	for _, t := range m.trials {
		if t.Error != "" || fastest.Error != "" || covered[t.Prefix] {
			continue
		}
		covered[t.Prefix] = true
		reference := &trial{
			Entry: fastest.Entry, runner: fastest.runner, verifier: fastest.verifier,
			limit: fastest.limit,
		}
		reference.Prefix, reference.Reference, reference.Profile = t.Prefix, true, nil
		m.trials = append(m.trials, reference)
		m.noteError(reference, reference.warmUp(ctx, m.roundTime()/2))
	}
}

// noteError takes the outcome of a step of t. A solver that fails once keeps no time at all.
func (m *measurement) noteError(t *trial, err error) {
	fault, failed := errors.AsType[*failure](err)
	if !failed {
		m.err = cmp.Or(m.err, err)
		return
	}
	for _, other := range m.trials {
		if other.Solver == t.Solver {
			other.Error, other.FailedOn = err.Error(), &fault.grid
			other.Rounds, other.Profile = nil, nil
		}
	}
}

func (m *measurement) roundTime() time.Duration { return max(m.Time/time.Duration(m.Rounds), 1) }

// report tells of progress, counted in rounds from the start of warming up.
func (m *measurement) report(step string, rounds float64) {
	m.progress(step, rounds/float64(warmUpRounds+m.Rounds))
}
