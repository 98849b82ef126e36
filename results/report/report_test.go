package report

import (
	"bytes"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/browsertest"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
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
		rows = append(rows, results.Row{File: hostile, Line: int64(i + 2), Puzzle: new(puzzle.Board()), Result: result})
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
	fields, err := output.Fields(strings.Split(columns, ","), nil)
	if err != nil {
		t.Fatal(err)
	}
	encoder, err := output.Lookup(format).NewEncoder(output.Table{Fields: fields})
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range sampleRows() {
		if rows, err = encoder.Append(rows, &row, nil); err != nil {
			t.Fatal(err)
		}
	}
	return slices.Clip(encoder.Head), rows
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
		"#slowest figcaption": "1 ms, 999 guesses multiple line 1001\n999 µs, 998 guesses line 1000\n",
		"[aria-label='Guesses per puzzle'] title": "0 guesses: 1 puzzle\n1 guess: 1 puzzle\n2 to 3 guesses: 2 puzzles\n4 to 7 guesses: 4 puzzles",
		".plot .above":                       "puzzles, log scale\npuzzles, log scale\n\npuzzles, log scale",
		"#speed-note":                        "“Puzzles a second” is for the whole run",
		"#verdict":                           "",
		"#slowest figure:first-child .given": strings.Join(strings.Split(strings.ReplaceAll(samples.Puzzles()[999].String(), ".", ""), ""), "\n"),
	})
	tab.CheckLooks("run")

	header, rows := encode(t, "jsonl", "status,guesses")
	tab.Load(pageOfRows(t, header, rows))
	expect(t, tab, map[string]string{".headlines dt": "records\nguesses a puzzle\nsolved without a guess", "h2": "Statuses\nGuesses per puzzle", "#slowest": ""})

	checkRunWarnings(t, tab)
	checkRatingPages(t, tab)
	checkCheckPages(t, tab)
	checkBenchmarkPages(t, tab)
	checkPageOfEverySize(t, tab)
}

// checkRunWarnings has a shard in which nothing is solved, and that exits with 1.
func checkRunWarnings(t *testing.T, tab *browsertest.Tab) {
	t.Helper()
	s := &results.Summary{Shard: "1/8", Setup: results.Setup{Solver: "lanes"}, Inputs: []results.Input{{Name: "-a b.csv"}}}
	for _, status := range []solver.Status{solver.Invalid, solver.Invalid, solver.Malformed} {
		s.Add(&results.Row{Puzzle: new(new(solver.Grid).Board()), Result: &solver.Result{Status: status}})
	}
	tab.Load(pageOf(t, s.WriteJSON))
	expect(t, tab, map[string]string{
		"h1":                         "-a b.csv, shard 1/8",
		"h1 + #shard":                "This is shard 1/8",
		"#verdict :is(h2, h3, code)": "1 record without an answer\n1 malformed\ngridmill check './-a b.csv'",
		".headlines > :nth-child(5)": "", // no share of nothing
		".columns > :nth-child(2) p": "Median 0, most 0. Of the 2 with no guess, 2 had no solution to find.",
	})
	tab.CheckLooks("run-shard")
}

func checkRatingPages(t *testing.T, tab *browsertest.Tab) {
	t.Helper()
	s := sampleSummary()
	s.Command, s.Tally = "rate", results.Tally{}
	for i, row := range sampleRows() {
		row.Rating = []*rating.Rating{
			{Value: 12, Technique: "hidden-single-box"}, {Value: 42, Technique: "xy-wing"}, {Value: 42, Technique: "xy-wing"}, {Value: 32, Technique: "x-wing"},
		}[i%4]
		if i == 0 {
			row.Rating = &rating.Rating{Value: 95, LowerBound: true}
		}
		s.Add(&row)
	}
	tab.Load(pageOf(t, s.WriteJSON))
	expect(t, tab, map[string]string{
		".alert":                "There is only a lower bound for the rating of 1 puzzle.",
		".headlines dd":         "1,000\n1,000\n4.2\n≥ 9.5\n4,000",
		"h2":                    "Levels and ratings\nHardest technique needed\nHardest puzzles\nStatuses\nClues per puzzle\nInput",
		"#ratings .legend li":   "249 easy 24.9%\n750 hard 75.0%\n1 diabolical 0.1%",
		"#ratings rect title":   "1.2: 249 puzzles\n3.2: 250 puzzles\n4.2: 500 puzzles\n≥ 9.5: 1 puzzle",
		"#techniques li > span": "hidden-single-box\n24.9%\nx-wing\n25.0%\nxy-wing\n50.0%",
		"#hardest figcaption":   "≥ 9.5 line 2\n4.2 xy-wing line 3\n",
		"#hardest .copy > code": samples.Puzzles()[0].String(),
	})
	tab.CheckLooks("rate")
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

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// A heapProbe stands at the end of a file, and notes the live heap when a read gets there.
type heapProbe struct{ live int64 }

func (p *heapProbe) Read([]byte) (int, error) {
	p.live = max(p.live, liveHeap())
	return 0, io.EOF
}

func TestManyRowsTakeLittleMemory(t *testing.T) {
	holds := func(t *testing.T, thousands int) {
		for _, format := range []string{"csv", "jsonl"} {
			header, rows := encode(t, format, "file,"+defaultColumns)
			var end heapProbe
			file := io.MultiReader(repeated(header, rows, thousands), &end)
			before := liveHeap()
			if _, err := Read(file, "in"); err != nil {
				t.Fatal(err)
			}
			if held := end.live - before; end.live == 0 || held > 6<<20 {
				t.Errorf("%s: held %d bytes at the last row", format, held)
			}
		}
	}
	t.Run("a hundred thousand", func(t *testing.T) { holds(t, 100) })
	t.Run("ten million", func(t *testing.T) {
		testkit.Long(t)
		holds(t, 10_000)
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
