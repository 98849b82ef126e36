package journal

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/solver"
)

// Flags are the choices that shape a run's output, by their names on the command
// line. A flag that is not set is absent, so a release may add new ones.
type Flags map[string]string

// NewFlags returns the flags of a job that reads and solves puzzles, with some of its own.
// A zero value is a flag that is not set, and true one that takes no value.
func NewFlags(read datasets.Options, solverName string, search solver.Options, own map[string]any) Flags {
	values := map[string]any{
		"input-format":    read.Format,
		"puzzle-column":   read.PuzzleColumn,
		"solution-column": read.SolutionColumn,
		"cell-offset":     read.CellOffset,
		"box":             read.Box,
		"symbols":         read.Symbols,
		"solver":          solverName,
		"limit":           cmp.Or(search.Limit, solver.DefaultLimit),
		"max-guesses":     search.MaxGuesses,
	}
	maps.Copy(values, own)
	f := Flags{}
	for name, value := range values {
		switch v := reflect.ValueOf(value); {
		case v.IsZero():
		case value == true:
			f[name] = ""
		default:
			f[name] = input.AsStored(fmt.Sprint(reflect.Indirect(v)))
		}
	}
	return f
}

// Has reports whether a flag is set.
func (f Flags) Has(name string) bool {
	_, ok := f[name]
	return ok
}

// DiffersFrom returns the first difference, as "Limit 5, not Limit 2", or nil.
func (f Flags) DiffersFrom(other Flags) error {
	names := slices.AppendSeq(slices.Collect(maps.Keys(f)), maps.Keys(other))
	slices.Sort(names)
	for _, name := range names {
		switch {
		case !f.Has(name):
			return fmt.Errorf("no %w", other.spell(name))
		case !other.Has(name):
			return f.spell(name)
		case f[name] != other[name]:
			return fmt.Errorf("%w, not %w", f.spell(name), other.spell(name))
		}
	}
	return nil
}

func (f Flags) spell(name string) error {
	return advice.Errorf("%s%s", advice.OfFlag("--"+name), strings.TrimRight(" "+f[name], " "))
}
