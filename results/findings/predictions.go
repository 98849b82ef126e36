package findings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

// Predictions are the grades of a model's answers. Only a puzzle that has a
// solution is graded.
type Predictions struct {
	// Name says where the answers are: "column guess", or a file's name.
	Name string `json:"name"`
	// MinAccuracy is the exact accuracy below which the check fails.
	MinAccuracy float64 `json:"min_accuracy"`
	Total       Score   `json:"total"`
	// ByClues holds a score for each number of clues that occurs.
	ByClues map[int]Score `json:"by_clues,omitempty"`
	// By holds the scores by the values of a column, if one was asked for.
	By *Groups `json:"by,omitempty"`
	// Outcomes counts the puzzles by how many answers they have, and how many of
	// those are correct, in that order.
	Outcomes []Outcome `json:"outcomes,omitempty"`

	// Offset counts the wrong answers whose digits are mostly one too low or too
	// high, and Unrelated those that are valid grids but keep few of the givens.
	Offset    int64 `json:"offset,omitempty"`
	Unrelated int64 `json:"unrelated,omitempty"`
	// Grids is for [Predictions.OutOfOrder]. Only the manifest of a shard stores it.
	Grids GridSample `json:"grid_sample,omitempty"`
	// Wrong and Unreadable hold the first few answers of each kind.
	Wrong      []Answer `json:"wrong,omitempty"`
	Unreadable []Answer `json:"unreadable,omitempty"`
}

// KeptAnswers is how many wrong answers merging keeps. Of unreadable ones it keeps half as many.
const KeptAnswers = 12

// An Answer is one that is not correct.
type Answer struct {
	File string `json:"file"`
	Line int64  `json:"line"`
	// AnswerFile and AnswerLine locate the answer, if it is not in the puzzle's record.
	AnswerFile string `json:"answer_file,omitempty"`
	AnswerLine int64  `json:"answer_line,omitempty"`
	// Sample counts from 1, and is 0 if the puzzle has only this answer.
	Sample int          `json:"sample,omitempty"`
	Puzzle solver.Board `json:"puzzle"`
	// Solution is the one that it was held against.
	Solution solver.Board `json:"solution"`
	// Grid is nil if it is unreadable. Then Cause says why, in words that follow
	// "the answer", and Text is the end of what was written.
	Grid  *solver.Board `json:"answer,omitempty"`
	Cause string        `json:"cause,omitempty"`
	Text  string        `json:"text,omitempty"`
	// Symbols are as in a [Finding].
	Symbols Symbols `json:"symbols,omitempty"`
}

func (p *Predictions) merge(other *Predictions) {
	p.Name, p.MinAccuracy = cmp.Or(p.Name, other.Name), max(p.MinAccuracy, other.MinAccuracy)
	p.Offset, p.Unrelated = p.Offset+other.Offset, p.Unrelated+other.Unrelated
	for clues, score := range other.ByClues {
		p.Add(clues, score)
	}
	for _, mark := range other.Grids {
		p.Grids.merge(mark)
	}
	for _, o := range other.Outcomes {
		p.AddOutcome(o)
	}
	p.Wrong, p.Unreadable = firstOf(KeptAnswers, p.Wrong, other.Wrong), firstOf(KeptAnswers/2, p.Unreadable, other.Unreadable)
	if other.By != nil {
		if p.By == nil {
			p.By = &Groups{Column: other.By.Column}
		}
		p.By.merge(other.By)
	}
}

func firstOf[T any](n int, earlier, later []T) []T {
	return append(earlier, later[:min(len(later), max(n-len(earlier), 0))]...)
}

// Doubt returns why the grades may say more about the file than about the model,
// with an example and the remedy, or nil.
func (p *Predictions) Doubt() error {
	most := func(n int64, what string) string {
		return fmt.Sprintf("%s of %s %s", human.Count(n), human.Plural(p.Total.Puzzles, "answer"), what)
	}
	example := func(fits func(*Answer) bool) (a Answer) {
		if i := slices.IndexFunc(p.Wrong, func(a Answer) bool { return fits(&a) }); i >= 0 {
			return p.Wrong[i]
		}
		return p.Wrong[0]
	}
	switch half := p.Total.Puzzles / 2; {
	case p.Total.Unreadable > half && len(p.Unreadable) > 0:
		a := p.Unreadable[0]
		return advice.Errorf("%s, as at %s:%d, which %s: %q; see that %s names the right column and that each answer ends with all %d digits, or give %s for token values",
			most(p.Total.Unreadable, "cannot be read"), a.File, a.Line, a.Cause, tail(a.Text, 120), advice.Option("Predictions"), len(a.Puzzle.Cells), advice.Option("CellOffset"))
	case p.Offset > half && len(p.Wrong) > 0:
		a := example(func(a *Answer) bool { return tokens.Between(a.Grid.Cells, a.Solution.Cells) != 0 })
		return advice.Errorf("%s, as at %s:%d, which has %s for %s; if they are token values, give %s %d",
			most(p.Offset, "look offset by one"), a.File, a.Line, a.Grid.Append(nil, solver.Symbols, '0'), a.Solution, advice.Option("CellOffset"), tokens.Between(a.Grid.Cells, a.Solution.Cells))
	case p.Unrelated > half && len(p.Wrong) > 0:
		a := example(func(a *Answer) bool { return a.Grid.IsSolution() })
		return fmt.Errorf("%s, as at %s:%d, which has %s for %s; see that they are the answers to this input",
			most(p.Unrelated, "are valid grids that ignore the givens"), a.File, a.Line, a.Symbols.Spell(*a.Grid), a.Symbols.Spell(a.Puzzle))
	}
	return nil
}

func tail(text string, n int) string {
	if runes := []rune(text); len(runes) > n {
		return "…" + string(runes[len(runes)-n:])
	}
	return text
}

// Add counts the score of some puzzles that have that many clues.
func (p *Predictions) Add(clues int, score Score) {
	if p.ByClues == nil {
		p.ByClues = map[int]Score{}
	}
	p.Total = p.Total.Plus(score)
	p.ByClues[clues] = p.ByClues[clues].Plus(score)
}
