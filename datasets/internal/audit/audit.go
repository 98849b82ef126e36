// Package audit answers for what the cutters and the roles leave unread. It only
// objects: it never chooses a layout, and never reads a grid in another way.
//
//   - [Batch] runs on every block. Text that is in no record and looks like a grid, of
//     any size, becomes a malformed record. So does a record that runs into a second.
//     And so does a small puzzle that may be what is left of a 9×9.
//   - [Solutions] finds the solutions that a check would not compare.
//   - [Account] reads the head as the file will be read, to tell whether a layout accounts for it.
package audit

import (
	"bytes"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/solver"
)

var errSecond = errors.New("the line holds a second puzzle (a line end may be missing)")

// Batch audits a batch that its cutter has parsed, and completes b.Skipped. It has
// nothing to do for plain rows.
func Batch(l *cutter.Layout, b *cutter.Batch) {
	RejectSeconds(b)
	rejectRemnants(l, b)
	for _, passed := range slices.Backward(b.Passed) {
		found, count := straysOfAnyKind(l, b.Text, passed), passed.Count
		for _, s := range slices.Backward(found) {
			switch {
			case errors.Is(s.fault, cells.ErrCandidates) && l.OwnMarks:
			case passed.Solutions:
				b.Unpaired = &s.Passed
			default:
				b.AddStray(s.Passed, cutter.Puzzle(s.fault))
				count -= s.Count
			}
		}
		b.Skipped += max(count, 0)
	}
}

// RejectSeconds makes malformed the records that run into a second puzzle.
func RejectSeconds(b *cutter.Batch) {
	if len(b.Surplus) == 0 {
		return
	}
	rejected, rest := map[int]error{}, b.Surplus
	for i, puzzle := range b.Sound() {
		if len(rest) > 0 && rest[0].Record == i {
			if holdsSecond(rest[0].In(b.Text), puzzle) {
				rejected[i] = errSecond
			}
			rest = rest[1:]
		}
	}
	b.Reject(rejected)
}

// holdsSecond reports whether the surplus of a record has another puzzle, as happens
// where files are joined and the first has no final line end: "…,easy53..7…,hard".
func holdsSecond(surplus []byte, puzzle solver.Board) bool {
	surplus, _, _ = bytes.Cut(surplus, []byte("#"))
	var g cells.Grid
	for rest := surplus; len(rest) > 0; {
		word := cells.Word(rest)
		for _, n := range [...]int{len(puzzle.Cells), solver.NumCells, solver.NumMarks} {
			isPuzzle := word >= n && g.ReadWord(rest[word-n:word]) > cells.Full && g.IsMeant()
			if isPuzzle && (n == solver.NumMarks || g.Clues() > 0 && !cells.IsNearlyFull(g.Board())) {
				return true
			}
		}
		rest = rest[min(word+1, len(rest)):]
	}
	return find.HoldsAnother(surplus, puzzle)
}
