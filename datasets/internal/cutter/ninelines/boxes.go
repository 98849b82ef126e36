package ninelines

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// Where blanks are spaces, only the bars tell which cell a digit is in:
//
//	║ 5 │ 3 │   ║   │ 7 │   ║   │   │   ║
//	| 5 3   |   7   |       |
//	|53 | 7 |   |

// hasSpaceBlanks reports whether most rows of a head with blanks have spaces for them.
func (s *grids) hasSpaceBlanks(text []byte) bool {
	var l line
	probe := s.lenient()
	plain, boxed := 0, 0
	for _, raw := range lines.All(text[:min(len(text), 8*maxRow)]) {
		if l = (line{}); l.lexBoxes(raw, lines.Content(raw[lines.Mark(raw):])) {
			if !l.allBlank() && slices.Contains(l.digits[:9], 0) {
				boxed++
			}
		} else if probe.lex(&l, raw); l.kind == row && slices.Contains(l.digits[:9], 0) {
			plain++
		}
	}
	return boxed > plain
}

func isBar(r rune) bool { return r == '|' || r == '│' || r == '┃' || r == '║' }

// lexBoxes reads a line that has bars around each cell or each three, if this is one.
func (l *line) lexBoxes(raw, text []byte) bool {
	if len(raw) > maxRow || bytes.ContainsAny(text, ".0_-*xX") || !bytes.ContainsFunc(text, isBar) {
		return false
	}
	parts := bytes.FieldsFunc(text, isBar)
	if len(parts) != 3 && len(parts) != 9 { // the outer ones may be margins
		text = bytes.TrimSpace(text)
		parts = bytes.FieldsFunc(text, isBar)
	}
	for i, part := range parts {
		// FieldsFunc cuts off the capacity by which cells.Of finds a part.
		text = bytes.TrimLeftFunc(text, isBar)
		part, text = text[:len(part)], text[len(part):]
		switch len(parts) {
		case 9:
			l.addToken(raw, part)
		case 3:
			l.addThree(raw, part, i)
		}
	}
	l.kind = row
	return l.n == 9 && l.strays == 0
}

// addThree adds the cells of a row's box, which are spread evenly over its width.
func (l *line) addThree(raw, box []byte, index int) {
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
			l.addToken(raw, box[at:at+1])
		} else if c != ' ' {
			l.addStray(cells.Of(raw, box[at:]))
		}
	}
}
