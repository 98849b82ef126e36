package grids

import (
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/lines"
)

func (s *grids) Cut(b *format.Batch, w format.Window) (int, error) {
	var rows [maxRows]runRow
	r := run{rows: rows[:0]}
	at := 0
	for len(b.Records) < w.Records && at < w.Before {
		rest := w.Text[at:]
		size := lines.Size(rest, w.Final)
		if at == 0 && (size > lines.Max || size == 0 && len(rest) > lines.Max) {
			return 0, &format.LineError{Line: 1, Err: format.ErrLongLine}
		}
		if size == 0 || size > lines.Max {
			break
		}
		before := len(b.Records)
		if size = s.cutAt(b, &r, w, at, size); s.stacked && len(b.Records) > before {
			size = s.cutStack(b, &r, w, at, size)
		}
		if size < 0 {
			break
		}
		n, _ := lines.Count(rest[:size])
		at, b.Lines = at+size, b.Lines+n
	}
	return at, nil
}

// cutAt is cutGrid for any line of a size, which may start no record.
func (s *grids) cutAt(b *format.Batch, r *run, w format.Window, at, size int) int {
	var l line
	rest := w.Text[at:]
	s.lex(&l, rest[:size])
	switch {
	case b.Offset+int64(at+size) == s.countEnd:
	case l.kind == prose:
		b.Skipped++
	case l.kind == oneLine:
		b.Add(at+lines.Mark(rest), at+size, b.Lines).Note = noteOneLine
	case l.kind == rule:
		return s.cutBoxed(b, r, w, at, size)
	case l.kind.isRow():
		return s.cutGrid(b, r, w, at, 0)
	}
	return size
}

// cutBoxed is cutGrid for a rule of a size, which may be a grid's top border.
func (s *grids) cutBoxed(b *format.Batch, r *run, w format.Window, start, top int) int {
	var l line
	switch {
	case s.peek(&l, w.Text[start+top:], w.Final) < 0:
		return -1
	case l.kind.isRow():
		return s.cutGrid(b, r, w, start, top)
	}
	return top
}

// cutGrid adds the record that starts at an offset, with a top border of a
// size. It returns how much text it has dealt with, or -1 if it needs more.
func (s *grids) cutGrid(b *format.Batch, r *run, w format.Window, start, top int) int {
	text := w.Text[start:]
	if !s.gather(r, text[top:], w.Final) {
		return -1
	}
	if r.hasTitle() {
		b.Skipped++
		return top + r.rows[0].end
	}
	n, sure := r.length()
	if s.emptyBlanks && n < 9 && !slices.ContainsFunc(r.rows[:n], runRow.isFilled) && r.gap(n) >= endGap {
		b.Skipped += n // a spreadsheet's empty rows
		return top + r.rows[n-1].end
	}
	note := int16(noteGrid)
	if !sure || s.spacers && n == 9 && r.gap(9) == 0 { // then one of the nine is the spacer
		note = noteUnsure
	}
	end := top + r.rows[n-1].end
	if n < 9 && n == len(r.rows) {
		size := s.remainder(r, text[end:], w.Final)
		if size < 0 {
			return -1
		}
		end += size
	}
	if top > 0 {
		var bottom line
		if size := s.peek(&bottom, text[end:], w.Final); size < 0 {
			return -1
		} else if bottom.kind == rule {
			end += size
		}
	}
	b.Add(start+lines.Mark(text), start+end, b.Lines).Note = note
	return end
}

// remainder returns the size of the rest of a short grid, if what cut it short
// is one of its rows, damaged beyond recognition. It is -1 if it needs more text.
func (s *grids) remainder(r *run, text []byte, final bool) int {
	var l line
	before, at := len(r.rows), 0
	for range 4 { // that row, perhaps a gap on either side, and the next row
		size := s.peek(&l, text[at:], final)
		switch {
		case size <= 0:
			return size
		case l.kind == oneLine || l.kind == damagedRow:
			return 0
		case l.kind != row:
			at += size
		case !s.gather(r, text[at:], final):
			return -1
		default:
			if n, _ := r.length(); before+n == 8 || before+n == 9 {
				return at + r.rows[n-1].end
			}
			return 0
		}
	}
	return 0
}
