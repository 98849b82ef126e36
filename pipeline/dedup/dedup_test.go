package dedup

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/pipeline/shuffle"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/dlx"
)

// A relative is a puzzle, and its solution if that is unique, else itself again.
type relative struct{ puzzle, solved solver.Grid }

// relatives returns puzzles that are alike in each way that a run can compare
// them: a few, each also with a clue more, one fewer and a wrong one, and all
// those shuffled.
func relatives(t *testing.T) (all []relative) {
	t.Helper()
	judge := dlx.New(solver.Options{})
	solve := func(puzzle solver.Grid) solver.Grid {
		result, err := solver.Solve(t.Context(), judge, puzzle)
		if err != nil {
			t.Fatal(err)
		}
		if result.Status != solver.Unique {
			return puzzle
		}
		return result.Solution
	}
	for _, puzzle := range samples.Puzzles()[:2] {
		blank := strings.IndexByte(puzzle.String(), '.')
		more, fewer, wrong := puzzle, puzzle, puzzle
		more[blank] = solve(puzzle)[blank]
		fewer[strings.IndexAny(puzzle.String(), "123456789")] = 0
		wrong[blank] = more[blank]%9 + 1
		transform := symmetry.Random(1, 0)
		for _, g := range []solver.Grid{puzzle, more, fewer, wrong} {
			image := transform.Apply(&g)
			all = append(all, relative{g, solve(g)}, relative{image, solve(image)})
		}
	}
	return all
}

// A model does what a run should, by a map of minlex forms.
type model struct {
	Config
	tested, first map[solver.Grid]string // kind, file and line
	kept, listed  string
	minlex        map[solver.Grid]solver.Grid
}

func (m *model) form(p relative, bySolution bool) solver.Grid {
	form := p.puzzle
	if bySolution {
		form = p.solved
	}
	if m.Exact {
		return form
	}
	return m.minlex[form]
}

func (m *model) read(name string, puzzles []relative, against bool) (text string) {
	text = "id,puzzle\n"
	for i, p := range puzzles {
		record := fmt.Sprintf("%d,%s\n", i, p.puzzle)
		text += record
		tested, own := m.form(p, !m.ByPuzzle), m.form(p, m.BySolution)
		switch twin := cmp.Or(m.tested[tested], m.first[own]); {
		case against:
			m.tested[tested] = cmp.Or(twin, fmt.Sprintf("overlap,%s,%d", name, i+2))
		case twin != "":
			m.listed += fmt.Sprintf("%s,%d,%s,%s\n", name, i+2, p.puzzle, twin)
		default:
			m.first[own] = fmt.Sprintf("duplicate,%s,%d", name, i+2)
			m.kept += record
		}
	}
	return text
}

func TestStoredSolutionOfAnOpenPuzzleOverlaps(t *testing.T) {
	t.Chdir(t.TempDir())
	all := relatives(t)
	unique, open := all[0], all[5].puzzle
	stored := all[1].solved // shuffled as the open puzzle is
	runtest.Write(t, "unique.csv", fmt.Sprintf("puzzle,solution\n%s,%s\n", unique.puzzle, unique.solved))
	runtest.Write(t, "open.csv", fmt.Sprintf("puzzle,solution\n%s,%s\n", open, stored))
	runtest.Write(t, "bare.txt", open.String()+"\n")
	for files, want := range map[[2]string]int64{
		{"unique.csv", "open.csv"}: 1, {"open.csv", "unique.csv"}: 1,
		{"bare.txt", "open.csv"}: 1, {"open.csv", "bare.txt"}: 1,
		{"bare.txt", "unique.csv"}: 0,
	} {
		config := Config{Source: datasets.Source{Files: files[:1]}, Against: files[1:]}
		config.Output.Writer = io.Discard
		if summary, err := Run(t.Context(), config); err != nil || summary.Overlaps != want {
			t.Errorf("%s: got %v, %v, want %d overlaps", files, summary, err, want)
		}
	}
}

