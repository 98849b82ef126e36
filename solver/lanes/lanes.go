// Package lanes solves hundreds of puzzles at once, with one bit for each.
//
// Every candidate of every cell is a machine word, and bit l of all those words
// belongs to the position in lane l. Propagation is then a fixed circuit with no
// branches, which advances 512 positions at once under AVX-512, 256 under AVX2,
// 128 under NEON, and 64 in plain Go on any CPU. Between rounds of the circuit,
// each lane that has come to rest branches, backtracks or takes the next puzzle.
// The few puzzles on which that makes no headway are handed over to package
// matching.
//
// Pencilmarks are searched in the lanes too. Boards of other sizes go to package
// anysize.
//
// The solver is at its best when it holds many more puzzles than it has lanes.
// Since they share every instruction, the time in a result is the puzzle's
// share of the measured time, by the rounds that its own search took.
//
// The file docs/lanes.md explains the design.
package lanes

//go:generate go run ./internal/generate

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// New returns a solver with the fastest kernel that this CPU can run.
func New(opts solver.Options) solver.Solver { return newEngine(fastest().new(), opts) }

// Kernel names the kernel that [New] uses: "avx512", "avx2", "neon" or "go".
func Kernel() string { return fastest().name }

// WithKernel returns a function like [New] that uses the kernel of that name.
// If this build or CPU lacks it, the error wraps [errors.ErrUnsupported].
func WithKernel(name string) (func(solver.Options) solver.Solver, error) {
	i := slices.IndexFunc(kernels, func(k kernelKind) bool { return k.name == name })
	switch {
	case i < 0:
		return nil, fmt.Errorf("%w: this build for %s has no %s kernel", errors.ErrUnsupported, runtime.GOARCH, name)
	case !kernels[i].runs:
		return nil, fmt.Errorf("%w: the %s kernel needs a CPU with %s", errors.ErrUnsupported, name, kernels[i].needs)
	}
	return func(opts solver.Options) solver.Solver { return newEngine(kernels[i].new(), opts) }, nil
}

func fastest() kernelKind {
	return kernels[slices.IndexFunc(kernels, func(k kernelKind) bool { return k.runs })]
}
