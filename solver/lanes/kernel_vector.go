//go:build (amd64 || arm64) && !purego

package lanes

import "github.com/gridmill/gridmill/solver"

// assembly is the routines of a kernel whose words are vectors.
type assembly struct {
	wordBytes int

	loadBoards  func(boards []*board, puzzles []solver.Grid, results []solver.Result) bool
	storeBoards func(solutions []*solver.Grid, boards []*board)
	findOpen    func(cells []solver.Cell, boards []*board)
	splitBoards func(cells []solver.Cell, firsts, rests []*board)

	slice, unslice func(w *uint64, boards **board)
	circuit        func(w *uint64)
	// chooseGroup takes as many boards as a word has bytes.
	chooseGroup func(w *uint64, boards **board, cells *solver.Cell)
}

// A vector is a kernel in assembly.
type vector struct {
	assembly
	// workspace is so large that the allocator aligns it, and no word straddles
	// two cache lines.
	workspace []uint64
}

func (a assembly) new() kernel { return &vector{a, make([]uint64, numWords*a.wordBytes/8)} }

func (k *vector) lanes() int { return 8 * k.wordBytes }

func (k *vector) load(boards []*board, puzzles []solver.Grid, results []solver.Result) bool {
	return k.loadBoards(boards[:len(puzzles)], puzzles, results)
}

func (k *vector) store(solutions []*solver.Grid, boards []*board) {
	k.storeBoards(solutions[:len(boards)], boards)
}

func (k *vector) round(boards []*board, r *report) {
	w, first := &k.workspace[0], &boards[:k.lanes()][0]
	k.slice(w, first)
	k.circuit(w)
	k.unslice(w, first)
	r.read(k.workspace)
}

func (k *vector) anyOpen(cells []solver.Cell, boards []*board) {
	k.findOpen(cells[:len(boards)], boards)
}

func (k *vector) split(cells []solver.Cell, firsts, rests []*board) {
	k.splitBoards(cells, firsts[:len(cells)], rests[:len(cells)])
}

func (k *vector) choose(cells []solver.Cell, boards []*board) {
	for len(boards)&(k.wordBytes-1) != 0 { // fill the last group
		boards = append(boards, boards[0])
	}
	cells = cells[:len(boards)]
	for i := 0; i < len(boards); i += k.wordBytes {
		k.chooseGroup(&k.workspace[0], &boards[i], &cells[i])
	}
}
