package explain

import (
	_ "embed"
	"io"

	"github.com/gridmill/gridmill/internal/page"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
)

var (
	//go:embed page.html
	pageBody string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string

	pageTemplate = page.Template(nil, pageBody,
		`{{define "style"}}`+pageStyle+`{{end}}`,
		`{{define "script"}}{{if .Frames}}"use strict"; const puzzle = {{.Puzzle}}, frames = {{.Frames}};`+pageScript+`{{end}}{{end}}`)
)

// A frame is a step as page.js draws it. A set of digits is a number with bit 0
// for the digit 1, and the arrays of nine go by the cells of the unit.
type frame struct {
	Kind       string                           `json:"kind"`
	Title      string                           `json:"title"`
	Sentences  []sentence                       `json:"sentences"`
	Depth      int                              `json:"depth"`
	Candidates [solver.NumCells]matching.Digits `json:"candidates"`

	Unit  string         `json:"unit"`
	Cells [9]solver.Cell `json:"cells"`
	Names [9]string      `json:"names"`

	Matched [9]matching.Digits `json:"matched"`
	Removed [9]matching.Digits `json:"removed"`
	// Groups has, for each cell to be coloured, the digits that go with it: its
	// component, or the digits that are too few, or the guess.
	Groups map[int]matching.Digits `json:"groups"`
}

var kindNames = [...]string{
	matching.Start: "start", matching.Filter: "filter", matching.DeadEnd: "dead",
	matching.Guess: "guess", matching.Retract: "back", matching.Solution: "solution",
}

func frameOf(s step) frame {
	if s.Kind == matching.Guess || s.Kind == matching.Retract {
		s.Unit = s.Cell.Units()[0] // a step that has no unit is shown in a row
	}
	f := frame{
		Kind: kindNames[s.Kind], Title: s.title, Sentences: s.sentences, Depth: s.Depth, Candidates: s.Candidates,
		Unit: s.Unit.String(), Cells: s.Unit.Cells(), Matched: s.Matched, Groups: map[int]matching.Digits{},
	}
	u := unitOf(&s.Step)
	for i, candidates := range u.candidates {
		f.Names[i] = cellName(s.Unit, i)
		switch {
		case s.Kind == matching.Filter:
			f.Removed[i] = candidates &^ s.Components[i]
			if !u.settled(i) {
				f.Groups[i] = s.Components[i]
			}
		case s.Kind == matching.DeadEnd && candidates&^s.Digits == 0,
			s.Kind == matching.Guess && f.Cells[i] == s.Cell:
			f.Groups[i] = s.Digits
		case s.Kind == matching.Retract && f.Cells[i] == s.Cell:
			f.Groups[i], f.Removed[i] = candidates&^s.Digits, s.Digits
		case s.Kind == matching.Solution:
			f.Matched[i] = candidates
		}
	}
	return f
}

// writeHTML writes a page that steps through the search, and needs no other file.
func (e *explanation) writeHTML(w io.Writer) error {
	view := struct {
		Puzzle                    solver.Grid
		Status                    solver.Status
		Origin, Verdict, Omission string
		Frames                    []frame
		Grids                     []page.Grid // those that show the result
	}{Puzzle: e.puzzle, Status: e.result.Status, Origin: e.origin, Verdict: e.verdict(), Omission: e.omission()}
	for _, s := range e.steps {
		view.Frames = append(view.Frames, frameOf(s))
	}

	first := page.Grid{Puzzle: view.Puzzle, Solution: e.result.Solution, Marked: e.clashing()}
	switch {
	case view.Status == solver.Multiple:
		first.Marked = e.differences()
		view.Grids = []page.Grid{first, {Puzzle: view.Puzzle, Solution: e.second, Marked: first.Marked}}
	case view.Status.HasSolution(), view.Status == solver.Invalid:
		view.Grids = []page.Grid{first}
	}
	return pageTemplate.Execute(w, view)
}
