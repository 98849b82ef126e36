package cells

import (
	"bytes"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/solver"
)

// A Rewriter copies a record while it puts other grids in place of those in it.
type Rewriter struct {
	// Out is appended to.
	Out []byte
	// Text is the record.
	Text []byte
	// Blank is written for a blank where the old grid has none to copy.
	Blank byte

	copied int
}

// Done returns Out, with the rest of the record.
func (w *Rewriter) Done() []byte { return append(w.Out, w.Text[w.copied:]...) }

func (w *Rewriter) skip(at Span) {
	w.Out = append(w.Out, w.Text[w.copied:at.Start]...)
	w.copied = at.End
}

// Replace puts text in place of a part of the record.
func (w *Rewriter) Replace(at Span, text string) {
	w.skip(at)
	w.Out = append(w.Out, text...)
}

// Field replaces the grid in a field, if it holds one. Like [Rewriter.Cells]
// it must be called from left to right.
func (w *Rewriter) Field(at Span, g *solver.Grid) {
	var old solver.Grid
	field := at.In(w.Text)
	form, blanks := Read(&old, field)
	switch {
	case form == None || old == *g:
	case len(Unescape(field)) < len(field):
		w.skip(at)
		plain := Rewriter{Out: w.Out, Text: Unescape(field), Blank: w.Blank}
		plain.Field(Span{End: len(plain.Text)}, g)
		w.Out = plain.Done()
	case len(field) == solver.NumCells && (blanks == Zeros || blanks == Full && w.Blank == '0'):
		w.skip(at)
		w.Out = g.Append(w.Out, '0')
	case len(field) == solver.NumCells && (blanks == Full && w.Blank == '.' || bytes.IndexByte(field, '.') >= 0):
		w.skip(at)
		w.Out = g.Append(w.Out, '.')
	default:
		var m Map
		m.Find(field)
		Shift(m[:], at.Start)
		w.Cells(&m, g)
	}
}

// Cells replaces the cells at m, which are each a [Token].
func (w *Rewriter) Cells(m *Map, g *solver.Grid) {
	blank, given := w.models(m)
	w.replace(m[:], g[:], blank, given)
}

// Beside replaces the cells of two grids that share their lines.
func (w *Rewriter) Beside(left, right *Map, puzzle, solution *solver.Grid) {
	blank, given := w.models(left)
	for c := 0; c < solver.NumCells; c += 9 {
		w.replace(left[c:c+9], puzzle[c:c+9], blank, given)
		w.replace(right[c:c+9], solution[c:c+9], blank, given)
	}
}

func (w *Rewriter) replace(places []Span, digits []uint8, blank, given []byte) {
	fromEnd := len(given) - slices.IndexFunc(given, Is)
	for c, at := range places {
		old := at.In(w.Text)
		w.skip(at)
		switch was, _ := Token(old); {
		case was == digits[c]:
			w.Out = append(w.Out, old...)
		case digits[c] == 0:
			w.Out = append(w.Out, blank...)
		default:
			w.Out = append(w.Out, given...)
			w.Out[len(w.Out)-fromEnd] = "0123456789?"[min(digits[c], 10)] // as Grid.Append writes it
		}
	}
}

// models returns how the grid writes a blank and a given. The last of each is
// taken, since the first cell of a line is often padded differently.
func (w *Rewriter) models(m *Map) (blank, given []byte) {
	for _, at := range slices.Backward(m[:]) {
		token := at.In(w.Text)
		if digit, _ := Token(token); digit == 0 && blank == nil {
			blank = token
		} else if digit != 0 && given == nil {
			given = token
		}
		if blank != nil && given != nil {
			return blank, given
		}
	}
	if given == nil {
		return blank, respell(blank, '1')
	}
	return respell(given, w.Blank), given
}

// respell returns a token like model with another character for its cell.
func respell(model []byte, char byte) []byte {
	i := slices.IndexFunc(model, Is)
	if i < 0 || IsNamedBlank(lines.Trim(model)) {
		return []byte{char}
	}
	if char != '1' && bytes.IndexByte(model, '.') > i {
		char = '0' // in a number with a point
	}
	token := slices.Clone(model)
	token[i] = char
	return token
}

// Blank returns the first character in text that stands for a blank, or '0',
// which suits every notation.
func Blank(text []byte) byte {
	if i := slices.IndexFunc(text, func(c byte) bool { return values[c] == 0 }); i >= 0 {
		return text[i]
	}
	return '0'
}
