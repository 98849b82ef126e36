package findings

import (
	"cmp"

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
	p.Name = cmp.Or(p.Name, other.Name)
	p.MinAccuracy = max(p.MinAccuracy, other.MinAccuracy)
	p.Offset += other.Offset
	p.Unrelated += other.Unrelated
	for clues, score := range other.ByClues {
		p.Add(clues, score)
	}
	for _, mark := range other.Grids {
		p.Grids.merge(mark)
	}
	for _, o := range other.Outcomes {
		p.AddOutcome(o)
	}
	p.Wrong = firstOf(KeptAnswers, p.Wrong, other.Wrong)
	p.Unreadable = firstOf(KeptAnswers/2, p.Unreadable, other.Unreadable)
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

// Add counts the score of some puzzles that have that many clues.
func (p *Predictions) Add(clues int, score Score) {
	if p.ByClues == nil {
		p.ByClues = map[int]Score{}
	}
	p.Total = p.Total.Plus(score)
	p.ByClues[clues] = p.ByClues[clues].Plus(score)
}
