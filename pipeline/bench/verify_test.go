package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

func TestFaultBeyondTheTimedPrefixFails(t *testing.T) {
	puzzles := samples.Puzzles()[:60]
	config := fakeConfig(spoilers{
		"sound": takes(10 * time.Second),
		"liar": func(p *solver.Grid, r *solver.Result) {
			if r.Time = 10 * time.Second; *p == puzzles[56] {
				r.Solution = solver.Grid{}
			}
		},
	})
	config.Source, config.NoShuffle, config.Sample = text(puzzles...), true, len(puzzles)
	f := mustRun(t, config).Files[0]
	if e := f.Entry("sound", 1); e.Prefix != 10 || e.Verified != 60 {
		t.Errorf("sound was timed on %d and verified on %d", e.Prefix, e.Verified)
	}
	if e := f.Entry("liar", 1); e.Verified != 56 || !strings.HasPrefix(e.Error, "wrong answer to puzzle 57 of the sample (from line 57)") {
		t.Errorf("got %+v", e)
	}
}

func TestVerifiedCountsOnlyWhatWasSeen(t *testing.T) {
	puzzles := samples.Puzzles()[:100]
	config := fakeConfig(spoilers{
		"slow": takes(50 * time.Second), // so 20 puzzles fill the time
		"quitter": func(p *solver.Grid, r *solver.Result) {
			if slices.Contains(puzzles[90:93], *p) {
				*r = solver.Result{Status: solver.Undecided}
			}
			r.Time = 5 * time.Second
		},
	})
	config.Source, config.NoShuffle, config.Sample = text(puzzles...), true, len(puzzles)
	f := mustRun(t, config).Files[0]
	if slow, quitter := f.Entry("slow", 1).Verified, f.Entry("quitter", 1).Verified; slow < 20 || slow > 22 || quitter != 97 {
		t.Errorf("verified slow on %d and quitter on %d", slow, quitter)
	}
}

// A stumbler calls stumble when it meets one puzzle.
type stumbler struct {
	solver.Solver
	puzzle  solver.Grid
	stumble func(context.Context) error
}

func (s stumbler) Solve(ctx context.Context, feed solver.Feed) error {
	for batch := feed.Next(); batch != nil; batch = feed.Next() {
		if slices.Contains(batch.Puzzles, s.puzzle) {
			return s.stumble(ctx)
		}
		if err := solver.SolveBatch(ctx, s.Solver, batch); err != nil {
			return err
		}
	}
	return nil
}

// stumblerConfig measures a solver that stumbles on the third of three puzzles.
func stumblerConfig(name string, stumble func(context.Context) error) Config {
	puzzles := samples.Puzzles()[:3]
	registry.Register(registry.Variant{Name: name, New: func(o solver.Options) solver.Solver {
		return stumbler{defaultVariant().New(o), puzzles[2], stumble}
	}})
	return Config{Source: text(puzzles...), NoShuffle: true, Solvers: []string{name, "bitmask"}, Rounds: 1, Time: time.Millisecond}
}

func TestSolverInTheSameProcessIsStopped(t *testing.T) {
	const place = " puzzle 3 of the sample (from line 3): "
	for want, stumble := range map[string]func(context.Context) error{
		"no answer to" + place + "timed out after 300ms;":                      func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() },
		"no answer to" + place + "timed out after 300ms, and is still running": func(ctx context.Context) error { <-t.Context().Done(); return ctx.Err() },
		"failed on" + place + "crashed: panic: boom":                           func(context.Context) error { panic("boom") },
		"failed on" + place + "crashed: no licence":                            func(context.Context) error { return errors.New("no licence") },
	} {
		config := stumblerConfig("stumbler", stumble)
		config.Timeout = 300 * time.Millisecond
		entries := mustRun(t, config).Files[0].Entries
		if !strings.HasPrefix(entries[0].Error, want) || entries[1].Error != "" || entries[1].Verified != 3 {
			t.Errorf("got %+v, want %q", entries, want)
		}
	}
}

func TestInterruptionNeedsNoHelpFromTheSolver(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	config := stumblerConfig("deaf", func(context.Context) error {
		cancel()
		<-t.Context().Done()
		return nil
	})
	if _, err := Run(ctx, config); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestExternalThatHangsNamesItsPuzzle(t *testing.T) {
	puzzles := samples.Puzzles()[:12]
	var boards []solver.Board
	for i := range puzzles {
		boards = append(boards, puzzles[i].Board())
	}
	j := newJudge(&sample{puzzles: boards}, 2)
	if err := j.learn(t.Context(), len(puzzles)); err != nil {
		t.Fatal(err)
	}
	script := "while read p; do case $p in\n"
	for i, p := range puzzles[:11] {
		script += fmt.Sprintf("%s) echo %s;;\n", p, j.known[i].Solution)
	}
	command := shellquote.Join(testkit.Tool(t, "sh"), "-c", script+"*) sleep 600; esac; done")
	record := mustRun(t, Config{
		Source: text(puzzles...), NoShuffle: true, Solvers: []string{}, Externals: []External{{Name: "x", Command: command}},
		Rounds: 1, Time: time.Millisecond, Timeout: time.Second,
	})
	if e := record.Files[0].Entries[0]; e.Verified != 11 || !strings.HasPrefix(e.Error, "no answer to puzzle 12 of the sample (from line 12): timed out after 1s;") {
		t.Errorf("got %+v", e)
	}
}

func TestQQwing(t *testing.T) {
	command := shellquote.Join(testkit.Tool(t, "qqwing"), "--solve", "--one-line", "--puzzle", "--stats")
	record := mustRun(t, Config{Solvers: []string{}, Externals: []External{{Name: "qqwing", Command: command}}, Sample: 20, Rounds: 2, Time: time.Millisecond})
	if e := record.Files[0].Entries[0]; e.Error != "" || len(e.Rounds) != 2 || e.Command != command || e.Verified != 20 {
		t.Errorf("got %+v", e)
	}
}
