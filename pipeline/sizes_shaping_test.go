package pipeline_test

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/dedup"
	"github.com/gridmill/gridmill/pipeline/filter"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/pipeline/repair"
	"github.com/gridmill/gridmill/pipeline/shuffle"
	"github.com/gridmill/gridmill/pipeline/split"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// shuffled returns a table in which each record is followed by so many equivalents.
func (s *sizedSet) shuffled(t *testing.T, copies int64) string {
	t.Helper()
	var file strings.Builder
	config := shuffle.Config{Source: s.all(), Output: results.Output{Writer: &file}, Copies: copies, WithOriginal: true}
	_, err := shuffle.Run(t.Context(), config)
	runtest.Must(t, err)
	return file.String()
}

func TestSelectOnEverySize(t *testing.T) {
	onEverySize(t, func(t *testing.T, set *sizedSet) {
		size := set.pairs[len(set.pairs)-1].Puzzle.Shape.Size()
		want := slices.DeleteFunc(slices.Clone(set.pairs), func(p runtest.Pair) bool { return p.Puzzle.Shape.Size() != size })
		var file strings.Builder
		where := fmt.Sprintf("size == %d and status == unique and minimal == false", size)
		_, err := filter.Run(t.Context(), filter.Config{Source: set.all(), Where: where, Output: results.Output{Writer: &file}})
		runtest.Must(t, err)
		if file.String() != runtest.Table(want) {
			t.Errorf("got %s", &file)
		}
		// A rating is asked of only those that pass the size.
		config := filter.Config{Source: set.all(), Where: "size == 9 and se_rating > 0", Output: results.Output{Writer: io.Discard}}
		_, err = filter.Run(t.Context(), config)
		runtest.Must(t, err)
	})
}

func TestRecordsOfEverySizeConvert(t *testing.T) {
	onEverySize(t, func(t *testing.T, set *sizedSet) {
		for _, format := range []string{"tsv", "jsonl", "parquet", "npz"} {
			var file bytes.Buffer
			out := results.Output{Writer: &file, Format: format, Add: []string{"status", "size"}}
			_, err := filter.Run(t.Context(), filter.Config{Source: set.all(), Where: "clues > 0", Output: out})
			if set.isMixed() && format == "npz" {
				wantError(t, err, "4×4 and 6×6")
				continue
			}
			runtest.Must(t, err)
			if got := readRows(t, file.Bytes(), set.box); !slices.Equal(got, strings.Fields(runtest.Table(set.pairs))[1:]) {
				t.Errorf("%s: got %q", format, got)
			}
		}
	})
}

func TestShuffleOnEverySize(t *testing.T) {
	onEverySize(t, func(t *testing.T, set *sizedSet) {
		got := pairsOf(t, set.source(set.shuffled(t, 1)))
		for i, was := range set.pairs {
			want := runtest.Pair{Puzzle: was.Puzzle.Clone(), Solution: was.Solution.Clone()}
			shuffle.Apply(0, uint64(i), 0, want.Puzzle, want.Solution)
			if c := got[2*i+1]; !c.Puzzle.Equal(want.Puzzle) || !c.Solution.Equal(want.Solution) || !c.Solution.Solves(c.Puzzle) {
				t.Errorf("got %v, want %v", c, want)
			}
		}
		// Columns that are added describe the copy.
		var file bytes.Buffer
		out := results.Output{Writer: &file, Drop: []string{"solution"}, Add: []string{"solution", "status"}}
		_, err := shuffle.Run(t.Context(), shuffle.Config{Source: set.all(), Output: out, Copies: 2})
		runtest.Must(t, err)
		if readRows(t, file.Bytes(), set.box); strings.Count(file.String(), "unique") != 2*len(set.pairs) {
			t.Errorf("got %s", &file)
		}
	})
}

