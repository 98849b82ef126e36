package ninelines

import (
	"github.com/gridmill/gridmill/datasets/internal/audit"
	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/drawn"
	"github.com/gridmill/gridmill/datasets/internal/roles"
)

// Detect returns the layout of a file of drawn grids.
func Detect(head *cutter.Head) (*cutter.Layout, error) {
	if size := drawn.LikelySize(lines.Whole(head.Text, head.Final)); size != cells.Usual {
		if l, err := detect(head, size); err == nil && l.Evidence > 0 {
			return l, nil
		}
	}
	return detect(head, cells.Usual)
}

// addOthers gives s a reader in its style for each other size, the largest first.
func (s *grids) addOthers() {
	s.others = nil
	model := *s
	for _, size := range cells.Sizes {
		if size != s.Size {
			other := model
			other.Size = size
			s.others = append(s.others, &other)
		}
	}
}

func detect(head *cutter.Head, size int) (*cutter.Layout, error) {
	text := lines.Whole(head.Text, head.Final)
	style, hasRows := drawn.Learn(text, size)
	if style.HasOffset() {
		return nil, cutter.ErrNoPuzzle
	}
	s := &grids{Style: style}
	s.addOthers()
	l := &cutter.Layout{
		Cutter: s, Kind: cutter.KindGrids, Description: "nine-line grids",
		Columns: []string{"puzzle"}, Solution: -1,
		LineEnd: lines.Ending(text), Unsplittable: "its grids take several lines each",
	}
	if size != cells.Usual {
		l.Description = "drawn grids"
	}
	l.Between = l.LineEnd
	l.Count, l.CountLine, s.countEnd = s.findCount(text)
	s.Stacked = !head.EveryLine && s.isStacked(text)
	if s.Stacked {
		l.Columns = append(l.Columns, "solution")
		l.Solution = 1
		if !hasRows {
			l.Kind, l.Description, l.Between = cutter.KindLines, "one puzzle a line", ""
		}
		l.Description += ", each with its solution below it"
		l.Unsplittable = "its records take several lines each"
	} else if !hasRows {
		return nil, cutter.ErrNoPuzzle
	}

	l.Notation = [...]any{s.Habits, l.LineEnd == "\r"} // an LF after a lone CR would join it
	s.addOthers()                                      // with all that has been learned since

	b, err := cutter.Try(s, nil, text, true)
	if err != nil {
		return nil, err
	}
	marks := countMarks(b)
	l.OwnMarks = marks <= len(b.Records) && len(b.Records) <= 2*marks
	audit.RejectSeconds(b)
	var g cells.Grid
	for i, record := range b.Records {
		if record.Blanks == cells.Bad || record.Note >= noteUnsure && !s.Stacked {
			continue
		}
		if !record.Board || s.Grid(b, i, 0, &g) == nil && g.MayBeMeant() {
			l.Evidence += size
			if l.Solution < 0 && s.Grid(b, i, 1, &g) == nil {
				l.Columns = append(l.Columns, "solution")
				l.Solution = 1
				l.Description += ", each with its solution beside it"
			}
		}
	}
	if l.Evidence == 0 && (!head.Forced || len(b.Records) == 0) {
		return nil, b.NoPuzzle(0)
	}
	return l, roles.Fixed(l, head)
}

// countMarks counts the grids of pencilmarks that some programs print below each puzzle.
func countMarks(b *cutter.Batch) (n int) {
	for _, passed := range b.Passed {
		if cells.HoldsCandidates(passed.In(b.Text)) {
			n++
		}
	}
	return n
}

// findCount returns the count line's number, which line it is, and the offset
// after it. Numbers above each grid are titles, and so is its size, or its boxes'.
func (s *grids) findCount(text []byte) (count, number, end int64) {
	var l drawn.Line
	at, seenRow := int64(0), false
	for start, raw := range lines.All(text) {
		at++
		n, isNumber := cutter.Count(lines.Trim(raw))
		if isNumber || !seenRow {
			s.Lex(&l, raw)
			isNumber = isNumber && l.Kind != drawn.Row // one given between tabs
		}
		isSize := n == int64(s.Size) || n*n == int64(s.Size)
		switch {
		case isNumber && (number > 0 || seenRow):
			return 0, 0, 0
		case isNumber && n != 0 && !isSize && n < 1e5:
			count, number, end = n, at, int64(start+len(raw))
		case !seenRow:
			seenRow = l.Kind == drawn.Row
		}
	}
	return count, number, end
}
