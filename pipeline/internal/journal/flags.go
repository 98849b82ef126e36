package journal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/solver"
)

// Flags are the choices that shape a run's output, by their names on the command
// line. A flag that is not set is absent, so a release may add new ones.
type Flags map[string]string

// SearchFlags returns the flags of any job that reads and solves puzzles.
func SearchFlags(read datasets.Options, solverName string, search solver.Options) Flags {
	f := Flags{}
	f.Set("input-format", read.Format)
	f.Set("puzzle-column", read.PuzzleColumn)
	f.Set("solution-column", read.SolutionColumn)
	if read.CellOffset != nil {
		f.Set("cell-offset", strconv.Itoa(*read.CellOffset))
	}
	f.Set("solver", solverName)
	f.Number("limit", cmp.Or(search.Limit, solver.DefaultLimit))
	f.Number("max-guesses", search.MaxGuesses)
	return f
}

// Set sets a flag to a list of values, unless that is empty.
func (f Flags) Set(name string, values ...string) {
	if value := strings.Join(values, ","); value != "" {
		f[name] = input.AsStored(value)
	}
}

// Number sets a flag to n, unless that is 0.
func (f Flags) Number(name string, n int64) {
	if n != 0 {
		f[name] = strconv.FormatInt(n, 10)
	}
}

// Switch sets a flag that takes no value, if it is on.
func (f Flags) Switch(name string, on bool) {
	if on {
		f[name] = ""
	}
}

// Has reports whether a flag is set.
func (f Flags) Has(name string) bool {
	_, ok := f[name]
	return ok
}

// DiffersFrom returns the first difference, as "--limit 5, not --limit 2", or "".
func (f Flags) DiffersFrom(other Flags) string {
	for _, name := range slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(f)), maps.Keys(other)))) {
		switch ours, theirs := f.spell(name), other.spell(name); {
		case !f.Has(name):
			return "no " + theirs
		case !other.Has(name):
			return ours
		case ours != theirs:
			return fmt.Sprintf("%s, not %s", ours, theirs)
		}
	}
	return ""
}

func (f Flags) spell(name string) string { return strings.TrimSpace("--" + name + " " + f[name]) }
