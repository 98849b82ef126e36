//go:build !purego

package lanes

import "github.com/gridmill/gridmill/solver"

// Go runs on no arm64 CPU that lacks NEON, and uses it itself with no check.
var vectorKernels = []kernelKind{
	{name: "neon", needs: "NEON", runs: true, new: assembly{
		wordBytes: 16, loadBoards: loadNEON, storeBoards: storeNEON, splitBoards: splitEach,
		slice: sliceNEON, circuit: circuitNEON, unslice: unsliceNEON, chooseGroup: chooseNEON,
	}.new},
}

func loadNEON(boards []*board, puzzles []solver.Grid, results []solver.Result) (inRange bool)
func storeNEON(solutions []*solver.Grid, boards []*board)

func sliceNEON(w *uint64, boards **board)
func circuitNEON(w *uint64)
func unsliceNEON(w *uint64, boards **board)
func chooseNEON(w *uint64, boards **board, guesses *uint8)
