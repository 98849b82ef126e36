package pipeline_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

func TestAllListsEachSolutionOnceAndInOrder(t *testing.T) {
	const inkala = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
	const limit = 15_000 // more rows than a worker's chunk holds
	puzzles := []string{inkala, "." + inkala[1:], strings.Repeat(".", 81), "88" + inkala[2:], "." + inkala[1:]}
	wantRows, wantStatus := []int{1, 292, limit, 1, 292}, []string{"unique", "multiple", "multiple", "invalid", "multiple"}
	var out bytes.Buffer
	var warnings []string
	summary, err := pipeline.Solve(t.Context(), pipeline.Config{
		Source: datasets.Source{Files: puzzles, Warn: func(message string) { warnings = append(warnings, message) }},
		Output: results.Output{Writer: &out, NoHeader: true},
		All:    true, Search: solver.Options{Limit: limit}, Workers: 3,
	})
	runtest.Must(t, err)

	rows := strings.Fields(out.String())
	for i, text := range puzzles {
		puzzle, _ := solver.ParseGrid(text)
		last := ""
		for n, row := range rows[:wantRows[i]] {
			cells := strings.Split(row, ",")
			solution, _ := solver.ParseGrid(cells[2])
			solved := solution.Solves(&puzzle) && cells[2] > last && cells[4] == fmt.Sprint(n+1)
			if cells[0] != fmt.Sprint(i+1) || cells[3] != wantStatus[i] || solved != (wantStatus[i] != "invalid") {
				t.Fatalf("row %d of puzzle %d is %s", n+1, i+1, row)
			}
			last = cells[2]
		}
		rows = rows[wantRows[i]:]
	}
	want := "argument:3: the limit cut the list short after 15,000 solutions"
	if len(rows) > 0 || summary.Records != 5 || summary.CutShort != 1 || strings.Join(warnings, "\n") != want {
		t.Errorf("%d rows too many, %d records, %d cut short, warnings %q", len(rows), summary.Records, summary.CutShort, warnings)
	}
}

func TestAllDoesNotCallAWholeListCutShort(t *testing.T) {
	summary, err := pipeline.Solve(t.Context(), pipeline.Config{
		Source: datasets.Source{Files: []string{"...........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."}},
		Output: results.Output{Writer: new(bytes.Buffer)}, All: true, Search: solver.Options{Limit: 292},
	})
	if runtest.Must(t, err); summary.CutShort != 0 {
		t.Error("a limit of 292 cut 292 solutions short")
	}
}
