package generate

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
	"github.com/gridmill/gridmill/solver/lanes"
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

// A few attempts go to another solver, whose guesses must not show.
func TestGuessesAreThoseOfTheDefaultSolver(t *testing.T) {
	out := results.Output{Columns: []string{"puzzle", "guesses"}, NoHeader: true}
	config := Config{Count: 10, Request: Request{Seed: 1, Level: "diabolical"}, Output: out}
	for row := range strings.FieldsSeq(generated(t, config)) {
		puzzle, got, _ := strings.Cut(row, ",")
		want := solve(t, lanes.New(solver.Options{}), gridtest.Grid(t, puzzle)).Guesses
		if got != strconv.FormatInt(want, 10) {
			t.Errorf("%s: got %s guesses, want %d", puzzle, got, want)
		}
	}
}

func TestSetsShareNoSolution(t *testing.T) {
	seen := map[string]bool{}
	for _, request := range []Request{
		{}, {}, {Level: "medium"}, {Level: "medium"}, // each draws a seed
		{ZeroSeed: true},
		{Seed: 5},
		{Seed: 5, Clues: &Range{30, 30}},
		{Seed: 5, Clues: &Range{30, 31}},
		{Seed: 5, Guesses: &Range{0, 30}},
		{Seed: 5, Guesses: &Range{0, 31}},
		{Seed: 5, Symmetry: Mirror},
		{Seed: 5, Symmetry: Diagonal},
		{Seed: 5, Rating: &Range{26, 26}},
		{Seed: 5, Technique: "pointing"},
	} {
		out := results.Output{Columns: []string{"solution"}, NoHeader: true}
		for solution := range strings.Lines(generated(t, Config{Count: 5, Request: request, Output: out})) {
			if seen[solution] {
				t.Errorf("%+v repeats %s", request, solution)
			}
			seen[solution] = true
		}
	}
}

func TestTheSeedThatWasDrawnGivesThePuzzlesAgain(t *testing.T) {
	var out strings.Builder
	summary, err := Run(t.Context(), Config{Count: 3, Output: results.Output{Writer: &out}})
	if err != nil {
		t.Fatal(err)
	}
	if again := generated(t, Config{Count: 3, Request: Request{Seed: summary.Seed}}); again != out.String() {
		t.Errorf("seed %d gave\n%s\nand then\n%s", summary.Seed, &out, again)
	}
}

func TestGivingUpKeepsTheSamePuzzlesWithAnyWorkers(t *testing.T) {
	// Most attempts meet this request, and some fail.
	request := Request{Seed: 2, Clues: &Range{Min: 40, Max: 40}, Guesses: &Range{Min: 1, Max: 9}}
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
	request := Request{Seed: 1, Clues: &Range{Min: 80, Max: 80}, Guesses: &Range{Min: 1, Max: 1}}
	_, err := generate(t.Context(), Config{Count: 1, Request: request, Output: results.Output{Path: filepath.Join(folder, "none.csv")}}, 5)
	if left, _ := os.ReadDir(folder); !errors.Is(err, ErrGaveUp) || len(left) > 0 {
		t.Errorf("got %v and the files %v, want to give up and leave none", err, left)
	}
}

func TestAnInterruptionKeepsWholeRows(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var out strings.Builder
	_, err := Run(ctx, Config{Count: 1 << 40, Request: Request{Seed: 1}, Output: results.Output{Writer: &out}, Progress: func(puzzles int64, _ float64) {
		if puzzles >= 20 {
			interrupt()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want an interruption", err)
	}
	if want := generated(t, Config{Request: Request{Seed: 1}, Count: int64(strings.Count(out.String(), "\n") - 1)}); out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func TestQqwingAgreesThatPuzzlesAreUnique(t *testing.T) {
	qqwing := exec.CommandContext(t.Context(), testkit.Tool(t, "qqwing"), "--solve", "--count-solutions", "--one-line")
	const count = 200
	rows := generated(t, Config{Count: count, Request: Request{Seed: 1}, Output: results.Output{Columns: []string{"puzzle", "solution"}, NoHeader: true}})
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
		{Request{Technique: "naked-pair", Symmetry: Mirror}, 30, 30},
		{Request{Technique: "unique-rectangle", Level: "hard"}, 45, 48},
		{Request{Technique: "x-chain", Rating: &Range{66, 66}, Clues: &Range{25, 28}}, 66, 66},
		{Request{Technique: "unit-forcing-chain"}, 80, 119},
	} {
		const count = 3
		c.request.Seed = 1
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
			if c.request.Technique != "" && rated.Technique != c.request.Technique {
				t.Errorf("%+v: %s takes %s", c.request, p.Givens, rated.Technique)
			}
			if solutions[p.Solution] {
				t.Errorf("%+v shares a solution with another request", c.request)
			}
			solutions[p.Solution] = true
		}
	}
}
