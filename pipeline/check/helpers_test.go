package check

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bitmask"
	"github.com/gridmill/gridmill/solver/lanes"
	"github.com/gridmill/gridmill/solver/registry"
)

// A pair is a puzzle and its solution.
type pair struct{ puzzle, solution solver.Grid }

func (p pair) String() string { return p.puzzle.String() + "," + p.solution.String() }

// sound returns a thousand unique and minimal puzzles. The first is written
// out, since tests name its cells and count its 22 clues.
var sound = sync.OnceValue(func() (pairs []pair) {
	puzzles := samples.Puzzles()
	puzzles[0], _ = solver.ParseGrid("..165.2....2....1.....3.8..9..17....5....8...........7.....4681....6.3...28......")
	for _, puzzle := range puzzles {
		pairs = append(pairs, pair{puzzle, reference(puzzle, 2).Solution})
	}
	return pairs
})

// reference solves a puzzle with a solver that the tests do not check with.
func reference(puzzle solver.Grid, limit int64) solver.Result {
	result, _ := solver.Solve(context.Background(), bitmask.New(solver.Options{Limit: limit}), puzzle)
	return result
}

func firstBlank(g *solver.Grid) int { return bytes.IndexByte(g[:], 0) }
func firstClue(g *solver.Grid) int {
	return slices.IndexFunc(g[:], func(d uint8) bool { return d != 0 })
}

// loosened takes away a clue, which leaves several solutions.
func (p pair) loosened() pair {
	p.puzzle[firstClue(&p.puzzle)] = 0
	return p
}

// padded adds a clue that is not needed.
func (p pair) padded() pair {
	c := firstBlank(&p.puzzle)
	p.puzzle[c] = p.solution[c]
	return p
}

// spoiled adds a wrong clue that clashes with another, or that does not.
func (p pair) spoiled(clashing bool) pair {
	for c, given := range p.puzzle {
		for digit := uint8(1); digit <= 9 && given == 0; digit++ {
			spoiled := p
			spoiled.puzzle[c] = digit
			if _, clash := spoiled.puzzle.Clash(); clash == clashing && digit != p.solution[c] {
				return spoiled
			}
		}
	}
	panic("no cell can be spoiled")
}

// misfilled changes the solution in a blank, which breaks a rule.
func (p pair) misfilled() pair {
	c := firstBlank(&p.puzzle)
	p.solution[c] = p.solution[c]%9 + 1
	return p
}

// relabelled makes the solution a valid grid that keeps no given.
func (p pair) relabelled() pair {
	for c := range p.solution {
		p.solution[c] = p.solution[c]%9 + 1
	}
	return p
}

func (p pair) transposed() (turned pair) {
	for c := range solver.NumCells {
		turned.puzzle[c%9*9+c/9], turned.solution[c%9*9+c/9] = p.puzzle[c], p.solution[c]
	}
	return turned
}

