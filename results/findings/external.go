package findings

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

// An External says how another program fared on the puzzles.
type External struct {
	Name    string        `json:"name"`
	Command string        `json:"command"`
	Timeout time.Duration `json:"timeout_ns"`
	// Puzzles counts those that it was given, and Failed those with a finding.
	Puzzles int64 `json:"puzzles"`
	Failed  int64 `json:"failed"`
	// If each puzzle was timed alone, Slowest holds the ten that took longest
	// without failing, the slowest first. Quickest is the least time of any,
	// and so about what the program needs to start.
	Slowest  []TimedPuzzle `json:"slowest,omitempty"`
	Quickest time.Duration `json:"quickest_ns,omitempty"`
}

// A TimedPuzzle is a puzzle, and the time of a whole process that solved it.
type TimedPuzzle struct {
	File   string        `json:"file"`
	Line   int64         `json:"line"`
	Puzzle solver.Board  `json:"puzzle"`
	Time   time.Duration `json:"time_ns"`
}

const slowestKept = 10

func (e *External) merge(other *External) {
	e.Name = cmp.Or(e.Name, other.Name)
	e.Command = cmp.Or(e.Command, other.Command)
	e.Timeout = max(e.Timeout, other.Timeout)
	e.Puzzles += other.Puzzles
	e.Failed += other.Failed
	if len(other.Slowest) == 0 {
		return
	}
	e.Quickest = min(cmp.Or(e.Quickest, other.Quickest), other.Quickest)
	e.Slowest = append(e.Slowest, other.Slowest...)
	slices.SortStableFunc(e.Slowest, func(a, b TimedPuzzle) int { return cmp.Compare(b.Time, a.Time) })
	e.Slowest = e.Slowest[:min(len(e.Slowest), slowestKept)]
}

func (e *External) describe() string {
	return fmt.Sprintf("%s given to %s, which failed on %s",
		human.Plural(e.Puzzles, "puzzle"), e.Name, human.Count(e.Failed))
}

func (e *External) slowestLines() []string {
	lines := []string{
		fmt.Sprintf("%s, a process for each puzzle; the quickest took %s",
			e.Name, human.Nanoseconds(e.Quickest)),
	}
	for _, p := range e.Slowest {
		lines = append(lines, fmt.Sprintf("%8s  %s:%d", human.Nanoseconds(p.Time), p.File, p.Line))
	}
	return lines
}
