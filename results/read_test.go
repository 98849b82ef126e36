package results

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/quoted"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

func readAll(text []byte) (rows []Row, err error) {
	r, err := NewReader(bytes.NewReader(text), "r.csv")
	if err != nil {
		return nil, err
	}
	defer r.Close()
	for {
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		own := *row
		own.Result = new(*row.Result)
		if row.Puzzle != nil {
			own.Puzzle = new(row.Puzzle.Clone())
		}
		rows = append(rows, own)
	}
}

// As encoding/csv reads a quoted CRLF as LF, no text has one.
var awkwardText = rapid.StringOf(rapid.SampledFrom([]rune("ab é\",;\t\r\n\\{}:#\x01"))).
	Filter(func(text string) bool { return !strings.Contains(text, "\r\n") })

func drawStoredRow(t *rapid.T) Row {
	count := rapid.Int64Min(0)
	row := Row{File: awkwardText.Draw(t, "file"), Line: count.Draw(t, "line"), Result: &solver.Result{
		Status:    solver.Status(rapid.IntRange(int(solver.Unique), int(solver.Malformed)).Draw(t, "status")),
		Solutions: count.Draw(t, "solutions"), Guesses: count.Draw(t, "guesses"), Time: time.Duration(count.Draw(t, "time")),
	}}
	if row.Result.Status != solver.Malformed {
		row.Puzzle = &solver.Board{Cells: rapid.SliceOfN(rapid.Uint8Max(9), 81, 81).Draw(t, "puzzle")}
		row.Zeros = row.Puzzle.Clues() < solver.NumCells && rapid.Bool().Draw(t, "zeros")
	}
	if row.Result.Status.HasSolution() {
		row.Result.Solution = solver.Grid(rapid.SliceOfN(rapid.Uint8Range(1, 9), 81, 81).Draw(t, "solution"))
	}
	return row
}

func TestReaderReadsWhatWasWritten(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		out := Output{Format: rapid.SampledFrom([]string{"csv", "tsv", "jsonl"}).Draw(t, "format"), Writer: io.Discard}
		out.Columns = rapid.Permutation(append([]string{"clues"}, headerless...)).Draw(t, "columns")
		out.Columns = out.Columns[:rapid.IntRange(1, len(out.Columns)).Draw(t, "count")]
		kept := rapid.SliceOfN(awkwardText, 0, 2).Draw(t, "kept")
		cells := make([]output.Field, len(kept))
		for i, name := range kept {
			cells[i].Name = name
		}
		fields, err := output.Fields(out.Columns, cells)
		if err != nil {
			t.Fatal(err)
		}
		encoder, err := output.Lookup(out.Format).NewEncoder(output.Table{Fields: fields})
		if err != nil {
			t.Fatal(err)
		}
		encode := func(rows []Row) []byte {
			text := slices.Clone(encoder.Head)
			for _, row := range rows {
				if text, err = encoder.Append(text, &row, func(i int) []byte { return []byte(kept[i]) }); err != nil {
					t.Fatal(err)
				}
			}
			return text
		}
		rows := rapid.SliceOfN(rapid.Custom(drawStoredRow), 1, 5).Draw(t, "rows")
		packer := codec.Packer{Codec: rapid.SampledFrom([]codec.Codec{codec.None, codec.Gzip, codec.Zstd}).Draw(t, "codec")}
		text, err := packer.Pack(encode(rows))
		if err != nil {
			t.Fatal(err)
		}

		got, err := readAll(text)
		if err != nil {
			t.Fatal(err)
		}
		for i := range rows {
			rows[i] = keepOnly(rows[i], out.Columns)
		}
		if diff := cmp.Diff(rows, got); diff != "" {
			t.Fatal(diff)
		}
	})
}

// keepOnly returns what some columns say of a row.
func keepOnly(row Row, columns []string) Row {
	kept := Row{Result: new(solver.Result)}
	for name, take := range map[string]func(){
		"file":      func() { kept.File = row.File },
		"line":      func() { kept.Line = row.Line },
		"puzzle":    func() { kept.Puzzle, kept.Zeros = row.Puzzle, row.Zeros },
		"solution":  func() { kept.Result.Solution = row.Result.Solution },
		"status":    func() { kept.Result.Status = row.Result.Status },
		"solutions": func() { kept.Result.Solutions = row.Result.Solutions },
		"guesses":   func() { kept.Result.Guesses = row.Result.Guesses },
		"time_ns":   func() { kept.Result.Time = row.Result.Time },
	} {
		if slices.Contains(columns, name) {
			take()
		}
	}
	if slices.Contains(columns, "puzzle") && row.Puzzle == nil {
		kept.Result.Status = solver.Malformed
	}
	return kept
}

