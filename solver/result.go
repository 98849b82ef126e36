package solver

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Result is what a search found out about one puzzle.
type Result struct {
	// Solution is the first solution found if the status is [Unique],
	// [Multiple] or [Solved], and otherwise the empty grid.
	Solution Grid
	Status   Status
	// Solutions is how many were found, up to the limit. It is a lower bound
	// if the status is [Undecided].
	Solutions int64
	// Guesses is the number of branch points in the search.
	Guesses int64
	// Time is read off the clock. If the solver works on many puzzles at once,
	// it is the puzzle's share of the measured time, in proportion to Work.
	Time time.Duration
	// Work is the cost of the search in steps, which unlike Time is the same in
	// every run. A step is a round of propagation for package lanes. For a
	// solver that takes one puzzle at a time, it is the puzzle or a guess.
	Work int64
}

// A Status says how a search ended.
type Status uint8

// The statuses.
const (
	Pending    Status = iota // the search has not ended
	Unique                   // proven to have exactly one solution
	Multiple                 // at least two solutions
	Solved                   // one found under a limit of 1; uniqueness unknown
	Unsolvable               // the givens do not clash, yet there is no solution
	Invalid                  // two givens clash
	Undecided                // the search ran out of guesses
	Malformed                // the record is not a puzzle, so no solver saw it
)

var statusNames = []string{
	"pending", "unique", "multiple", "solved", "unsolvable", "invalid", "undecided", "malformed",
}

// HasSolution reports whether a result with this status carries a solution.
func (s Status) HasSolution() bool { return s == Unique || s == Multiple || s == Solved }

// String returns the status as result files spell it.
func (s Status) String() string {
	if int(s) >= len(statusNames) {
		return fmt.Sprintf("Status(%d)", s)
	}
	return statusNames[s]
}

// MarshalText implements [encoding.TextMarshaler].
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler]. It refuses [Pending],
// which no finished row has.
func (s *Status) UnmarshalText(text []byte) error {
	i := slices.Index(statusNames, string(text))
	if i <= int(Pending) {
		return fmt.Errorf("unknown status %q (want %s)",
			string(text), strings.Join(statusNames[Unique:], ", "))
	}
	*s = Status(i)
	return nil
}
