package report

import (
	"io"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/benchmark"
)

// BenchmarkText writes a benchmark's tables for a terminal, where its warnings
// and failures are left for the caller to put on standard error. A table of over
// width characters is cut into several, unless width is 0.
func BenchmarkText(w io.Writer, r *benchmark.Record, width int) error {
	return (&document{width: width}).benchmark(w, r)
}

// BenchmarkMarkdown writes a benchmark's verdict, tables and warnings as Markdown.
func BenchmarkMarkdown(w io.Writer, r *benchmark.Record) error {
	return (&document{markdown: true}).benchmark(w, r)
}

func (d *document) benchmark(w io.Writer, r *benchmark.Record) error {
	d.heading("Benchmark by gridmill " + r.Gridmill)
	d.list("", []string{describeMachine(r), describeSettings(r)})
	if v := newBenchmarkVerdict(r); v != nil && d.markdown {
		d.heading(v.Title + ": " + v.Reason)
		d.list("**Error:** ", v.Errors)
		if v.Baseline != "" {
			d.list("", []string{v.Baseline})
		}
		d.table(v.Changes)
		d.list("**Warning:** ", v.Warnings)
	}
	for _, f := range r.Files {
		d.heading(f.Name + ": " + describeSample(r, &f))
		d.table(rankingTable(&f))
		d.table(scalingTable(&f))
		d.list("", notes(r, &f))
		if d.markdown {
			d.list("**Warning:** ", withFlags(r.Doubts(&f)))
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
	d := document{width: width}
	d.heading("Time per puzzle against the baseline")
	d.table(changeTable(c))
	_, err := io.WriteString(w, "\n"+d.String())
	return err
}
