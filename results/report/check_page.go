package report

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/page"
	"github.com/gridmill/gridmill/results/findings"
)

// findingsShown is how many findings of each kind are drawn.
const findingsShown = 12

// CheckHTML writes the page of a check: that of its run, under the findings.
func CheckHTML(w io.Writer, s *findings.Summary) error {
	p := newRunPage(&s.Run, everyColumn)
	p.Check = &checkSection{Passed: s.Passed(), Stopped: s.Stopped, Verdict: s.Verdict(), Checked: s.Checked()}
	for _, kind := range s.Kinds() {
		p.Check.Kinds = append(p.Check.Kinds, newKindSection(s, kind))
	}
	if s.Predictions.Name != "" {
		p.Check.Predictions = newPredictionSection(&s.Predictions)
	}
	return p.write(w)
}

type checkSection struct {
	Passed, Stopped bool
	Verdict         string
	Checked         []string
	Predictions     *predictionSection
	Kinds           []kindSection
}

type kindSection struct {
	Kind     findings.Kind
	Count    string
	Findings []evidence
}

type evidence struct {
	Place, Detail string
	Grids         []page.Grid
}

func newKindSection(s *findings.Summary, kind findings.Kind) kindSection {
	section := kindSection{Kind: kind, Count: human.Plural(s.Counts[kind], "finding")}
	for _, f := range s.Findings {
		if f.Kind == kind && len(section.Findings) < findingsShown {
			section.Findings = append(section.Findings, evidence{f.Place(), f.Detail, grids(&f)})
		}
	}
	if shown := len(section.Findings); int64(shown) < s.Counts[kind] {
		section.Count = fmt.Sprintf("The first %d of %s", shown, section.Count)
	}
	return section
}

func grids(f *findings.Finding) (grids []page.Grid) {
	if f.Puzzle == nil {
		return nil
	}
	for _, filling := range f.Grids {
		grids = append(grids, page.Grid{Puzzle: *f.Puzzle, Solution: filling, Marked: f.Cells})
	}
	if grids == nil {
		grids = append(grids, page.Grid{Puzzle: *f.Puzzle, Marked: f.Cells})
	}
	return grids
}

type predictionSection struct {
	Name    string
	Scores  []fact
	ByClues *chart
}

func newPredictionSection(p *findings.Predictions) *predictionSection {
	c := &chart{Title: "Accuracy by clue count", Y: linearAxis(1, func(share float64) string { return human.Number(100*share) + "%" })}
	var bars []clueBar
	for _, clues := range slices.Sorted(maps.Keys(p.ByClues)) {
		score := p.ByClues[clues]
		bars = append(bars, clueBar{clues, score.Accuracy(), human.Count(score.Correct) + " of " + human.Count(score.Puzzles) + " correct"})
	}
	c.Caption = "The share that is exactly right, by clue count."
	return &predictionSection{Name: p.Name, ByClues: c.withClueBars(bars), Scores: []fact{
		{"graded", human.Count(p.Total.Puzzles)},
		{"exactly right", human.Percent(p.Total.Accuracy())},
		{"blank cells right", human.Percent(p.Total.BlankAccuracy())},
		{"valid grids", human.Percent(p.Total.ValidShare())},
	}}
}
