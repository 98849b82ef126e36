package audit

import (
	"cmp"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// rejectRemnants makes malformed the small puzzles that may be what is left of a 9×9.
func rejectRemnants(l *cutter.Layout, b *cutter.Batch) {
	if l.Small == cutter.Always || len(b.Boards) == 0 {
		return
	}
	rejected := map[int]error{}
	for i, puzzle := range b.Sound() {
		if shape := puzzle.Shape; shape.Size() < cells.Usual && !isWhole(l, b, i, puzzle) {
			rejected[i] = advice.Errorf("puzzle %w (if it is %s, give %s %dx%d)",
				cells.Miscount(shape.NumCells(), cells.Usual), shape,
				notation.BoxOption, shape.BoxRows(), shape.BoxColumns())
		}
	}
	b.Reject(rejected)
}

// smallFault is [faultOf] in a file that is known to hold other sizes. There a few cells
// together are no chance, however they clash.
func smallFault(text []byte) error {
	for _, line := range lines.All(text) {
		if word := cells.DamagedSmall(line); word != nil && !find.IsComment(line) {
			if cells.SizeOf(len(word)) > 0 {
				return errUnlike
			}
			return cells.Fault(word)
		}
	}
	for _, size := range cells.OtherSizes {
		for g := range find.Of(text, size) {
			if g.InRows && !find.IsComment(text) {
				return cmp.Or(g.Fault, errUnlike)
			}
		}
	}
	return nil
}

// isWhole reports whether something beside its length shows the size of a small puzzle.
func isWhole(l *cutter.Layout, b *cutter.Batch, i int, puzzle solver.Board) bool {
	size := puzzle.Shape.Size()
	solution := cells.Grid{Want: size}
	// A job may leave the solutions of a binary file unread.
	hasColumn := l.Solution >= 0 && l.Solution != l.Puzzle && !l.Kind.Binary()
	if hasColumn && l.Grid(b, i, l.Solution, &solution) == nil {
		if solution.Size() != size || solution.IsFull() {
			return solution.Size() == size
		}
	}
	mayBeSmall := b.Records[i].InRows || l.Small == cutter.IfSound
	return l.Style.Names(size) || mayBeSmall && cells.IsPlausible(puzzle)
}
