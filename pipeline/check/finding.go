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
	// If one is not nil, Detail lacks its end, Grids and Cells are not set, and
	// these two and Puzzle last only as long as their block.
	one, other *solver.Grid
}

// A wording holds the parts of one finding.
type wording struct {
	findings.Finding
	grids  [3]solver.Grid
	cells  [solver.NumCells]solver.Cell
	detail []byte
}

// worded returns the whole finding, which is valid until w is used again.
func (f *finding) worded(w *wording) *findings.Finding {
	if f.one == nil {
		return &f.Finding
	}
	w.Finding, w.grids = f.Finding, [...]solver.Grid{*f.Puzzle, *f.one, *f.other}
	w.Puzzle, w.Grids, w.Cells = &w.grids[0], w.grids[1:], appendDifferences(w.cells[:0], f.one, f.other)
	w.detail = append(w.detail[:0], f.Detail...)
	w.detail = append(f.one.Append(w.detail, '.'), " and "...)
	w.detail = append(f.other.Append(w.detail, '.'), " differ at "...)
	w.detail = w.Cells.Append(w.detail)
	// A copy would be the only garbage of such a file, and double the memory.
	w.Detail = unsafe.String(&w.detail[0], len(w.detail))
	return &w.Finding
}

// appendDifferences compares eight cells at a time, since two solutions mostly agree.
func appendDifferences(cells findings.Cells, one, other *solver.Grid) findings.Cells {
	const last = solver.NumCells - 1
	for i := 0; i < last; i += 8 {
		for differ := binary.LittleEndian.Uint64(one[i:]) ^ binary.LittleEndian.Uint64(other[i:]); differ != 0; {
			c := bits.TrailingZeros64(differ) / 8
			cells, differ = append(cells, solver.Cell(i+c)), differ&^(0xff<<(8*c))
		}
	}
	if one[last] != other[last] {
		cells = append(cells, last)
	}
	return cells
}
