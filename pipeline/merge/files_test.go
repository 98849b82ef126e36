package merge_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bitmask"
)

// A record is what the layouts below write down.
type record struct {
	grid           solver.Grid
	puzzle, remark string
}

// A layout writes the text before the records, and each of them.
type layout struct {
	head   func(records int) string
	record func(r record) string
	noise  []string // lines that may stand between records
}

func fixed(text string) func(int) string { return func(int) string { return text } }

func quote(cell string) string { return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"` }

func oneLine(text string) string { return strings.NewReplacer("\n", " ", "\r", " ").Replace(text) }

var layouts = []layout{
	{fixed(""), func(r record) string { return r.puzzle + "\n" }, []string{"\n", "# a comment\n"}},
	{func(n int) string { return fmt.Sprintln(n + n%2) }, func(r record) string { return r.puzzle + "\n" }, []string{"\n"}},
	{fixed("# A title\n\nremark,puzzle\n"), func(r record) string { return quote(oneLine(r.remark)) + "," + r.puzzle + "\n" },
		[]string{"\n", "remark,puzzle\n"}},
	{fixed("puzzle\trating\n"), func(r record) string { return r.puzzle + "\t1.5\n" }, []string{"\n"}},
	{fixed("puzzle,remark\n"), func(r record) string { return r.puzzle + "," + quote(r.remark) + "\n" }, []string{""}},
	{fixed(""), func(r record) string {
		object, _ := json.Marshal(map[string]string{"puzzle": r.puzzle, "remark": r.remark})
		return string(object) + "\n"
	}, []string{"\n"}},
	{fixed(""), func(r record) string { return strings.Join(strings.Split(r.grid.String(), ""), ",") + "\n" }, []string{"\n"}},
	{fixed(""), func(r record) string { return string(output.DrawGrid(nil, &r.grid, nil)) + "\n" }, []string{"A title\n"}},
}

var sample = samples.Puzzles()

func solved(t testing.TB, puzzle solver.Grid) solver.Grid {
	result, err := solver.Solve(t.Context(), bitmask.New(solver.Options{}), puzzle)
	runtest.Must(t, err)
	return result.Solution
}

var remarks = []string{"plain", "", "a,b", "two\nlines", "\"\n\"", "a\r\n\r\nb", "=1+1", `"line":7,`, "tab\there", `back\`}

// drawRecord draws a puzzle of any status, and now and then a malformed one.
func drawRecord(t *rapid.T) record {
	r := record{grid: sample[rapid.IntRange(0, 999).Draw(t, "sample")], remark: rapid.SampledFrom(remarks).Draw(t, "remark")}
	switch change := rapid.IntRange(0, 5).Draw(t, "change"); change {
	case 1:
		clear(r.grid[:9])
	case 2:
		r.grid[0] = 5
	case 3:
		r.puzzle = r.grid.String()[1:]
		return r
	}
	r.puzzle = r.grid.String()
	return r
}

// drawFile writes a file in some layout, and returns its name.
func drawFile(t *rapid.T, number int) string {
	l := rapid.SampledFrom(layouts).Draw(t, "layout")
	least := rapid.SampledFrom([]int{1, 4, 8, 16, 100}).Draw(t, "least")
	records := rapid.SliceOfN(rapid.Custom(drawRecord), least, least+3).Draw(t, "records")
	records[0].puzzle = records[0].grid.String()
	text := rapid.SampledFrom([]string{"", "", "\ufeff"}).Draw(t, "mark") + l.head(len(records))
	for _, r := range records {
		if text += l.record(r); rapid.IntRange(0, 4).Draw(t, "noisy") == 4 {
			text += rapid.SampledFrom(l.noise).Draw(t, "noise")
		}
	}
	if rapid.Bool().Draw(t, "no last line end") {
		text = strings.TrimSuffix(text, "\n")
	}
	text = strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\n", "\r\n", "\r"}).Draw(t, "line end"))
	name := fmt.Sprintf(rapid.SampledFrom([]string{"in%d.txt", "in%d.txt", "in,'%d' {}.txt", "in%d.gz"}).Draw(t, "name"), number)
	runtest.Write(t, name, text)
	return name
}

// drawFiles writes some files, and may name one of them twice.
func drawFiles(t *rapid.T) (names []string) {
	for i := range rapid.IntRange(1, 3).Draw(t, "files") {
		if names = append(names, drawFile(t, i)); rapid.IntRange(0, 5).Draw(t, "twice") == 5 {
			names = append(names, names[i])
		}
	}
	return names
}
