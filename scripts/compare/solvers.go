package main

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
	"github.com/gridmill/gridmill/solver/lanes"
)

// corpora are the sets on which the solvers are compared.
var corpora = []struct {
	file, title string
	status      solver.Status // of every puzzle
}{
	{"kaggle.csv", "Kaggle", solver.Unique},
	{"random-minimal.txt", "Random minimal", solver.Unique},
	{"17-clue.txt", "17 clues", solver.Unique},
	{"top1465.txt", "Top 1465", solver.Unique},
	{"hardest-11plus.txt", "Hardest", solver.Unique},
	{"multi-solution.txt", "Many solutions", solver.Multiple},
}

// kernels are those of lanes, as it prefers them. The last runs everywhere.
var kernels = []struct{ name, title string }{
	{"avx512", "AVX-512"}, {"avx2", "AVX2"}, {"neon", "NEON"}, {"go", "plain Go"},
}

// compareSolvers races each kernel of lanes that this CPU can run, and bands,
// against tdoku on one core, puzzles in memory.
func (c *comparison) compareSolvers(ctx context.Context) error {
	var titles []string
	var solvers []func(solver.Options) solver.Solver
	for _, kernel := range kernels {
		if newSolver, err := lanes.WithKernel(kernel.name); err == nil {
			titles = append(titles, kernel.title)
			solvers = append(solvers, newSolver)
		}
	}
	table := "| corpus | tdoku, µs | lanes, µs | " + strings.Join(titles, " | ") +
		" | bands |\n|---|" + strings.Repeat("--:|", len(titles)+3) + "\n"
	var bars []bar
	for _, corpus := range corpora {
		puzzles, err := c.read(corpus.file)
		if err != nil {
			return err
		}
		path, err := c.write(puzzles, 1)
		if err != nil {
			return err
		}
		contenders := []contender{func() (float64, error) { return c.timeTdoku(ctx, path, len(puzzles)) }}
		for _, newSolver := range solvers {
			contenders = append(contenders, func() (float64, error) {
				return c.timeStream(ctx, newSolver, puzzles, corpus.status)
			})
		}
		singly := func() (float64, error) { return c.timeSingly(ctx, puzzles, corpus.status) }
		t, err := c.race(corpus.file, append(contenders, singly)...)
		if err != nil {
			return err
		}
		tdoku, fastest, plain := t[0], t[1], t[len(solvers)]
		table += fmt.Sprintf("| %s | %s | %s |", corpus.file, tdoku.micros(), fastest.micros())
		for _, ours := range t[1:] {
			table += " " + ours.against(tdoku) + " |"
		}
		table += "\n"
		bars = append(bars, bar{corpus.title, tdoku.median / fastest.median, tdoku.median / plain.median})
	}
	fmt.Fprint(c.out, "\n", table)
	if c.chart == "" {
		return nil
	}
	return os.WriteFile(c.chart, chart(bars, titles[0]), 0o644)
}

// timeTdoku returns the time per puzzle that tdoku's own benchmark reports for
// the file as it is: a second of warm-up, then whole passes for a second or more.
func (c *comparison) timeTdoku(ctx context.Context, path string, puzzles int) (float64, error) {
	output, err := execute(ctx, c.tdoku, "-s", "tdoku", "-c1", "-r0", "-w", "1", "-t", "1", "-n",
		strconv.Itoa(puzzles), path)
	if err != nil {
		return 0, err
	}
	// The line ends with µs a puzzle, the share with no guess, and guesses a puzzle.
	if fields := strings.Split(output, ","); len(fields) > 3 {
		if micros, err := strconv.ParseFloat(fields[len(fields)-3], 64); err == nil && micros > 0 {
			return micros / 1e6, nil
		}
	}
	return 0, fmt.Errorf("found no time in tdoku's output %q", output)
}

// timeStream returns the time per puzzle of whole passes over the puzzles.
func (c *comparison) timeStream(
	ctx context.Context, newSolver func(solver.Options) solver.Solver, puzzles []solver.Grid, want solver.Status,
) (float64, error) {
	feed := &stream{puzzles: puzzles, want: want}
	for range 4 {
		feed.free = append(feed.free, &solver.Batch{Results: make([]solver.Result, batchSize)})
	}
	start := time.Now()
	feed.until = start.Add(c.turn)
	if err := newSolver(solver.Options{}).Solve(ctx, feed); err != nil {
		return 0, err
	}
	return time.Since(start).Seconds() / float64(feed.solved), feed.err
}

const batchSize = 1024

// A stream is a feed that goes round and round its puzzles, and checks their status.
type stream struct {
	puzzles []solver.Grid
	want    solver.Status
	until   time.Time // no pass but the first starts later
	free    []*solver.Batch
	given   int
	solved  int
	err     error
}

func (s *stream) Next() *solver.Batch {
	at := s.given % len(s.puzzles)
	betweenPasses := at == 0 && s.given > 0
	if len(s.free) == 0 || betweenPasses && time.Now().After(s.until) {
		return nil
	}
	batch, n := s.free[len(s.free)-1], min(batchSize, len(s.puzzles)-at)
	s.free, s.given = s.free[:len(s.free)-1], s.given+n
	batch.Puzzles, batch.Results = s.puzzles[at:at+n], batch.Results[:n]
	return batch
}

func (s *stream) Done(batch *solver.Batch) {
	for i := range batch.Results {
		if got := batch.Results[i].Status; got != s.want {
			s.err = wrongStatus(&batch.Puzzles[i], got, s.want)
		}
	}
	s.free = append(s.free, batch)
	s.solved += len(batch.Puzzles)
}

// timeSingly returns the time of a call of bands.Solve, in whole passes over the puzzles.
func (c *comparison) timeSingly(
	ctx context.Context, puzzles []solver.Grid, want solver.Status,
) (float64, error) {
	calls, start := 0, time.Now()
	for ; calls == 0 || time.Since(start) < c.turn; calls += len(puzzles) {
		for i := range puzzles {
			result, err := bands.Solve(ctx, puzzles[i], solver.Options{})
			if err != nil {
				return 0, err
			}
			if result.Status != want {
				return 0, wrongStatus(&puzzles[i], result.Status, want)
			}
		}
	}
	return time.Since(start).Seconds() / float64(calls), nil
}

func wrongStatus(puzzle *solver.Grid, got, want solver.Status) error {
	return fmt.Errorf("%s is %s, want %s", puzzle, got, want)
}
