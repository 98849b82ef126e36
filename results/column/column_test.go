package column

import (
	"strconv"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/solver"
)

func TestUsualColumnsAreWrittenAsAnyOthers(t *testing.T) {
	for status := solver.Unique; status < solver.Malformed; status++ {
		row := Row{Line: 12, Puzzle: new((&solver.Grid{5}).Board()), Zeros: status%2 == 0,
			Result: &solver.Result{Solution: solver.Grid{5, 6}, Status: status, Solutions: 3, Guesses: 45, Time: 678}}
		var cells []string
		for _, name := range Usual {
			cells = append(cells, string(Lookup(name).Append(nil, &row)))
		}
		if got, want := string(AppendUsual(nil, &row, ';')), strings.Join(cells, ";"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAppendCount(t *testing.T) {
	for low := range int64(10_000) {
		for _, n := range []int64{low, -low, low * 10_000, low*10_000 + 9_999 - low, 1e8 - 5_000 + low} {
			if got, want := string(appendCount([]byte("x"), n)), "x"+strconv.FormatInt(n, 10); got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	}
}
