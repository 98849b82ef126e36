package benchmark

// A Verdict is what a benchmark comes to. Every output and the exit code follow it.
type Verdict struct {
	// Failures are the errors of solvers, each after the names of its file and solver.
	Failures []string
	// Comparison is nil if the record has no baseline.
	Comparison *Comparison
	// Slower are the changes that fail the gate.
	Slower []Change
	// EmptyGate says that there is a gate, and that it had nothing to compare.
	EmptyGate bool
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
		if v.Comparison = Compare(b.Record, r); b.Tolerance != nil {
			v.Slower, v.EmptyGate = v.Comparison.Slower(*b.Tolerance), len(v.Comparison.Changes) == 0
		}
	}
	return v
}
