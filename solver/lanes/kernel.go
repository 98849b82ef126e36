package lanes

import "github.com/gridmill/gridmill/solver"

// A kernel does the work that depends on the instruction set. All kernels
// compute the same functions, bit for bit.
type kernel interface {
	// lanes is the number of positions that a round advances.
	lanes() int
	// load makes a board for each puzzle, and reports whether no cell was above 9.
	// It may start to fetch their results, and later puzzles, into the cache.
	load(boards []*board, puzzles []solver.Grid, results []solver.Result) (inRange bool)
	// store reads the solution off each solved board.
	store(solutions []*solver.Grid, boards []*board)
	// round propagates in a board for each lane, and leaves a quick guess in it.
	round(boards []*board, r *report)
	// choose replaces the guess in each board with one that is chosen with care.
	// The slice has the capacity for all lanes, and it may overwrite the rest of that.
	choose(boards []*board)
	// split calls [split] for each pair of boards.
	split(firsts, rests []*board)
}

// A kernelKind is a kernel that this build has.
type kernelKind struct {
	name  string
	needs string // of the CPU, in words
	runs  bool   // on this CPU
	new   func() kernel
}

// kernels are in order of preference. The last runs everywhere.
var kernels = append(vectorKernels, kernelKind{name: "go", runs: true, new: func() kernel { return new(plain) }})

// A report tells what a round has made of each lane.
type report struct {
	alive  laneSet // no contradiction is in sight
	moved  laneSet // the last sweep left some cell newly single
	solved laneSet // every cell is single
	wide   laneSet // two thirds of the rows' triads have a cell that is not single
}

// The circuit's workspace starts with nine words for each byte of a board. Four
// flags for each cell follow, then the report, and then room for spills. See
// internal/generate/circuit.go.
const (
	reportWord = 9*boardBytes + 4*solver.NumCells
	numWords   = reportWord + 4 + 42
)

// read takes the report out of a workspace.
func (r *report) read(workspace []uint64) {
	size := len(workspace) / numWords
	for i, set := range [...]*laneSet{&r.alive, &r.moved, &r.solved, &r.wide} {
		copy(set[:size], workspace[(reportWord+i)*size:])
	}
}
