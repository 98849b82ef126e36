package ninelines

import (
	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/limits"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/drawn"
	"github.com/gridmill/gridmill/datasets/internal/notation/frame"
	"github.com/gridmill/gridmill/solver"
)

func (s *grids) Cut(b *cutter.Batch, w cutter.Window) (int, error) {
	var r run
	at := 0
	for len(b.Records) < w.Records && at < w.Before {
		rest := w.Text[at:]
		size := lines.Size(rest, w.Final)
		if at == 0 && (size > limits.Line || size == 0 && len(rest) > limits.Line) {
			return 0, &cutter.LineError{Line: 1, Err: cutter.ErrLongLine}
		}
		if size == 0 || size > limits.Line {
			break
		}
		before := len(b.Records)
		size = s.cutAt(b, &r, w, at, size)
		if s.Stacked && len(b.Records) > before {
			size = s.cutStack(b, &r, w, at, size)
		}
		if size < 0 {
			break
		}
		n := lines.Count(rest[:size])
		at, b.Lines = at+size, b.Lines+n
	}
	return at, nil
}

// cutAt is cutGrid for any line of a size, which may start no record.
func (s *grids) cutAt(b *cutter.Batch, r *run, w cutter.Window, at, size int) int {
	var l drawn.Line
	rest := w.Text[at:]
	s.Lex(&l, rest[:size])
	other, ok := s.otherAt(r, &l, rest, w.Final)
	switch {
	case !ok:
		return -1
	case b.Offset+int64(at+size) == s.countEnd:
	case other != nil && l.Kind == drawn.Rule:
		return other.cutGrid(b, r, w, at, size)
	case other != nil:
		return other.cutGrid(b, r, w, at, 0)
	case l.Kind == drawn.Prose:
		return s.passOver(b, r, w, at, size)
	case l.Kind == drawn.OneLine:
		b.Add(at+lines.Mark(rest), at+size, b.Lines).Note = noteOneLine
	case l.Kind == drawn.Rule:
		return s.cutBoxed(b, r, w, at, size)
	case l.Kind.IsRow():
		return s.cutGrid(b, r, w, at, 0)
	}
	return size
}

// otherAt returns the reader of another size, if a sound grid of that size starts a
// text, whose first line l is. It reports false if it needs more text.
func (s *grids) otherAt(r *run, l *drawn.Line, text []byte, final bool) (_ *grids, ok bool) {
	var first drawn.Line
	if l.Kind == drawn.Rule { // its top border
		text = text[lines.Size(text, true):]
		if s.peek(&first, text, final) < 0 {
			return nil, false
		}
		l = &first
	}
	isOwnRow := l.Kind == drawn.Row && l.Len == s.Size
	isTitle := l.Kind == drawn.Prose && drawn.IsTitle(text)
	isTooLong := l.Kind == drawn.OneLine && l.Len > 2*solver.MaxSize
	if isOwnRow || isTitle || isTooLong || l.Kind == drawn.Empty || l.Kind == drawn.Comment {
		return nil, true
	}
	for _, other := range s.others {
		if other.peek(&first, text, final) <= 0 || first.Kind != drawn.Row {
			continue
		}
		if !other.gather(r, text, final) {
			return nil, false
		}
		if r.IsClearGrid() {
			return other, true
		}
	}
	return nil, true
}

// passOver passes over a line of prose and those that follow it, which together may
// be a grid of another kind. It returns their size, or -1 if it needs more text.
func (s *grids) passOver(b *cutter.Batch, r *run, w cutter.Window, start, size int) int {
	var l drawn.Line
	count, end := 1, start+size
	for at, n := end, 1; n < limits.Prose; n++ {
		next := s.peek(&l, w.Text[at:], w.Final)
		if next < 0 {
			return -1
		}
		other, ok := s.otherAt(r, &l, w.Text[at:], w.Final)
		if !ok {
			return -1
		}
		at += next
		startsGrid := other != nil || l.Kind.IsRow() || l.Kind == drawn.OneLine
		if next == 0 || startsGrid || b.Offset+int64(at) == s.countEnd {
			break
		}
		if l.Kind == drawn.Prose {
			count, end = count+1, at
		}
	}
	b.PassOver(cells.Span{Start: start, End: end}, b.Lines, count)
	return end - start
}

// cutBoxed is cutGrid for a rule of a size, which may be a grid's top border.
func (s *grids) cutBoxed(b *cutter.Batch, r *run, w cutter.Window, start, top int) int {
	var l drawn.Line
	switch {
	case s.peek(&l, w.Text[start+top:], w.Final) < 0:
		return -1
	case l.Kind.IsRow():
		return s.cutGrid(b, r, w, start, top)
	}
	return top
}

// cutGrid adds the record that starts at an offset, with a top border of a
// size. It returns how much text it has dealt with, or -1 if it needs more.
func (s *grids) cutGrid(b *cutter.Batch, r *run, w cutter.Window, start, top int) int {
	text := w.Text[start:]
	if !s.gather(r, text[top:], w.Final) {
		return -1
	}
	if r.HasTitle() {
		b.PassOver(cells.Span{Start: start, End: start + top + r.ends[0]}, b.Lines, 1)
		return top + r.ends[0]
	}
	n, sure := r.Length()
	isShort := n < s.Size && r.Gap(n) == frame.End
	if s.EmptyBlanks && isShort && r.AreBlank(n) {
		b.Skipped += n // a spreadsheet's empty rows
		return top + r.ends[n-1]
	}
	note := int16(s.Size)
	if !sure || s.Spacers && n == s.Size && r.Gap(n) == 0 { // then one of the rows is the spacer
		note |= noteUnsure
	}
	end := top + r.ends[n-1]
	if n < s.Size && n == r.Len() {
		size := s.remainder(r, text[end:], w.Final)
		if size < 0 {
			return -1
		}
		end += size
	}
	if top > 0 {
		var bottom drawn.Line
		if size := s.peek(&bottom, text[end:], w.Final); size < 0 {
			return -1
		} else if bottom.Kind == drawn.Rule {
			end += size
		}
	}
	b.Add(start+lines.Mark(text), start+end, b.Lines).Note = note
	return end
}

// remainder returns the size of the rest of a short grid, if what cut it short
// is one of its rows, damaged beyond recognition. It is -1 if it needs more text.
func (s *grids) remainder(r *run, text []byte, final bool) int {
	var l drawn.Line
	before, at := r.Len(), 0
	for range 4 { // that row, perhaps a gap on either side, and the next row
		size := s.peek(&l, text[at:], final)
		switch {
		case size <= 0:
			return size
		case l.Kind == drawn.OneLine || l.Kind == drawn.DamagedRow:
			return 0
		case l.Kind != drawn.Row:
			at += size
		case !s.gather(r, text[at:], final):
			return -1
		default:
			if n, _ := r.Length(); before+n == s.Size-1 || before+n == s.Size {
				return at + r.ends[n-1]
			}
			return 0
		}
	}
	return 0
}
