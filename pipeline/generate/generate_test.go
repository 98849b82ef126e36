package generate

import (
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

func generated(t *testing.T, config Config) string {
	t.Helper()
	var out strings.Builder
	config.Output.Writer = &out
	summary, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	if summary.Puzzles != config.Count {
		t.Fatalf("the summary counts %d puzzles, want %d", summary.Puzzles, config.Count)
	}
	return out.String()
}

func TestPuzzlesDependOnNeitherWorkersNorCount(t *testing.T) {
	for _, request := range []Request{
		{Seed: 3},
		{Seed: 3, Symmetry: Mirror, Clues: &Range{Min: 30, Max: 40}},
		{Seed: 3, Guesses: &Range{Min: 2, Max: 4}},
		{Seed: 3, Level: "medium"},
	} {
		few := generated(t, Config{Count: 37, Request: request, Workers: 1})
		many := generated(t, Config{Count: 100, Request: request, Workers: 3})
		if !strings.HasPrefix(many, few) || strings.Count(few, "\n") != 1+37 || strings.Count(many, "\n") != 1+100 {
			t.Errorf("%+v: 37 puzzles are not the first of 100:\n%s\n%s", request, few, many)
		}
	}
}

func TestGivingUpKeepsTheSamePuzzlesWithAnyWorkers(t *testing.T) {
	// Most attempts meet this request, and some fail.
	request := Request{Seed: 1, Clues: &Range{Min: 40, Max: 40}, Guesses: &Range{Min: 1, Max: 9}}
	var kept [2][]byte
	for i, workers := range []int{1, 3} {
		path := filepath.Join(t.TempDir(), "rare.csv")
		_, err := generate(t.Context(), Config{Count: 1000, Request: request, Output: results.Output{Path: path}, Workers: workers}, 2)
		if !errors.Is(err, ErrGaveUp) || !strings.Contains(err.Error(), path+".partial") {
			t.Fatalf("got %v, want to give up and be told where the puzzles are", err)
		}
		if kept[i], err = os.ReadFile(path + ".partial"); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(kept[0], kept[1]) || bytes.Count(kept[0], []byte("\n")) < 2 {
		t.Errorf("one worker kept\n%s\nand three kept\n%s", kept[0], kept[1])
	}
}

func TestGivingUpWithNothingLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	request := Request{Clues: &Range{Min: 80, Max: 80}, Guesses: &Range{Min: 1, Max: 1}}
	_, err := generate(t.Context(), Config{Count: 1, Request: request, Output: results.Output{Path: filepath.Join(folder, "none.csv")}}, 5)
	if left, _ := os.ReadDir(folder); !errors.Is(err, ErrGaveUp) || len(left) > 0 {
		t.Errorf("got %v and the files %v, want to give up and leave none", err, left)
	}
}

func TestAnInterruptionKeepsWholeRows(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var out strings.Builder
	_, err := Run(ctx, Config{Count: 1 << 40, Output: results.Output{Writer: &out}, Progress: func(puzzles int64, _ float64) {
		if puzzles >= 20 {
			interrupt()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want an interruption", err)
	}
	if want := generated(t, Config{Count: int64(strings.Count(out.String(), "\n") - 1)}); out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func TestQqwingAgreesThatPuzzlesAreUnique(t *testing.T) {
	qqwing := exec.CommandContext(t.Context(), testkit.Tool(t, "qqwing"), "--solve", "--count-solutions", "--one-line")
	const count = 200
	rows := generated(t, Config{Count: count, Output: results.Output{Columns: []string{"puzzle", "solution"}, NoHeader: true}})
	var puzzles, want strings.Builder
	for row := range strings.Lines(rows) {
		puzzle, solution, _ := strings.Cut(row, ",")
		puzzles.WriteString(puzzle + "\n")
		want.WriteString(solution + "The solution to the puzzle is unique.\n")
	}
	qqwing.Stdin = strings.NewReader(puzzles.String())
	if got, err := qqwing.Output(); err != nil || string(got) != want.String() {
		t.Errorf("qqwing says (%v)\n%s\nwant\n%s", err, got, &want)
	}
}

func BenchmarkGenerate(b *testing.B) {
	const count = 10_000
	for b.Loop() {
		if _, err := Run(b.Context(), Config{Count: count, Output: results.Output{Writer: io.Discard}, Workers: 1}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(count*float64(b.N)/b.Elapsed().Seconds(), "puzzles/s")
}

func TestPuzzlesHaveTheRatingThatWasAskedFor(t *testing.T) {
	solutions := map[solver.Grid]bool{}
	for _, c := range []struct {
		request         Request
		lowest, highest rating.Tenths
	}{
		{Request{Level: "easy"}, 10, 14},
		{Request{Level: "medium"}, 15, 24},
		{Request{Level: "medium", Symmetry: Rotational, Clues: &Range{28, 32}}, 15, 24},
		{Request{Level: "hard", Rating: &Range{42, 90}}, 42, 49},
		{Request{Level: "diabolical"}, 50, 119},
		{Request{Rating: &Range{66, 66}}, 66, 66},
	} {
		const count = 3
		rows := strings.Fields(generated(t, Config{Count: count, Request: c.request, Output: results.Output{NoHeader: true}}))
		next, stop := iter.Pull2(Puzzles(t.Context(), c.request))
		defer stop()
		for _, row := range rows {
			p, err, _ := next()
			if err != nil {
				t.Fatal(err)
			}
			rated, err := rating.Rate(t.Context(), p.Givens, rating.Options{})
			if err != nil || rated.Value < c.lowest || rated.Value > c.highest || c.request.Clues.distance(int64(p.Givens.Clues())) > 0 {
				t.Errorf("%+v: %s rates %s (%v)", c.request, p.Givens, rated.Value, err)
			}
			if !strings.HasPrefix(row, p.Givens.String()+","+p.Solution.String()) || !strings.HasSuffix(row, rated.Technique+","+rated.Level) {
				t.Errorf("%+v: the row of %s is %s", c.request, p.Givens, row)
			}
			if solutions[p.Solution] {
				t.Errorf("%+v shares a solution with another request", c.request)
			}
			solutions[p.Solution] = true
		}
	}
}

// The rater steers these requests, so it must not change what a seed gives for them.
func TestSeedsOfRatedRequestsAreStable(t *testing.T) {
	for want, request := range map[string]Request{
		"39.....52.4.9......2....68.....82....1.7....3....3.1.6........17.5......9....5...": {Seed: 1, Level: "easy"},
		"3..........6....8..5...2..6....7....8..62.9...39.85.7...54.8.3.......2.1.7.....9.": {Seed: 2, Rating: &Range{65, 70}},
	} {
		if got := generated(t, Config{Count: 1, Request: request}); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