// dataset returns a header and n sound rows, but for those that are planted by line.
func dataset(n int, planted map[int]any) string {
	rows := make([]string, min(n, len(sound())))
	for i := range rows {
		rows[i] = sound()[i].String()
	}
	var text strings.Builder
	text.WriteString("puzzle,solution\n")
	for i := range n {
		if row, ok := planted[i+2]; ok {
			fmt.Fprint(&text, row)
		} else {
			text.WriteString(rows[i%len(rows)])
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// lines returns a line for each row.
func lines(rows ...any) string {
	var text strings.Builder
	for _, row := range rows {
		fmt.Fprintln(&text, row)
	}
	return text.String()
}

func save(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "saved")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// solved returns what solve writes for text.
func solved(t testing.TB, text string, config pipeline.Config) string {
	t.Helper()
	var out strings.Builder
	config.Source, config.Output.Writer = datasets.Source{Reader: strings.NewReader(text)}, &out
	if _, err := pipeline.Solve(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// A checked is the outcome of a check, with the findings that it wrote.
type checked struct {
	*findings.Summary
	written []findings.Finding
}

// tryCheck checks the config's files or, if it has none, text.
func tryCheck(t testing.TB, text string, config Config) (c checked, err error) {
	t.Helper()
	var out bytes.Buffer
	config.Source.Reader, config.Output = strings.NewReader(text), results.Output{Writer: &out, Format: "jsonl"}
	c.Summary, err = Run(t.Context(), config)
	for line := range bytes.Lines(out.Bytes()) {
		var f findings.Finding
		if err := json.Unmarshal(line, &f); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		c.written = append(c.written, f)
	}
	return c, err
}

func mustCheck(t testing.TB, text string, config Config) checked {
	t.Helper()
	c, err := tryCheck(t, text, config)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func mustRefuse(t *testing.T, text string, config Config, want string) {
	t.Helper()
	if _, err := tryCheck(t, text, config); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

// want wants exactly these findings, each written "LINE: KIND" and then, after
// ": ", optionally a part of its detail.
func (c checked) want(t testing.TB, want ...string) checked {
	t.Helper()
	if len(c.written) != len(want) || c.Total() != int64(len(want)) {
		t.Fatalf("counted %d findings and wrote %v, want %q", c.Total(), c.written[:min(len(c.written), 20)], want)
	}
	for i, f := range c.written {
		parts := append(strings.SplitN(want[i], ": ", 3), "")
		if fmt.Sprint(f.Line) != parts[0] || string(f.Kind) != parts[1] || !strings.Contains(f.Detail, parts[2]) {
			t.Errorf("got %s\nwant %s", &f, want[i])
		}
	}
	return c
}

// A lie changes a right result.
type lie func(puzzle *solver.Grid, result *solver.Result, second *solver.Grid)

// registerLiar registers a solver that tells a lie, and returns its name.
func registerLiar(name string, tell lie) string {
	registry.Register(registry.Variant{Name: name, Kernel: "go", New: func(options solver.Options) solver.Solver {
		return liar{bitmask.New(options), tell}
	}})
	return name
}

type liar struct {
	solver.Solver
	tell lie
}

func (l liar) Solve(ctx context.Context, feed solver.Feed) error {
	return l.Solver.Solve(ctx, lyingFeed{feed, l.tell})
}

type lyingFeed struct {
	solver.Feed
	tell lie
}

func (f lyingFeed) Done(batch *solver.Batch) {
	for k := range batch.Puzzles {
		f.tell(&batch.Puzzles[k], &batch.Results[k], &batch.Seconds[k])
	}
	f.Feed.Done(batch)
}

// hasty takes every first solution for the only one.
var hasty = registerLiar("hasty", func(_ *solver.Grid, r *solver.Result, _ *solver.Grid) {
	if r.Status == solver.Multiple {
		r.Status, r.Solutions = solver.Unique, 1
	}
})

// gloomy finds no solution to anything.
var gloomy = registerLiar("gloomy", func(_ *solver.Grid, r *solver.Result, _ *solver.Grid) {
	if r.Status.HasSolution() {
		*r = solver.Result{Status: solver.Unsolvable}
	}
})

// idle gives up on everything.
var idle = registerLiar("idle", func(_ *solver.Grid, r *solver.Result, _ *solver.Grid) {
	*r = solver.Result{Status: solver.Undecided}
})

// liarAbout returns the name of a solver that is the default one, but for the
// status of one puzzle.
func liarAbout(about solver.Grid, status solver.Status) string {
	registry.Register(registry.Variant{Name: "odd", Kernel: "go", New: func(options solver.Options) solver.Solver {
		return liar{lanes.New(options), func(puzzle *solver.Grid, r *solver.Result, _ *solver.Grid) {
			if *puzzle == about {
				*r = solver.Result{Status: status}
			}
		}}
	}})
	return "odd"
}

// otherSolution pairs a puzzle with the second solution that the reference finds.
func otherSolution(t *testing.T, puzzle solver.Grid) pair {
	t.Helper()
	batch := run.Fill(new(solver.Batch), []solver.Grid{puzzle}, true)
	if err := solver.SolveBatch(t.Context(), bitmask.New(solver.Options{}), batch); err != nil {
		t.Fatal(err)
	}
	return pair{puzzle, batch.Seconds[0]}
}
