package lanes

import "github.com/gridmill/gridmill/solver"

// A kernel does the work that depends on the instruction set. All kernels
// compute the same functions, bit for bit.
type kernel interface {
	// lanes is the number of positions that a round advances.
	lanes() int
	// load makes a puzzle's board.
	load(b *board, puzzle *solver.Grid)
	// store reads the solution off a solved board.
	store(solution *solver.Grid, b *board)
	// round propagates in the first lanes() boards.
	round(boards *[maxLanes]*board) report
	// choose sets cells[i] to the cell to branch on in boards[i], for i < n.
	// It may overwrite the rest of both tables.
	choose(cells *[maxLanes]solver.Cell, boards *[maxLanes]*board, n int)
}

const maxLanes = 256

// A report tells what a round has made of each lane.
type report struct {
	alive  laneSet // no contradiction is in sight
	moved  laneSet // the last sweep left some cell newly single
	solved laneSet // every cell is single
	wide   laneSet // two thirds of the rows' triads have a cell that is not single
}

// The circuit's workspace starts with nine words for each byte of a board. Two flags
// for each cell follow, and then the report. See _generate/circuit.go.
const (
	aliveWord = 9*len(board{}) + 2*solver.NumCells + iota
	movedWord
	solvedWord
	wideWord
	numWords
)
