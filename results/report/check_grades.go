package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/page"
)

// A gradeSection says how good a model's answers are.
type gradeSection struct {
	Name            string
	Scores, Samples []fact
	Doubt           string
	Column          string // that of the groups
	Groups          []meter
	ByClues         *chart
	Examples        []*kindSection
}

func newGradeSection(p *findings.Predictions) *gradeSection {
	total := p.Total
	g := &gradeSection{Name: p.Name, ByClues: accuracyChart(p.ByClues), Scores: []fact{
		{"exactly right: " + outOf(total), percentOf(total.Correct, total.Puzzles)},
		{"unreadable", human.Count(total.Unreadable)},
		{"of the blank cells right", percentOf(total.CorrectBlanks, total.Blanks)},
		{"valid grids", percentOf(total.Valid, total.Puzzles)},
	}}
	if _, known := total.GivensKeptShare(); known {
		g.Scores = append(g.Scores, fact{"keep every given", percentOf(total.GivensKept, total.Puzzles)})
	}
	if p.Samples() > 1 {
		for _, k := range p.PassKs() {
			g.Samples = append(g.Samples, fact{fmt.Sprint("pass@", k), human.Percent(p.PassAt(k))})
		}
		g.Samples = append(g.Samples, fact{"by majority vote", human.Percent(p.VoteAccuracy())})
	}
	if doubt := p.Doubt(); doubt != nil {
		g.Doubt = advice.Message(doubt, advice.Flag) + "."
	}
	if p.By != nil {
		g.Column = p.By.Column
		for i, group := range p.By.Groups {
			score := group.Score
			g.Groups = append(g.Groups, meter{p.By.Label(i), percent(100 * score.Accuracy()), percentOf(score.Correct, score.Puzzles), outOf(score)})
		}
	}
	g.addExamples(p.Wrong, total.Puzzles-total.Correct-total.Unreadable, "wrong answer", "The answer is a grid, but does not solve its puzzle.")
	g.addExamples(p.Unreadable, total.Unreadable, "unreadable answer", "No grid was found in what the model wrote, so every cell counts as wrong.")
	return g
}

func outOf(score findings.Score) string {
	return human.Count(score.Correct) + " of " + human.Count(score.Puzzles)
}

// addExamples shows the first answers of a kind, of which there are n in all.
func (g *gradeSection) addExamples(first []findings.Answer, n int64, noun, meaning string) {
	if len(first) == 0 {
		return
	}
	k := &kindSection{ID: strings.ReplaceAll(noun, " ", "-") + "s", Title: human.Plural(n, noun), Meaning: meaning}
	for _, a := range first {
		k.Evidence = append(k.Evidence, answerEvidence(&a))
	}
	if k.Key = keyOf(k.Evidence, ""); int64(len(first)) < n {
		k.Omission = fmt.Sprintf("These are the first %d of %s. For the grade of every answer, run the same check with --grades grades.csv.", len(first), human.Count(n))
	}
	g.Examples = append(g.Examples, k)
}

func answerEvidence(a *findings.Answer) evidence {
	e := evidence{Place: fmt.Sprintf("%s:%d", a.File, a.Line), Puzzle: &a.Puzzle}
	if a.Sample > 0 {
		e.Place += fmt.Sprint(", sample ", a.Sample)
	}
	if a.Grid == nil {
		e.Detail, e.Quote = "the answer "+a.Cause, a.Text
		return e
	}
	e.Drawings = []drawing{
		{Grid: page.Grid{Puzzle: a.Puzzle, Solution: *a.Grid}, Title: "the answer"},
		{Grid: page.Grid{Puzzle: a.Puzzle, Solution: a.Solution}, Title: "the solution"},
	}
	if a.Grid.Clues() == 0 {
		e.Drawings[0].Grid.Puzzle = *a.Grid // or the puzzle would be drawn in its place
	}
	markWrongCells(e.Drawings)
	e.Detail = human.Plural(len(e.Drawings[0].Grid.Wrong), "wrong cell")
	return e
}

func accuracyChart(byClues map[int]findings.Score) *chart {
	c := &chart{
		Title: "Accuracy by clue count", Caption: "The share that is exactly right. The pale part of a column is the share that is not. A gap means that no puzzle has that many clues.",
		Y: linearAxis(1, func(share float64) string { return human.Number(100*share) + "%" }), Tracks: true,
	}
	var bars []clueBar
	for _, clues := range slices.Sorted(maps.Keys(byClues)) {
		score := byClues[clues]
		bars = append(bars, clueBar{clues, score.Accuracy(), outOf(score) + " correct"})
	}
	return c.withClueBars(bars)
}
