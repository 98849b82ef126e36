package findings

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
)

func encode(t rapid.TB, format, path string, f *Finding) []byte {
	encoder, err := NewEncoder(format, path)
	if err != nil {
		t.Fatal(err)
	}
	return encoder(nil, f)
}

func TestJSONLinesReadBack(t *testing.T) {
	grid := rapid.Custom(func(t *rapid.T) solver.Board {
		shape := rapid.SampledFrom(solver.Shapes()).Draw(t, "shape")
		b := solver.Board{Shape: shape, Cells: make([]uint8, shape.NumCells())}
		copy(b.Cells, rapid.SliceOf(rapid.Uint8Max(uint8(shape.Size()))).Draw(t, "cells"))
		return b
	})
	cell := rapid.Map(rapid.IntRange(0, 624), func(c int) Cell { return Cell{uint8(c / 25), uint8(c % 25)} })
	testkit.Check(t, func(t *rapid.T) {
		f := Finding{
			rapid.String().Draw(t, "file"), rapid.Int64Min(0).Draw(t, "line"), Multiple, rapid.String().Draw(t, "detail"),
			rapid.Ptr(grid, true).Draw(t, "puzzle"), rapid.SliceOfN(grid, 0, 2).Draw(t, "grids"), rapid.SliceOf(cell).Draw(t, "cells"),
			rapid.SampledFrom([]Symbols{"", "abcd"}).Draw(t, "symbols"),
		}
		standard, _ := json.Marshal(f)
		for _, line := range [][]byte{encode(t, "", "found.JSONL.gz", &f), append(standard, '\n')} {
			var got Finding
			err := json.Unmarshal(line, &got)
			if err != nil || !cmp.Equal(got, f, cmpopts.EquateEmpty()) || bytes.Count(line, []byte("\n")) != 1 {
				t.Fatalf("%s reads back as %+v, %v", line, got, err)
			}
		}
	})
}

func TestTextIsOneSafeLine(t *testing.T) {
	for want, f := range map[string]Finding{
		"a.csv:3: invalid: why\n":           {File: "a.csv", Line: 3, Kind: Invalid, Detail: "why"},
		"é.csv: no-puzzles: none\n":         {File: "é.csv", Kind: NoPuzzles, Detail: "none"},
		`a\nb:1: malformed: \x1b[2J` + "\n": {File: "a\nb", Line: 1, Kind: Malformed, Detail: "\x1b[2J"},
	} {
		if got := encode(t, "", "", &f); string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for char := range 256 {
		for at := range 20 {
			f := Finding{Detail: strings.Repeat("~", at) + string([]byte{byte(char)}) + strings.Repeat(" ", 19-at)}
			if got, want := string(encode(t, "text", "", &f)), safetext.Terminal(f.String())+"\n"; got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	}
	if _, err := NewEncoder("csv", ""); err == nil {
		t.Error("findings have no CSV form")
	}
}

func TestMergedTalliesEqualTheWhole(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		var whole, merged, part Tally
		for _, size := range rapid.SliceOfN(rapid.Int64Range(0, 150), 1, 4).Draw(t, "parts") {
			kind := rapid.SampledFrom([]Kind{Multiple, Invalid}).Draw(t, "kind")
			for _, tally := range []*Tally{&whole, &part} {
				for line := range size {
					tally.Add(&Finding{Line: size + line, Kind: kind})
				}
				tally.StoredCompared += size
				tally.CountsCompared += 2 * size
				tally.Minimal += 3 * size
				tally.Baseline = Baseline{"old.csv", tally.Baseline.Matched + size, tally.Baseline.Added + 1, 0, tally.Baseline.Known + 2}
				tally.CrossCheck = CrossCheck{"dlx", tally.CrossCheck.Puzzles + size}
				tally.Predictions.Name, tally.Predictions.MinAccuracy = "column guess", .5
				tally.Predictions.Add(int(size%3), Score{size, 1, 2, 3, 4, 5, 6})
			}
			// Each part goes through JSON, as a shard's would.
			var stored Tally
			if data, _ := json.Marshal(part); json.Unmarshal(data, &stored) != nil {
				t.Fatalf("cannot read %s", data)
			}
			merged.Merge(&stored)
			part.Reset()
		}
		if diff := cmp.Diff(whole, merged); diff != "" || len(merged.Findings) > 2*KeptPerKind {
			t.Fatal(len(merged.Findings), diff)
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
	var again bytes.Buffer
	if err := s.WriteJSON(&again); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(stored), again.String()); diff != "" {
		t.Error(diff)
	}
	for _, want := range []string{
		"checked  4 stored solutions compared\n", "1 puzzle proven minimal\n", "4 puzzles cross-checked with dlx\n",
		"baseline old.csv: 1 matched, 3 added, 1 removed; 1 known fault\n", "graded   column guess: 2 of 3 correct, 0 unreadable\n",
		"FAILED   4 findings: 1 low-accuracy, 1 multiple, 1 not-minimal, 1 wrong-solution; accuracy 66.7% (2 of 3)\n",
	} {
		if !strings.Contains(s.String(), want) {
			t.Errorf("%s\nlacks %q", s, want)
		}
	}
	for old, damage := range map[string]string{`"version": 1`: `"version": 2`, `"r1c1"`: `"r0c1"`} {
		if _, err := ReadSummary(bytes.NewReader(bytes.Replace(stored, []byte(old), []byte(damage), 1))); err == nil {
			t.Errorf("read a summary with %s", damage)
		}
	}
}

func TestJUnit(t *testing.T) {
	report := func(s *Summary) junitSuite {
		var text bytes.Buffer
		var root struct {
			Suite junitSuite `xml:"testsuite"`
		}
		if err := s.WriteJUnit(&text); err != nil {
			t.Fatal(err)
		}
		if err := xml.Unmarshal(text.Bytes(), &root); err != nil {
			t.Fatal(err)
		}
		return root.Suite
	}
	s := new(Summary)
	if got := report(s); got.Tests != 1 || got.Failures != 0 || len(got.Cases) != 1 || got.Cases[0].Failure != nil {
		t.Errorf("a pass is %+v", got)
	}
	for line := range int64(130) {
		s.Add(&Finding{File: `<a&"b">`, Line: line + 1, Kind: Malformed, Detail: "]]>\x00"})
	}
	got := report(s)
	if got.Tests != 101 || got.Failures != 101 || len(got.Cases) != 101 {
		t.Fatalf("%d failures in %d tests", got.Failures, got.Tests)
	}
	if first := got.Cases[0]; first.File != `<a&"b">` || first.Line != 1 || first.Failure.Message != `]]>\x00` {
		t.Errorf("the first test is %+v, %+v", first, first.Failure)
	}
	if got, want := got.Cases[100].Failure.Message, "30 more findings of this kind (130 in all)"; got != want {
		t.Errorf("the last test says %q, want %q", got, want)
	}
}

func TestSummaryWithAnEmptyWrongAnswerIsRefused(t *testing.T) {
	const text = `{"format": "gridmill-check", "version": 1, "predictions": {"name": "a", "offset": 1, "wrong": [{}]}}`
	if _, err := ReadSummary(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}
