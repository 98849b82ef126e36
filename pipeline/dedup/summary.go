package dedup

import (
	"fmt"
	"slices"
	"time"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/sheet"
	"github.com/gridmill/gridmill/results"
)

// A Summary says what became of a run's records.
type Summary struct {
	Inputs, Against []results.Input
	// Each puzzle of the inputs is one of these three. An overlap occurs in a
	// file tested against; a duplicate does not, but occurs earlier in the inputs.
	Kept, Overlaps, Duplicates int64
	// Malformed counts the records that are no puzzles, and Undecided the
	// puzzles compared by their givens because the solver ran out of guesses.
	// Both take in the files tested against.
	Malformed, Undecided int64
	Wall                 time.Duration
}

// String returns the summary as lines for a terminal.
func (s *Summary) String() string {
	counts := fmt.Sprintf("%s: %s kept, %s", human.Count(s.Kept+s.Overlaps+s.Duplicates), human.Count(s.Kept), human.Plural(s.Duplicates, "duplicate"))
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
	var text sheet.Sheet
	text.Section("against", sheet.Files(s.Against)...)
	text.Section("input", sheet.Files(s.Inputs)...)
	text.Section("puzzles", counts)
	text.Speed(float64(read)/s.Wall.Seconds(), s.Wall)
	return text.String()
}
