package check

import (
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// against returns the config that checks against what solve writes for text.
func against(t *testing.T, text string, config pipeline.Config) Config {
	t.Helper()
	return Config{Baseline: save(t, solved(t, text, config))}
}

// assorted returns 40 rows, of which those from the tenth to the 29th are unsound.
func assorted() (rows []any) {
	for i, p := range sound()[:40] {
		if 10 <= i && i < 30 {
			p = []pair{p.loosened(), p.spoiled(true), p.spoiled(false)}[i%3]
		}
		rows = append(rows, p)
	}
	return rows
}

func TestBaselineFailsOnlyOnNewFaults(t *testing.T) {
	rows := assorted()
	old := slices.Concat(rows[:20], rows[5:15]) // some stand twice
	config := against(t, lines(old...), pipeline.Config{})
	testkit.Check(t, func(rt *rapid.T) {
		var now []any
		var want []string
		counts, kept := findings.Baseline{Name: config.Baseline}, map[int]bool{}
		for _, i := range append([]int{39}, rapid.SliceOfN(rapid.IntRange(0, 39), 0, 30).Draw(rt, "rows")...) {
			if now = append(now, rows[i]); i >= 20 {
				counts.Added++
			} else {
				counts.Matched, kept[i] = counts.Matched+1, true
			}
			if 10 <= i && i < 20 {
				counts.Known++
			} else if 20 <= i && i < 30 {
				want = append(want, fmt.Sprint(len(now), ": ", []string{"multiple", "invalid", "unsolvable"}[i%3]))
			}
		}
		counts.Removed = int64(20 - len(kept))
		if lost := 10 - len(slices.DeleteFunc(slices.Collect(maps.Keys(kept)), func(i int) bool { return i >= 10 })); lost > 0 {
			want = append(want, fmt.Sprintf("0: too-many-removed: lacks %d of its 10 sound puzzles", lost))
		}
		if c := mustCheck(t, lines(now...), config).want(t, want...); c.Baseline != counts {
			rt.Errorf("got %+v, want %+v", c.Baseline, counts)
		}
	})
}

func TestBaselineFindsChangedResults(t *testing.T) {
	p, loose := sound()[0], sound()[0].loosened()
	n := reference(loose.puzzle, 1<<20).Solutions
	for _, test := range []struct {
		now  pair
		was  string
		want []string
	}{
		{p, fmt.Sprint(p.solution, ",unique,1"), nil},
		{p, fmt.Sprint(p.solution, ",solved,1"), nil},
		{p, ",undecided,0", nil},
		{p, fmt.Sprint(p.relabelled().solution, ",unique,1"), []string{"1: changed: another solution"}},
		{p, fmt.Sprint(p.relabelled().solution, ",solved,1"), []string{"1: changed: another solution"}},
		{p, fmt.Sprint(p.solution, ",unique,3"), []string{"1: changed: was unique (3 solutions)"}},
		{p, fmt.Sprint(p.solution, ",multiple,2"), []string{"1: changed: was multiple, and is now unique"}},
		{p, ",unsolvable,0", []string{"1: changed: was unsolvable"}},
		{loose, fmt.Sprint(p.solution, ",unique,1"), []string{"1: changed: was unique, and is now multiple"}},
		{loose, fmt.Sprint(p.solution, ",solved,1"), []string{"1: multiple"}},
		{loose, ",undecided,1", []string{"1: multiple"}},
		{loose, fmt.Sprint(p.relabelled().solution, ",multiple,", n), nil}, // solvers differ in which they show
		{loose, fmt.Sprint(p.solution, ",multiple,", n-1), []string{"1: changed"}},
		{loose, fmt.Sprint(p.solution, ",multiple,", n+1), []string{"1: changed"}},
		{p.spoiled(false), fmt.Sprint(p.solution, ",solved,1"), []string{"1: changed: is now unsolvable"}},
		{p.misfilled(), fmt.Sprint(p.solution, ",unique,1"), []string{"1: wrong-solution"}},
		{loose.misfilled(), fmt.Sprint(p.solution, ",multiple,", n), []string{"1: wrong-solution"}},
	} {
		t.Run(strings.TrimLeft(test.was, "123456789"), func(t *testing.T) {
			// The last row shows that the limit was above these counts.
			baseline := lines("puzzle,solution,status,solutions", test.now.puzzle.String()+","+test.was, fmt.Sprint(solver.Grid{}, ",,multiple,100000"))
			mustCheck(t, lines(test.now), Config{Baseline: save(t, baseline)}).want(t, test.want...)
		})
	}
}

func TestBaselineKnowsAnUndecidedPuzzleOnlyIfItWasSo(t *testing.T) {
	text := lines(sound()[0])
	config := against(t, text, pipeline.Config{})
	config.Solver = idle
	mustCheck(t, text, config).want(t, "1: undecided")
	config.Baseline = save(t, lines("puzzle,status", sound()[0].puzzle.String()+",undecided"))
	if c := mustCheck(t, text, config).want(t); c.Baseline.Known != 1 {
		t.Errorf("got %+v", c.Baseline)
	}
}

func TestBaselineMayBeAnyResultFile(t *testing.T) {
	text := lines(assorted()...)
	for name, config := range map[string]pipeline.Config{
		"limit 3":      {Search: solver.Options{Limit: 3}},
		"limit 100":    {Search: solver.Options{Limit: 100}},
		"limit 100000": {Search: solver.Options{Limit: 100000}},
		"other solver": {Solver: "dlx"},
		"JSON Lines":   {Output: results.Output{Format: "jsonl"}},
		"no header":    {Output: results.Output{NoHeader: true}},
		"two columns":  {Output: results.Output{Columns: []string{"status", "puzzle"}}},
		"only faults":  {Only: []solver.Status{solver.Multiple, solver.Invalid, solver.Unsolvable}},
	} {
		t.Run(name, func(t *testing.T) {
			if c := mustCheck(t, text, against(t, text, config)).want(t); c.Baseline.Known != 20 {
				t.Errorf("got %+v", c.Baseline)
			}
		})
	}
}

func TestBadBaselinesAreRefused(t *testing.T) {
	p := sound()[0].puzzle.String()
	for want, baseline := range map[string]string{
		"needs the puzzle and status": dataset(1, nil),
		"a baseline needs":            lines("line,status", "2,unique"),
		"rows 1 and 3 have different": lines("puzzle,status", p+",unique", ",malformed", p+",multiple"),
		":3: ":                        lines("puzzle,status", p+",unique", p[:40]),
		"empty":                       "",
	} {
		mustRefuse(t, dataset(1, nil), Config{Baseline: save(t, baseline)}, want)
	}
}

func TestBaselineExcusesNoMalformedRecordByItsNumber(t *testing.T) {
	p := sound()
	config := against(t, lines(p[0].puzzle, "123"), pipeline.Config{})
	mustCheck(t, lines(p[0].puzzle, "456"), config).want(t, "2: malformed: has not kept the text")

	good := jsonLines(map[string]any{"puzzle": p[0].puzzle}, map[string]any{"puzzle": p[1].puzzle})
	config = against(t, good+`{"id": 1}`+"\n", pipeline.Config{Keep: []string{"puzzle"}})
	mustCheck(t, good+`{"id": 2, "puzz`+"\n", config).want(t, "3: malformed")
}

func TestBaselineLetsOnlyFaultyPuzzlesGo(t *testing.T) {
	rows := assorted()
	for _, limit := range []int64{2, 100} {
		config := against(t, lines(rows...), pipeline.Config{Search: solver.Options{Limit: limit}})
		mustCheck(t, lines(slices.Concat(rows[:10], rows[30:])...), config).want(t)
		mustCheck(t, lines(rows[:39]...), config).want(t, "0: too-many-removed: lacks 1 of its 20 sound puzzles, and may lack 0; the first is in its row 40")
	}
	config := against(t, lines(rows[:10]...), pipeline.Config{Search: solver.Options{Limit: 1}})
	mustCheck(t, lines(rows[:2]...), config).want(t, "0: too-many-removed: lacks 8")
}

func TestBaselineExcusesMalformedRecordsByTheirText(t *testing.T) {
	const formula, latin1 = "-1-2 x,", "caf\xe9 12,"
	short, other := sound()[0].String()[1:], sound()[1].String()[1:]
	for _, format := range []string{"csv", "tsv", "jsonl", "parquet"} {
		old := dataset(900, map[int]any{3: short, 4: formula, 5: latin1, 6: short})
		config := against(t, old, pipeline.Config{Keep: []string{"puzzle"}, Output: results.Output{Format: format}})
		config.MaxRemoved = new(int64(4))
		if c := mustCheck(t, dataset(900, map[int]any{10: latin1, 11: short, 700: short, 800: formula}), config).want(t); c.Baseline.Known != 4 {
			t.Errorf("%s: got %+v", format, c.Baseline)
		}
		mustCheck(t, dataset(900, map[int]any{3: other, 10: short, 20: short, 700: short}), config).want(t,
			"3: malformed: not one of the baseline's", "700: malformed")
	}
}

func TestEachFileOfABaselineExcusesByTheTextThatItHas(t *testing.T) {
	first, second := lines(sound()[0], "123"), lines(sound()[1], "456")
	folder := t.TempDir()
	runtest.Write(t, filepath.Join(folder, "a.csv"), solved(t, first, pipeline.Config{Keep: []string{"all"}}))
	runtest.Write(t, filepath.Join(folder, "b.csv"), solved(t, second, pipeline.Config{}))
	mustCheck(t, first+second, Config{Baseline: folder}).want(t, "4: malformed: has not kept the text")
}

func TestBaselineKnowsAMalformedRecordByAllItsCells(t *testing.T) {
	spread := func(p pair) string { return strings.Join(strings.Split(string(p.puzzle.Append(nil, '0')), ""), ",") }
	damaged := func(last string) string {
		return lines(spread(sound()[0]), spread(sound()[1]), spread(sound()[2])[:160]+last, spread(sound()[3]))
	}
	config := against(t, damaged("77"), pipeline.Config{Keep: []string{"all"}})
	mustCheck(t, damaged("77"), config).want(t)
	mustCheck(t, damaged("88"), config).want(t, "3: malformed")
}

func TestBaselineExcusesOnlyOldPuzzlesFromBeingMinimal(t *testing.T) {
	old, added := sound()[0].padded(), sound()[1].padded()
	config := against(t, lines(old), pipeline.Config{})
	config.Minimal = true
	mustCheck(t, lines(old, added), config).want(t, "2: not-minimal")
}

// This is what loading keeps. With the collector's default headroom, the process
// can take twice that.
func TestBaselineTakesUnder32BytesARow(t *testing.T) {
	allocated := func(rows int) int64 {
		text := []byte("puzzle,status\n")
		for i := range rows {
			text = fmt.Appendf(text, "%081d,unique\n", i)
		}
		path := save(t, string(text))
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		base, err := loadBaseline(t.Context(), path, new(datasets.Source), nil)
		runtime.GC()
		runtime.ReadMemStats(&after)
		if err != nil || base.unseen() != int64(rows) {
			t.Fatal("not all was loaded:", err)
		}
		return int64(after.HeapAlloc - before.HeapAlloc)
	}
	const rows = 12 * chunkSize
	perRow := float64(allocated(rows+chunkSize)-allocated(chunkSize)) / rows
	if t.Logf("%.1f bytes a row", perRow); perRow > 32 {
		t.Fail()
	}
}

func TestMaxRemoved(t *testing.T) {
	p := sound()
	config := against(t, lines(p[0], "123", p[0], p[1], p[2], p[3]), pipeline.Config{})
	for allowed, want := range [][]string{{"0: too-many-removed"}, {"0: too-many-removed: lacks 2 of its 4 puzzles, and may lack 1; the first is in its row 5"}, nil} {
		config.MaxRemoved = new(int64(allowed))
		mustCheck(t, lines(p[1], p[0], p[9]), config).want(t, want...)
	}
	mustRefuse(t, lines(p[0]), Config{MaxRemoved: new(int64(0))}, "MaxRemoved needs Baseline")
}
