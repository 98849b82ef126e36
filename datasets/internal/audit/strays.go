package audit

import (
	"bytes"
	"errors"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
)

var errUnlike = errors.New("is written unlike the others, or stands outside the records")

// A stray is text that was passed over, and looks like a grid.
type stray struct {
	cutter.Passed
	fault error
}

// straysOfAnyKind returns the grids in some text or, failing those, the parts of grids.
func straysOfAnyKind(l *cutter.Layout, text []byte, passed cutter.Passed) []stray {
	if found := strays(text, passed, faultOf); found != nil {
		return found
	}
	if l.Lead != nil && bytes.Contains(passed.In(text), l.Lead) {
		afterLead := func(line []byte) error { return faultAfter(l.Lead, line) }
		if found := strays(text, passed, afterLead); found != nil {
			return found
		}
	}
	sizes := []int{cells.Usual}
	if l.Style != nil && l.Small != cutter.IfConfirmed {
		if found := strays(text, passed, smallFault); found != nil {
			return found
		}
		sizes = cells.Sizes[:]
	}
	for _, size := range sizes {
		if found := strayRows(text, passed, size); found != nil {
			return found
		}
	}
	return nil
}

// strayRows returns the rows in some text that are a good part of a puzzle, or any part
// of a grid where the file ends.
func strayRows(text []byte, passed cutter.Passed, size int) (found []stray) {
	const fewestRows = 3
	whole, line, counted := passed.In(text), passed.Line, 0
	for _, part := range find.Parts(whole, size) {
		isPuzzle := part.HasBlank && part.Rows >= fewestRows
		if !isPuzzle && (!passed.EndsFile || part.Rows == 0) {
			continue
		}
		if passed.Value {
			return []stray{{passed, part.Fault}}
		}
		rows := passed
		rows.Span = cells.Span{Start: passed.Start + part.Start, End: passed.Start + part.End}
		line, counted = line+lines.Count(whole[counted:part.Start]), part.Start
		rows.Line = line
		rows.Count = lines.Count(part.In(whole)) + 1
		found = append(found, stray{rows, part.Fault})
	}
	return found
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

// faultAfter is [faultOf] for the cells that follow the lead of a file's puzzles. In that
// place they are no id if half are blanks, however few they are and however they clash.
func faultAfter(lead, text []byte) error {
	for _, line := range lines.All(text) {
		for _, rest := range bytes.Split(line, lead)[1:] {
			n := cells.Run(rest)
			isPuzzle := n >= cells.FewestDigits && 2*cells.Givens(rest[:n]) <= n
			if isPuzzle && !find.IsComment(line) {
				return cells.Miscount(n, cells.Usual)
			}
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
