package benchmark

import (
	"errors"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
)

// A Verdict is what a benchmark comes to. Every output and the exit code follow it.
type Verdict struct {
	// Failures are the errors of solvers, each after the names of its file and solver.
	Failures []string
	// Comparison is nil if the record has no baseline.
	Comparison *Comparison
	// Slower are the changes that fail the gate.
	Slower []Change
	// Open, unless nil, says why the gate cannot pass, even if nothing has failed.
	Open error
}

// Failed reports whether a solver or the gate has failed.
func (v *Verdict) Failed() bool { return len(v.Failures)+len(v.Slower) > 0 }

// Verdict judges the record.
func (r *Record) Verdict() *Verdict {
	v := new(Verdict)
	for _, f := range r.Files {
		for _, failure := range f.Failures() {
			v.Failures = append(v.Failures, f.Name+": "+failure)
		}
	}
	if b := r.Baseline; b != nil {
		v.Comparison = Compare(b.Record, r)
		if b.Tolerance != nil {
			v.Slower, v.Open = v.Comparison.Slower(*b.Tolerance), r.leavesOpen(v.Comparison)
		}
	}
	return v
}

// leavesOpen returns the first thing that a gate has not checked, or nil.
func (r *Record) leavesOpen(c *Comparison) error {
	if len(c.gaps) > 0 {
		return c.gaps[0]
	}
	if len(c.Changes) == 0 {
		return errors.New("no solver has a time on the same file in both benchmarks")
	}
	for _, f := range r.Files {
		for _, e := range f.Entries {
			if n := e.VerifiedPuzzles(); e.Command != "" && !e.Reference && n < f.Sample {
				return advice.Errorf("%s: %s was verified on only %s of the %s puzzles "+
					"(raise %s, or lower %s)",
					f.Name, e.Solver, human.Count(n), human.Count(f.Sample), timeOption, sampleOption)
			}
		}
	}
	return nil
}
