package datasets_test

import (
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
)

func TestReadBoard(t *testing.T) {
	const (
		puzzle = "..165.2....2....1.....3.8..9..17....5....8...........7.....4681....6.3...28......"
		other  = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
	)
	zeros := strings.ReplaceAll(puzzle, ".", "0")
	list := "[" + strings.Join(strings.Split(zeros, ""), ", ") + "]"
	plusOne := strings.NewReplacer(
		"0", "1", "1", "2", "2", "3", "3", "4", "4", "5", "5", "6", "6", "7", "7", "8", "8", "9", "9", "10")
	for _, c := range []struct {
		value  string
		offset int
		fault  string
	}{
		{value: puzzle},
		{value: zeros},
		{value: zeros, offset: 1},
		{value: list},
		{value: plusOne.Replace(list), offset: 1},
		{value: "Solve " + puzzle + " for me."},
		{value: `[{"role": "user", "content": "Solve:\n` + puzzle + `"}]`},
		{value: "Solve " + other + " and " + puzzle, fault: "several puzzles"},
		{value: puzzle[1:], fault: "80 cells"},
		{value: list, offset: 1, fault: "r1c1"},
		{value: "null", fault: datasets.ErrEmpty.Error()},
	} {
		var g datasets.Board
		gotZeros, err := datasets.ReadBoard(&g, []byte(c.value), datasets.Options{CellOffset: &c.offset})
		switch {
		case c.fault != "":
			if err == nil || !strings.Contains(err.Error(), c.fault) {
				t.Errorf("%s: got %v, want %q", c.value, err, c.fault)
			}
		case err != nil || g.String() != puzzle || gotZeros != (c.value == zeros):
			t.Errorf("%s: got %s, zeros %t, %v", c.value, g, gotZeros, err)
		}
	}
}
