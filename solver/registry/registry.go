// Package registry finds solvers by name.
package registry

import (
	"slices"
	"sync"

	"github.com/gridmill/gridmill/internal/suggest"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/backtrack"
	"github.com/gridmill/gridmill/solver/bands"
	"github.com/gridmill/gridmill/solver/bitmask"
	"github.com/gridmill/gridmill/solver/dlx"
	"github.com/gridmill/gridmill/solver/lanes"
	"github.com/gridmill/gridmill/solver/matching"
)

// Default names the solver that runs when none is chosen.
const Default = "lanes"

// A Variant is a solver with a name.
type Variant struct {
	Name        string
	Description string
	// Kernel is the code that does the work on this CPU: "avx2" or "go".
	Kernel string
	// SharedTime says that a result's time is the puzzle's share of the time
	// measured for many, and was not read off the clock.
	SharedTime bool
	New        func(solver.Options) solver.Solver
}

var (
	mu       sync.Mutex
	variants = []Variant{
		{Name: "lanes", Kernel: lanes.Kernel(), SharedTime: true, New: lanes.New,
			Description: "bit-sliced: one bit for each puzzle, hundreds of puzzles at once"},
		{Name: "bands", Kernel: "go", New: bands.New,
			Description: "a word for each digit and band, table-driven: the fastest on one puzzle"},
		{Name: "bitmask", Kernel: "go", New: bitmask.New,
			Description: "candidate masks, naked and hidden singles, fewest candidates first"},
		{Name: "matching", Kernel: "go", New: matching.New,
			Description: "all-different filtering by bipartite matching (Régin's algorithm)"},
		{Name: "dlx", Kernel: "go", New: dlx.New,
			Description: "exact cover by Knuth's Algorithm X with dancing links"},
		{Name: "backtrack", Kernel: "go", New: backtrack.New,
			Description: "the textbook baseline: first empty cell, digits 1 to 9, no heuristics"},
	}
)

// plainLanes is no solver of its own, since it gives the rows of lanes, but it can
// be named to see what the assembly gains.
var plainLanes = Variant{Name: "lanes-go", Kernel: "go", SharedTime: true, New: lanes.NewPlain,
	Description: "lanes with the plain Go kernel"}

// All returns the built-in variants, the default first, and then the registered ones.
func All() []Variant {
	mu.Lock()
	defer mu.Unlock()
	return slices.Clone(variants)
}

// Lookup returns the variant with that name, or the default one for "". It also
// knows "lanes-go", which is lanes with its plain Go kernel on any CPU.
func Lookup(name string) (Variant, error) {
	if name == "" {
		name = Default
	}
	var known []string
	for _, v := range append(All(), plainLanes) {
		if v.Name == name {
			return v, nil
		}
		known = append(known, v.Name)
	}
	return Variant{}, suggest.Unknown("solver", name, known)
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
