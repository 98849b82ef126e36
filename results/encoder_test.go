package results

import (
	"io"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/column"
	"github.com/gridmill/gridmill/solver"
)

func TestEncoder(t *testing.T) {
	good := Row{File: "=a,b", Line: 7, Puzzle: &solver.Grid{5}, Zeros: true,
		Result: &solver.Result{Status: solver.Undecided, Solutions: 1, Guesses: 20, Time: 300}}
	bad := Row{File: "c", Line: 8, Result: &solver.Result{Status: solver.Malformed}}
	puzzle := "5" + strings.Repeat("0", 80)

	for _, c := range []struct {
		out     Output
		columns string
		kept    []string
		want    string
	}{
		{Output{}, "file,line,puzzle,solution,status,solutions,guesses,time_ns,clues", nil,
			"file,line,puzzle,solution,status,solutions,guesses,time_ns,clues\n" +
				`"'=a,b",7,` + puzzle + ",,undecided,1,20,300,1\nc,8,,,malformed,0,0,0,\n"},
		{Output{Path: "a.TSV.gz"}, "line", []string{"line", "x", "x"},
			"line\tinput_line\tx\tinput_x\n7\t'@1\t-1.5\t\x1b\n8\t'@1\t-1.5\t\x1b\n"},
		{Output{Path: "a.jsonl"}, "file,clues,solution", []string{`"`},
			`{"file":"=a,b","clues":1,"solution":"","\"":"@1"}` + "\n" + `{"file":"c","clues":null,"solution":"","\"":"@1"}` + "\n"},
		{Output{NoHeader: true}, "solution", nil, "\"\"\n\"\"\n"},
		{Output{NoHeader: true}, "line,minlex", nil, "7," + strings.Repeat(".", 80) + "1\n8,\n"},
		{Output{Path: "a.csv", Format: "grid"}, "status,solution", []string{"a", "b", "c"},
			"# status=undecided a=@1 b=-1.5 c=\\x1b\n\n# status=malformed a=@1 b=-1.5 c=\\x1b\n\n"},
	} {
		c.out.Columns, c.out.Writer = strings.Split(c.columns, ","), new(strings.Builder)
		e, err := NewEncoder(c.out, c.kept)
		if err != nil {
			t.Fatal(err)
		}
		kept := func(i int) []byte { return []byte([]string{"@1", "-1.5", "\x1b"}[i]) }
		if got := string(e.Append(e.Append(e.AppendHeader(nil), &good, kept), &bad, kept)); got != c.want {
			t.Errorf("%s: got\n%q, want\n%q", c.columns, got, c.want)
		}
	}
}

func TestOnlyTheFirstReleasesNamesAreAlwaysTaken(t *testing.T) {
	e, err := NewEncoder(Output{Columns: []string{"line", "work"}}, []string{"clues", "level", "technique", "rating", "work"})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := string(e.AppendHeader(nil)), "line,work,input_clues,level,technique,rating,input_work\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRowsAllocateNothing(t *testing.T) {
	row := Row{File: strings.Repeat("long/", 20), Puzzle: new(solver.Grid), Result: &solver.Result{Status: solver.Unique}}
	cell, text := []byte("-1.5"), make([]byte, 0, 1000)
	kept := func(int) []byte { return cell }
	for _, format := range []string{"csv", "jsonl"} {
		e, err := NewEncoder(Output{Writer: io.Discard, Format: format, Columns: append([]string{"file", "clues"}, column.Usual...)}, []string{"rating"})
		if err != nil {
			t.Fatal(err)
		}
		if n := testing.AllocsPerRun(10, func() { e.Append(text, &row, kept) }); n > 0 {
			t.Errorf("%s: %v allocations for a row", format, n)
		}
	}
}

func BenchmarkRow(b *testing.B) {
	e, err := NewEncoder(Output{Columns: column.Usual}, nil)
	if err != nil {
		b.Fatal(err)
	}
	row := Row{Line: 500_000, Puzzle: new(solver.Grid), Result: &solver.Result{Status: solver.Unique, Solutions: 1, Time: 123}}
	var text []byte
	var tally Tally
	for b.Loop() {
		tally.Add(&row)
		text = e.Append(text[:0], &row, nil)
	}
}
