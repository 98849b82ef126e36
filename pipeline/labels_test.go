package pipeline_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/dedup"
	"github.com/gridmill/gridmill/pipeline/filter"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/pipeline/repair"
	"github.com/gridmill/gridmill/pipeline/shuffle"
	"github.com/gridmill/gridmill/pipeline/split"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
)

var tableExtensions = []string{".csv", ".tsv", ".jsonl", ".json", ".parquet", ".npz"}

func fileSource(paths ...string) datasets.Source { return datasets.Source{Files: paths} }

// label writes a file of puzzles with some computed columns.
func label(t *testing.T, path string, puzzles []solver.Grid, columns ...string) {
	t.Helper()
	var lines strings.Builder
	for _, puzzle := range puzzles {
		fmt.Fprintln(&lines, puzzle.String())
	}
	source := datasets.Source{Reader: strings.NewReader(lines.String())}
	_, err := pipeline.Solve(t.Context(), pipeline.Config{Source: source, Output: results.Output{Path: path, Columns: columns}})
	runtest.Must(t, err)
}

// objectsIn returns the records of some files, with numbers as they are written.
func objectsIn(t *testing.T, paths ...string) (objects []map[string]any) {
	t.Helper()
	var text bytes.Buffer
	_, err := filter.Run(t.Context(), filter.Config{Source: fileSource(paths...), Output: results.Output{Writer: &text, Format: "json"}})
	runtest.Must(t, err)
	decoder := json.NewDecoder(&text)
	decoder.UseNumber()
	runtest.Must(t, decoder.Decode(&objects))
	return objects
}

func puzzleColumn(t *testing.T, objects []map[string]any) (puzzles []solver.Grid) {
	t.Helper()
	for _, object := range objects {
		puzzles = append(puzzles, gridtest.Grid(t, fmt.Sprint(object["puzzle"])))
	}
	return puzzles
}

// wantOwnLabels fails unless some columns of a file are what gridmill computes for its puzzles.
func wantOwnLabels(t *testing.T, path string, columns ...string) {
	t.Helper()
	got := objectsIn(t, path)
	fresh := "fresh" + path[strings.LastIndex(path, "."):]
	label(t, fresh, puzzleColumn(t, got), append([]string{"puzzle"}, columns...)...)
	for i, want := range objectsIn(t, fresh) {
		for _, name := range columns {
			if fmt.Sprint(got[i][name]) != fmt.Sprint(want[name]) {
				t.Fatalf("%s, record %d: %s is %v, want %v", path, i+1, name, got[i][name], want[name])
			}
		}
	}
}

func replaySteps(t *testing.T, object map[string]any) solver.Grid {
	t.Helper()
	text, isText := object["steps"].(string)
	if !isText {
		list, err := json.Marshal(object["steps"])
		runtest.Must(t, err)
		text = string(list)
	}
	var steps [][column.StepSize]uint8
	runtest.Must(t, json.Unmarshal([]byte(text), &steps))
	grid := gridtest.Grid(t, fmt.Sprint(object["puzzle"]))
	for _, step := range steps {
		if step[1] != 0 { // or it pads an array
			grid[step[0]] += step[1]
		}
	}
	return grid
}

func TestShuffledLabelsFitTheirPuzzles(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, from := range tableExtensions {
		label(t, "in"+from, samples.Puzzles()[:12], "puzzle", "solution", "steps", "guesses", "work", "minlex", "level")
		for _, to := range tableExtensions {
			path := "from" + from + to
			config := shuffle.Config{Source: fileSource("in" + from), Output: results.Output{Path: path}, Copies: 2, WithOriginal: true}
			_, err := shuffle.Run(t.Context(), config)
			runtest.Must(t, err)
			objects := objectsIn(t, path)
			if len(objects) != 36 {
				t.Fatalf("%s has %d records", path, len(objects))
			}
			for i, object := range objects {
				if got := replaySteps(t, object); got.String() != object["solution"] {
					t.Fatalf("%s, record %d: the steps give %s, not %s", path, i+1, got, object["solution"])
				}
			}
			wantOwnLabels(t, path, "guesses", "work", "level")
			if !reflect.DeepEqual(objects[0]["minlex"], objects[1]["minlex"]) {
				t.Errorf("%s: minlex %v became %v", path, objects[0]["minlex"], objects[1]["minlex"])
			}
		}
	}
}

