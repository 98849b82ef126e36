package pipeline_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/pipeline/merge"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// A sizedSet is puzzles of one shape, or of all those whose boxes are not on end.
type sizedSet struct {
	name  string
	box   solver.Shape
	pairs []runtest.Pair
}

const perShape = 6

var sizedSets struct {
	sync.Once
	all []sizedSet
}

func onEverySize(t *testing.T, test func(*testing.T, *sizedSet)) {
	t.Helper()
	sizedSets.Do(func() {
		var mixed [perShape][]runtest.Pair
		for _, shape := range solver.Shapes() {
			pairs := runtest.Boards(t, shape, perShape)
			sizedSets.all = append(sizedSets.all, sizedSet{shape.String(), shape, pairs})
			for i := 0; i < perShape && shape.BoxRows() <= shape.BoxColumns(); i++ {
				mixed[i] = append(mixed[i], pairs[i])
			}
		}
		sizedSets.all = append(sizedSets.all, sizedSet{name: "mixed", pairs: slices.Concat(mixed[:]...)})
	})
	for _, set := range sizedSets.all {
		t.Run(set.name, func(t *testing.T) { test(t, &set) })
	}
}

func (s *sizedSet) isMixed() bool { return s.name == "mixed" }

// source reads text as the set's boxes ask.
func (s *sizedSet) source(text string) datasets.Source {
	box := fmt.Sprintf("%dx%d", s.box.BoxRows(), s.box.BoxColumns())
	return datasets.Source{Reader: strings.NewReader(text), Options: datasets.Options{Box: box}}
}

func (s *sizedSet) all() datasets.Source { return s.source(runtest.Table(s.pairs)) }

func pairsOf(t *testing.T, source datasets.Source) (pairs []runtest.Pair) {
	t.Helper()
	for record, err := range pipeline.Boards(t.Context(), source) {
		runtest.Must(t, err)
		pairs = append(pairs, runtest.Pair{Puzzle: record.Puzzle, Solution: record.Solution})
	}
	return pairs
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

// readRows returns the puzzle and the solution of each row, as text in its symbols.
func readRows(t *testing.T, file []byte, box solver.Shape) (rows []string) {
	t.Helper()
	reader, err := results.NewReader(bytes.NewReader(file), "rows")
	runtest.Must(t, err)
	defer reader.Close()
	for reader.Box = box; ; {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows
		}
		runtest.Must(t, err)
		if row.Puzzle == nil {
			rows = append(rows, "")
			continue
		}
		solution := row.Solution()
		if row.Result.Status.HasSolution() && !solution.Solves(*row.Puzzle) {
			t.Errorf("%s does not solve %s", solution, row.Puzzle)
		}
		text := append(row.AppendBoard(nil, row.Puzzle, row.Zeros), ',')
		rows = append(rows, string(row.AppendBoard(text, &solution, false)))
	}
}

func TestRowsOfEverySizeReadBack(t *testing.T) {
	outputs := []results.Output{
		{Format: "csv"}, {Format: "tsv"}, {Format: "json"}, {Format: "jsonl"}, {Format: "parquet"},
		{Format: "npz"}, {Format: "npz", CellOffset: new(1)}, {Format: "npz", CellOffset: new(-1)},
	}
	onEverySize(t, func(t *testing.T, set *sizedSet) {
		want := strings.Fields(runtest.Table(set.pairs))[1:]
		for _, out := range outputs {
			var file bytes.Buffer
			out.Writer = &file
			_, err := pipeline.Solve(t.Context(), pipeline.Config{Source: set.all(), Output: out})
			if set.isMixed() && out.Format == "npz" {
				wantError(t, err, "4×4 and 6×6")
				continue
			}
			runtest.Must(t, err)
			if got := readRows(t, file.Bytes(), set.box); !slices.Equal(got, want) {
				t.Errorf("%s: got %q, want %q", out.Format, got, want)
			}
		}
	})
}

func TestAnArrayTakesItsWidthFromItsFirstGrid(t *testing.T) {
	const puzzle, solution = "...2.4..1.....1.", "3142243113244213"
	const clash = "22...4..1.....1."
	source := datasets.Source{Reader: strings.NewReader("puzzle\n" + clash + "\n" + puzzle + "\n" + puzzle + "\n")}
	var file bytes.Buffer
	_, err := pipeline.Solve(t.Context(), pipeline.Config{Source: source, Output: results.Output{Format: "npy", Writer: &file}})
	runtest.Must(t, err)
	header, cells, _ := bytes.Cut(file.Bytes(), []byte("\n"))
	for i := range cells {
		cells[i] += '0'
	}
	if !bytes.Contains(header, []byte("(3, 16)")) || string(cells) != strings.Repeat("0", 16)+solution+solution {
		t.Errorf("got %q and %s", header, cells)
	}
}