func TestRepairOnEverySize(t *testing.T) {
	onEverySize(t, func(t *testing.T, set *sizedSet) {
		var damaged []runtest.Pair
		for i, p := range set.pairs {
			puzzle, solution := p.Puzzle.Clone(), p.Solution.Clone()
			switch size := uint8(puzzle.Shape.Size()); i % 3 {
			case 0: // several solutions
				puzzle.Cells = bytes.Map(func(digit rune) rune { return digit * min(digit/3, 1) }, puzzle.Cells)
			case 1: // a wrong clue
				puzzle.Cells = slices.Clone(solution.Cells)
				puzzle.Cells[0], puzzle.Cells[len(puzzle.Cells)-1] = puzzle.Cells[0]%size+1, 0
			default: // a wrong solution
				solution.Cells[0] = solution.Cells[0]%size + 1
			}
			damaged = append(damaged, runtest.Pair{Puzzle: puzzle, Solution: solution})
		}
		var file strings.Builder
		summary, err := repair.Run(t.Context(), repair.Config{Source: set.source(runtest.Table(damaged)), Output: results.Output{Writer: &file}})
		runtest.Must(t, err)
		if summary.Repaired != int64(len(damaged)) {
			t.Errorf("got %+v", summary)
		}
		for i, got := range pairsOf(t, set.source(file.String())) {
			if runtest.Solve(t, got.Puzzle).Result.Status != solver.Unique || !got.Solution.Equal(set.pairs[i].Solution) || !got.Solution.Solves(got.Puzzle) {
				t.Errorf("%v became %v", damaged[i], got)
			}
		}
	})
}

func TestRepairMakesPuzzlesMinimalUpTo12x12(t *testing.T) {
	onEverySize(t, func(t *testing.T, set *sizedSet) {
		pairs := slices.DeleteFunc(slices.Clone(set.pairs), func(p runtest.Pair) bool { return p.Puzzle.Shape.Size() > 12 })
		if pairs = pairs[:min(len(pairs), 5)]; len(pairs) == 0 {
			return
		}
		var file strings.Builder
		config := repair.Config{Source: set.source(runtest.Table(pairs)), Output: results.Output{Writer: &file}, Minimal: true}
		_, err := repair.Run(t.Context(), config)
		runtest.Must(t, err)
		for i, got := range pairsOf(t, set.source(file.String())) {
			if runtest.Solve(t, got.Puzzle).Result.Status != solver.Unique || !pairs[i].Solution.Solves(got.Puzzle) {
				t.Errorf("%s is not proper", got.Puzzle)
			}
			for cell, clue := range got.Puzzle.Cells {
				got.Puzzle.Cells[cell] = 0
				if clue != 0 && runtest.Solve(t, got.Puzzle).Result.Status != solver.Multiple {
					t.Errorf("%s needs no clue at %d", got.Puzzle, cell)
				}
				got.Puzzle.Cells[cell] = clue
			}
		}
	})
}

func TestDedupOnEverySize(t *testing.T) {
	onEverySize(t, func(t *testing.T, set *sizedSet) {
		run := func(text string, exact bool) (string, error) {
			var file strings.Builder
			_, err := dedup.Run(t.Context(), dedup.Config{Source: set.source(text), Exact: exact, Output: results.Output{Writer: &file}})
			return file.String(), err
		}
		want := runtest.Table(set.pairs)
		if got, err := run(runtest.Table(slices.Repeat(set.pairs, 2)), true); got != want || err != nil {
			t.Errorf("exact: got %s, %v", got, err)
		}
		got, err := run(set.shuffled(t, 3), false)
		if size := set.box.Size(); set.isMixed() || size > 6 && size != 9 {
			wantError(t, err, "Exact")
		} else if got != want || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	})
}

func TestOverlapsOfSmallPuzzlesGoByTheExactSolution(t *testing.T) {
	const train = "...2.4..1.....1.\n" // 3142243113244213
	const sameSolution, equivalent = "314.243113..42.3\n", "...1.4..2.....2.\n"
	against := filepath.Join(t.TempDir(), "train.txt")
	runtest.Write(t, against, train)
	var file strings.Builder
	var warnings []string
	source := datasets.Source{Reader: strings.NewReader(sameSolution + equivalent), Warn: func(m string) { warnings = append(warnings, m) }}
	_, err := dedup.Run(t.Context(), dedup.Config{Source: source, Against: []string{against}, Output: results.Output{Writer: &file}})
	runtest.Must(t, err)
	if file.String() != equivalent || len(warnings) != 1 || !strings.Contains(warnings[0], "exact solution") {
		t.Errorf("kept %q, and warned %q", &file, warnings)
	}
}

