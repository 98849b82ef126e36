package journal

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
)

// SolveTotals are the totals in a record of solve, rate or explain. Their puzzles name
// their files by key.
type SolveTotals struct {
	Setup results.Setup `json:"setup"`
	// DefaultBound says that the user chose no bound on the lists of solutions or the
	// traces, and so does not expect any to be cut short.
	DefaultBound bool `json:"default_bound,omitempty"`
	results.Tally
}

// Summary returns the summary of a run that read those inputs, and uses up t.
func (t *SolveTotals) Summary(
	command string, inputs []results.Input, wall time.Duration,
) *results.Summary {
	finish(&t.Tally, inputs)
	if command == "solve" {
		command = ""
	}
	return &results.Summary{Command: command, Setup: t.Setup, Inputs: inputs, Wall: wall, Tally: t.Tally}
}

// NameFindings takes the totals in a record of check, which name files by key, and
// makes them name the inputs.
func NameFindings(s *findings.Summary, inputs []results.Input) {
	finish(&s.Run.Tally, inputs)
	for file := range FindingPlaces(&s.Tally) {
		name(file, inputs)
	}
}

// Places yields the file and the line of each puzzle that a tally names.
func Places(t *results.Tally) iter.Seq2[*string, *int64] {
	return func(yield func(*string, *int64) bool) {
		for i := range t.Slowest {
			if !yield(&t.Slowest[i].File, &t.Slowest[i].Line) {
				return
			}
		}
		for i := range t.Ratings.Hardest {
			if !yield(&t.Ratings.Hardest[i].File, &t.Ratings.Hardest[i].Line) {
				return
			}
		}
	}
}

// FindingPlaces is [Places] for the findings and answers that a tally holds.
func FindingPlaces(t *findings.Tally) iter.Seq2[*string, *int64] {
	return func(yield func(*string, *int64) bool) {
		for i := range t.Findings {
			if !yield(&t.Findings[i].File, &t.Findings[i].Line) {
				return
			}
		}
		for _, answers := range [][]findings.Answer{t.Predictions.Wrong, t.Predictions.Unreadable} {
			for i := range answers {
				if !yield(&answers[i].File, &answers[i].Line) {
					return
				}
			}
		}
	}
}

// finish makes a tally ready for people. Puzzles that were chosen by their work may
// be a little out of the order of their times.
func finish(t *results.Tally, inputs []results.Input) {
	slices.SortStableFunc(t.Slowest, func(a, b results.SlowPuzzle) int {
		return cmp.Compare(b.Time, a.Time)
	})
	for file := range Places(t) {
		name(file, inputs)
	}
}

func name(key *string, inputs []results.Input) {
	if i, ok := input.Index(*key, len(inputs)); ok {
		*key = inputs[i].Name
	}
}
