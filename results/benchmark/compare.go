package benchmark

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/advice"
)

// MinRounds is the fewest rounds, in each of two records, that can show a
// significant change.
const MinRounds = 4

// A Comparison holds a record against an earlier one, its baseline.
type Comparison struct {
	Changes []Change
	// Doubts are the differences, other than time, between the two.
	Doubts []error
	// gaps are those of the doubts that keep a gate from passing, since something that
	// was measured has no like in the baseline.
	gaps []error
}

// A Change compares one entry with the same entry of the baseline.
type Change struct {
	File, Solver string
	Workers      int
	Old, New     Estimate
	// P is the chance that noise alone sets the rounds this far apart, by the
	// Mann-Whitney U test. It is Significant below 0.05.
	P           float64
	Significant bool
	// unlike says that the two times are of different work, or from different CPUs.
	unlike bool
}

// Growth returns by what share the time per puzzle rose: 0.2 is 20% slower.
func (c Change) Growth() float64 { return c.New.Median/c.Old.Median - 1 }

// String describes the change, as in "a.csv: the time of dlx changed by +20.0% (p = 0.001)".
func (c Change) String() string {
	return fmt.Sprintf("%s: the time of %s changed by %+.1f%% (p = %.3f)",
		c.File, label(c.Solver, c.Workers), 100*c.Growth(), c.P)
}

// Slower returns the significant changes of like work whose growth is above tolerance.
func (c *Comparison) Slower(tolerance float64) []Change {
	return slices.DeleteFunc(slices.Clone(c.Changes), func(c Change) bool {
		return c.unlike || !c.Significant || c.Growth() <= tolerance
	})
}

// Counterpart returns the record's file with the same sample as f, or else with
// the same name, or nil.
func (r *Record) Counterpart(f *File) *File {
	for _, same := range []func(File) bool{
		func(g File) bool { return g.Digest == f.Digest && g.Name == f.Name },
		func(g File) bool { return g.Digest == f.Digest },
		func(g File) bool { return g.Name == f.Name },
	} {
		if i := slices.IndexFunc(r.Files, same); i >= 0 {
			return &r.Files[i]
		}
	}
	return nil
}

// Compare pairs the entries of two records by file, solver and worker count.
func Compare(baseline, current *Record) *Comparison {
	c := new(Comparison)
	was, now := baseline.Machine, current.Machine
	wantSame(c.gap, "the machine differs: CPU", was.CPU, now.CPU)
	wantSame(c.warn, "the machine differs: cores", was.Cores, now.Cores)
	wantSame(c.warn, "the machine differs: system", was.System, now.System)
	wantSame(c.warn, "the machine differs: Go", was.Go, now.Go)
	wantSame(c.warn, "the machine differs: kernel", was.Kernel, now.Kernel)
	before, after := baseline.Settings, current.Settings
	wantSame(c.gap, advice.Errorf("the search differs: %s", limitOption), before.Limit, after.Limit)
	wantSame(c.gap, advice.Errorf("the search differs: %s", maxGuessesOption), before.MaxGuesses,
		after.MaxGuesses)
	unlike := len(c.gaps) > 0
	for _, f := range current.Files {
		if old := baseline.Counterpart(&f); old != nil {
			c.compareFiles(old, &f, unlike)
		} else {
			c.gap("%s is not in the baseline", f.Name)
		}
	}
	for _, old := range baseline.Files {
		if current.Counterpart(&old) == nil {
			c.warn("%s is in the baseline, and was not measured", old.Name)
		}
	}
	return c
}

func (c *Comparison) compareFiles(old, f *File, unlike bool) {
	if old.Digest != f.Digest {
		unlike = true
		c.gap("%s: the sample differs from the baseline's (use the same file, %s, %s and %s)",
			f.Name, sampleOption, seedOption, noShuffleOption)
	}
	for _, e := range f.Entries {
		if e.Reference || e.Error != "" {
			continue
		}
		name, was := label(e.Solver, e.Workers), old.Entry(e.Solver, e.Workers)
		if was == nil || was.Error != "" {
			c.gap("%s: %s has no time in the baseline", f.Name, name)
			continue
		}
		gaps := len(c.gaps)
		if old.Digest == f.Digest {
			wantSame(c.gap, fmt.Sprintf("%s: the prefix of %s differs:", f.Name, name),
				was.Prefix, e.Prefix)
		}
		what := fmt.Sprintf("%s: the puzzles that %s left undecided differ:", f.Name, name)
		wantSame(c.gap, what, was.undecided(), e.undecided())
		change := Change{
			File: f.Name, Solver: e.Solver, Workers: e.Workers, Old: was.Estimate(), New: e.Estimate(),
		}
		change.P, change.Significant = differ(was, &e)
		change.unlike = unlike || len(c.gaps) > gaps
		c.Changes = append(c.Changes, change)
	}
	for _, was := range old.Entries {
		if !was.Reference && f.Entry(was.Solver, was.Workers) == nil {
			c.warn("%s: %s is in the baseline, and was not measured",
				f.Name, label(was.Solver, was.Workers))
		}
	}
}

func label(solver string, workers int) string {
	if workers > 1 {
		return fmt.Sprintf("%s with %d workers", solver, workers)
	}
	return solver
}

func (c *Comparison) warn(format string, args ...any) {
	c.Doubts = append(c.Doubts, advice.Errorf(format, args...))
}

func (c *Comparison) gap(format string, args ...any) {
	c.warn(format, args...)
	c.gaps = append(c.gaps, c.Doubts[len(c.Doubts)-1])
}

func wantSame[T comparable](report func(format string, args ...any), what any, was, now T) {
	if was != now {
		report("%v %v in the baseline, %v now", what, was, now)
	}
}
