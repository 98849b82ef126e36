package output

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// rowEncoder returns the encoder of some computed columns and kept ones.
func rowEncoder(t testing.TB, format, columns string, noHeader bool, kept ...string) *Encoder {
	t.Helper()
	cells := make([]Field, len(kept))
	for i, name := range kept {
		cells[i].Name = name
	}
	fields, err := Fields(strings.Split(columns, ","), cells)
	if err != nil {
		t.Fatal(err)
	}
	e, err := Lookup(format).NewEncoder(Table{Fields: fields, NoHeader: noHeader})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestEncoder(t *testing.T) {
	good := column.Row{File: "=a,b", Line: 7, Puzzle: new((&solver.Grid{5}).Board()), Zeros: true,
		Result: &solver.Result{Status: solver.Undecided, Solutions: 1, Guesses: 20, Time: 300}}
	bad := column.Row{File: "c", Line: 8, Result: &solver.Result{Status: solver.Malformed}}
	puzzle := "5" + strings.Repeat("0", 80)

	for _, c := range []struct {
		format   string
		noHeader bool
		columns  string
		kept     []string
		want     string
	}{
		{"csv", false, "file,line,puzzle,solution,status,solutions,guesses,time_ns,clues", nil,
			"file,line,puzzle,solution,status,solutions,guesses,time_ns,clues\n" +
				`"'=a,b",7,` + puzzle + ",,undecided,1,20,300,1\nc,8,,,malformed,0,0,0,\n"},
		{"tsv", false, "line", []string{"line", "x", "x"},
			"line\tinput_line\tx\tinput_x\n7\t'@1\t-1.5\t\x1b\n8\t'@1\t-1.5\t\x1b\n"},
		{"jsonl", false, "file,clues,solution", []string{`"`},
			`{"file":"=a,b","clues":1,"solution":"","\"":"@1"}` + "\n" + `{"file":"c","clues":null,"solution":"","\"":"@1"}` + "\n"},
		{"csv", true, "solution", nil, "\"\"\n\"\"\n"},
		{"csv", true, "line,minlex", nil, "7," + strings.Repeat(".", 80) + "1\n8,\n"},
		{"grid", false, "status,solution", []string{"a", "b", "c"},
			"# status=undecided a=@1 b=-1.5 c=\\x1b\n\n# status=malformed a=@1 b=-1.5 c=\\x1b\n\n"},
	} {
		e := rowEncoder(t, c.format, c.columns, c.noHeader, c.kept...)
		kept := func(i int) []byte { return []byte([]string{"@1", "-1.5", "\x1b"}[i]) }
		text := slices.Clone(e.Head)
		for _, row := range []*column.Row{&good, &bad} {
			var err error
			if text, err = e.Append(text, row, kept); err != nil {
				t.Fatal(err)
			}
		}
		if got := string(text); got != c.want {
			t.Errorf("%s: got\n%q, want\n%q", c.columns, got, c.want)
		}
	}
}

func TestOnlyTheFirstReleasesNamesAreAlwaysTaken(t *testing.T) {
	e := rowEncoder(t, "csv", "line,work", false, "clues", "level", "technique", "rating", "work")
	if got, want := string(e.Head), "line,work,input_clues,level,technique,rating,input_work\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRowsAllocateNothing(t *testing.T) {
	row := column.Row{File: strings.Repeat("long/", 20), Puzzle: new(new(solver.Grid).Board()), Result: &solver.Result{Status: solver.Unique}}
	cell, text := []byte("-1.5"), make([]byte, 0, 1000)
	kept := func(int) []byte { return cell }
	for _, format := range []string{"csv", "jsonl"} {
		e := rowEncoder(t, format, "file,clues,"+strings.Join(column.Usual, ","), false, "rating")
		if n := testing.AllocsPerRun(10, func() { _, _ = e.Append(text, &row, kept) }); n > 0 {
			t.Errorf("%s: %v allocations for a row", format, n)
		}
	}
}

func BenchmarkRow(b *testing.B) {
	e := rowEncoder(b, "csv", strings.Join(column.Usual, ","), false)
	row := column.Row{Line: 500_000, Puzzle: new(new(solver.Grid).Board()), Result: &solver.Result{Status: solver.Unique, Solutions: 1, Time: 123}}
	var text []byte
	for b.Loop() {
		text, _ = e.Append(text[:0], &row, nil)
	}
}

func TestGridsAreWrittenAsTheirRows(t *testing.T) {
	grids := column.Grids{File: "#a\xFF"}
	for status := solver.Unique; status < solver.Malformed; status++ {
		n := int64(status)
		grids.Records = append(grids.Records, datasets.Record{Line: 997 + n, Zeros: n%2 == 0})
		grids.Puzzles = append(grids.Puzzles, solver.Grid{uint8(n)})
		grids.Results = append(grids.Results,
			solver.Result{Solution: solver.Grid{5, 6}, Status: status, Solutions: n, Guesses: 45, Time: 678})
	}
	usual := strings.Join(column.Usual, ",")
	for _, format := range []string{"csv", "tsv", "parquet"} {
		for _, columns := range []string{usual, "file," + usual} {
			e := rowEncoder(t, format, columns, false)
			var want []byte
			for i, r := range grids.Records {
				puzzle := grids.Puzzles[i].Board()
				row := column.Row{File: grids.File, Line: r.Line, Zeros: r.Zeros, Puzzle: &puzzle, Result: &grids.Results[i]}
				want, _ = e.Append(want, &row, nil) // computed columns cannot fail
			}
			if got := e.AppendGrids(nil, &grids); string(got) != string(want) {
				t.Errorf("%s of %s\n got %q\nwant %q", format, columns, got, want)
			}
		}
		if rowEncoder(t, format, usual, false, "kept").AppendGrids != nil {
			t.Errorf("%s would lose a kept column", format)
		}
	}
}
