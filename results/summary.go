package results

import (
	"io"
	"runtime"
	"time"

	"github.com/gridmill/gridmill/internal/host"
	"github.com/gridmill/gridmill/internal/stored"
	"github.com/gridmill/gridmill/solver/registry"
)

// summaryFormat heads a stored summary. Each version has a sample in testdata.
var summaryFormat = stored.Header{Format: "gridmill-summary", Version: 1}

// A Summary describes a finished run.
type Summary struct {
	// Command is "rate" or "explain", or "" for solve.
	Command string `json:"command,omitempty"`
	// Arguments are those of the command line, if one made the run: the command's
	// name, each flag as --name=value, "--", and the files.
	Arguments []string `json:"arguments,omitempty"`
	// Shard, as "1/8", says that the run did only that part of its inputs.
	Shard  string        `json:"shard,omitempty"`
	Setup  Setup         `json:"setup"`
	Inputs []Input       `json:"inputs"`
	Wall   time.Duration `json:"wall_ns"`
	Tally
}

// A Setup is what ran a job.
type Setup struct {
	Version string `json:"gridmill"`
	Solver  string `json:"solver"`
	Kernel  string `json:"kernel"`
	// Timing is "clock" if each puzzle's time was read off the clock, and
	// "share" if it is the puzzle's share of the time measured for many.
	Timing  string `json:"timing"`
	Limit   int64  `json:"limit"`
	Workers int    `json:"workers"`
	CPU     string `json:"cpu"`
	Go      string `json:"go"`
}

// NewSetup describes a run of this build on this machine.
func NewSetup(variant registry.Variant, limit int64, workers int) Setup {
	timing := "clock"
	if variant.SharedTime {
		timing = "share"
	}
	return Setup{
		Version: host.Version(), Solver: variant.Name, Kernel: variant.Kernel,
		Timing: timing, Limit: limit, Workers: workers,
		CPU: host.CPU(), Go: runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH,
	}
}

// An Input is a file that a run read.
type Input struct {
	Name string `json:"name"`
	// Layout says in words what was detected.
	Layout  string `json:"layout"`
	Records int64  `json:"records"`
	// Promised is the number on the file's count line, if the run holds it to that.
	Promised int64 `json:"promised_records,omitempty"`
	// Skipped counts lines that were passed over, such as titles between grids.
	Skipped int64  `json:"skipped_lines"`
	Origin  Origin `json:"origin,omitzero"`
}

// An Origin is what it takes, beside its name, to read an input as the run did.
type Origin struct {
	// Within is the archive or the workbook that holds it, if any.
	Within string `json:"within,omitempty"`
	// These are as in [datasets.Options].
	Format         string `json:"format,omitempty"`
	PuzzleColumn   string `json:"puzzle_column,omitempty"`
	SolutionColumn string `json:"solution_column,omitempty"`
	CellOffset     *int   `json:"cell_offset,omitempty"`
	Box            string `json:"box,omitempty"`
	Symbols        string `json:"symbols,omitempty"`
}

// Rate returns the puzzles finished per second of wall time.
func (s *Summary) Rate() float64 {
	if s.Wall <= 0 {
		return 0
	}
	return float64(s.Time.Count()) / s.Wall.Seconds()
}

// NoGuessShare returns the share of the puzzles, from 0 to 1, that were solved
// without a guess.
func (s *Summary) NoGuessShare() float64 {
	return float64(s.NoGuess) / float64(max(s.Guesses.Count(), 1))
}

// WriteJSON writes the summary in the current version of its format.
func (s *Summary) WriteJSON(w io.Writer) error {
	return stored.Write(w, struct {
		stored.Header
		Rate         float64 `json:"puzzles_per_second"`
		NoGuessShare float64 `json:"share_without_guess"`
		*Summary
	}{summaryFormat, s.Rate(), s.NoGuessShare(), s})
}

// ReadSummary reads what [Summary.WriteJSON] wrote in this or any earlier release.
func ReadSummary(r io.Reader) (*Summary, error) {
	return stored.Read[Summary](r, summaryFormat, "summary")
}
