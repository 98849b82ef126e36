package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/page"
	"github.com/gridmill/gridmill/results/findings"
)

// findingsShown is how many findings of each kind are drawn.
const findingsShown = 12

// CheckHTML writes the page of a check: that of its run, under the findings.
func CheckHTML(w io.Writer, s *findings.Summary) error {
	p := newRunPage(&s.Run, everyColumn)
	p.Check = &checkSection{Passed: s.Passed(), Verdict: s.Verdict(), Checked: s.Checked()}
	for _, kind := range s.Kinds() {
		p.Check.addKind(s, kind)
	}
	if s.Predictions.Name != "" {
		p.Check.Predictions = newPredictionSection(&s.Predictions)
	}
	return p.write(w)
}

type checkSection struct {
	Passed      bool
	Verdict     string
	Checked     []string
	Predictions *predictionSection
	Findings    []evidence
	Omissions   []string
}

func (c *checkSection) addKind(s *findings.Summary, kind findings.Kind) {
	var shown int64
	for _, f := range s.Findings {
		if f.Kind == kind && shown < findingsShown {
			c.Findings = append(c.Findings, newEvidence(&f))
			shown++
		}
	}
	if shown < s.Counts[kind] {
		c.Omissions = append(c.Omissions, fmt.Sprintf("%s: the first %d of %s", kind, shown, human.Count(s.Counts[kind])))
	}
}

// An evidence is a finding as it is drawn.
type evidence struct {
	Place, Detail string
	Kind          findings.Kind
	Grids         []page.Grid
}

func newEvidence(f *findings.Finding) evidence {
	e := evidence{Place: f.Place(), Detail: f.Detail, Kind: f.Kind}
	if f.Puzzle == nil {
		return e
	}
	names := []string{"this grid"}
	if len(f.Grids) > 1 {
		names = []string{"the left grid", "the right grid"}
	}
	for i, filling := range f.Grids[:min(len(f.Grids), len(names))] {
		e.Grids = append(e.Grids, page.Grid{Puzzle: *f.Puzzle, Solution: filling, Marked: f.Cells})
		e.Detail = strings.Replace(e.Detail, filling.String(), names[i], 1)
	}
	if e.Grids == nil {
		e.Grids = []page.Grid{{Puzzle: *f.Puzzle, Marked: f.Cells}}
	}
	return e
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
