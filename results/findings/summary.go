package findings

import (
	"errors"
	"io"
	"slices"

	"github.com/gridmill/gridmill/internal/stored"
	"github.com/gridmill/gridmill/results"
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
	if err == nil && slices.ContainsFunc(s.Predictions.Wrong, func(a Answer) bool { return a.Grid == nil }) {
		return nil, errors.New("damaged summary: a wrong answer has no grid")
	}
	return s, err
}
