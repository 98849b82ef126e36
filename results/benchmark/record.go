// Package benchmark holds what a benchmark leaves: a [Record] of raw
// measurements, the files that store it, and the statistics drawn from it.
//
// A record holds no averages. They are worked out when it is read, so a stored
// record loses nothing. Package bench measures, and package report presents.
package benchmark

import (
	"slices"
	"time"

	"github.com/gridmill/gridmill/solver"
)

// A Record is one benchmark of some solvers on some files.
type Record struct {
	Date     time.Time `json:"date"`
	Gridmill string    `json:"gridmill"` // its version
	Machine  Machine   `json:"machine"`
	Settings Settings  `json:"settings"`
	Files    []File    `json:"files"`
	// Baseline is nil unless the record is to be judged against an earlier one.
	Baseline *Baseline `json:"baseline,omitempty"`
}

// Kinds reports whether any entry is a solver in the same process, and whether any
// is an external. Only the former are held to the limit and the guess budget.
func (r *Record) Kinds() (inProcess, external bool) {
	for _, f := range r.Files {
		for _, e := range f.Entries {
			inProcess, external = inProcess || e.Command == "", external || e.Command != ""
		}
	}
	return inProcess, external
}

// A Baseline is an earlier benchmark, kept inside the one that was held against it.
type Baseline struct {
	Name   string  `json:"name"`
	Record *Record `json:"record"`
	// Tolerance makes it a gate: a significant slowdown of over this share,
	// such as 0.1, is a failure.
	Tolerance *float64 `json:"tolerance,omitempty"`
}

// A Machine is what the solvers ran on.
type Machine struct {
	CPU    string `json:"cpu"`
	Cores  int    `json:"cores"`
	System string `json:"system"` // as in "linux/amd64"
	Go     string `json:"go"`
	Kernel string `json:"kernel"` // of the default solver
}

// Settings say how the solvers were measured.
type Settings struct {
	Limit      int64         `json:"limit"`
	MaxGuesses int64         `json:"max_guesses"` // 0 for each solver's default
	Seed       uint64        `json:"seed"`
	Shuffled   bool          `json:"shuffled"`
	Rounds     int           `json:"rounds"`
	Time       time.Duration `json:"time_ns"` // aimed at, for all the rounds of one entry
}

// A File holds the measurements on one sample of puzzles.
type File struct {
	Name      string `json:"name"`
	Puzzles   int64  `json:"puzzles"`             // that the sample was drawn from
	Malformed int64  `json:"malformed,omitempty"` // records that were left out
	Sample    int    `json:"sample"`
	// Digest is the same for two samples if they hold the same grids in the same order.
	Digest  string  `json:"digest"`
	Entries []Entry `json:"entries"`
	// LeftOut names the solvers that take only 9×9 givens, if the sample has other puzzles.
	LeftOut []string `json:"left_out,omitempty"`
}

// An Entry is one solver at one worker count. It has either rounds or an error.
type Entry struct {
	Solver string `json:"solver"`
	// Command is set for an external solver, whose times are those of its
	// whole process, and which has no workers and no profile.
	Command string `json:"command,omitempty"`
	Workers int    `json:"workers,omitempty"`
	// Prefix is how many puzzles, from the start of the sample, it was timed on.
	Prefix int `json:"prefix"`
	// Verified is how many puzzles of the sample it was seen to answer rightly,
	// up to its error if it has one. See [Entry.VerifiedPuzzles].
	Verified int `json:"verified,omitempty"`
	// Reference marks a second entry of the fastest solver, which is there to
	// be compared with the slower ones that got this prefix.
	Reference bool     `json:"reference,omitempty"`
	Rounds    []Round  `json:"rounds,omitempty"`
	Profile   *Profile `json:"profile,omitempty"`
	// Error is a wrong answer, a crash or a time-out.
	Error string `json:"error,omitempty"`
	// FailedOn is the puzzle behind the error, as the solver got it.
	FailedOn *solver.Board `json:"failed_on,omitempty"`
}

// VerifiedPuzzles returns Verified. For a record without that, which verified
// only what it timed, it returns the decided puzzles of the prefix.
func (e *Entry) VerifiedPuzzles() int {
	if e.Verified == 0 && e.Error == "" {
		return e.Prefix - e.undecided()
	}
	return e.Verified
}

// A Round is one timing of whole passes over the prefix.
type Round struct {
	Puzzles int64         `json:"puzzles"`
	Time    time.Duration `json:"time_ns"`
}

// A Profile describes one pass over the prefix.
type Profile struct {
	Undecided int   `json:"undecided"`
	NoGuess   int   `json:"no_guess"` // puzzles decided without a guess
	Guesses   int64 `json:"guesses"`
	// SharedTime says that the solver works on many puzzles at once, so that
	// a latency is a puzzle's share of the time.
	SharedTime bool `json:"shared_time,omitempty"`
	// Latency rises from the quickest puzzle to the slowest. It is empty if
	// the solver reports no times.
	Latency []Percentile `json:"latency,omitempty"`
}

// A Percentile is the time within which some percent of the puzzles were solved.
type Percentile struct {
	Percent float64       `json:"percent"`
	Time    time.Duration `json:"time_ns"`
}

// Percentile returns the latency at percent, and whether it was recorded.
func (p *Profile) Percentile(percent float64) (time.Duration, bool) {
	for _, point := range p.Latency {
		if point.Percent == percent {
			return point.Time, true
		}
	}
	return 0, false
}

// Failures returns the error of each solver that has one, after its name.
func (f *File) Failures() (failures []string) {
	for _, e := range f.Entries {
		if failure := e.Solver + ": " + e.Error; e.Error != "" && !slices.Contains(failures, failure) {
			failures = append(failures, failure)
		}
	}
	return failures
}
