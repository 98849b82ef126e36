package explain

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"sync"

	"github.com/gridmill/gridmill/results/page"
	"github.com/gridmill/gridmill/solver"
)

var (
	//go:embed page.html
	pageBody string
	//go:embed page.css
	pageStyle string
	//go:embed draw.js
	drawScript string
	//go:embed page.js
	pageScript string
)

// pageTemplate is parsed on first use, so that other commands start quickly.
var pageTemplate = sync.OnceValue(func() *template.Template {
	return page.Template(nil, pageBody,
		`{{define "style"}}`+pageStyle+`{{end}}`,
		`{{define "script"}}{{if .Steps}}"use strict"; const puzzle = {{.Puzzle}}, steps = {{.Steps}};`+
			drawScript+pageScript+`{{end}}{{end}}`)
})

type pageView struct {
	Puzzle                                solver.Grid
	Status                                solver.Status
	Origin, Verdict, Difficulty, Omission string
	ByTechniques                          bool
	Steps                                 []*step
	// Grids are the puzzle and then its solutions.
	Grids []page.Grid
	Key   page.Key
}

// writeHTML writes a page that steps through the explanation, and needs no other file.
func (e *explanation) writeHTML(w io.Writer) error {
	view := pageView{
		Puzzle: e.puzzle, Status: e.result.Status, Origin: e.origin, Verdict: e.verdict(),
		Omission: e.omission(), ByTechniques: e.byTechniques,
		Grids: []page.Grid{{Puzzle: e.puzzle.Board(), Wrong: indexes(clashesOf(&e.puzzle).cells())}},
	}
	if e.byTechniques {
		view.Difficulty = e.difficulty()
	}
	if len(e.steps) > 0 {
		view.Steps = append(slices.Clip(e.steps), e.conclusion())
	}
	first := page.Grid{Puzzle: e.puzzle.Board(), Solution: e.result.Solution.Board()}
	switch {
	case view.Status == solver.Invalid:
		view.Key.Wrong = "the givens that clash"
	case view.Status == solver.Multiple:
		first.Marked = indexes(e.differences())
		view.Grids = append(view.Grids, first, page.Grid{
			Puzzle: first.Puzzle, Solution: e.second.Board(), Marked: first.Marked,
		})
		view.Key = page.Key{Filled: true, Marked: "where they differ"}
	case view.Status.HasSolution():
		view.Grids = append(view.Grids, first)
		view.Key.Filled = true
	}
	return pageTemplate().Execute(w, view)
}

func indexes(cells []solver.Cell) (all []int) {
	for _, c := range cells {
		all = append(all, int(c))
	}
	return all
}
