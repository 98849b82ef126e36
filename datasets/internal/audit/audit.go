// Package audit answers for what the cutters and the roles leave unread. It only
// objects: it never chooses a layout, and never reads a grid in another way.
//
//   - [Batch] runs on every block. Text that is in no record and looks like a grid, of
//     any size, becomes a malformed record. So does a record that runs into a second.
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
	for _, s := range slices.Backward(b.Surplus) {
		if holdsSecond(s.In(b.Text), &b.Puzzles[s.Puzzle]) {
			b.Reject(s, errSecond)
		}
	}
	for _, passed := range slices.Backward(b.Passed) {
		found, count := strays(b.Text, passed), passed.Count
		for _, s := range slices.Backward(found) {
			switch {
			case s.kind == cells.Pencilmarks && l.OwnMarks:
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

// holdsSecond reports whether the surplus of a record has another puzzle, as happens
// where files are joined and the first has no final line end: "…,easy53..7…,hard".
func holdsSecond(surplus []byte, puzzle *solver.Grid) bool {
	surplus, _, _ = bytes.Cut(surplus, []byte("#"))
	var g solver.Grid
	for rest := surplus; len(rest) > 0; {
		run := cells.Run(rest)
		if run >= solver.NumCells {
			_, blanks := cells.Read(&g, rest[run-solver.NumCells:run])
			if blanks > cells.Full && g.Clues() > 0 && g.Clues() < cells.NearlyFull {
				return true
			}
		}
		rest = rest[min(run+1, len(rest)):]
	}
	return find.HoldsAnother(surplus, puzzle) || cells.OtherKind(surplus) > 0
}

// A stray is text that was passed over, and looks like a grid.
type stray struct {
	cutter.Passed
	kind  cells.Kind
	fault error
}

// strays returns each line of some text that looks like a grid, or else the whole
// text if its lines do so together.
func strays(text []byte, passed cutter.Passed) (found []stray) {
	whole := passed.In(text)
	if !passed.Value && lines.Size(whole, true) < len(whole) {
		line := passed
		line.Count = 1
		for at, raw := range lines.All(whole) {
			line.Span = cells.Span{Start: passed.Start + at, End: passed.Start + at + len(raw)}
			if kind, fault := faultOf(raw); fault != nil {
				found = append(found, stray{line, kind, fault})
			}
			line.Line++
		}
	}
	if found == nil {
		if kind, fault := faultOf(whole); fault != nil {
			found = append(found, stray{passed, kind, fault})
		}
	}
	return found
}

// faultOf returns why a text is no puzzle of its file, if it looks like a grid.
func faultOf(text []byte) (cells.Kind, error) {
	if len(text) < cells.Fewest {
		return 0, nil
	}
	if kind := cells.OtherKind(text); kind != 0 {
		return kind, kind.Fault()
	}
	for g := range find.Uncommented(cells.Unescape(text)) {
		if g.Fault != nil {
			return 0, g.Fault
		} else if g.Digits.Clues() > 0 {
			return 0, errUnlike
		}
	}
	for _, line := range lines.All(text) {
		if word := cells.Damaged(line); word != nil && !find.IsComment(line) {
			if cells.IsGrid(word) {
				return 0, errUnlike
			}
			return 0, cells.Fault(word)
		}
	}
	return 0, nil
}

// TitlesEnd returns how much of the text above a file's records may pass for titles:
// all of it, or up to the first line of what looks like a grid.
func TitlesEnd(text []byte) int {
	all := cutter.Passed{Span: cells.Span{End: len(text)}}
	found := strays(text, all)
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