func TestRepairComputesItsOwnLabelsAnew(t *testing.T) {
	t.Chdir(t.TempDir())
	puzzles := slices.Clone(samples.Puzzles()[:12])
	for i := range puzzles[:8] {
		for range 1 + i%3 {
			puzzles[i][slices.IndexFunc(puzzles[i][:], func(digit uint8) bool { return digit != 0 })] = 0
		}
	}
	labels := []string{"solution", "status", "solutions", "clues", "guesses", "se_rating", "technique", "level", "steps", "minlex"}
	for _, extension := range tableExtensions {
		label(t, "in"+extension, puzzles, append([]string{"puzzle"}, labels...)...)
		source := fileSource("in" + extension)
		source.Warn = func(message string) { t.Error(message) }
		summary, err := repair.Run(t.Context(), repair.Config{Source: source, Output: results.Output{Path: "out" + extension}})
		runtest.Must(t, err)
		if summary.Repaired != 8 {
			t.Errorf("%s: %+v", extension, summary)
		}
		wantOwnLabels(t, "out"+extension, labels...)
	}
}

func TestRepairRewritesOnlyWhatIsNamedASolution(t *testing.T) {
	t.Chdir(t.TempDir())
	label(t, "solved.csv", samples.Puzzles()[:2], "puzzle", "solution")
	solved := objectsIn(t, "solved.csv")
	puzzle, right, wrong := solved[0]["puzzle"], solved[0]["solution"], solved[1]["solution"]
	repaired := func(text, named string) string {
		var out strings.Builder
		source := datasets.Source{Reader: strings.NewReader(text)}
		source.SolutionColumn = named
		_, err := repair.Run(t.Context(), repair.Config{Source: source, Output: results.Output{Writer: &out}})
		runtest.Must(t, err)
		return out.String()
	}
	for _, form := range []string{"puzzle,%[1]s\n%[2]s,%[3]s\n", `{"puzzle":"%[2]s","%[1]s":"%[3]s"}` + "\n"} {
		for name, isSolution := range map[string]bool{
			"solution": true, "Answer": true, "solved_board": true, "ground_truth": true,
			"prediction": false, "completion": false, "model_answer": false, "predicted_solution": false, "gpt": false,
		} {
			in, mended := fmt.Sprintf(form, name, puzzle, wrong), fmt.Sprintf(form, name, puzzle, right)
			want := in
			if isSolution {
				want = mended
			}
			if got := repaired(in, ""); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			if got := repaired(in, name); got != mended {
				t.Errorf("with the flag: got %q, want %q", got, mended)
			}
		}
	}
	if got, want := repaired(fmt.Sprintln(puzzle, wrong), ""), fmt.Sprintln(puzzle, right); got != want {
		t.Errorf("without a header: got %q, want %q", got, want)
	}
	chat := fmt.Sprintf(`{"messages":[{"role":"user","content":"Solve %s"},{"role":"assistant","content":"%s"}]}`+"\n", puzzle, wrong)
	if got := repaired(chat, ""); got != chat {
		t.Errorf("a conversation became %q", got)
	}
}

// copyingJobs are all that copy records. Each takes a file to an output.
func copyingJobs(t *testing.T) map[string]func(datasets.Source, results.Output) error {
	t.Helper()
	return map[string]func(datasets.Source, results.Output) error{
		"select": func(in datasets.Source, out results.Output) error {
			_, err := filter.Run(t.Context(), filter.Config{Source: in, Output: out, Search: solver.Options{Limit: 1}, MaxRating: 12})
			return err
		},
		"sample": func(in datasets.Source, out results.Output) error {
			_, err := filter.Run(t.Context(), filter.Config{Source: in, Output: out, Sample: 9})
			return err
		},
		"split": func(in datasets.Source, out results.Output) error {
			other := out
			other.Path = "other" + out.Path
			_, err := split.Run(t.Context(), split.Config{Source: in, Parts: []split.Part{{Output: out, Share: 0.5}, {Output: other, Share: 0.5}}})
			return err
		},
		"repair": func(in datasets.Source, out results.Output) error {
			_, err := repair.Run(t.Context(), repair.Config{Source: in, Output: out})
			return err
		},
		"shuffle": func(in datasets.Source, out results.Output) error {
			_, err := shuffle.Run(t.Context(), shuffle.Config{Source: in, Output: out})
			return err
		},
		"dedup": func(in datasets.Source, out results.Output) error {
			_, err := dedup.Run(t.Context(), dedup.Config{Source: in, Output: out})
			return err
		},
	}
}

