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
			g.Groups = append(g.Groups, meter{
				p.By.Label(i), percent(100 * score.Accuracy()),
				percentOf(score.Correct, score.Puzzles), outOf(score),
			})
		}
	}
	g.addExamples(p.Wrong, total.Puzzles-total.Correct-total.Unreadable, "wrong answer",
		"The answer is a grid, but does not solve its puzzle.")
	g.addExamples(p.Unreadable, total.Unreadable, "unreadable answer",
		"No grid was found in what the model wrote, so every cell counts as wrong.")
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
	k := &kindSection{
		ID: strings.ReplaceAll(noun, " ", "-") + "s", Title: human.Plural(n, noun), Meaning: meaning,
	}
	for i, a := range first {
		twin := slices.IndexFunc(first, func(b findings.Answer) bool { return sameAnswer(&a, &b) })
		if twin < i {
			continue
		}
		e := answerEvidence(&a)
		for _, later := range first[i+1:] {
			if sameAnswer(&a, &later) {
				e.Place += fmt.Sprint(" and ", later.Sample)
			}
		}
		k.Evidence = append(k.Evidence, e)
	}
	k.Key = keyOf(k.Evidence, "")
	if int64(len(first)) < n {
		k.Omission = fmt.Sprintf("These are the first %d of %s. For the grade of every answer, "+
			"run the same check with --grades grades.csv.", len(first), human.Count(n))
	}
	g.Examples = append(g.Examples, k)
}

// sameAnswer reports whether two samples of one record say the same.
func sameAnswer(a, b *findings.Answer) bool {
	if a.File != b.File || a.Line != b.Line || !a.Puzzle.Equal(b.Puzzle) {
		return false
	}
	if a.Grid == nil || b.Grid == nil {
		return a.Grid == b.Grid && a.Text == b.Text
	}
	return a.Grid.Equal(*b.Grid)
}

func answerEvidence(a *findings.Answer) evidence {
	e := evidence{Place: fmt.Sprintf("%s:%d", a.File, a.Line), Puzzle: a.Symbols.Spell(a.Puzzle)}
	var asked string
	if a.AnswerFile != "" {
		asked = "; the puzzle is at " + e.Place
		e.Place = fmt.Sprintf("%s:%d", a.AnswerFile, a.AnswerLine)
	}
	if a.Sample > 0 {
		e.Place += fmt.Sprint(", sample ", a.Sample)
	}
	if a.Grid == nil {
		e.Detail, e.Quote = "the answer "+a.Cause+asked, a.Text
		return e
	}
	e.Drawings = []drawing{
		{
			Grid:  page.Grid{Puzzle: a.Puzzle, Solution: *a.Grid, Symbols: string(a.Symbols)},
			Title: "the answer",
		},
		{
			Grid:  page.Grid{Puzzle: a.Puzzle, Solution: a.Solution, Symbols: string(a.Symbols)},
			Title: "the solution",
		},
	}
	e.markWrongCells()
	wrong := len(e.Drawings[0].Grid.Wrong)
	e.Detail = human.Plural(wrong, "wrong cell") + asked
	if e.byRules {
		e.Detail = human.Plural(wrong, "cell") + " against the rules or the givens" + asked
		e.Drawings[1].Title = "one of the solutions"
	}
	return e
}

func accuracyChart(byClues map[int]findings.Score) *chart {
	c := &chart{
		Title: "Accuracy by clue count",
		Caption: "Blue, at the foot of a column, is the share that is exactly right, " +
			"and red is the rest. A gap means that no puzzle has that many clues.",
		Y:      linearAxis(1, func(share float64) string { return human.Number(100*share) + "%" }),
		Tracks: true,
	}
	var bars []clueBar
	for _, clues := range slices.Sorted(maps.Keys(byClues)) {
		score := byClues[clues]
		bars = append(bars, clueBar{clues, score.Accuracy(), outOf(score) + " correct"})
	}
	return c.withClueBars(bars)
}
