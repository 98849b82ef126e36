// Package lanes solves hundreds of puzzles at once, with one bit for each.
//
// Every candidate of every cell is a machine word, and bit l of all those words
// belongs to the position in lane l. Propagation is then a fixed circuit with no
// branches, which advances 256 positions at once under AVX2, and 64 in plain Go
// on any CPU. Between rounds of the circuit, each lane that has come to rest
// branches, backtracks or takes the next puzzle. The few puzzles on which that
// makes no headway are handed over to package matching.
//
// The solver is at its best when it holds many more puzzles than it has lanes.
// Since they share every instruction, the time in a result is the puzzle's
// share of the measured time, by the rounds that its own search took.
//
// The file docs/lanes.md explains the design.
package lanes

//go:generate go run -C _generate . -out ../kernel_amd64.s -pkg lanes

import "github.com/gridmill/gridmill/solver"

// New returns a solver with the fastest kernel that this CPU can run.
func New(opts solver.Options) solver.Solver { return newEngine(fastest(), opts) }

// NewPlain returns a solver with the plain Go kernel. Its results are those of
// [New], time aside.
func NewPlain(opts solver.Options) solver.Solver { return newEngine(new(plain), opts) }

// Kernel names the kernel that [New] uses: "avx2" or "go".
func Kernel() string {
	if hasAVX2 {
		return "avx2"
	}
	return "go"
}
