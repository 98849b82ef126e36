package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/results/page"
)

// A benchmarkVerdict is what leads a benchmark that has failed or has a baseline.
type benchmarkVerdict struct {
	Class, Title, Reason string
	Errors, Warnings     []string
	Baseline             string // says which it is
	Changes              table
	// A page draws the puzzles that solvers failed on, and has the changes file by file.
	Failed []drawing
	ByFile []namedTable
}

// newBenchmarkVerdict returns nil if there is nothing to lead with.
func newBenchmarkVerdict(r *benchmark.Record) *benchmarkVerdict {
	v := r.Verdict()
	if !v.Failed() && r.Baseline == nil {
		return nil
	}
	lead := &benchmarkVerdict{Errors: slices.Clone(v.Failures), Failed: failedPuzzles(r)}
	var reasons []string
	if n := len(v.Failures); n > 0 {
		reasons = append(reasons, human.Plural(n, "solver error"))
	}
	if b := r.Baseline; b != nil {
		lead.Baseline = describeBaseline(b)
		lead.Warnings = withFlags(v.Comparison.Doubts)
		lead.Changes = changeTable(v.Comparison)
		lead.ByFile = changesByFile(v.Comparison)
		reasons = append(reasons, describeGate(b, v))
		for _, change := range v.Slower {
			lead.Errors = append(lead.Errors, change.String())
		}
	}
	lead.Reason = strings.Join(reasons, "; ")
	switch {
	case v.Failed():
		lead.Class, lead.Title = "bad", "Failed"
	case v.Open != nil:
		lead.Class, lead.Title = "warn", "No verdict"
	case r.Baseline.Tolerance == nil:
		lead.Title = "Compared"
	default:
		lead.Class, lead.Title = "good", "Passed"
	}
	return lead
}

func failedPuzzles(r *benchmark.Record) (drawings []drawing) {
	for _, f := range r.Files {
		drawn := map[string]bool{} // a solver has an entry for each number of workers
		for _, e := range f.Entries {
			if e.FailedOn == nil || drawn[e.Solver] {
				continue
			}
			drawn[e.Solver] = true
			drawings = append(drawings, drawing{
				Grid: page.Grid{Puzzle: *e.FailedOn}, Title: e.Solver, Subtitle: "failed on this",
				Place: f.Name,
			})
		}
	}
	return drawings
}

// withFlags words doubts for the reader of a report, who runs the command.
func withFlags(doubts []error) (texts []string) {
	for _, doubt := range doubts {
		texts = append(texts, advice.Message(doubt, advice.Flag))
	}
	return texts
}

func describeBaseline(b *benchmark.Baseline) string {
	return fmt.Sprintf("The baseline is %s, measured by gridmill %s at %s.",
		b.Name, b.Record.Gridmill, b.Record.Date.UTC().Format("2006-01-02 15:04 MST"))
}

func describeGate(b *benchmark.Baseline, v *benchmark.Verdict) string {
	comparisons := human.Plural(len(v.Comparison.Changes), "comparison")
	switch {
	case b.Tolerance == nil:
		return comparisons + " with the baseline, and no gate"
	case v.Open != nil && len(v.Slower) == 0:
		return advice.Message(v.Open, advice.Flag)
	}
	slowdowns := "no significant slowdown"
	if len(v.Slower) > 0 {
		slowdowns = human.Plural(len(v.Slower), "significant slowdown")
	}
	return fmt.Sprintf("%s of over %.6g%% in %s", slowdowns, 100**b.Tolerance, comparisons)
}

var changeHeadings = []string{"workers", "old µs", "±", "new µs", "±", "p", "change"}

// changeCells returns what stands under changeHeadings.
func changeCells(change benchmark.Change) []string {
	workers, verdict := none, "noise"
	if change.Workers > 0 {
		workers = strconv.Itoa(change.Workers)
	}
	if change.Significant {
		verdict = fmt.Sprintf("%+.1f%%", 100*change.Growth())
	}
	return []string{
		workers, figure(change.Old.Median / 1e3), spread(change.Old),
		figure(change.New.Median / 1e3), spread(change.New), fmt.Sprintf("%.3f", change.P), verdict,
	}
}

func changeTable(c *benchmark.Comparison) table {
	if len(c.Changes) == 0 {
		return nil
	}
	t := table{append([]string{"file, solver"}, changeHeadings...)}
	for _, change := range c.Changes {
		t = append(t, append([]string{change.File + ", " + change.Solver}, changeCells(change)...))
	}
	return t
}

type namedTable struct {
	Name string
	Rows table
}

// changesByFile suits a phone, which shows only the first few columns, and the start of a name.
func changesByFile(c *benchmark.Comparison) (tables []namedTable) {
	row := func(name string, cells []string) []string {
		last := len(cells) - 1
		return slices.Concat([]string{name, cells[last]}, cells[:last])
	}
	for i, change := range c.Changes {
		if i == 0 || change.File != c.Changes[i-1].File {
			tables = append(tables, namedTable{change.File, table{row("solver", changeHeadings)}})
		}
		t := &tables[len(tables)-1]
		t.Rows = append(t.Rows, row(change.Solver, changeCells(change)))
	}
	return tables
}
