package findings

import (
	"slices"
	"testing"
)

func TestJUnitNamesDiffer(t *testing.T) {
	s := new(Summary)
	for _, line := range []int64{1, 1, 2, 1} {
		s.Add(&Finding{File: "one-line.json", Line: line, Kind: Invalid})
	}
	var got []string
	for _, c := range s.failedCases() {
		got = append(got, c.Name)
	}
	want := []string{"one-line.json:1: invalid", "one-line.json:1: invalid (2)", "one-line.json:2: invalid", "one-line.json:1: invalid (3)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
