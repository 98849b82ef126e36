// Package report presents results to people: a run, a check or a benchmark as
// one self-contained HTML page, and a benchmark as text or Markdown.
package report

import (
	_ "embed"
	"html/template"
	"slices"
	"sync"

	"github.com/gridmill/gridmill/results/page"
)

var (
	//go:embed parts.html
	partsText string
	//go:embed report.css
	style string
	//go:embed run.html
	runText string
	//go:embed check.html
	checkText string
	//go:embed benchmark.html
	benchmarkText string
)

// The templates are parsed on first use, so that other commands start quickly.
var (
	runTemplate       = lazyTemplate(runText + checkText)
	benchmarkTemplate = lazyTemplate(benchmarkText)
)

func lazyTemplate(text string) func() *template.Template {
	return sync.OnceValue(func() *template.Template {
		return page.Template(nil, `{{define "style"}}`+style+`{{end}}`, partsText, text)
	})
}

// present returns the charts that have something to show.
func present(charts ...*chart) []*chart {
	return slices.DeleteFunc(charts, func(c *chart) bool { return c == nil })
}