func TestRunAgreesWithAModel(t *testing.T) {
	t.Chdir(t.TempDir())
	all, minlex := relatives(t), map[solver.Grid]solver.Grid{}
	for _, p := range all {
		minlex[p.puzzle], minlex[p.solved] = symmetry.Minlex(&p.puzzle), symmetry.Minlex(&p.solved)
	}
	testkit.Check(t, func(rt *rapid.T) {
		var out strings.Builder
		by := rapid.SampledFrom([]string{"", "puzzle", "solution"}).Draw(rt, "by")
		m := model{tested: map[solver.Grid]string{}, first: map[solver.Grid]string{}, minlex: minlex, Config: Config{
			Source:     datasets.Source{Files: []string{"a.csv", "b.csv"}},
			Against:    []string{"x.csv", "y.csv"}[:rapid.IntRange(0, 2).Draw(rt, "against")],
			Output:     results.Output{Writer: &out},
			Duplicates: "list.csv",
			Exact:      rapid.Bool().Draw(rt, "exact"),
			BySolution: by == "solution",
			ByPuzzle:   by == "puzzle",
			Workers:    rapid.IntRange(1, 3).Draw(rt, "workers"),
		}}
		for i, name := range slices.Concat(m.Against, m.Source.Files) {
			text := m.read(name, rapid.SliceOfN(rapid.SampledFrom(all), 1, 12).Draw(rt, name), i < len(m.Against))
			if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
				rt.Fatal(err)
			}
		}
		summary, err := Run(t.Context(), m.Config)
		listed, _ := os.ReadFile("list.csv")
		if err != nil || out.String() != "id,puzzle\n"+m.kept || string(listed) != "file,line,puzzle,kind,twin_file,twin_line\n"+m.listed {
			rt.Fatalf("%v: kept\n%s\nwant\n%s\nlisted\n%s\nwant\n%s", err, &out, m.kept, listed, m.listed)
		}
		got := []int{int(summary.Kept), int(summary.Overlaps), int(summary.Duplicates)}
		want := []int{strings.Count(m.kept, "\n"), strings.Count(m.listed, "overlap"), strings.Count(m.listed, "duplicate")}
		if !slices.Equal(got, want) {
			rt.Fatalf("kept, overlaps and duplicates are %v, want %v", got, want)
		}
	})
}

func TestFiveShuffledCopiesOfAll17CluePuzzles(t *testing.T) {
	const classes = 49_158
	path := filepath.Join(t.TempDir(), "copies.txt")
	source := datasets.Source{Files: []string{testkit.Shared(t, "corpus/17-clue.txt")}}
	if _, err := shuffle.Run(t.Context(), shuffle.Config{Source: source, Output: results.Output{Path: path}, Copies: 5}); err != nil {
		t.Fatal(err)
	}
	summary, err := Run(t.Context(), Config{Source: datasets.Source{Files: []string{path}}, Output: results.Output{Writer: io.Discard}})
	if err != nil || summary.Kept != classes || summary.Duplicates != 4*classes {
		t.Errorf("got %v, %v, want %d kept", summary, err, classes)
	}
}

func TestTheRRNTestSetIsMadeOf17CluePuzzles(t *testing.T) {
	for byPuzzle, want := range map[bool]int64{false: 18_000, true: 1000} {
		summary, err := Run(t.Context(), Config{
			Source:   datasets.Source{Files: []string{testkit.Shared(t, "corpus/rrn-test.csv")}},
			Against:  []string{testkit.Shared(t, "corpus/17-clue.txt")},
			Output:   results.Output{Writer: io.Discard},
			ByPuzzle: byPuzzle,
		})
		if err != nil || summary.Overlaps != want {
			t.Errorf("got %v, %v, want %d overlaps", summary, err, want)
		}
	}
}

func BenchmarkDedup(b *testing.B) {
	for _, name := range []string{"17-clue.txt", "kaggle.csv"} {
		for _, by := range []string{"puzzle", "solution"} {
			b.Run(name+"/by="+by, func(b *testing.B) {
				source := datasets.Source{Files: []string{testkit.Shared(b, "corpus/"+name)}}
				var read int64
				for b.Loop() {
					summary, err := Run(b.Context(), Config{Source: source, Output: results.Output{Writer: io.Discard}, BySolution: by == "solution", Workers: 1})
					if err != nil {
						b.Fatal(err)
					}
					read += summary.Inputs[0].Records
				}
				b.ReportMetric(float64(read)/b.Elapsed().Seconds(), "puzzles/s")
			})
		}
	}
}
