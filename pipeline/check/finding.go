package check

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// A finding is one that may not be worded yet. Every record of a file may have
// several solutions, so such a finding only points at two of them, and costs
// no more until it is written or kept.
type finding struct {
	findings.Finding
	// If one is not nil, Detail lacks its end, and Puzzle, Grids and Cells are not set.
	// These three last only as long as their block.
	puzzle     solver.Board
	one, other []uint8
}

// A wording holds the parts of one finding.
type wording struct {
	findings.Finding
	boards [3]solver.Board
	cells  findings.Cells
	detail []byte
}

// worded returns the whole finding, which is valid until w or its block is used again.
func (f *finding) worded(w *wording) *findings.Finding {
	if f.one == nil {
		return &f.Finding
	}
	puzzle, one, other := &w.boards[0], &w.boards[1], &w.boards[2]
	*puzzle = f.puzzle
	one.Shape, one.Cells = puzzle.Shape, f.one
	other.Shape, other.Cells = puzzle.Shape, f.other
	w.cells = appendDifferences(w.cells[:0], puzzle.Shape, f.one, f.other)
	w.Finding = f.Finding
	w.Puzzle, w.Grids, w.Cells = puzzle, w.boards[1:], w.cells
	w.detail = append(w.detail[:0], f.Detail...)
	w.detail = append(f.Symbols.Append(w.detail, one), " and "...)
	w.detail = append(f.Symbols.Append(w.detail, other), " differ at "...)
	w.detail = w.Cells.Append(w.detail)
	// A copy would be the only garbage of such a file, and double the memory.
	w.Detail = unsafe.String(&w.detail[0], len(w.detail))
	return &w.Finding
}

// kept returns the whole finding, with memory of its own.
func (f *finding) kept() findings.Finding {
	w := new(wording)
	whole := *f.worded(w)
	for i := range w.boards {
		w.boards[i] = w.boards[i].Clone()
	}
	return whole
}

// addNote adds words at the end of the detail.
func (f *finding) addNote(note string) {
	*f = finding{Finding: f.kept()}
	f.Detail += note
}

// appendDifferences compares eight cells at a time, since two solutions mostly agree.
func appendDifferences(cells findings.Cells, shape solver.Shape, one, other []uint8) findings.Cells {
	i := 0
	for ; i+8 <= len(one); i += 8 {
		differ := binary.LittleEndian.Uint64(one[i:]) ^ binary.LittleEndian.Uint64(other[i:])
		for differ != 0 {
			c := bits.TrailingZeros64(differ) / 8
			cells = append(cells, findings.CellAt(shape, i+c))
			differ &^= 0xff << (8 * c)
		}
	}
	for ; i < len(one); i++ {
		if one[i] != other[i] {
			cells = append(cells, findings.CellAt(shape, i))
		}
	}
	return cells
}
