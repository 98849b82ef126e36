package ninelines

import (
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/drawn"
	"github.com/gridmill/gridmill/datasets/internal/notation/frame"
	"github.com/gridmill/gridmill/solver"
)

// maxGapLines is how many lines make a gap that nothing spans.
const maxGapLines = 8

// A run is the rows from the start of a grid on, and the offset after the line of each.
type run struct {
	frame.Run
	ends [4 * solver.MaxSize]int // more than the lookahead
}

// peek takes the first line of text apart and returns its size, or -1 if it
// needs more text. The end of the file, and a line too long for a grid, are
// prose of size 0.
func (s *grids) peek(l *drawn.Line, text []byte, final bool) int {
	size := lines.Size(text, final)
	switch {
	case size == 0 && !final && len(text) <= drawn.MaxLine:
		return -1
	case size == 0 || size > drawn.MaxLine:
		l.Kind = drawn.Prose
		return 0
	}
	s.Lex(l, text[:size])
	return size
}

// gather collects the run that starts with the row at the start of text, and
// reports false if it needs more text.
func (s *grids) gather(r *run, text []byte, final bool) bool {
	r.Reset(s.Size)
	var l drawn.Line
	var inner drawn.Kind // what the first gap is made of, which is narrower than all else
	for at, gapLines := 0, 0; r.WantsMore(); {
		size := s.peek(&l, text[at:], final)
		if size < 0 {
			return false
		}
		at += size
		spacer := s.Spacers && r.Len() == s.Size && l.IsSpacer()
		if l.Kind.IsRow() && !spacer {
			r.add(&l, s.Size, at)
			gapLines = 0
			continue
		}
		gapLines++
		if inner == 0 {
			inner = l.Kind
		}
		switch {
		case spacer:
			r.ends[r.Len()-1] = at
			r.Widen(frame.End)
		case l.Kind == drawn.Prose || l.Kind == drawn.OneLine || gapLines > maxGapLines:
			r.Widen(frame.End)
		case l.Kind == inner && l.Kind != drawn.Comment:
			r.Widen(1)
		default:
			r.Widen(3)
		}
	}
	return true
}

func (r *run) add(l *drawn.Line, size, end int) {
	r.ends[r.Len()] = end
	if l.Kind == drawn.DamagedRow {
		r.AddDamaged()
	} else {
		r.Add(l.Chars[:size])
	}
}
