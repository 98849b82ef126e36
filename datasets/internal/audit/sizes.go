package audit

import (
	"cmp"
	"errors"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// LearnSizes completes a layout with what its first records, read without a style, show
// of their sizes and symbols. It fails if they leave all in doubt.
func LearnSizes(l *cutter.Layout, b *cutter.Batch, head *cutter.Head) error {
	style := head.Style
	l.Style = &style
	learnSymbols(l, b)
	if head.EveryLine { // its grids are answers, which are read for their puzzles
		return nil
	}
	l.Small = trustOf(b)
	if len(b.Boards) == 0 {
		return nil
	}
	var first error
	for i := range b.Sound() {
		err := l.Grid(b, i, l.Puzzle, &b.Grid)
		if err == nil {
			err = l.Style.Apply(&b.Grid)
		}
		if err == nil {
			return nil
		}
		if first == nil {
			first = &cutter.LineError{Line: int(b.Records[i].Line) + 1, Err: cutter.Puzzle(err)}
		}
	}
	return first
}

// learnSymbols takes for each large size the symbols of most grids that are certain.
func learnSymbols(l *cutter.Layout, b *cutter.Batch) {
	votes := map[string]int{}
	var best [solver.MaxSize + 1]string
	for i, puzzle := range b.Sound() {
		for _, column := range [...]int{l.Puzzle, l.Solution} {
			g, size := cells.Grid{Want: puzzle.Shape.Size()}, puzzle.Shape.Size()
			if size <= cells.Usual || column < 0 || l.Grid(b, i, column, &g) != nil {
				continue
			}
			if g.Guessed || g.Size() != size {
				continue
			}
			symbols := g.Spelling()
			votes[strings.ToUpper(symbols)]++
			if votes[strings.ToUpper(symbols)] > votes[strings.ToUpper(best[size])] {
				best[size] = symbols
			}
			break
		}
	}
	for _, symbols := range best {
		l.Style.Learn(symbols)
	}
}

// trustOf tells a file of small puzzles, or of several sizes, from one of 9×9s in which
// a few have been cut short.
func trustOf(b *cutter.Batch) cutter.Trust {
	cut, others := 0, 0
	for _, fault := range b.Faults {
		count, ok := errors.AsType[cells.CountError](fault)
		if ok && count.Size == cells.Usual && count.Cells < solver.NumCells {
			cut++
		}
	}
	for _, board := range b.Boards {
		if len(b.Puzzles) == 0 || !cells.Clashes(board.Board) {
			others++
		}
	}
	switch {
	case len(b.Puzzles) == 0 && others > cut:
		return cutter.Always
	case others > max(cut, 1):
		return cutter.IfSound
	}
	return cutter.IfConfirmed
}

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
	return l.Style.Names(size) || mayBeSmall && !cells.Clashes(puzzle)
}
