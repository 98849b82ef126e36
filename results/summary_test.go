package results

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

func TestMergedTalliesEqualTheWhole(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		var whole, merged, part, atOnce Tally
		var grids column.Grids
		var times []time.Duration
		for line := range rapid.Int64Range(1, 60).Draw(t, "rows") {
			row := Row{Line: line, Puzzle: new((&solver.Grid{uint8(line % 2)}).Board()), Result: &solver.Result{
				Status:  solver.Status(rapid.IntRange(int(solver.Unique), int(solver.Undecided)).Draw(t, "status")),
				Guesses: rapid.Int64Range(0, 500).Draw(t, "guesses"),
				Time:    time.Duration(rapid.IntRange(0, 999).Draw(t, "time")),
			}}
			whole.Add(&row)
			part.Add(&row)
			grids.Records = append(grids.Records, datasets.Record{Line: line})
			grids.Puzzles = append(grids.Puzzles, *row.Puzzle.Grid())
			grids.Results = append(grids.Results, *row.Result)
			times = append(times, row.Result.Time)
			if rapid.Bool().Draw(t, "cut") {
				merged.Merge(&part)
				part.Reset()
			}
		}
		merged.Merge(&part)
		atOnce.AddGrids(&grids)
		want, _ := json.Marshal(whole)
		for name, tally := range map[string]Tally{"merged": merged, "at once": atOnce} {
			if got, err := json.Marshal(tally); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("%s %s\nwhole %s, %v", name, got, want, err)
			}
		}
		slices.Sort(times)
		slices.Reverse(times)
		isTime := func(p SlowPuzzle, want time.Duration) bool { return p.Time == want }
		if !slices.EqualFunc(whole.Slowest, times[:min(len(times), 10)], isTime) {
			t.Fatalf("slowest %v of %v", whole.Slowest, times)
		}
	})
}

// The sample was written by the release that introduced version 1, and never changes.
func TestSummaryVersion1OpensWhole(t *testing.T) {
	stored, err := os.ReadFile("testdata/summary-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	s, err := ReadSummary(bytes.NewReader(stored))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := s.Statuses.String(), "1 unique, 1 multiple, 1 invalid, 1 malformed"; got != want || s.Time.Count() != 3 {
		t.Errorf("read %s with %d times, want %s with 3", got, s.Time.Count(), want)
	}
	var again bytes.Buffer
	if err := s.WriteJSON(&again); err != nil || again.String() != string(stored) {
		t.Errorf("written again, it is\n%s\n%v", &again, err)
	}
}

func TestReadSummaryRefusals(t *testing.T) {
	const head = `{"format":"gridmill-summary","version":1`
	for text, want := range map[string]string{
		`{"format":"gridmill-summary","version":2}`: "version 2 is newer",
		`{"format":"other","version":1}`:            "not a gridmill-summary file",
		head:                                        "not a whole gridmill-summary file",
		head + `,"by_clues":{"626":{}}}`:            "no puzzle has 626 clues",
		head + `,"guesses":{"histogram":[[-1,1]]}}`: "negative",
		head + `,"statuses":{"odd":1}}`:             `unknown status "odd"`,
	} {
		if _, err := ReadSummary(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

// A puzzle that was stopped at 9.5 may be harder than one that was rated 9.8.
func TestSpreadOfRatingsSaysWhatIsOnlyABound(t *testing.T) {
	var s Summary
	for _, r := range append(slices.Repeat([]rating.Rating{{Value: 12}}, 8), rating.Rating{Value: 95, LowerBound: true}, rating.Rating{Value: 98}) {
		s.Add(&Row{Result: &solver.Result{Status: solver.Unique}, Rating: &r})
	}
	const want = "min 1.2, p50 1.2, p90 9.5 or more, p99 9.8 or more, max 9.8 or more\n"
	if !strings.Contains(s.String(), want) {
		t.Errorf("got %s, want %s", &s, want)
	}
}