func TestReaderTakesOtherSpellings(t *testing.T) {
	for name, text := range map[string]string{
		"a spreadsheet's":   "\ufeff\"status\",line\r\n\"malformed\",7\r\n\r\n",
		"spaced JSON":       `{ "line": 7, "note": null, "status": "malformed" } `,
		"one JSON array":    "[\n{\"line\":7,\"steps\":[[1,2]],\"status\":\"malformed\"}\n]\n",
		"newer names, kept": "line,status,level,technique,se_rating,work\n7,malformed,9,?,hard,-\n",
		"binary cells":      "line,status,note\n7,malformed," + strings.Repeat("\x01", 500),
		"a long JSON row":   `{"line":7,"status":"malformed","note":"` + strings.Repeat(`\u0001`, 1<<20) + `"}`,
		"no header":         "7,,,malformed,0,0,0\n",
		"a row over a read": "line,note,status\n7,\"" + strings.Repeat("x", 3<<20) + "\n\",malformed",
	} {
		got, err := readAll([]byte(text))
		if diff := cmp.Diff([]Row{{Line: 7, Result: &solver.Result{Status: solver.Malformed}}}, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestReaderRefuses(t *testing.T) {
	packed, err := (&codec.Packer{Codec: codec.Gzip}).Pack([]byte("line\n1\n2\n"))
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ text, want string }{
		{"", "r.csv: the file is empty"},
		{"quizzes,answers\n1,2\n", "r.csv: not a result file"},
		{"# line=1\n+---+\n", "r.csv: not a result file"},
		{"line,status\n1,unique\n\n2", "r.csv:4: the row has 1 cell, want 2"},
		{"file,line\n\"a\nb\",1\nc,-1\n", `r.csv:4: line: "-1" is not a whole number`},
		{"time_ns\n9223372036854775808\n", "r.csv:2: time_ns: "},
		{"line,guesses\n1,\n", "r.csv:2: guesses: the cell is empty"},
		{"status\nuniq\n", `r.csv:2: status: unknown status "uniq"`},
		{"clues\n626\n", "r.csv:2: clues: no puzzle has 626"},
		{"puzzle\n4.3E+80\n", "r.csv:2: puzzle: is the number 4.3E+80"},
		{"puzzle,status\n,unique\n", "r.csv:2: the status is unique, yet the puzzle is empty"},
		{"file,line\n\"a,1\n", "r.csv:2: extraneous or missing"},
		{"file\n\"" + strings.Repeat("x\n", quoted.MaxRow), "r.csv: the row is longer than 8 MiB"},
		{`{"line":1,"guesses":2}` + "\n" + `{"line":1}`, "r.csv:2: the row has no guesses"},
		{`{"line":1,"guesses":2`, "r.csv:1: the row is not one JSON object"},
		{`{"line":1}` + "\n\n7", "r.csv:3: the row is not one JSON object"},
		{`[{"line":1},` + "\n" + `{"line":2}`, "r.csv:2: the JSON is truncated"},
		{"line,solution\n1," + strings.Repeat("1", 80), "r.csv:2: solution: has 80 cells, want 81"},
		{"line\n1\n# a remark\n", `r.csv:3: line: "# a remark" is not a whole number`},
		{string(packed[:len(packed)-3]), "unexpected EOF"},
	} {
		if _, err := readAll([]byte(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.40q: got %v, want %s", test.text, err, test.want)
		}
	}
}

func TestSummarizeTakesCluesFromTheirColumn(t *testing.T) {
	r, err := NewReader(strings.NewReader("clues,time_ns\n17,100\n17,50\n,0\n30,7\n"), "r.csv")
	if err != nil {
		t.Fatal(err)
	}
	s, err := r.Summarize()
	if err != nil {
		t.Fatal(err)
	}
	if want := (ClueTallies{17: {2, 150}, 30: {1, 7}}); s.ByClues != want || s.Records != 4 || !r.Has("clues") || r.Has("status") {
		t.Errorf("got %+v", s)
	}
}

func TestSummarizeTakesOnlyOurOwnRatings(t *testing.T) {
	for rows, want := range map[string]Ratings{
		"4.2,xy-wing\n9.5,lower-bound\n,\n": {Puzzles: 2, Exact: map[rating.Tenths]int64{42: 1}, LowerBounds: map[rating.Tenths]int64{95: 1},
			Techniques: map[string]int64{"xy-wing": 1}, Levels: map[string]int64{"hard": 1, "diabolical": 1}},
		"4.2,xy-wing\n4.2,by eye\n":  {Puzzles: 2, Exact: map[rating.Tenths]int64{42: 2}, Levels: map[string]int64{"hard": 2}},
		"4.2,xy-wing\n4.25,x-wing\n": {},
		"4.2,xy-wing\n85,x-wing\n":   {},
	} {
		r, err := NewReader(strings.NewReader("se_rating,technique\n"+rows), "r.csv")
		if err != nil {
			t.Fatal(err)
		}
		s, err := r.Summarize()
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, s.Ratings); diff != "" || r.Has("se_rating") != (want.Puzzles > 0) {
			t.Errorf("%q: %s", rows, diff)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add([]byte("file,line,status\n\"a\"\"\",1,unique\n"))
	f.Add([]byte(`{"file":"a\\","clues":null,"line":1}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if _, err := readAll(text); err != nil && !strings.HasPrefix(err.Error(), "r.csv:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
