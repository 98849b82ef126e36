package results

import (
	"io"
	"strconv"
	"strings"
	"testing"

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

func TestTerminalGetsNoControlCharacters(t *testing.T) {
	e, err := NewEncoder(Output{Columns: []string{"file"}}, []string{"\a"})
	if err != nil {
		t.Fatal(err)
	}
	e.terminal = true
	got := e.Append(e.AppendHeader(nil), &Row{File: "\r"}, func(int) []byte { return []byte("\x1b[2J") })
	if want := `file,\a` + "\n" + `\r,\x1b[2J` + "\n"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUsualColumnsAreWrittenAsAnyOthers(t *testing.T) {
	e, err := NewEncoder(Output{Columns: columnNames[fileColumn:cluesColumn]}, []string{"id"})
	if err != nil || !e.usual {
		t.Fatal("the columns were not recognised", err)
	}
	slow, kept := *e, func(int) []byte { return []byte("7") }
	slow.usual = false
	for status := solver.Unique; status <= solver.Malformed; status++ {
		row := Row{File: "a", Line: 12, Puzzle: &solver.Grid{5}, Zeros: status%2 == 0,
			Result: &solver.Result{Solution: solver.Grid{5, 6}, Status: status, Solutions: 3, Guesses: 45, Time: 678}}
		if status == solver.Malformed {
			row.Puzzle = nil
		}
		if got, want := string(e.Append(nil, &row, kept)), string(slow.Append(nil, &row, kept)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRowsAllocateNothing(t *testing.T) {
	row := Row{File: strings.Repeat("long/", 20), Puzzle: new(solver.Grid), Result: &solver.Result{Status: solver.Unique}}
	cell, text := []byte("-1.5"), make([]byte, 0, 1000)
	kept := func(int) []byte { return cell }
	for _, format := range []string{"csv", "jsonl"} {
		e, err := NewEncoder(Output{Writer: io.Discard, Format: format, Columns: columnNames[:minlexColumn]}, []string{"rating"})
		if err != nil {
			t.Fatal(err)
		}
		if n := testing.AllocsPerRun(10, func() { e.Append(text, &row, kept) }); n > 0 {
			t.Errorf("%s: %v allocations for a row", format, n)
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

func BenchmarkRow(b *testing.B) {
	e, err := NewEncoder(Output{Columns: columnNames[lineColumn:cluesColumn]}, nil)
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
