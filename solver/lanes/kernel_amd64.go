//go:build !purego

package lanes

import (
	"golang.org/x/sys/cpu"

	"github.com/gridmill/gridmill/solver"
)

// hasAVX2 covers every extension that kernel_amd64.s lists under "Requires".
var hasAVX2 = cpu.X86.HasAVX && cpu.X86.HasAVX2

func fastest() kernel {
	if hasAVX2 {
		return new(avx2)
	}
	return new(plain)
}

// avx2 is the kernel whose words are 256-bit vectors. It holds no pointers, so
// the allocator puts no header before it, and its words do not straddle cache lines.
type avx2 struct{ words [numWords]laneSet }

func (*avx2) lanes() int                            { return maxLanes }
func (*avx2) load(b *board, puzzle *solver.Grid)    { loadAVX2(b, puzzle) }
func (*avx2) store(solution *solver.Grid, b *board) { storeAVX2(solution, b) }

func (k *avx2) round(boards *[maxLanes]*board) report {
	sliceAVX2(k, boards)
	circuitAVX2(k)
	unsliceAVX2(k, boards)
	return report{k.words[aliveWord], k.words[movedWord], k.words[solvedWord], k.words[wideWord]}
}

// group is the number of boards that chooseAVX2 takes, a byte of a word for each.
const group = 32

func (k *avx2) choose(cells *[maxLanes]solver.Cell, boards *[maxLanes]*board, n int) {
	for i := n; i%group != 0; i++ {
		boards[i] = boards[0]
	}
	for i := 0; i < n; i += group {
		chooseAVX2(k, (*[group]*board)(boards[i:]), (*[group]solver.Cell)(cells[i:]))
	}
}

//go:noescape
func chooseAVX2(w *avx2, boards *[group]*board, cells *[group]solver.Cell)

//go:noescape
func loadAVX2(b *board, puzzle *solver.Grid)

//go:noescape
func storeAVX2(solution *solver.Grid, b *board)

//go:noescape
func sliceAVX2(w *avx2, boards *[maxLanes]*board)

//go:noescape
func circuitAVX2(w *avx2)

//go:noescape
func unsliceAVX2(w *avx2, boards *[maxLanes]*board)
