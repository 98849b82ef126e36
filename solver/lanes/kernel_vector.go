//go:build (amd64 || arm64) && !purego

package lanes

import (
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// assembly is the routines of a kernel whose words are vectors.
type assembly struct {
	wordBytes int

	loadBoards  func(boards []*board, puzzles []solver.Grid, results []solver.Result) bool
	storeBoards func(solutions []*solver.Grid, boards []*board)
	splitBoards func(firsts, rests []*board)

	slice, unslice func(w *uint64, boards **board)
	circuit        func(w *uint64)
	// chooseGroup takes as many boards as a word has bytes. It writes a word of
	// their cells, and then a word of their digits.
	chooseGroup func(w *uint64, boards **board, guesses *uint8)
}

// A vector is a kernel in assembly.
type vector struct {
	assembly
	// workspace is so large that the allocator aligns it, and no word straddles
	// two cache lines.
	workspace []uint64
	guesses   [2 * maxLanes / 8]uint8
}

func (a assembly) new() kernel {
	return &vector{assembly: a, workspace: make([]uint64, numWords*a.wordBytes/8)}
}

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

func (k *vector) split(firsts, rests []*board) { k.splitBoards(firsts[:len(rests)], rests) }

func (k *vector) choose(boards []*board) {
	for group := range slices.Chunk(wholeGroups(boards, k.wordBytes), k.wordBytes) {
		k.chooseGroup(&k.workspace[0], &group[0], &k.guesses[0])
		cells, digits := k.guesses[:len(group)], k.guesses[len(group):][:len(group)]
		for i, b := range group {
			b.bytes[guessCell], b.bytes[guessDigits] = cells[i], digits[i]
		}
	}
}
