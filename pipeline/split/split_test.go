package split

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
)

// families returns three rows for each of n solutions: a puzzle, a shuffle of it, and a
// shuffle with more clues. Each starts with its family.
func families(t *testing.T, n int) string {
	text := []byte("family,puzzle,solution\n")
	for i, puzzle := range samples.Puzzles()[:n] {
		result, err := bands.Solve(t.Context(), puzzle, solver.Options{})
		runtest.Must(t, err)
		easier := puzzle
		copy(easier[:9], result.Solution[:9])
		for k, p := range []solver.Grid{puzzle, puzzle, easier} {
			transform := symmetry.Random(uint64(k), uint64(i))
			text = fmt.Appendf(text, "%d,%s,%s\n", i, transform.Apply(&p), transform.Apply(&result.Solution))
		}
	}
	return string(text)
}

// deal returns the rows of a split into 70% and 30%.
func deal(t *testing.T, input string, config Config) (parts [2][]string, warnings string) {
	t.Helper()
	var outs [2]strings.Builder
	config.Source.Reader, config.Source.Warn = strings.NewReader(input), func(message string) { warnings += message }
	t.Chdir(t.TempDir())
	config.Parts = []Part{{results.Output{Writer: &outs[0]}, 0.7}, {results.Output{Path: "b.csv"}, 0.3}}
	summary, err := Run(t.Context(), config)
	runtest.Must(t, err)
	for i, text := range []string{outs[0].String(), runtest.Read(t, "b.csv")} {
		if parts[i] = strings.Fields(text)[1:]; int64(len(parts[i])) != summary.Written[i] {
			t.Errorf("part %d has %d rows, and the summary says %d", i, len(parts[i]), summary.Written[i])
		}
	}
	return parts, warnings
}

// divided counts the families that are in both parts.
func divided(parts [2][]string) (n int) {
	first := map[string]bool{}
	for i, rows := range parts {
		for _, row := range rows {
			family, _, _ := strings.Cut(row, ",")
			if i == 1 && first[family] {
				n++
			}
			first[family] = i == 0
		}
	}
	return n
}

func TestEquivalentSolutionsStayTogether(t *testing.T) {
	input := families(t, 600)
	parts, warnings := deal(t, input, Config{Workers: 3})
	if n := divided(parts); n > 0 || len(parts[0])+len(parts[1]) != 1800 || len(parts[1]) < 465 || len(parts[1]) > 615 || warnings != "" {
		t.Errorf("%d families are divided between %d and %d rows; %s", n, len(parts[0]), len(parts[1]), warnings)
	}
	if loose, _ := deal(t, input, Config{ByPuzzle: true}); divided(loose) == 0 {
		t.Error("the looser rule divides no family")
	}
	smaller, _ := deal(t, families(t, 100), Config{Workers: 1})
	for i := range parts {
		if !strings.HasPrefix(strings.Join(parts[i], "\n"), strings.Join(smaller[i], "\n")) {
			t.Errorf("rows of part %d moved when the dataset grew", i)
		}
	}
}

// A dataset must be able to grow from one release to the next.
func TestPartsOfASeedAreStable(t *testing.T) {
	for want, config := range map[string]Config{"5 5 5 9 9 9": {Seed: 1}, "0 0 1 1 3 3 3 4 4 4 8 10 11 11": {Seed: 2, ByPuzzle: true}} {
		parts, _ := deal(t, families(t, 12), config)
		var got []string
		for _, row := range parts[1] {
			got = append(got, strings.Split(row, ",")[0])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s", want, got)
		}
	}
}

func TestAnOpenPuzzleGoesWithItsStoredSolution(t *testing.T) {
	input := families(t, 40)
	for i, row := range strings.Fields(input)[1:] {
		if i%3 == 0 {
			cells := strings.Split(row, ",")
			input += fmt.Sprintf("%s,%s,%s\n", cells[0], strings.Repeat(".", 27)+cells[1][27:], cells[2])
		}
	}
	if parts, _ := deal(t, input, Config{}); divided(parts) > 0 || len(parts[0])+len(parts[1]) != 160 {
		t.Errorf("%d families are divided between %d and %d rows", divided(parts), len(parts[0]), len(parts[1]))
	}
}

func TestAnInvalidStoredSolutionMovesNoRow(t *testing.T) {
	puzzles, input := samples.Puzzles(), "family,puzzle,solution\n"
	other := strings.Split(strings.Fields(families(t, 1))[2], ",")[2]
	for i, puzzle := range puzzles[:40] {
		if i%2 == 0 {
			clear(puzzle[:27])
		}
		input += fmt.Sprintf("%d,%s,%s\n%[1]d,%[2]s,\n", i, puzzle, other)
	}
	if parts, _ := deal(t, input, Config{}); divided(parts) > 0 {
		t.Errorf("%d puzzles are in both parts", divided(parts))
	}
}

func TestUndecidedPuzzleStopsTheSplit(t *testing.T) {
	t.Chdir(t.TempDir())
	config := Config{Parts: []Part{{results.Output{Path: "a.csv"}, 0.5}, {results.Output{Path: "b.csv"}, 0.5}}, MaxGuesses: 1}
	config.Source.Reader = strings.NewReader(runtest.CSV(30)) // with no stored solutions
	if _, err := Run(t.Context(), config); err == nil || !strings.Contains(err.Error(), "undecided") || runtest.Folder(t) != "" {
		t.Errorf("got %v, and the files %s", err, runtest.Folder(t))
	}
}

func TestAMissedShareIsToldWithItsCause(t *testing.T) {
	parts, _ := deal(t, families(t, 600), Config{})
	part := "family,puzzle,solution\n" + strings.Join(parts[0], "\n")
	for _, c := range []struct {
		input string
		first float64
		fails bool
		cause string
	}{
		{families(t, 1), 0.7, true, "too few (1)"},
		{part, 0.7, true, "earlier split with this seed"},
		{part, 0.9, true, "earlier split with this seed"},
		{part, 0.5, true, "earlier split with this seed"},
	} {
		t.Chdir(t.TempDir())
		var told string
		config := Config{Parts: []Part{{results.Output{Path: "a.csv"}, c.first}, {results.Output{Path: "b.csv"}, 1 - c.first}}}
		config.Source.Reader, config.Source.Warn = strings.NewReader(c.input), func(message string) { told += message }
		_, err := Run(t.Context(), config)
		told += fmt.Sprint(err)
		if (err != nil) != c.fails || (runtest.Folder(t) == "") != c.fails || !strings.Contains(told, c.cause) {
			t.Errorf("%v: got %s, and the files %s; want %s", c.first, told, runtest.Folder(t), c.cause)
		}
	}
}

func TestNoPartAppearsIfOneFails(t *testing.T) {
	t.Chdir(t.TempDir())
	config := Config{Parts: []Part{{results.Output{Path: "a.csv"}, 0.5}, {results.Output{Path: "b.csv"}, 0.5}}}
	config.Source.Reader = strings.NewReader(families(t, 5))
	config.Source.Progress = func(int64, float64) { runtest.Must(t, os.MkdirAll("b.csv/in-the-way", 0o700)) }
	if _, err := Run(t.Context(), config); err == nil {
		t.Error("no error")
	}
	if _, err := os.Stat("a.csv"); err == nil {
		t.Error("a.csv appeared without b.csv")
	}
}
