package findings

import "encoding/json"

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
}

func (s Score) plus(o Score) Score {
	return Score{
		s.Puzzles + o.Puzzles, s.Correct + o.Correct, s.Valid + o.Valid, s.Unreadable + o.Unreadable,
		s.Blanks + o.Blanks, s.CorrectBlanks + o.CorrectBlanks,
	}
}

// Accuracy returns the share of the answers, from 0 to 1, that are correct.
func (s Score) Accuracy() float64 { return share(s.Correct, s.Puzzles) }

// BlankAccuracy returns the share of the blank cells that were filled correctly.
func (s Score) BlankAccuracy() float64 { return share(s.CorrectBlanks, s.Blanks) }

// ValidShare returns the share of the answers that are valid grids.
func (s Score) ValidShare() float64 { return share(s.Valid, s.Puzzles) }

func share(part, whole int64) float64 { return float64(part) / float64(max(whole, 1)) }

// MarshalJSON adds the shares, which follow from the counts, for the reader's convenience.
func (s Score) MarshalJSON() ([]byte, error) {
	type counts Score
	return json.Marshal(struct {
		Accuracy      float64 `json:"accuracy"`
		BlankAccuracy float64 `json:"blank_cell_accuracy"`
		ValidShare    float64 `json:"valid_share"`
		counts
	}{s.Accuracy(), s.BlankAccuracy(), s.ValidShare(), counts(s)})
}