func TestEveryCopyingJobDropsAndAddsColumns(t *testing.T) {
	t.Chdir(t.TempDir())
	added := []string{"clues", "status", "se_rating", "level", "steps"}
	for i, from := range tableExtensions {
		label(t, "in"+from, samples.Puzzles()[:12], "line", "puzzle", "solution", "level", "solutions")
		for name, job := range copyingJobs(t) {
			for _, to := range []string{from, tableExtensions[(i+3)%len(tableExtensions)]} {
				out := results.Output{Path: name + from + to, Drop: []string{"line", "solution", "level"}, Add: added}
				runtest.Must(t, job(fileSource("in"+from), out))
				if first := objectsIn(t, out.Path)[0]; len(first) != 2+len(added) || fmt.Sprint(first["solutions"]) != "1" {
					t.Errorf("%s starts with %v", out.Path, first)
				}
				wantOwnLabels(t, out.Path, added...)
			}
		}
	}
}

func TestDropAndAddKeepEveryOtherByte(t *testing.T) {
	puzzle := samples.Puzzles()[0]
	fill := strings.NewReplacer("P", strings.ReplaceAll(puzzle.String(), ".", "0"), "N", fmt.Sprint(puzzle.Clues())).Replace
	for in, want := range map[string]string{
		"x;puzzle;note\r\n1;\"P\";=a\r\n":                     "puzzle;note;clues\r\n\"P\";=a;N\r\n",
		"puzzle,x,note\nP,\"a,\nb\", c \nP,1\n":               "puzzle,note,clues\nP, c ,N\nP,,N\n",
		"x,id,puzzle\n1,#2,P\n":                               "id,puzzle,clues\n\"#2\",P,N\n",
		`{"x": [1, 2], "puzzle": "P", "y": 1.50}` + "\n":      `{"puzzle": "P", "y": 1.50, "clues": N}` + "\n",
		`{"puzzle":"P","x":"}"}` + "\n" + `{"puzzle":"P"}`:    strings.Repeat(`{"puzzle":"P","clues":N}`+"\n", 2),
		`{"data":{"puzzle":"P"},"x":null,"z":{"x":1}}` + "\n": `{"data":{"puzzle":"P"},"z":{"x":1},"clues":N}` + "\n",
	} {
		var got strings.Builder
		out := results.Output{Writer: &got, Drop: []string{"x"}, Add: []string{"clues"}}
		_, err := filter.Run(t.Context(), filter.Config{Source: datasets.Source{Reader: strings.NewReader(fill(in))}, Output: out})
		if err != nil || got.String() != fill(want) {
			t.Errorf("%q: got %q, %v; want %q", in, got.String(), err, fill(want))
		}
	}
}

func TestAnAddedColumnIsNeverABound(t *testing.T) {
	t.Chdir(t.TempDir())
	puzzle := samples.Puzzles()[0]
	for range 2 {
		puzzle[slices.IndexFunc(puzzle[:], func(digit uint8) bool { return digit != 0 })] = 0
	}
	source, columns := fileSource(puzzle.String()), []string{"puzzle", "solutions"}
	_, err := pipeline.Solve(t.Context(), pipeline.Config{
		Source: source, Search: solver.Options{Limit: 1 << 30}, Output: results.Output{Path: "want.csv", Columns: columns},
	})
	runtest.Must(t, err)
	_, err = filter.Run(t.Context(), filter.Config{Source: source, Output: results.Output{Path: "got.csv", Add: columns[1:]}})
	runtest.Must(t, err)
	if got, want := runtest.Read(t, "got.csv"), runtest.Read(t, "want.csv"); got != want || strings.HasSuffix(got, ",2\n") {
		t.Errorf("got %q, want %q", got, want)
	}

	const inkala = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
	out := results.Output{Path: "undecided.csv", Add: []string{"level"}}
	_, err = filter.Run(t.Context(), filter.Config{Source: fileSource(inkala), Output: out, Search: solver.Options{MaxGuesses: 1}})
	if _, missing := os.Stat(out.Path); err == nil || !strings.Contains(err.Error(), "undecided") || missing == nil {
		t.Errorf("got %v for an undecided puzzle", err)
	}
}
