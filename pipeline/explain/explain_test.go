package explain

import (
	"cmp"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
	"github.com/gridmill/gridmill/solver/matching"
)

func TestFind(t *testing.T) {
	table := "puzzle\n" + twoSolutions + "\n\n" + hard + "\n" + hard[1:] + "\n"
	long := strings.Repeat(twoSolutions+"\n", 3*recordsPerBlock) + hard + "\n"
	var grid string
	for row := range 9 {
		grid += hard[row*9:][:9] + "\n"
	}
	for _, c := range []struct {
		input string
		line  int64
		fault string // or empty, if the puzzle is hard
	}{
		{table, 4, ""},
		{long, 3*recordsPerBlock + 1, ""},
		{hard, 0, ""},
		{grid, 0, ""},
		{grid + "\n" + grid, 11, ""},
		{table, 0, "stdin: holds several puzzles; choose one with Line (the first is on line 2)"},
		{table, 1, "stdin:1: no puzzle starts on this line; the first starts on line 2"},
		{table, 3, "stdin:3: no puzzle starts on this line; the nearest start on lines 2 and 4"},
		{table, 9, "stdin:9: no puzzle starts on this line; the last starts on line 5"},
		{table, 5, "stdin:5: puzzle has 80 cells"},
		{"# only a comment\n", 0, "stdin: no puzzle found"},
		{`[{"puzzle":"` + hard + `"},{"puzzle":"` + impossible + `"}]`, 1, "stdin:1: several puzzles start on this line"},
	} {
		got, _, err := find(t.Context(), datasets.Source{Reader: strings.NewReader(c.input)}, c.line)
		switch {
		case c.fault == "" && (err != nil || got.String() != hard):
			t.Errorf("line %d of %.30q: %s, %v", c.line, c.input, got, err)
		case c.fault != "" && (err == nil || !strings.HasPrefix(err.Error(), c.fault)):
			t.Errorf("line %d of %.30q: %v, want %s", c.line, c.input, err, c.fault)
		}
	}
}

func TestMaxStepsBoundsTheStepsButNotTheSearch(t *testing.T) {
	want, err := solver.Solve(t.Context(), matching.New(solver.Options{}), gridtest.Grid(t, hard))
	if err != nil {
		t.Fatal(err)
	}
	whole := explained(t, hard, math.MaxInt64)
	solved := whole.steps[slices.IndexFunc(whole.steps, func(s *step) bool { return s.Title == "solution 1" })].Number
	for _, maxSteps := range []int64{1, 400, DefaultMaxSteps, solved - 1, solved, whole.total - 1, whole.total} {
		e := explained(t, hard, maxSteps)
		if e.result.Time = want.Time; e.result != want {
			t.Errorf("under %d steps: %+v, want %+v", maxSteps, e.result, want)
		}
		if shown := int64(len(e.steps) - 1); shown != maxSteps || e.total != whole.total || (e.omission() == "") != (shown == whole.total) {
			t.Errorf("under %d steps of %d: %d of %d shown, %q", maxSteps, whole.total, shown, e.total, e.omission())
		}
		var accounted int64
		for _, s := range e.steps[1:] {
			if accounted += s.Hidden + 1; s.Number != accounted || !slices.Equal(s.Sentences, whole.steps[s.Number].Sentences) {
				t.Fatalf("under %d steps, step %d is %+v", maxSteps, accounted, s)
			}
			// Only what a guess led to is left out, and its retraction sums that up.
			if s.Hidden > 0 && !strings.HasPrefix(s.Title, "back to step") {
				t.Errorf("under %d steps, %q follows a gap", maxSteps, s.Title)
			}
		}
		if reaches := slices.ContainsFunc(e.steps, func(s *step) bool { return s.Number == solved }); reaches != (maxSteps > 1) {
			t.Errorf("under %d steps, it is %v that they reach the solution", maxSteps, reaches)
		}
		if end := e.conclusion(); end.Grid != want.Solution || accounted+end.Hidden != whole.total {
			t.Errorf("under %d steps, the conclusion is %+v", maxSteps, end)
		}
	}
}

func TestAProofKeepsItsOutline(t *testing.T) {
	for maxSteps, wantGuesses := range map[int64]func(int) bool{
		DefaultMaxSteps: func(n int) bool { return n == 118 },
		200:             func(n int) bool { return 10 < n && n < 118 },
		1:               func(n int) bool { return n == 0 },
	} {
		e := explained(t, hardAndImpossible, maxSteps)
		titles := map[string]int{}
		for _, s := range e.steps {
			word, _, _ := strings.Cut(s.Title, " ")
			titles[word]++
		}
		if !wantGuesses(titles["back"]) || int64(len(e.steps)-1) != maxSteps || e.outlined != (maxSteps > 1) {
			t.Errorf("under %d steps: %v, %q", maxSteps, titles, e.omission())
		}
		var text strings.Builder
		if err := e.writeText(&text); err != nil {
			t.Fatal(err)
		}
		last := e.steps[len(e.steps)-1]
		reason := "step 2929 is a " + last.Title + ": " + last.Sentences[0].Text + "\n"
		if !strings.HasPrefix(last.Title, "dead end") || !strings.HasSuffix(text.String(), reason) {
			t.Errorf("under %d steps, the text does not end with %q", maxSteps, reason)
		}
	}
}

func TestNoStepReasonsFromAClashUnmarked(t *testing.T) {
	marked := 0
	for _, s := range explained(t, hard, math.MaxInt64).steps {
		clash, found := s.Grid.Clash()
		if !found || strings.HasPrefix(s.Title, "dead end") {
			continue
		}
		marked++
		text := string(s.appendNumbered(nil, 0))
		if !strings.Contains(text, clash.Shape.UnitName(clash.Unit)+", at") || !slices.Contains(s.Clashing, clash.Cells[1]) {
			t.Fatalf("%s, but the step marks %v and says %s", clash, s.Clashing, text)
		}
	}
	if marked == 0 {
		t.Error("no step has a clash")
	}
}

// A digit that is drawn as proven is in every solution.
func TestOnlyCertainDigitsLookProven(t *testing.T) {
	for _, puzzle := range []string{hard, twoSolutions, "." + hard[1:]} {
		e := explained(t, puzzle, math.MaxInt64)
		solutions := []solver.Grid{e.result.Solution, cmp.Or(e.second, e.result.Solution)}
		for _, s := range append(e.steps, e.conclusion()) {
			if len(s.Guessed) != s.Depth {
				t.Fatalf("step %d rests on %d guesses, and shows %v", s.Number, s.Depth, s.Guessed)
			}
			for c, digit := range s.Grid {
				if digit != 0 && !slices.Contains(slices.Concat(s.Guessed, s.Unproven), c) && (digit != solutions[0][c] || digit != solutions[1][c]) {
					t.Fatalf("step %d of %s shows %d in %s as proven", s.Number, puzzle, digit, solver.Cell(c))
				}
			}
		}
	}
}

func TestInterruptionKeepsAnEarlierFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "steps.html")
	if err := os.WriteFile(path, []byte("earlier"), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := Run(ctx, Config{
		Source: datasets.Source{Files: []string{solver.Grid{}.String()}},
		Search: solver.Options{Limit: math.MaxInt64},
		Output: results.Output{Path: path},
	})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("Run returned %v, want %v", err, context.DeadlineExceeded)
	}
	content, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(filepath.Dir(path)); string(content) != "earlier" || len(files) != 1 {
		t.Errorf("the file holds %q, in a folder of %v", content, files)
	}
}