func TestRowsKeepTheSymbolsOfTheInput(t *testing.T) {
	for _, symbols := range []string{"0123456789ABCDEF", "abcdefghijklmnop", "WORD", "ABCDEFGHI", "012345"} {
		shape, _ := solver.ShapeOfSize(len(symbols))
		pair := runtest.Boards(t, shape, 1)[0]
		want := string(pair.Solution.Append(append(pair.Puzzle.Append(nil, symbols, '.'), ','), symbols, '.'))
		source := datasets.Source{Reader: strings.NewReader(want + "\n"), Options: datasets.Options{Symbols: symbols}}
		var file bytes.Buffer
		_, err := pipeline.Solve(t.Context(), pipeline.Config{Source: source, Output: results.Output{Writer: &file}})
		runtest.Must(t, err)
		if got := readRows(t, file.Bytes(), solver.Shape{}); !strings.Contains(file.String(), want) || got[0] != want {
			t.Errorf("wrote %s and read %s, want %s", &file, got, want)
		}
	}
}

func pencilmarks(t *testing.T) runtest.Pair {
	t.Helper()
	pair := runtest.Boards(t, solver.Shape{}, 1)[0]
	marks := make([]uint16, solver.NumCells)
	for cell := range marks {
		marks[cell] = uint16(pair.Puzzle.Allowed(cell))
	}
	pair.Puzzle.Marks = marks
	return pair
}

func TestPencilmarksAreSolvedAndReadBack(t *testing.T) {
	table := runtest.Table([]runtest.Pair{pencilmarks(t)})
	for _, format := range []string{"csv", "jsonl", "parquet", "npz"} {
		var file bytes.Buffer
		config := pipeline.Config{Output: results.Output{Format: format, Writer: &file}}
		config.Source.Reader = strings.NewReader(table)
		summary, err := pipeline.Solve(t.Context(), config)
		runtest.Must(t, err)
		if got := readRows(t, file.Bytes(), solver.Shape{}); !slices.Equal(got, strings.Fields(table)[1:]) {
			t.Errorf("%s: got %s, want %s", format, got, table)
		}
		if !strings.Contains(summary.String(), "1 with pencilmarks") {
			t.Errorf("the summary is %s", summary)
		}
	}
}

func TestAllListsTheSolutionsOfEverySize(t *testing.T) {
	onEverySize(t, func(t *testing.T, set *sizedSet) {
		// Without two of its digits, a grid has at least the solution that swaps them.
		open := runtest.Pair{Puzzle: set.pairs[0].Solution.Clone(), Solution: set.pairs[0].Solution}
		for cell, digit := range open.Puzzle.Cells {
			if digit <= 2 {
				open.Puzzle.Cells[cell] = 0
			}
		}
		table := runtest.Table([]runtest.Pair{open})
		var counted, listed bytes.Buffer
		_, errCount := pipeline.Solve(t.Context(), pipeline.Config{
			Source: set.source(table), Search: solver.Options{Limit: 1e6},
			Output: results.Output{Writer: &counted, Columns: []string{"solutions"}, NoHeader: true},
		})
		_, errList := pipeline.Solve(t.Context(), pipeline.Config{Source: set.source(table), All: true, Output: results.Output{Writer: &listed}})
		runtest.Must(t, errCount, errList)
		rows := readRows(t, listed.Bytes(), set.box)
		distinct := slices.Compact(slices.Sorted(slices.Values(rows)))
		if len(rows) < 2 || len(distinct) != len(rows) || fmt.Sprintln(len(rows)) != counted.String() {
			t.Errorf("listed %d, of which %d distinct, and counted %s", len(rows), len(distinct), &counted)
		}
	})
}

func TestTheEmpty4x4Has288Solutions(t *testing.T) {
	var file bytes.Buffer
	config := pipeline.Config{All: true, Output: results.Output{Writer: &file}}
	config.Source.Reader = strings.NewReader(strings.Repeat(".", 16) + "\n")
	_, err := pipeline.Solve(t.Context(), config)
	runtest.Must(t, err)
	if rows := slices.Compact(slices.Sorted(slices.Values(readRows(t, file.Bytes(), solver.Shape{})))); len(rows) != 288 {
		t.Errorf("got %d", len(rows))
	}
}

