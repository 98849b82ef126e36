package pipeline_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/explain"
	"github.com/gridmill/gridmill/pipeline/filter"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/pipeline/repair"
	"github.com/gridmill/gridmill/results"
)

// firstSample returns a minimal puzzle, its solution, and the puzzle with one more clue.
func firstSample(t *testing.T) (puzzle, solution, padded string) {
	t.Helper()
	label(t, "sample.csv", samples.Puzzles()[:1], "puzzle", "solution")
	object := objectsIn(t, "sample.csv")[0]
	puzzle, solution = fmt.Sprint(object["puzzle"]), fmt.Sprint(object["solution"])
	return puzzle, solution, solution[:1] + puzzle[1:]
}

func TestRepairLeavesNoColumnStale(t *testing.T) {
	t.Chdir(t.TempDir())
	puzzle, solution, padded := firstSample(t)
	for name, value := range map[string]string{
		"level": `"fiendish"`, "guesses": "77", "difficulty": "2.5", "steps": "[[0,1,4],[0,3,6]]",
		"text": `"so place 5 in r4c2"`, "events": `[{"kind":"place","cell":28,"digit":5}]`,
	} {
		for _, to := range []string{"out.jsonl", "out.csv", "out.parquet"} {
			mend := func(puzzle, solution string, drop, asIs []string) error {
				const form = `{"id":7,"puzzle":%q,"solution":%q,%q:%s}` + "\n"
				runtest.Write(t, "in.jsonl", fmt.Sprintf(form, puzzle, solution, name, value))
				_, err := repair.Run(t.Context(), repair.Config{
					Source: fileSource("in.jsonl"), Output: results.Output{Path: to, Drop: drop},
					Minimal: true, AsIs: asIs,
				})
				return err
			}
			wantError(t, mend(padded, solution, nil, nil), fmt.Sprintf("in.jsonl:1: column %q", name))
			runtest.Must(t, mend(padded, solution, []string{name}, nil))
			if got := objectsIn(t, to)[0]; len(got) != 3 || got["puzzle"] == padded {
				t.Errorf("without %s: got %v", name, got)
			}
			runtest.Must(t, mend(padded, solution, nil, []string{name}))
			if got := objectsIn(t, to)[0]; got[name] == nil || got["puzzle"] == padded {
				t.Errorf("with %s as it is: got %v", name, got)
			}
			runtest.Must(t, mend(puzzle, "", nil, nil)) // a new solution makes no label stale
		}
	}
}

func TestRepairRefusesTheTraceOfAnotherPuzzle(t *testing.T) {
	t.Chdir(t.TempDir())
	_, _, padded := firstSample(t)
	runtest.Write(t, "in.txt", padded+"\n")
	for _, traces := range []string{"traces.jsonl", "traces.parquet"} {
		config := explain.Config{Source: fileSource("in.txt"), Output: results.Output{Path: traces}}
		_, err := explain.Traces(t.Context(), config)
		runtest.Must(t, err)
		for dropped, refused := range map[string]string{"text": `"events"`, "events": `"text"`} {
			out := results.Output{Path: "new" + traces, Drop: []string{dropped}}
			_, err = repair.Run(t.Context(), repair.Config{Source: fileSource(traces), Output: out, Minimal: true})
			wantError(t, err, refused)
		}
	}
}

func TestAStoredBoundIsNotTakenForAValue(t *testing.T) {
	t.Chdir(t.TempDir())
	// The first has 292 solutions, and the second rates above 10.
	const many = "...........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
	const hard = "8" + "..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
	const open = -1
	counted := func(n int) string { return fmt.Sprintf("puzzle,status,solutions\n%s,multiple,%d\n", many, n) }
	rated := "puzzle,se_rating,technique\n" + hard + ",9.5,lower-bound\n"
	for _, c := range []struct {
		table, where string
		want         int
	}{
		{counted(2), "solutions > 2", open},
		{counted(2), "solutions = 2", open},
		{counted(2), "solutions > 1", 1},
		{counted(2), "gridmill.solutions > 2", 1},
		{counted(100), "solutions < 200", open},
		{counted(292), "solutions = 292", 1},
		{counted(292), "solutions > 1000", 0},
		{"puzzle,solutions\n" + many + ",2\n", "solutions = 2", 1},
		{rated, "se_rating < 10", open},
		{rated, "se_rating >= 9.5", 1},
		{rated, "se_rating < 7", 0},
	} {
		runtest.Write(t, "in.csv", c.table)
		var out strings.Builder
		config := filter.Config{Source: fileSource("in.csv"), Where: c.where}
		config.Output.Writer = &out
		_, err := filter.Run(t.Context(), config)
		if c.want == open {
			wantError(t, err, "only a lower bound; write gridmill.")
		} else if got := strings.Count(out.String(), "\n") - 1; err != nil || got != c.want {
			t.Errorf("%s keeps %d (%v) of\n%s", c.where, got, err, c.table)
		}
	}
}

func TestTheTextAroundAGridIsKeptOrDroppedByName(t *testing.T) {
	t.Chdir(t.TempDir())
	puzzle, solution, _ := firstSample(t)
	const chat = `[{"role":"user","content":"Kindly solve %s"},{"role":"assistant","content":"It is %s"}]`
	for name, form := range map[string]string{
		"prompt":   `{"prompt":"Kindly solve %s","answer":"It is %s"}`,
		"puzzle":   `{"puzzle":"Kindly solve %s","solution":"It is %s"}`,
		"messages": `{"messages":` + chat + `}`,
	} {
		runtest.Write(t, "in.jsonl", fmt.Sprintf(form+"\n", puzzle, solution))
		convert := func(path string, drop ...string) error {
			out := results.Output{Path: path, Drop: drop}
			_, err := filter.Run(t.Context(), filter.Config{Source: fileSource("in.jsonl"), Output: out})
			return err
		}
		runtest.Must(t, convert("out.npz"), convert("out.grid"), convert("bare.csv", name))
		arrays := objectsIn(t, "out.npz")[0]
		for _, text := range []string{fmt.Sprint(arrays), runtest.Read(t, "out.grid")} {
			if !strings.Contains(text, "Kindly solve") || !strings.Contains(text, "It is") {
				t.Errorf("%s: got %s", name, text)
			}
		}
		if arrays["puzzle"] != puzzle {
			t.Errorf("%s: got %v", name, arrays)
		}
		for _, path := range []string{"out.npz", "out.grid", "bare.csv"} {
			for record, err := range pipeline.Records(t.Context(), fileSource(path)) {
				runtest.Must(t, err)
				if record.Puzzle.String() != puzzle || record.Solution.String() != solution {
					t.Errorf("%s: %s has %v", name, path, record)
				}
			}
		}
		if text := runtest.Read(t, "bare.csv"); strings.Contains(text, "Kindly") {
			t.Errorf("%s is dropped, yet got %s", name, text)
		}
		wantError(t, convert("out.npy"), name)
		runtest.Must(t, convert("out.npy", name, "solution"))
	}
	runtest.Write(t, "in.jsonl", fmt.Sprintf(`{"messages":`+chat+"}\n", puzzle, solution))
	out := results.Output{Path: "out.npz", Drop: []string{"solution"}}
	_, err := filter.Run(t.Context(), filter.Config{Source: fileSource("in.jsonl"), Output: out})
	wantError(t, err, `drop "messages" too`)
}
