// Package audit answers for what the cutters and the roles leave unread. It only
// objects: it never chooses a layout, and never reads a grid in another way.
//
//   - [Batch] runs on every block. Text that is in no record and looks like a grid, of
//     any size, becomes a malformed record. So does a record that runs into a second.
//     And so does a small puzzle that may be what is left of a 9×9.
//   - [Solutions] finds the solutions that a check would not compare.
//   - [Try] reads the head as the file will be read, to tell whether a layout accounts for it.
package audit

import (
	"bytes"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/solver"
)

var (
	errUnlike = errors.New("is written unlike the others, or stands outside the records")
	errSecond = errors.New("the line holds a second puzzle (a line end may be missing)")
)

// Batch audits a batch that its cutter has parsed, and completes b.Skipped. It has
// nothing to do for plain rows.
func Batch(l *cutter.Layout, b *cutter.Batch) {
	rejectSeconds(b)
	rejectRemnants(l, b)
	for _, passed := range slices.Backward(b.Passed) {
		found, count := strays(b.Text, passed, faultOf), passed.Count
		if found == nil && l.Style != nil && l.Small != cutter.IfConfirmed {
			found = strays(b.Text, passed, smallFault)
		}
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

func rejectSeconds(b *cutter.Batch) {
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

// A stray is text that was passed over, and looks like a grid.
type stray struct {
	cutter.Passed
	fault error
}

// strays returns each line of some text that looks like a grid, or else the whole
// text if its lines do so together.
func strays(text []byte, passed cutter.Passed, faultOf func([]byte) error) (found []stray) {
	whole := passed.In(text)
	if !passed.Value && lines.Size(whole, true) < len(whole) {
		line := passed
		line.Count = 1
		for at, raw := range lines.All(whole) {
			line.Span = cells.Span{Start: passed.Start + at, End: passed.Start + at + len(raw)}
			if fault := faultOf(raw); fault != nil {
				found = append(found, stray{line, fault})
			}
			line.Line++
		}
	}
	if found == nil {
		if fault := faultOf(whole); fault != nil {
			found = append(found, stray{passed, fault})
		}
	}
	return found
}

// faultOf returns why a text is no puzzle of its file, if it looks like a grid.
func faultOf(text []byte) error {
	if len(text) < cells.FewestDigits {
		return nil
	}
	if cells.HoldsCandidates(text) {
		return cells.ErrCandidates
	}
	for g := range find.Uncommented(cells.Unescape(text)) {
		if g.Fault != nil {
			return g.Fault
		} else if g.Clues() > 0 {
			return errUnlike
		}
	}
	for _, line := range lines.All(text) {
		if word := cells.Damaged(line); word != nil && !find.IsComment(line) {
			if cells.IsGrid(word) {
				return errUnlike
			}
			return cells.Fault(word)
		}
	}
	return nil
}

// TitlesEnd returns how much of the text above a file's records may pass for titles:
// all of it, or up to the first line of what looks like a grid.
func TitlesEnd(text []byte) int {
	all := cutter.Passed{Span: cells.Span{End: len(text)}}
	found := strays(text, all, faultOf)
	if found == nil {
		return len(text)
	}
	for at, line := range lines.All(found[0].In(text)) {
		if bytes.ContainsAny(line, "123456789") && !lines.IsComment(line) {
			return found[0].Start + at
		}
	}
	return found[0].Start
}
