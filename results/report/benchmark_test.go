package report

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/browsertest"
	"github.com/gridmill/gridmill/results/benchmark"
)

func sampleRecord(t *testing.T) *benchmark.Record {
	t.Helper()
	stored, err := os.ReadFile("../benchmark/testdata/bench-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	record, err := benchmark.ReadJSON(bytes.NewReader(stored))
	if err != nil {
		t.Fatal(err)
	}
	return record
}

// gatedRecord has no solver errors, and a baseline in which dlx on the first file
// took that share of its time.
func gatedRecord(t *testing.T, share float64) *benchmark.Record {
	t.Helper()
	record, old := sampleRecord(t), sampleRecord(t)
	for _, r := range []*benchmark.Record{record, old} {
		r.Files = r.Files[:1]
		r.Files[0].Entries = slices.DeleteFunc(r.Files[0].Entries, func(e benchmark.Entry) bool { return e.Error != "" })
	}
	record.Files[0].Entry("qqwing", 0).Verified = record.Files[0].Sample
	rounds := old.Files[0].Entry("dlx", 1).Rounds
	for i := range rounds {
		rounds[i].Puzzles = int64(float64(rounds[i].Puzzles) / share)
	}
	record.Baseline = &benchmark.Baseline{Name: hostile, Record: old, Tolerance: new(0.1)}
	return record
}

func checkBenchmarkPages(t *testing.T, tab *browsertest.Tab) {
	t.Helper()
	record := sampleRecord(t)
	record.Files[1].Name, record.Files[1].Entries[0].Solver = hostile, hostile
	puzzle := samples.Puzzles()[0]
	broken := slices.IndexFunc(record.Files[0].Entries, func(e benchmark.Entry) bool { return e.Error != "" })
	record.Files[0].Entries[broken].FailedOn = new(puzzle.Board())
	tab.Load(pageOf(t, record.WriteJSON))
	expect(t, tab, map[string]string{
		".file h2":               "minimal.csv\n" + hostile,
		".speeds b":              "lanes\n",
		".file h3":               "Latency\nScaling",
		"#verdict h2":            "Failed: 2 solver errors",
		".scale text:last-child": "puzzles a second, log scale",
		".alert.bad":             "minimal.csv: broken: crashed: exit status 1",
		"#verdict .copy code":    puzzle.String(),
		"#machine dd":            record.Machine.CPU,
	})
	const errorBarSpansEnd = `[...document.querySelectorAll(".speeds svg:not(.scale)")].every(svg => {
		const bar = svg.children[1].getBBox(), interval = svg.children[2].getBBox()
		return interval.x <= bar.width + .01 && bar.width <= interval.x + interval.width + .01 })`
	if tab.Eval(errorBarSpansEnd) != "true" {
		t.Error("an error bar misses the end of its bar")
	}
	tab.CheckLooks("benchmark")

	tab.Load(pageOf(t, gatedRecord(t, 0.5).WriteJSON))
	expect(t, tab, map[string]string{
		"h2":                                   "Failed: 1 significant slowdown of over 10% in ",
		".alert.bad":                           "minimal.csv: the time of dlx changed by +100.0%",
		"#verdict :is(h3, tr:nth-child(2) th)": "minimal.csv\nlanes",
		"#baseline":                            "The baseline is " + hostile + ", measured by gridmill devel at 2026-12-25 03:41 UTC.",
	})
	const barsDiffer = `[...document.querySelectorAll(".speeds svg:not(.scale)")].map(svg => svg.children[1].getBBox().width)
		.every((width, i, all) => width > 10 && (i == 0 || all[i-1] - width > 3))`
	if tab.Eval(barsDiffer) != "true" {
		t.Error("the bars of the slow solvers cannot be told apart")
	}
	tab.CheckLooks("benchmark-gate")
}

func TestMarkdownLeadsWithTheVerdict(t *testing.T) {
	empty, ungated := gatedRecord(t, 1), gatedRecord(t, 0.5)
	empty.Baseline.Record.Files[0].Entries, ungated.Baseline.Tolerance = nil, nil
	for want, record := range map[string]*benchmark.Record{
		"Failed: 2 solver errors":                     sampleRecord(t),
		"Failed: 1 significant slowdown of over 10%":  gatedRecord(t, 0.5),
		"Passed: no significant slowdown of over 10%": gatedRecord(t, 1),
		"No verdict: minimal.csv: lanes has no time":  empty,
		"Compared: ": ungated,
	} {
		var text strings.Builder
		if err := BenchmarkMarkdown(&text, record); err != nil {
			t.Fatal(err)
		}
		if sections := strings.Split(text.String(), "### "); !strings.HasPrefix(sections[2], want) {
			t.Errorf("got %s, want %s", sections[2], want)
		}
	}
}

func TestRatioSaysWhatItRestsOn(t *testing.T) {
	var text strings.Builder
	if err := BenchmarkText(&text, sampleRecord(t), 0); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`(?m)^  dlx +([\d,]+ +){2}.*\d× ±[\d.]+% on [\d,]+ `, `(?m)^  dlx .*\d× ±[\d.]+% on fewer puzzles$`} {
		if !regexp.MustCompile(want).MatchString(text.String()) {
			t.Errorf("no %s in\n%s", want, &text)
		}
	}
}

func TestMarkdownKeepsNamesText(t *testing.T) {
	record := sampleRecord(t)
	record.Files[0].Entries[0].Solver = "<b>a|b*\n"
	var text strings.Builder
	if err := BenchmarkMarkdown(&text, record); err != nil {
		t.Fatal(err)
	}
	if want := `| \<b\>a\|b\*\\n `; !strings.Contains(text.String(), want) {
		t.Errorf("no %s in\n%s", want, &text)
	}
}
