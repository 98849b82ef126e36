package journal

import (
	"time"

	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
)

// SolveTotals are the totals in a record of solve. The slowest puzzles name
// their files by key.
type SolveTotals struct {
	Setup results.Setup `json:"setup"`
	results.Tally
}

// Summary returns the summary of a run that read those inputs, and uses up t.
func (t *SolveTotals) Summary(inputs []results.Input, wall time.Duration) *results.Summary {
	nameSlowest(&t.Tally, inputs)
	return &results.Summary{Setup: t.Setup, Inputs: inputs, Wall: wall, Tally: t.Tally}
}

// NameFindings takes the totals in a record of check, which name files by key, and
// makes them name the inputs.
func NameFindings(s *findings.Summary, inputs []results.Input) {
	nameSlowest(&s.Run.Tally, inputs)
	for i := range s.Findings {
		name(&s.Findings[i].File, inputs)
	}
}

func nameSlowest(t *results.Tally, inputs []results.Input) {
	for i := range t.Slowest {
		name(&t.Slowest[i].File, inputs)
	}
}

func name(key *string, inputs []results.Input) {
	if i, ok := input.Index(*key, len(inputs)); ok {
		*key = inputs[i].Name
	}
}
