//go:build !purego

package lanes

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/gridmill/gridmill/solver"
)

var hasAVX2 = cpu.X86.HasAVX && cpu.X86.HasAVX2

// BITALG came with Ice Lake and Zen 4. So this leaves out the earlier CPUs,
// which lower their clock for 512-bit instructions.
var hasAVX512 = hasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512BITALG

var vectorKernels = []kernelKind{
	{name: "avx512", needs: "AVX-512 F, BW, VL and BITALG", runs: hasAVX512, new: assembly{
		wordBytes: 64, loadBoards: loadAVX2, storeBoards: storeAVX2, splitBoards: splitAVX2,
		slice: sliceAVX512, circuit: circuitAVX512, unslice: unsliceAVX512, chooseGroup: chooseAVX512,
	}.new},
	{name: "avx2", needs: "AVX2", runs: hasAVX2, new: assembly{
		wordBytes: 32, loadBoards: loadAVX2, storeBoards: storeAVX2, splitBoards: splitAVX2,
		slice: sliceAVX2, circuit: circuitAVX2, unslice: unsliceAVX2, chooseGroup: chooseAVX2,
	}.new},
}

// resultBytes is for board_amd64.s.
const resultBytes = unsafe.Sizeof(solver.Result{}) //nolint:unused // it is

func loadAVX2(boards []*board, puzzles []solver.Grid, results []solver.Result) (inRange bool)
func storeAVX2(solutions []*solver.Grid, boards []*board)
func splitAVX2(firsts, rests []*board)

func sliceAVX2(w *uint64, boards **board)
func circuitAVX2(w *uint64)
func unsliceAVX2(w *uint64, boards **board)
func chooseAVX2(w *uint64, boards **board, guesses *uint8)

func sliceAVX512(w *uint64, boards **board)
func circuitAVX512(w *uint64)
func unsliceAVX512(w *uint64, boards **board)
func chooseAVX512(w *uint64, boards **board, guesses *uint8)