func TestShardsOfEverySizeMerge(t *testing.T) {
	onEverySize(t, func(t *testing.T, set *sizedSet) {
		dir := t.TempDir()
		config := pipeline.Config{Source: set.all()}
		config.Source.Files = []string{filepath.Join(dir, "in.csv")}
		runtest.Write(t, config.Source.Files[0], runtest.Table(set.pairs))
		var parts []string
		for i := range 2 {
			parts = append(parts, filepath.Join(dir, fmt.Sprint("part", i, ".csv")))
			config.Source.Shard, config.Output.Path = datasets.Shard{Index: i, Count: 2}, parts[i]
			_, err := pipeline.Solve(t.Context(), config)
			runtest.Must(t, err)
		}
		whole := filepath.Join(dir, "all.csv")
		merged, err := merge.Run(t.Context(), merge.Config{Parts: parts, Path: whole})
		runtest.Must(t, err)
		file, err := os.ReadFile(whole)
		runtest.Must(t, err)
		if got := readRows(t, file, set.box); !slices.Equal(got, strings.Fields(runtest.Table(set.pairs))[1:]) {
			t.Errorf("got %q", got)
		}
		// The totals have been through the manifests.
		for _, slow := range merged.Solve.Slowest {
			if want := set.pairs[slow.Line-2].Puzzle; !slow.Puzzle.Equal(want) {
				t.Errorf("line %d is the %s %s, want %s", slow.Line, slow.Puzzle.Kind(), slow.Puzzle, want)
			}
		}
		if size := set.pairs[0].Puzzle.Shape.Size(); size != 9 && merged.Solve.OtherSizes[size] != perShape {
			t.Errorf("counted %v", merged.Solve.OtherSizes)
		}
	})
}

func TestAResumedRunOfMixedSizesEqualsAnUnbrokenOne(t *testing.T) {
	config := longRun(t)
	var pairs []runtest.Pair
	for _, size := range []int{4, 9, 6, 12} {
		shape, _ := solver.ShapeOfSize(size)
		pairs = append(pairs, runtest.Boards(t, shape, 2)...)
	}
	config.Source.Files, config.Keep = []string{"mixed.csv"}, nil
	runtest.Write(t, "mixed.csv", runtest.Table(slices.Repeat(pairs, 1000)))
	interrupt(t, config, 500)
	wantAsUnbroken(t, config, "resum")
}

func TestWhatIsFor9x9RefusesTheRestByName(t *testing.T) {
	solve := func(source datasets.Source, name string, columns ...string) error {
		out := results.Output{Writer: io.Discard, Columns: columns}
		_, err := pipeline.Solve(t.Context(), pipeline.Config{Source: source, Solver: name, Output: out})
		return err
	}
	onEverySize(t, func(t *testing.T, set *sizedSet) {
		first := set.pairs[0].Puzzle
		if first.Grid() != nil {
			return
		}
		wantError(t, solve(set.all(), "", "level"), ":2: ratings", first.Kind())
		wantError(t, solve(set.all(), "", "minlex"), ":2: minlex", first.Kind())
		wantError(t, solve(set.all(), "bands", "status"), ":2: ", "bands", first.Kind())
		for _, err := range pipeline.Records(t.Context(), set.all()) {
			wantError(t, err, first.Kind())
			break
		}
	})
	marks := datasets.Source{Reader: strings.NewReader(runtest.Table([]runtest.Pair{pencilmarks(t)}))}
	wantError(t, solve(marks, "", "minimal"), "pencilmark")
}

func TestSmallRowsCostNoAllocation(t *testing.T) {
	const puzzles, repeats = 20, 2500
	for _, size := range []int{4, 6} {
		shape, _ := solver.ShapeOfSize(size)
		table := runtest.Table(slices.Repeat(runtest.Boards(t, shape, puzzles), repeats))
		_, rows, _ := strings.Cut(table, "\n")
		allocations := func(text string) float64 {
			return testing.AllocsPerRun(1, func() {
				config := pipeline.Config{Workers: 1, Output: results.Output{Writer: io.Discard}}
				config.Source.Reader = strings.NewReader(text)
				_, err := pipeline.Solve(t.Context(), config)
				runtest.Must(t, err)
			})
		}
		// Each block allocates until it has once been full, and there may be eight.
		more := allocations(table+strings.Repeat(rows, 3)) - allocations(table)
		if perRow := more / (3 * puzzles * repeats); perRow > 0.5 {
			t.Errorf("%s: %.2f allocations a row", shape, perRow)
		}
	}
}

func BenchmarkSolveSmall(b *testing.B) {
	for _, size := range []int{4, 6} {
		shape, _ := solver.ShapeOfSize(size)
		header, rows, _ := strings.Cut(runtest.Table(runtest.Boards(b, shape, 1000)), "\n")
		table := header + "\n" + strings.Repeat(rows, 200)
		b.Run(shape.String(), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				config := pipeline.Config{Workers: 1, Output: results.Output{Writer: io.Discard}}
				config.Source.Reader = strings.NewReader(table)
				_, err := pipeline.Solve(b.Context(), config)
				runtest.Must(b, err)
			}
		})
	}
}
