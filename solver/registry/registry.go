// Package registry finds solvers by name.
package registry

import (
	"fmt"
	"slices"
	"sync"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/anysize"
	"github.com/gridmill/gridmill/solver/backtrack"
	"github.com/gridmill/gridmill/solver/bands"
	"github.com/gridmill/gridmill/solver/bitmask"
	"github.com/gridmill/gridmill/solver/dlx"
	"github.com/gridmill/gridmill/solver/lanes"
	"github.com/gridmill/gridmill/solver/learning"
	"github.com/gridmill/gridmill/solver/matching"
)

// Default names the solver that runs when none is chosen.
const Default = "lanes"

// A Variant is a solver with a name.
type Variant struct {
	Name        string
	Description string
	// Kernel is the code that does the work on this CPU: "avx512", "avx2",
	// "neon" or "go".
	Kernel string
	// SharedTime says that a result's time is the puzzle's share of the time
	// measured for many, and was not read off the clock.
	SharedTime bool
	// AnySize says that the solver also takes [solver.Batch.Boards]. The variants
	// that this package returns refuse them otherwise, with a [*solver.SizeError].
	AnySize bool
	New     func(solver.Options) solver.Solver
}

var (
	mu       sync.Mutex
	variants = []Variant{
		{Name: "lanes", Kernel: lanes.Kernel(), SharedTime: true, AnySize: true, New: lanes.New,
			Description: "bit-sliced: one bit for each puzzle, hundreds of puzzles at once"},
		{Name: "bands", Kernel: "go", New: bands.New,
			Description: "a word for each digit and band, table-driven: the fastest on one puzzle"},
		{Name: "bitmask", Kernel: "go", New: bitmask.New,
			Description: "candidate masks, naked and hidden singles, fewest candidates first"},
		{Name: "matching", Kernel: "go", New: matching.New,
			Description: "all-different filtering by bipartite matching (Régin's algorithm)"},
		{Name: "anysize", Kernel: "go", AnySize: true, New: anysize.New,
			Description: "bit masks and a little guessing, then hands over to learning"},
		{Name: "learning", Kernel: "go", AnySize: true, New: learning.New,
			Description: "conflict-driven clause learning, as in a SAT solver"},
		{Name: "dlx", Kernel: "go", New: dlx.New,
			Description: "exact cover by Knuth's Algorithm X with dancing links"},
		{Name: "backtrack", Kernel: "go", New: backtrack.New,
			Description: "the textbook baseline: first empty cell, digits 1 to 9, no heuristics"},
	}
)

// kernels are those of lanes. None is a solver of its own, since all give the same
// rows, but each can be named to see what it gains.
var kernels = []string{"go", "avx2", "avx512", "neon"}

// All returns the built-in variants, the default first, and then the registered ones.
func All() []Variant {
	mu.Lock()
	defer mu.Unlock()
	all := slices.Clone(variants)
	for i := range all {
		if !all[i].AnySize {
			all[i].New = guarded(all[i])
		}
	}
	return all
}

// Lookup returns the variant with that name, or the default one for "". It also
// knows "lanes-go", "lanes-avx2", "lanes-avx512" and "lanes-neon", which are lanes
// with that kernel. For one that this build or CPU lacks, the error wraps
// [errors.ErrUnsupported].
func Lookup(name string) (Variant, error) {
	if name == "" {
		name = Default
	}
	var known []string
	for _, v := range All() {
		if v.Name == name {
			return v, nil
		}
		known = append(known, v.Name)
	}
	for _, kernel := range kernels {
		if name == "lanes-"+kernel {
			return lanesWith(kernel)
		}
		known = append(known, "lanes-"+kernel)
	}
	return Variant{}, advice.Unknown("solver", name, known)
}

func lanesWith(kernel string) (Variant, error) {
	newSolver, err := lanes.WithKernel(kernel)
	if err != nil {
		return Variant{}, fmt.Errorf("solver lanes-%s: %w", kernel, err)
	}
	return Variant{Name: "lanes-" + kernel, Kernel: kernel, SharedTime: true, AnySize: true, New: newSolver,
		Description: "lanes with the " + kernel + " kernel"}, nil
}

// Register adds a variant, or replaces the one that has its name.
func Register(v Variant) {
	mu.Lock()
	defer mu.Unlock()
	if i := slices.IndexFunc(variants, func(old Variant) bool { return old.Name == v.Name }); i >= 0 {
		variants[i] = v
	} else {
		variants = append(variants, v)
	}
}
