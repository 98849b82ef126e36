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
