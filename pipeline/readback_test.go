package pipeline_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/dedup"
	"github.com/gridmill/gridmill/pipeline/filter"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/pipeline/shuffle"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
)

// A notation writes a file of puzzles: its head, and a record with the grids as text.
type notation struct {
	name, head string
	record     func(puzzle, solution string) string
}

func eachRow(grid string, row func(string) string) (text string) {
	for r := range 9 {
		text += row(grid[9*r : 9*r+9])
	}
	return text
}

func asList(grid string) string {
	return strings.Join(strings.Split(strings.ReplaceAll(grid, ".", "0"), ""), ",")
}

var notations = []notation{
	{"lines.txt", "", func(p, _ string) string { return p + "\n" }},
	{"table.csv", "id,quizzes,answer,note\n", func(p, s string) string { return "7," + p + "," + s + ",\"a,\nb\"\n" }},
	{"bare.tsv", "", func(p, s string) string { return strings.ReplaceAll(p, ".", "0") + "\t" + s + "\n" }},
	{"colons.txt", "", func(p, _ string) string { return p + ":1\n" }},
	{"cells.csv", "", func(p, s string) string { return asList(p) + "," + asList(s) + "\n" }},
	{"lists.jsonl", "", func(p, s string) string {
		return fmt.Sprintf(`{"n":1,"puzzle":[%s],"solution":[%s]}`+"\n", asList(p), asList(s))
	}},
	{"prompts.jsonl", "", func(p, s string) string { return fmt.Sprintf(`{"prompt":"Solve this: %s","answer":"%s"}`+"\n", p, s) }},
	{"grids.txt", "", func(p, _ string) string { return eachRow(p, func(row string) string { return row + "\n" }) + "\n" }},
	{"bars.txt", "", func(p, _ string) string {
		return eachRow(strings.ReplaceAll(p, ".", " "), func(row string) string { return "|" + row[:3] + "|" + row[3:6] + "|" + row[6:] + "|\n" }) + "\n"
	}},
}

func puzzlesOf(t *testing.T, files ...string) (puzzles []solver.Grid, _ error) {
	for record, err := range pipeline.Records(t.Context(), datasets.Source{Files: files}) {
		if err != nil {
			return nil, err
		}
		if record.Solution != (solver.Grid{}) && !record.Solution.Solves(&record.Puzzle) {
			return nil, fmt.Errorf("line %d has another puzzle's solution", record.Line)
		}
		puzzles = append(puzzles, record.Puzzle)
	}
	return puzzles, nil
}

func TestWhateverIsWrittenReadsBackAsTheSameRecords(t *testing.T) {
	t.Chdir(t.TempDir())
	all := samples.Puzzles()
	testkit.Check(t, func(rt *rapid.T) {
		var source datasets.Source
		var want []solver.Grid
		for i, n := range rapid.SliceOfN(rapid.SampledFrom(notations), 1, 2).Draw(rt, "notations") {
			text := n.head
			for _, puzzle := range all[100*i:][:rapid.IntRange(2, 12).Draw(rt, "records")] {
				result, err := bands.Solve(t.Context(), puzzle, solver.Options{})
				runtest.Must(rt, err)
				text, want = text+n.record(puzzle.String(), result.Solution.String()), append(want, puzzle)
			}
			source.Files = append(source.Files, fmt.Sprint(i, n.name))
			runtest.Write(rt, source.Files[i], text)
		}
		out := results.Output{Path: "out"}
		if name := rapid.SampledFrom(append(output.RowFormats(), "", "txt")).Draw(rt, "format"); name != "" {
			out.Path += "." + name
		}
		var err error
		switch rapid.SampledFrom([]string{"solve", "dedup", "select", "shuffle"}).Draw(rt, "job") {
		case "solve":
			if strings.HasSuffix(out.Path, ".npy") {
				out.Columns = []string{"puzzle"}
			}
			_, err = pipeline.Solve(t.Context(), pipeline.Config{Source: source, Output: out})
		case "dedup":
			_, err = dedup.Run(t.Context(), dedup.Config{Source: source, Output: out})
		case "select":
			_, err = filter.Run(t.Context(), filter.Config{Source: source, Output: out, Sample: 100})
		case "shuffle":
			_, err = shuffle.Run(t.Context(), shuffle.Config{Source: source, Output: out})
			for i := range want {
				transform := symmetry.Random(0, uint64(i))
				want[i] = transform.Apply(&want[i])
			}
		}
		if err != nil && len(source.Files) > 1 && !output.Promises(out.Path) && strings.Contains(err.Error(), "differs in layout") {
			return
		}
		if err != nil && out.Path == "out.npy" && strings.Contains(err.Error(), "holds only the puzzles") {
			return
		}
		runtest.Must(rt, err)
		if got, err := puzzlesOf(t, out.Path); err != nil || !slices.Equal(got, want) {
			rt.Fatalf("%d of %d puzzles read back (%v) from\n%s", len(got), len(want), err, runtest.Read(rt, out.Path))
		}
	})
}

func TestNoChoiceOfBareRecordsIsReadBackAsOthers(t *testing.T) {
	t.Chdir(t.TempDir())
	puzzle, solution, _ := firstSample(t)
	var others []string
	for _, other := range samples.Puzzles()[1:6] {
		others = append(others, other.String())
	}
	for _, chosen := range [][]string{{puzzle, solution}, {"hello", puzzle}, {"12", puzzle}} {
		runtest.Write(t, "in.txt", strings.Join(slices.Concat(others, chosen), "\n")+"\n")
		choose := func(path string) error {
			config := filter.Config{Source: fileSource("in.txt"), Where: "line > 5"}
			config.Output.Path = path
			_, err := filter.Run(t.Context(), config)
			return err
		}
		for _, path := range []string{"out.txt", "out.csv.gz"} {
			wantError(t, choose(path), "first 2 records would be read back as 1")
			if folder := runtest.Folder(t); strings.Contains(folder, path) {
				t.Errorf("the run leaves %s", folder)
			}
		}
		runtest.Must(t, choose("out.jsonl"))
		if got := objectsIn(t, "out.jsonl"); len(got) != 2 {
			t.Errorf("%q is read back as %v", chosen, got)
		}
	}
}
