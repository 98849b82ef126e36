package report

import (
	"bytes"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/browsertest"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// hostile is a name that would run, or fetch, if it were not escaped.
const hostile = `</title></svg><script>console.error("ran")</script><img src=x>|*a*.csv`

// sampleRows gives puzzle i of the bundled sample i guesses and i+1 microseconds.
func sampleRows() (rows []results.Row) {
	for i, puzzle := range samples.Puzzles() {
		result := &solver.Result{Status: solver.Unique, Solutions: 1, Guesses: int64(i), Time: time.Duration(i+1) * time.Microsecond}
		if i%4 == 3 {
			result.Status = solver.Multiple
		}
		copy(result.Solution[:], bytes.Repeat([]byte{9}, solver.NumCells))
		rows = append(rows, results.Row{File: hostile, Line: int64(i + 2), Puzzle: &puzzle, Result: result})
	}
	return rows
}

func sampleSummary() *results.Summary {
	s := &results.Summary{
		Setup:  results.Setup{Solver: hostile, Workers: 2, Limit: 2, CPU: hostile},
		Inputs: []results.Input{{Name: hostile, Layout: hostile, Records: 1000}},
		Wall:   250 * time.Millisecond,
	}
	for _, row := range sampleRows() {
		s.Add(&row)
	}
	return s
}

// encode returns the header and the rows of a result file.
func encode(t testing.TB, format, columns string) (header, rows []byte) {
	t.Helper()
	encoder, err := results.NewEncoder(results.Output{Writer: io.Discard, Format: format, Columns: strings.Split(columns, ",")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range sampleRows() {
		rows = encoder.Append(rows, &row, nil)
	}
	return encoder.AppendHeader(nil), rows
}

const defaultColumns = "line,puzzle,solution,status,solutions,guesses,time_ns"

// pageOf returns the page of what store writes.
func pageOf(t *testing.T, store func(io.Writer) error) []byte {
	t.Helper()
	var file, html bytes.Buffer
	if err := store(&file); err != nil {
		t.Fatal(err)
	}
	stored, err := Read(&file, "in")
	if err != nil {
		t.Fatal(err)
	}
	if err := stored.WriteHTML(&html); err != nil {
		t.Fatal(err)
	}
	for _, symptom := range []string{"NaN", "Inf%", "ZgotmplZ", "%!"} {
		if bytes.Contains(html.Bytes(), []byte(symptom)) {
			t.Errorf("the page has %s", symptom)
		}
	}
	return html.Bytes()
}

func pageOfRows(t *testing.T, text ...[]byte) []byte {
	t.Helper()
	return pageOf(t, func(w io.Writer) error {
		_, err := w.Write(bytes.Join(text, nil))
		return err
	})
}

// expect holds the text of each selector's elements, a line each, against a prefix.
func expect(t *testing.T, tab *browsertest.Tab, prefixes map[string]string) {
	t.Helper()
	for selector, want := range prefixes {
		if got := tab.Text(selector); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s reads\n%s\nwant\n%s", selector, got, want)
		}
	}
}

// One test has all the pages, since a browser takes a second to start.
func TestPagesInBrowser(t *testing.T) {
	tab := browsertest.Open(t, pageOf(t, sampleSummary().WriteJSON))
	expect(t, tab, map[string]string{
		"h1":                  hostile,
		".headlines dd":       "1,000\n4,000\n504 µs\n991 µs\n500\n0.1%",
		"#statuses li":        "750 unique 75.0%\n250 multiple 25.0%",
		".columns h2":         "Time per puzzle\nGuesses per puzzle\nTime by clue count\nClues per puzzle",
		"#slowest figcaption": "1 ms, 999 guesses line 1001, multiple\n999 µs, 998 guesses line 1000\n",
		"[aria-label='Guesses per puzzle'] title": "0 guesses: 1 puzzle\n1 guess: 1 puzzle\n2 to 3 guesses: 2 puzzles\n4 to 7 guesses: 4 puzzles",
		"#slowest figure:first-child .given":      strings.Join(strings.Split(strings.ReplaceAll(samples.Puzzles()[999].String(), ".", ""), ""), "\n"),
	})
	tab.CheckLooks("run")

	header, rows := encode(t, "jsonl", "status,guesses")
	tab.Load(pageOfRows(t, header, rows))
	expect(t, tab, map[string]string{".headlines dt": "records\nguesses a puzzle", "h2": "Statuses\nGuesses per puzzle", "#slowest": ""})

	tab.Load(pageOf(t, sampleCheck().WriteJSON))
	expect(t, tab, map[string]string{
		"#verdict h2":     "Failed",
		"#findings li":    "multiple: the first 12 of 150",
		".kind":           strings.Repeat("multiple\n", 12) + "no-puzzles",
		".finding b":      hostile + ":1\n",
		".finding p":      hostile + " the left grid\n",
		"#predictions dd": "4\n75.0%\n50.0%\n100%",
	})
	if got := tab.Eval(`document.querySelectorAll(".finding .marked").length`); got != "48" {
		t.Errorf("%s cells are marked, want 2 in both grids of 12 findings", got)
	}
	tab.CheckLooks("check")

	checkBenchmarkPages(t, tab)
}

func sampleCheck() *findings.Summary {
	s := &findings.Summary{Run: *sampleSummary()}
	for i, puzzle := range samples.Puzzles()[:150] {
		s.Add(&findings.Finding{
			File: hostile, Line: int64(i + 1), Kind: findings.Multiple, Detail: hostile + " " + solver.Grid{}.String(),
			Puzzle: &puzzle, Grids: make([]solver.Grid, 2), Cells: findings.Cells{0, 40},
		})
	}
	s.Add(&findings.Finding{File: "empty.csv", Kind: findings.NoPuzzles, Detail: "it holds none"})
	s.Predictions.Name = hostile
	s.Predictions.Add(24, findings.Score{Puzzles: 4, Correct: 3, Valid: 4, Blanks: 10, CorrectBlanks: 5})
	return s
}

func TestPagesOfNextToNothing(t *testing.T) {
	full := strings.Repeat("1", 81)
	for _, rows := range []string{"", "1,,,malformed,0,0,0\n", "1," + full + ",,invalid,0,0,0\n", "1," + full + ",,undecided,0,9223372036854775807,9223372036854775807\n"} {
		pageOfRows(t, []byte(defaultColumns+"\n"+rows))
	}
	pageOf(t, new(results.Summary).WriteJSON)
	pageOf(t, new(findings.Summary).WriteJSON)
	pageOf(t, (&benchmark.Record{Files: []benchmark.File{{Entries: []benchmark.Entry{{Solver: "a", Error: "wrong"}}}}}).WriteJSON)
}

func TestTablesFitTheTerminal(t *testing.T) {
	wide := table{{"solver", "one", "two", "three"}, {"é", "1", "2", "3"}}
	for width, want := range map[int]string{
		0:  "\n  solver  one  two  three\n  é         1    2      3\n",
		18: "\n  solver  one  two\n  é         1    2\n\n  solver  three\n  é           3\n",
		1:  "\n  solver  one\n  é         1\n\n  solver  two\n  é         2\n\n  solver  three\n  é           3\n",
	} {
		d := document{width: width}
		if d.table(wide); d.String() != want {
			t.Errorf("in %d columns, got%swant%s", width, d.String(), want)
		}
	}
}

// repeated returns a result file of that many thousand rows, which takes no memory.
func repeated(header, rows []byte, thousands int) io.Reader {
	readers := []io.Reader{bytes.NewReader(header)}
	for range thousands {
		readers = append(readers, bytes.NewReader(rows))
	}
	return io.MultiReader(readers...)
}

func TestManyRowsTakeLittleMemory(t *testing.T) {
	allocates := func(t *testing.T, thousands int) {
		for _, format := range []string{"csv", "jsonl"} {
			header, rows := encode(t, format, "file,"+defaultColumns)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if _, err := Read(repeated(header, rows, thousands), "in"); err != nil {
				t.Fatal(err)
			}
			runtime.ReadMemStats(&after)
			if total := after.TotalAlloc - before.TotalAlloc; total > 6<<20 {
				t.Errorf("%s: allocated %d bytes in all", format, total)
			}
		}
	}
	t.Run("a hundred thousand", func(t *testing.T) { allocates(t, 100) })
	t.Run("ten million", func(t *testing.T) {
		testkit.Long(t)
		allocates(t, 10_000)
	})
}

func BenchmarkTenMillionRows(b *testing.B) {
	for _, format := range []string{"csv", "jsonl"} {
		header, rows := encode(b, format, defaultColumns)
		b.Run(format, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				stored, err := Read(repeated(header, rows, 10_000), "in")
				if err == nil {
					err = stored.WriteHTML(io.Discard)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
