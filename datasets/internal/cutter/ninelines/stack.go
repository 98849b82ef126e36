package ninelines

import (
	"errors"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/drawn"
	"github.com/gridmill/gridmill/datasets/internal/roles"
)

// In a stacked file each solution stands below its puzzle, as qqwing prints
// them, and the two make one record.

var errNoPuzzleAbove = errors.New("is missing above this solution")

// A part is the puzzle or the solution of a record.
type part struct {
	cells.Span // in the batch's text; empty if there is none
	note       int16
}

func partOf(r cutter.Record) part {
	return part{cells.Span{Start: int(r.Start), End: int(r.End)}, r.Note}
}

// parts returns the puzzle of record i, and the solution below it.
func (s *grids) parts(b *cutter.Batch, i int) (puzzle, below part) {
	if s.Stacked {
		return partOf(b.Parts[i][0]), partOf(b.Parts[i][1])
	}
	return partOf(b.Records[i]), part{}
}

// isStacked reports whether most grids of a head are a puzzle and its solution.
func (s *grids) isStacked(text []byte) bool {
	b, _ := cutter.Try(s, nil, text, true) // a line that is too long leaves it empty
	return roles.CountPairs(b.All()).Stacked()
}

// cutStack extends the last record, which has a size from start on, over the
// solution below it. It returns the new size, or takes the record back and
// returns -1 if it needs more text.
func (s *grids) cutStack(b *cutter.Batch, r *run, w cutter.Window, start, size int) int {
	n, passed, skipped := len(b.Records), len(b.Passed), b.Skipped
	next, ok := s.cutNext(b, r, w, start+size)
	if !ok {
		b.Records, b.Passed, b.Skipped = b.Records[:n-1], b.Passed[:passed], skipped
		return -1
	}
	b.Records = b.Records[:n]
	record := &b.Records[n-1]
	if !s.isSolution(w.Text, partOf(next)) {
		b.Parts = append(b.Parts, [2]cutter.Record{*record})
		b.Passed, b.Skipped = b.Passed[:passed], skipped
		return size
	}
	b.Parts = append(b.Parts, [2]cutter.Record{*record, next})
	record.End = next.End
	return int(next.End) - start
}

// cutNext adds and returns the record that starts within a few lines of an
// offset, if any does. It reports false if it needs more text.
func (s *grids) cutNext(b *cutter.Batch, r *run, w cutter.Window, at int) (next cutter.Record, ok bool) {
	var l drawn.Line
	n := len(b.Records)
	for range maxGapLines {
		size := s.peek(&l, w.Text[at:], w.Final)
		if size > 0 {
			size = s.cutAt(b, r, w, at, size)
		}
		if len(b.Records) > n {
			return b.Records[n], true
		}
		if size <= 0 {
			return next, size == 0
		}
		at += size
	}
	return next, true
}

// isSolution reports whether a part is a full grid, or a damaged one.
func (s *grids) isSolution(text []byte, p part) bool {
	var d drawing
	if _, err := s.readPart(&d, text, p); err != nil {
		size := s.of(p).Size
		if p.note == noteOneLine {
			size = cells.LikelySize(p.In(text))
		}
		return cells.WasSolution(p.In(text), size)
	}
	return d.grids[0].IsFull()
}
