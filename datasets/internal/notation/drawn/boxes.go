package drawn

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// hasSpaceBlanks reports whether most rows of a head with blanks have spaces for them.
func (s *Style) hasSpaceBlanks(text []byte) bool {
	var l Line
	probe := s.lenient()
	plain, boxed := 0, 0
	for _, raw := range lines.All(text[:min(len(text), 8*MaxLine)]) {
		l.reset(Prose)
		if l.lexBoxes(raw, lines.Content(raw[lines.Mark(raw):]), s.Size) {
			if !l.allBlank() && l.hasBlank(s.Size) {
				boxed++
			}
			continue
		}
		probe.Lex(&l, raw)
		if l.Kind == Row && l.hasBlank(s.Size) {
			plain++
		}
	}
	return boxed > plain
}

// lexBoxes reads a line that has spaces for blanks, and bars around each box or each
// cell, if this is one:
//
//	║ 5 │ 3 │   ║   │ 7 │   ║   │   │   ║
func (l *Line) lexBoxes(raw, text []byte, size int) bool {
	if len(raw) > MaxLine || bytes.ContainsAny(text, ".0_-*xX") {
		return false
	}
	fields := splitAtBars(make([]cells.Span, 0, len(l.Chars)), raw, text)
	places := addOnePerField(make(cells.Map, 0, len(l.Chars)), raw, fields, size)
	if len(places) != size {
		places = places[:0].AddBoxes(raw, fields, size)
	}
	for _, at := range places {
		l.addToken(raw, at.In(raw), size)
	}
	l.Kind = Row
	return (l.Len == size || l.Len == 2*size) && l.strays == 0
}

// splitAtBars appends the parts of a text, which lies in raw, that its bars leave.
func splitAtBars(fields []cells.Span, raw, text []byte) []cells.Span {
	whole := cells.Of(raw, text)
	start := whole.Start
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRune(text[at:])
		if cells.IsBar(r) {
			fields = append(fields, cells.Span{Start: start, End: whole.Start + at})
			start = whole.Start + at + size
		}
		at += size
	}
	return append(fields, cells.Span{Start: start, End: whole.End})
}

// addOnePerField appends the fields that are not empty. If those are too many for a row,
// it leaves out the margins.
func addOnePerField(places cells.Map, raw []byte, fields []cells.Span, size int) cells.Map {
	for _, at := range fields {
		if at.End > at.Start {
			places = append(places, at)
		}
	}
	if len(places) <= size {
		return places
	}
	return slices.DeleteFunc(places, func(at cells.Span) bool {
		isOuter := at == fields[0] || at == fields[len(fields)-1]
		return isOuter && len(lines.Trim(at.In(raw))) == 0
	})
}
