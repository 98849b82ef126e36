package dedup

import (
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/stored"
	"github.com/gridmill/gridmill/results"
)

// summaryFormat heads a stored summary. Each version has a sample in testdata.
var summaryFormat = stored.Header{Format: "gridmill-dedup", Version: 1}

// A Summary says what became of a run's records.
type Summary struct {
	Inputs  []results.Input `json:"inputs"`
	Against []results.Input `json:"against"`
	// Each puzzle of the inputs is one of these three. An overlap occurs in a
	// file tested against; a duplicate does not, but occurs earlier in the inputs.
	// Under [Config.OnlyOverlaps], duplicates count as kept.
	Kept       int64 `json:"kept"`
	Overlaps   int64 `json:"overlaps"`
	Duplicates int64 `json:"duplicates"`
	// Malformed counts the records that are no puzzles, and Undecided the
	// puzzles compared by their givens because the solver ran out of guesses.
	// Both take in the files tested against.
	Malformed int64         `json:"malformed"`
	Undecided int64         `json:"undecided"`
	Wall      time.Duration `json:"wall_ns"`
}

// WriteJSON writes the summary in the current version of its format.
func (s *Summary) WriteJSON(w io.Writer) error {
	return stored.Write(w, struct {
		stored.Header
		*Summary
	}{summaryFormat, s})
}

// ReadSummary reads what [Summary.WriteJSON] wrote in this or any earlier release.
func ReadSummary(r io.Reader) (*Summary, error) {
	return stored.Read[Summary](r, summaryFormat, "summary")
}

// String returns the summary as lines for a terminal.
func (s *Summary) String() string {
	counts := fmt.Sprintf("%s: %s kept, %s", human.Count(s.Kept+s.Overlaps+s.Duplicates),
		human.Count(s.Kept), human.Plural(s.Duplicates, "duplicate"))
	if len(s.Against) > 0 {
		counts += ", " + human.Plural(s.Overlaps, "overlap")
	}
	if s.Malformed > 0 {
		counts += "; " + human.Plural(s.Malformed, "malformed record") + " not compared"
	}
	var read int64
	for _, in := range slices.Concat(s.Against, s.Inputs) {
		read += in.Records
	}
	var text human.Sheet
	text.Section("against", human.FileLines(s.Against)...)
	text.Section("input", human.FileLines(s.Inputs)...)
	text.Section("puzzles", counts)
	text.Speed("puzzles", float64(read)/s.Wall.Seconds(), s.Wall)
	return text.String()
}
