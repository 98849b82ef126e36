package repair

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/dlx"
	"github.com/gridmill/gridmill/solver/gridtest"
)

var judge = dlx.New(solver.Options{})

func solve(t *testing.T, puzzle solver.Grid) solver.Result {
	result, err := solver.Solve(t.Context(), judge, puzzle)
	runtest.Must(t, err)
	return result
}

// repaired returns the rows that a config makes of some.
func repaired(t *testing.T, config Config, rows ...string) ([]string, *Summary) {
	var out strings.Builder
	config.Source.Reader, config.Output.Writer = strings.NewReader("puzzle,solution\n"+strings.Join(rows, "\n")+"\n"), &out
	summary, err := Run(t.Context(), config)
	runtest.Must(t, err)
	return strings.Fields(out.String())[1:], summary
}

func grids(t *testing.T, row string) (puzzle, solution solver.Grid) {
	return gridtest.Grid(t, row[:81]), gridtest.Grid(t, row[82:])
}

func TestAddedCluesAreFewAndKeepTheSymmetry(t *testing.T) {
	puzzles := samples.Puzzles()
	testkit.Check(t, func(rt *rapid.T) {
		solution := solve(t, rapid.SampledFrom(puzzles).Draw(rt, "grid")).Solution
		symmetry := symmetry(rapid.Uint8Max(uint8(numSymmetries)-1).Draw(rt, "symmetry"))
		var puzzle solver.Grid
		for _, c := range rapid.SliceOfNDistinct(rapid.IntRange(0, 80), 8, 30, rapid.ID).Draw(rt, "cells") {
			for range 4 {
				puzzle[c], c = solution[c], symmetry.image(c, 9)
			}
		}
		rows, _ := repaired(t, Config{}, fmt.Sprintf("%s,%s", puzzle, solution), fmt.Sprintf("%s,%s", puzzles[0], solve(t, puzzles[0]).Solution))
		got, stored := grids(t, rows[0])
		if result := solve(t, got); result.Status != solver.Unique || result.Solution != solution || stored != solution {
			rt.Fatalf("%s became %s, which is %s", puzzle, rows[0], result.Status)
		}
		kept := symmetriesOf(puzzle.Board())
		for c := range got {
			without := got
			for _, image := range kept {
				without[image.image(c, 9)] = 0
			}
			if puzzle[c] != 0 && got[c] == 0 || puzzle[c] != got[c] && solve(t, without).Status == solver.Unique {
				rt.Fatalf("%s became %s, with %s lost or spare", puzzle, got, solver.Cell(c))
			}
		}
		if !symmetry.fits(got.Board()) {
			rt.Fatalf("%s became %s", puzzle, got)
		}
	})
}

func TestOneClueIsAddedWhereOneWillDo(t *testing.T) {
	var rows []string
	for _, puzzle := range samples.Puzzles()[:100] {
		solution := solve(t, puzzle).Solution
		puzzle[slices.IndexFunc(puzzle[:], func(given uint8) bool { return given != 0 })] = 0
		rows = append(rows, fmt.Sprintf("%s,%s", puzzle, solution))
	}
	if _, summary := repaired(t, Config{}, rows...); summary.Repaired != 100 || summary.Added != 100 {
		t.Errorf("got %+v", summary)
	}
}

func TestMinimalLeavesNoSpareClueWithAnyWorkers(t *testing.T) {
	var rows []string
	for _, puzzle := range samples.Puzzles()[:40] {
		solution := solve(t, puzzle).Solution
		copy(puzzle[:20], solution[:])
		clear(puzzle[70:])
		rows = append(rows, fmt.Sprintf("%s,%s", puzzle, solution))
	}
	got, _ := repaired(t, Config{Minimal: true, Workers: 1}, rows...)
	for i, row := range got {
		puzzle, solution := grids(t, row)
		if result := solve(t, puzzle); result.Status != solver.Unique || result.Solution != solution || row[82:] != rows[i][82:] {
			t.Errorf("%s became %s", rows[i], row)
		}
		for c := range puzzle {
			without := puzzle
			if without[c] = 0; puzzle[c] != 0 && solve(t, without).Status != solver.Multiple {
				t.Errorf("%s does not need %s", puzzle, solver.Cell(c))
			}
		}
	}
	if other, _ := repaired(t, Config{Minimal: true, Workers: 3}, rows...); !slices.Equal(other, got) {
		t.Error("three workers give other rows")
	}
	if again, summary := repaired(t, Config{Minimal: true}, got...); !slices.Equal(again, got) || summary.Sound != 40 {
		t.Errorf("minimal puzzles were changed: %+v", summary)
	}
}

func TestLateSolutionsAreNotPassedUnseen(t *testing.T) {
	puzzle := samples.Puzzles()[0].String()
	wrong := strings.Repeat("123456789", 9)
	for _, input := range []string{
		"id,puzzle,solved\n" + strings.Repeat("1,"+puzzle+",0\n", 1000) + "1," + puzzle + "," + wrong + "\n",
		strings.Repeat(`{"puzzle": "`+puzzle+`"}`+"\n", 1000) + `{"puzzle": "` + puzzle + `", "id": 1}` + "\n" +
			`{"id": 2, "puzzle": "` + puzzle + `", "solution": "` + wrong + `"}`,
	} {
		_, err := Run(t.Context(), Config{Source: datasets.Source{Reader: strings.NewReader(input)}, Output: results.Output{Writer: io.Discard}})
		if at, ok := errors.AsType[*datasets.Error](err); !ok || at.Line != 1002 {
			t.Errorf("%.20s: got %v", input, err)
		}
	}
}
