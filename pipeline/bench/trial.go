package bench

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/gridmill/gridmill/pipeline/internal/faults"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/solver"
)

// A runner runs a solver.
type runner interface {
	// run solves part of the sample some times over, and verifies every answer
	// with the clock stopped. It stops a process or a lap that outlasts limit.
	// If it can see the results of a pass, it returns them; they last until any
	// runner's next run.
	run(
		ctx context.Context, from, to, passes int, limit time.Duration,
	) (faults.Outcome, []solver.Result, error)
}

// A trial is an entry being measured.
type trial struct {
	benchmark.Entry
	runner     runner
	verifier   *verifier     // which the trials of one solver share
	limit      time.Duration // of a timed run
	sharedTime bool
	passes     int           // in a round
	pass       time.Duration // what one took when warming up
	// latency is each puzzle's best time in any round, which leaves out the
	// moments when the machine was busy with something else.
	latency []time.Duration
}

// time solves a prefix some times over. A fault is an error.
func (t *trial) time(ctx context.Context, prefix, passes int) (time.Duration, []solver.Result, error) {
	outcome, results, err := t.runner.run(ctx, 0, prefix, passes, t.limit)
	if err == nil {
		err = t.accept(ctx, prefix, outcome, results)
	}
	return outcome.Time, results, err
}

// accept counts a sound run on a prefix as verified, and explains any other.
func (t *trial) accept(
	ctx context.Context, prefix int, outcome faults.Outcome, results []solver.Result,
) error {
	v := t.verifier
	if len(outcome.Faults) > 0 {
		return v.explain(ctx, t.runner, prefix, outcome)
	}
	if prefix > v.end {
		v.end = prefix
		v.noteUndecided(0, results)
	}
	return nil
}

// startUps is how many times its start-up an external's round may always last,
// so that a runtime that is slow to start still gets real work.
const startUps = 10

// findPrefix sets the prefix to the longest that the solver finishes within a
// round, and at least one puzzle. It tries only 1, 2, 5, 10, 20 and so on, so
// that most runs arrive at the same one.
func (t *trial) findPrefix(ctx context.Context, sample int, round time.Duration) error {
	first, _, err := t.time(ctx, 1, 1)
	if t.Command != "" {
		round = min(max(round, startUps*first), t.limit/2)
	}
	t.Prefix, t.pass = 1, first
	if t.slowOnOnePuzzle(round) {
		return err
	}
	for err == nil && t.Prefix < sample {
		next := min(nextPrefix(t.Prefix), sample)
		var fits bool
		fits, err = t.fits(ctx, next, round)
		if !fits {
			break
		}
		t.Prefix = next
	}
	return err
}

// slowOnOnePuzzle reports whether a single puzzle takes the solver longer than a round,
// and long enough for the user to mind. It then gets no more warming up, and no
// more rounds than give an interval.
func (t *trial) slowOnOnePuzzle(round time.Duration) bool {
	return t.Prefix == 1 && t.Command == "" && t.pass > max(round, time.Second/2)
}

func nextPrefix(n int) int {
	lead := n
	for lead >= 10 {
		lead /= 10
	}
	if lead == 2 {
		return n / 2 * 5
	}
	return n * 2
}

// fits reports whether a pass over prefix takes no longer than round. It tries
// twice, since one hiccup of the machine should not decide.
func (t *trial) fits(ctx context.Context, prefix int, round time.Duration) (bool, error) {
	limit := min(round+round/2, t.limit)
	for range 2 {
		outcome, results, err := t.runner.run(ctx, 0, prefix, 1, limit)
		if err != nil {
			return false, err
		}
		if len(outcome.Faults) > 0 && outcome.Faults[0].Kind == faults.Hang {
			continue
		}
		if err := t.accept(ctx, prefix, outcome, results); err != nil || outcome.Time <= round {
			return err == nil, err
		}
	}
	// Verifying may have run out of time before the puzzle that holds it up.
	return false, t.verifier.verifyUpTo(ctx, t.runner, prefix, max(minVerifyTime, 4*limit))
}

// warmUp sets the number of passes that fill a round. It works up to that in
// steps, because a solver that takes puzzles in bulk gains speed on the way.
func (t *trial) warmUp(ctx context.Context, round time.Duration) error {
	const maxGrowth, maxPasses = 20, 1 << 30
	// Equal shares keep every worker busy to the end, even on a prefix of one puzzle.
	workers := max(t.Workers, 1)
	for share := 1.0; ; {
		t.passes = int(share) * workers
		elapsed, _, err := t.time(ctx, t.Prefix, t.passes)
		if err != nil {
			return err
		}
		t.pass = elapsed / time.Duration(t.passes)
		growth := min(float64(round)/float64(max(elapsed, 1)), maxGrowth)
		most := float64(maxPasses / workers)
		share = min(max(math.Round(share*growth), 1), most)
		if growth < maxGrowth || share == most {
			t.passes = int(share) * workers
			return nil
		}
	}
}

// round measures one round.
func (t *trial) round(ctx context.Context) error {
	elapsed, results, err := t.time(ctx, t.Prefix, t.passes)
	if err != nil {
		return err
	}
	t.Rounds = append(t.Rounds, benchmark.Round{
		Puzzles: int64(t.Prefix) * int64(t.passes), Time: max(elapsed, 1),
	})
	if results != nil && !t.Reference {
		t.observe(results)
	}
	return nil
}

func (t *trial) observe(results []solver.Result) {
	if t.latency == nil {
		t.latency = slices.Repeat([]time.Duration{math.MaxInt64}, len(results))
	}
	t.Profile = &benchmark.Profile{SharedTime: t.sharedTime}
	for i := range results {
		r := &results[i]
		t.latency[i] = min(t.latency[i], r.Time)
		t.Profile.Guesses += r.Guesses
		if r.Status == solver.Undecided {
			t.Profile.Undecided++
		} else if r.Guesses == 0 {
			t.Profile.NoGuess++
		}
	}
}

// permilles are the points of a latency curve, in tenths of a percent.
var permilles = []int64{
	0, 10, 50, 100, 200, 300, 400, 500, 600, 700, 800, 850, 900, 950, 980, 990, 999, 1000,
}

// finish returns the entry, with its latency curve by nearest rank.
func (t *trial) finish() benchmark.Entry {
	if !t.Reference {
		t.Verified = t.verifier.verified()
	}
	slices.Sort(t.latency)
	if n := int64(len(t.latency)); t.Profile != nil && t.latency[n-1] > 0 {
		for _, permille := range permilles {
			rank := max((permille*n+999)/1000, 1)
			t.Profile.Latency = append(t.Profile.Latency, benchmark.Percentile{
				Percent: float64(permille) / 10, Time: t.latency[rank-1],
			})
		}
	}
	return t.Entry
}
