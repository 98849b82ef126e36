package drawn

import (
	"bytes"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// Where blanks are spaces, only the bars tell which cell a digit is in:
//
//	║ 5 │ 3 │   ║   │ 7 │   ║   │   │   ║
//	| 5 3   |   7   |       |
//	|53 | 7 |   |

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

func isBar(r rune) bool { return r == '|' || r == '│' || r == '┃' || r == '║' }

// lexBoxes reads a line that has bars around each cell or each three, if this is one.
func (l *Line) lexBoxes(raw, text []byte, size int) bool {
	if len(raw) > MaxLine || bytes.ContainsAny(text, ".0_-*xX") || !bytes.ContainsFunc(text, isBar) {
		return false
	}
	parts := bytes.FieldsFunc(text, isBar)
	if len(parts)*3 != size && len(parts) != size { // the outer ones may be margins
		text = bytes.TrimSpace(text)
		parts = bytes.FieldsFunc(text, isBar)
	}
	for i, part := range parts {
		// FieldsFunc cuts off the capacity by which cells.Of finds a part.
		text = bytes.TrimLeftFunc(text, isBar)
		part, text = text[:len(part)], text[len(part):]
		switch size {
		case len(parts):
			l.addToken(raw, part, size)
		case len(parts) * 3:
			l.addThree(raw, part, i)
		}
	}
	l.Kind = Row
	return l.Len == size && l.strays == 0
}

// addThree adds the cells of a row's box, which are spread evenly over its width.
func (l *Line) addThree(raw, box []byte, index int) {
	first, step := 1, 2
	switch {
	case len(box) == 3:
		first, step = 0, 1
	case len(box) == 5, len(box) == 6 && index == 0:
		first = 0
	case len(box) == 9:
		step = 3
	case len(box) != 6 && len(box) != 7:
		return
	}
	for at, c := range box {
		if at >= first && (at-first)%step == 0 && at <= first+2*step {
			l.addToken(raw, box[at:at+1], cells.Usual)
		} else if c != ' ' {
			l.addStray(cells.Of(raw, box[at:]))
		}
	}
}
