package dedup

import (
	"fmt"
	"strings"
	"time"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/safetext"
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
	var text strings.Builder
	var read int64
	list := func(label string, inputs []results.Input) {
		for _, in := range inputs {
			fmt.Fprintf(&text, "%-9s%s\n", label, safetext.Terminal(in.String()))
			read += in.Records
		}
	}
	list("against", s.Against)
	list("input", s.Inputs)
	fmt.Fprintf(&text, "puzzles  %s: %s kept, %s", human.Count(s.Kept+s.Overlaps+s.Duplicates),
		human.Count(s.Kept), human.Plural(s.Duplicates, "duplicate"))
	if len(s.Against) > 0 {
		fmt.Fprintf(&text, ", %s", human.Plural(s.Overlaps, "overlap"))
	}
	if s.Malformed > 0 {
		fmt.Fprintf(&text, "; %s not compared", human.Plural(s.Malformed, "malformed record"))
	}
	fmt.Fprintf(&text, "\nspeed    %s puzzles/s, %s in all\n", human.Number(float64(read)/s.Wall.Seconds()), human.Nanoseconds(s.Wall))
	return text.String()
}
