package findings

import (
	"encoding/json"

	"github.com/gridmill/gridmill/solver"
)

// A Score counts how well some puzzles were answered.
type Score struct {
	// Puzzles counts a puzzle once for each of its answers.
	Puzzles int64 `json:"puzzles"`
	// Correct counts the answers that solve their puzzle.
	Correct int64 `json:"correct"`
	// Valid counts the full grids that break no rule, whatever the givens.
	Valid int64 `json:"valid"`
	// Unreadable counts the answers that are empty or no grid. They are wrong in every cell.
	Unreadable    int64 `json:"unreadable"`
	Blanks        int64 `json:"blank_cells"`
	CorrectBlanks int64 `json:"correct_blank_cells"`
	// GivensKept counts the answers, full or not, that have every given in its place.
	// It is -1 if the score was stored without it.
	GivensKept int64 `json:"givens_kept"`
}

const unknown = -1

// Grade scores one answer, which is nil if it is unreadable. Any solution of the
// puzzle is correct, and the blanks of a wrong answer are held against the one given.
func Grade(answer, puzzle, solution *solver.Board) Score {
	score := Score{Puzzles: 1, Blanks: int64(len(puzzle.Cells) - puzzle.Clues())}
	if answer == nil {
		score.Unreadable = 1
		return score
	}
	if answer.Solves(*puzzle) {
		return Correct(int(score.Blanks))
	}
	if answer.IsSolution() {
		score.Valid = 1
	}
	score.GivensKept = 1
	for c, given := range puzzle.Cells {
		digit := answer.Cells[c]
		switch {
		case given == 0 && digit == solution.Cells[c]:
			score.CorrectBlanks++
		case given != 0 && digit != given:
			score.GivensKept = 0
		case puzzle.Marks != nil && digit != 0 && !allows(*puzzle, c, digit):
			score.GivensKept = 0
		}
	}
	return score
}

// Correct returns the score of an answer that solves a puzzle with so many blanks.
func Correct(blanks int) Score {
	return Score{
		Puzzles: 1, Correct: 1, Valid: 1, GivensKept: 1,
		Blanks: int64(blanks), CorrectBlanks: int64(blanks),
	}
}

// Plus returns the sum of two scores.
func (s Score) Plus(o Score) Score {
	kept := s.GivensKept + o.GivensKept
	if s.GivensKept == unknown || o.GivensKept == unknown {
		kept = unknown
	}
	return Score{
		s.Puzzles + o.Puzzles, s.Correct + o.Correct, s.Valid + o.Valid, s.Unreadable + o.Unreadable,
		s.Blanks + o.Blanks, s.CorrectBlanks + o.CorrectBlanks, kept,
	}
}

// Accuracy returns the share of the answers, from 0 to 1, that are correct.
func (s Score) Accuracy() float64 { return share(s.Correct, s.Puzzles) }

// BlankAccuracy returns the share of the blank cells that were filled correctly.
func (s Score) BlankAccuracy() float64 { return share(s.CorrectBlanks, s.Blanks) }

// ValidShare returns the share of the answers that are valid grids.
func (s Score) ValidShare() float64 { return share(s.Valid, s.Puzzles) }

// GivensKeptShare returns the share of the answers that keep every given.
func (s Score) GivensKeptShare() (_ float64, known bool) {
	return share(s.GivensKept, s.Puzzles), s.GivensKept != unknown
}

func share(part, whole int64) float64 { return float64(part) / float64(max(whole, 1)) }

// MarshalJSON adds the shares, which follow from the counts, for the reader's convenience.
func (s Score) MarshalJSON() ([]byte, error) {
	type counts Score
	var kept *int64
	if _, known := s.GivensKeptShare(); known {
		kept = &s.GivensKept
	}
	return json.Marshal(struct {
		Accuracy      float64 `json:"accuracy"`
		BlankAccuracy float64 `json:"blank_cell_accuracy"`
		ValidShare    float64 `json:"valid_share"`
		counts
		GivensKept *int64 `json:"givens_kept,omitempty"`
	}{s.Accuracy(), s.BlankAccuracy(), s.ValidShare(), counts(s), kept})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (s *Score) UnmarshalJSON(data []byte) error {
	type counts Score
	*s = Score{GivensKept: unknown}
	return json.Unmarshal(data, (*counts)(s))
}
