// Command compare measures gridmill against the fastest other solvers, and
// prints the tables of docs/performance.md.
//
//	go run ./scripts/compare -corpus DIR -tdoku BINARY -schoku BINARY -chart docs/speed.svg
//
// Run it in the checkout, on a quiet machine. The contenders take turns, so that
// a slow spell falls on them all, and each figure is the median of its turns.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gridmill/gridmill/internal/host"
	"github.com/gridmill/gridmill/solver/lanes"
)

// A comparison is one run of this command.
type comparison struct {
	corpus, tdoku, schoku, chart string
	turns                        int
	turn                         time.Duration // the least time for which a solver of ours is measured
	scratch                      string
	out, progress                io.Writer
}

func main() {
	c := comparison{turn: time.Second / 2, out: os.Stdout, progress: os.Stderr}
	flag.StringVar(&c.corpus, "corpus", "",
		"the `folder` of the puzzle files that docs/performance.md lists")
	flag.StringVar(&c.tdoku, "tdoku", "", "tdoku's run_benchmark `binary`, for the solver's table")
	flag.StringVar(&c.schoku, "schoku", "", "Schoku's `binary`, for the whole process's table")
	flag.StringVar(&c.chart, "chart", "", "draw the solver's table in this SVG `file`")
	flag.IntVar(&c.turns, "turns", 9, "how often to measure each figure")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := c.run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(2)
	}
}

func (c *comparison) run(ctx context.Context) (err error) {
	switch {
	case c.corpus == "" || c.tdoku == "" && c.schoku == "":
		return errors.New("give -corpus, and -tdoku or -schoku or both (see -help)")
	case c.chart != "" && c.tdoku == "":
		return errors.New("-chart needs -tdoku")
	case c.turns < 1:
		return errors.New("-turns must be at least 1")
	}
	if c.scratch, err = os.MkdirTemp("", "gridmill-compare"); err != nil {
		return err
	}
	defer os.RemoveAll(c.scratch)

	fmt.Fprintf(c.out, "%s, %d cores, %s/%s, %s, %s kernel, median of %d turns.\n",
		host.CPU(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version(),
		lanes.Kernel(), c.turns)
	if c.tdoku != "" {
		if err := c.compareSolvers(ctx); err != nil {
			return err
		}
	}
	if c.schoku != "" {
		return c.compareProcesses(ctx)
	}
	return nil
}

// A contender does its job once, and returns how long that took.
type contender func() (seconds float64, err error)

// A timing is a contender's seconds over its turns.
type timing struct{ median, best float64 }

// against returns how many times as fast as peer t is: by their medians, and in
// brackets by their best turns, which a shared machine has disturbed least.
func (t timing) against(peer timing) string {
	return fmt.Sprintf("**%.1f** (%.1f)", peer.median/t.median, peer.best/t.best)
}

// micros returns the median in microseconds, to three figures.
func (t timing) micros() string {
	return strings.TrimSuffix(fmt.Sprintf("%#.3g", t.median*1e6), ".")
}

// race lets the contenders take turns, and returns the timing of each.
func (c *comparison) race(name string, contenders ...contender) ([]timing, error) {
	fmt.Fprintln(c.progress, "measuring", name)
	times := make([][]float64, len(contenders))
	for range c.turns {
		for i, run := range contenders {
			seconds, err := run()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			times[i] = append(times[i], seconds)
		}
	}
	timings := make([]timing, len(times))
	for i, t := range times {
		slices.Sort(t)
		timings[i] = timing{(t[(len(t)-1)/2] + t[len(t)/2]) / 2, t[0]}
	}
	return timings, nil
}

// execute runs a program and returns its output.
func execute(ctx context.Context, program string, args ...string) (string, error) {
	output, err := exec.CommandContext(ctx, program, args...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, output)
	}
	return string(output), nil
}
