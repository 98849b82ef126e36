package findings

import (
	"errors"
	"io"
	"slices"

	"github.com/gridmill/gridmill/internal/stored"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// summaryHeader heads a stored summary. Each version has a sample in testdata.
var summaryHeader = stored.Header{Format: "gridmill-check", Version: 1}

// A Summary describes a finished check.
type Summary struct {
	// Stopped says that the check ended at its first finding, and so the totals
	// cover only the records up to that one.
	Stopped bool `json:"stopped_early"`
	Tally
	// Run describes the solving of the puzzles, as solve would.
	Run results.Summary `json:"run"`
}

// Passed reports whether nothing was found.
func (s *Summary) Passed() bool { return s.Total() == 0 }

// WriteJSON writes the summary in the current version of its format.
func (s *Summary) WriteJSON(w io.Writer) error {
	shown := *s
	shown.Predictions.Grids = nil
	return stored.Write(w, struct {
		stored.Header
		Passed bool  `json:"passed"`
		Total  int64 `json:"total_findings"`
		*Summary
	}{summaryHeader, s.Passed(), s.Total(), &shown})
}

// ReadSummary reads what [Summary.WriteJSON] wrote in this or any earlier release.
func ReadSummary(r io.Reader) (*Summary, error) {
	s, err := stored.Read[Summary](r, summaryHeader, "summary")
	if err != nil {
		return s, err
	}
	for _, a := range s.Predictions.Wrong {
		if a.Grid == nil || !alike(a.Puzzle, a.Solution, *a.Grid) {
			return nil, errors.New("damaged summary: a wrong answer has no grid of its puzzle's size")
		}
	}
	for _, f := range s.Findings {
		if f.Puzzle != nil && !alike(*f.Puzzle, f.Grids...) {
			return nil, errors.New("damaged summary: a finding has grids of several sizes")
		}
	}
	return s, nil
}

// alike reports whether some boards all have the cells of one shape.
func alike(first solver.Board, others ...solver.Board) bool {
	return !slices.ContainsFunc(append(others, first), func(b solver.Board) bool {
		return b.Shape != first.Shape || b.Validate() != nil
	})
}