// partsOf splits a table in two, and returns the part of each row.
func (s *sizedSet) partsOf(t *testing.T, table string, byPuzzle bool) (parts []bool) {
	t.Helper()
	var first strings.Builder
	config := split.Config{ByPuzzle: byPuzzle, Parts: []split.Part{
		{Output: results.Output{Writer: &first}, Share: .5}, {Output: results.Output{Path: filepath.Join(t.TempDir(), "b.csv")}, Share: .5},
	}}
	// So few classes may all fall to one side.
	for ; config.Seed < 20; config.Seed++ {
		first.Reset()
		config.Source = s.source(table)
		if _, err := split.Run(t.Context(), config); err == nil {
			for _, row := range strings.Fields(table)[1:] {
				parts = append(parts, strings.Contains(first.String(), row))
			}
			return parts
		}
	}
	t.Fatal("no seed gives both parts a record")
	return nil
}

func TestSplitOnEverySize(t *testing.T) {
	const copies = 7
	onEverySize(t, func(t *testing.T, set *sizedSet) {
		table := set.shuffled(t, copies)
		pairs := pairsOf(t, set.source(table))
		for _, byPuzzle := range []bool{false, true} {
			parts, parted := set.partsOf(t, table, byPuzzle), false
			for i, p := range pairs {
				isSmall, apart := p.Puzzle.Shape.Size() <= 6, parts[i] != parts[i-i%(copies+1)]
				if parted = parted || apart; apart && (byPuzzle || !isSmall) {
					t.Errorf("%s is parted from its equivalent", p.Puzzle)
				}
				twin := slices.IndexFunc(pairs, func(q runtest.Pair) bool { return q.Solution.Equal(p.Solution) })
				if !byPuzzle && parts[twin] != parts[i] {
					t.Errorf("%s is in both parts", p.Solution)
				}
			}
			if set.box.Size() <= 6 && !byPuzzle && !parted {
				t.Error("small puzzles went by their class")
			}
		}
	})
}

func TestOnlySelectShapesPencilmarks(t *testing.T) {
	table := runtest.Table([]runtest.Pair{pencilmarks(t)})
	source := func() datasets.Source { return datasets.Source{Reader: strings.NewReader(table)} }
	var file strings.Builder
	out := results.Output{Writer: &file}
	_, err := filter.Run(t.Context(), filter.Config{Source: source(), Where: "status == unique", Output: out})
	if err != nil || file.String() != table {
		t.Errorf("select gave %s, %v", &file, err)
	}
	_, err = shuffle.Run(t.Context(), shuffle.Config{Source: source(), Output: out})
	wantError(t, err, ":2: shuffle cannot take pencilmark")
	_, err = repair.Run(t.Context(), repair.Config{Source: source(), Output: out})
	wantError(t, err, ":2: repair cannot take pencilmark")
	_, err = dedup.Run(t.Context(), dedup.Config{Source: source(), Output: out, Exact: true})
	wantError(t, err, ":2: dedup cannot take pencilmark")
	other := results.Output{Path: filepath.Join(t.TempDir(), "b.csv")}
	_, err = split.Run(t.Context(), split.Config{Source: source(), Parts: []split.Part{{Output: out, Share: .5}, {Output: other, Share: .5}}})
	wantError(t, err, ":2: split cannot take pencilmark")
}

func TestBoxesOnEndAreNotShuffledAsWideOnes(t *testing.T) {
	shape, _ := solver.ParseBox("3x2")
	pairs := runtest.Boards(t, shape, 3)
	puzzles := fmt.Sprintf("%s\n%s\n%s\n", pairs[0].Puzzle, pairs[1].Puzzle, pairs[2].Puzzle)
	for _, text := range []string{runtest.Table(pairs), puzzles} {
		source := datasets.Source{Reader: strings.NewReader(text)}
		_, err := shuffle.Run(t.Context(), shuffle.Config{Source: source, Output: results.Output{Writer: io.Discard}})
		wantError(t, err, "Box 3x2, or Box 2x3")
	}
}
