package report

import (
	"fmt"
	"io"
	"strconv"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/benchmark"
)

// BenchmarkText writes a benchmark's tables for a terminal, where its warnings
// and failures are left for the caller to put on standard error. A table of over
// width characters is cut into several, unless width is 0.
func BenchmarkText(w io.Writer, r *benchmark.Record, width int) error {
	return (&document{width: width}).benchmark(w, r)
}

// BenchmarkMarkdown writes a benchmark's tables, warnings and failures as Markdown.
func BenchmarkMarkdown(w io.Writer, r *benchmark.Record) error {
	return (&document{markdown: true}).benchmark(w, r)
}

func (d *document) benchmark(w io.Writer, r *benchmark.Record) error {
	d.heading("Benchmark by gridmill " + r.Gridmill)
	d.list("", []string{describeMachine(r), describeSettings(r)})
	for _, f := range r.Files {
		d.heading(f.Name + ": " + describeSample(r, &f))
		d.table(rankingTable(&f))
		d.table(scalingTable(&f))
		d.list("", notes(r, &f))
		if d.markdown {
			d.list("**Warning:** ", r.Warnings(&f))
			d.list("**Error:** ", f.Failures())
		}
	}
	if means := meanTable(r); means != nil {
		d.heading("Geometric mean of " + human.Plural(len(r.Files), "file"))
		d.table(means)
	}
	_, err := io.WriteString(w, d.String())
	return err
}

// ComparisonText writes the changes from a baseline, without the warnings, to
// follow [BenchmarkText].
func ComparisonText(w io.Writer, c *benchmark.Comparison, width int) error {
	t := table{{"file, solver", "workers", "old µs", "±", "new µs", "±", "p", "change"}}
	for _, change := range c.Changes {
		workers, verdict := none, "noise"
		if change.Workers > 0 {
			workers = strconv.Itoa(change.Workers)
		}
		if change.Significant {
			verdict = fmt.Sprintf("%+.1f%%", 100*change.Growth())
		}
		t = append(t, []string{
			change.File + ", " + change.Solver, workers, figure(change.Old.Median / 1e3), spread(change.Old),
			figure(change.New.Median / 1e3), spread(change.New), fmt.Sprintf("%.3f", change.P), verdict,
		})
	}
	d := document{width: width}
	d.heading("Time per puzzle against the baseline")
	d.table(t)
	_, err := io.WriteString(w, "\n"+d.String())
	return err
}
