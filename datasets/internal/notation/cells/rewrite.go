package cells

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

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

// Field replaces the grid in a field, if it holds one, in the symbols of g. Like
// [Rewriter.Cells] it must be called from left to right.
func (w *Rewriter) Field(at Span, g *Grid) {
	var old Grid
	field := at.In(w.Text)
	form, blanks := Read(&old, field)
	switch {
	case form == None || old.Symbols == g.Symbols && old.Is(g.Board()):
	case len(Unescape(field)) < len(field):
		w.skip(at)
		plain := Rewriter{Out: w.Out, Text: Unescape(field), Blank: w.Blank}
		plain.Field(Span{End: len(plain.Text)}, g)
		w.Out = plain.Done()
	case w.Bare(at, g, blanks):
	default:
		var m Map
		if form == Spread {
			old.readSpread(field, &m)
		} else {
			m = m.AddRun(len(field)-len(trimDecor(field)), g.n)
		}
		Shift(m, at.Start)
		w.Cells(m, g)
	}
}

// Bare is the quick way of [Rewriter.Field], for a field that is known to have such
// blanks. It reports whether that has a character for each cell and no more, and the
// usual blanks.
func (w *Rewriter) Bare(at Span, g *Grid, blanks Blanks) bool {
	var blank byte
	switch field := at.In(w.Text); {
	case len(field) != g.n:
		return false
	case blanks == Zeros || blanks == Full && w.Blank == '0':
		blank = '0'
	case blanks == Full && w.Blank == '.' || bytes.IndexByte(field, '.') >= 0:
		blank = '.'
	default:
		return false
	}
	w.skip(at)
	w.Out = g.AppendTo(w.Out, blank)
	return true
}

// Cells replaces the cells at m, which are each a [Token].
func (w *Rewriter) Cells(m Map, g *Grid) {
	h := w.handOf(m, g)
	w.replace(m, g.digits[:], &h)
}

// Beside replaces the cells of two grids that share their lines.
func (w *Rewriter) Beside(left, right Map, puzzle, solution *Grid) {
	h, size := w.handOf(left, puzzle), puzzle.Size()
	for c := 0; c < len(left); c += size {
		w.replace(left[c:c+size], puzzle.digits[c:], &h)
		w.replace(right[c:c+size], solution.digits[c:], &h)
	}
}

// A hand is how a grid writes its cells.
type hand struct {
	symbols string
	key     key
	// blank and given are one of each, as written.
	blank, given []byte
	// numbers says that 10 is not A, and aligned that a space pads the shorter ones.
	numbers, aligned bool
}

func (h *hand) digitOf(token []byte) uint8 {
	char, _ := Token(token, solver.MaxSize)
	return max(h.key[ranks[char]], 1) - 1
}

// handOf takes the last blank and the last given for models, since the first cell of a
// line is often padded differently.
func (w *Rewriter) handOf(m Map, g *Grid) hand {
	h := hand{symbols: g.Spelling(), numbers: g.Size() > Usual}
	h.key.set(h.symbols)
	for c, at := range m {
		token := at.In(w.Text)
		if h.digitOf(token) == 0 {
			h.blank = token
		} else {
			h.given = token
		}
		if h.numbers && c > 0 {
			char, _ := Token(token, solver.MaxSize)
			gap := w.Text[m[c-1].End:at.Start]
			h.numbers = len(gap) > 0 && !isLetter(char)
			h.aligned = h.aligned || string(gap) == "  "
		}
	}
	h.aligned = h.aligned && h.numbers
	blank := w.Blank
	if strings.IndexByte(h.symbols, blank) >= 0 {
		blank = '.'
	}
	if h.given == nil {
		h.given = appendLike(nil, h.blank, '1')
	} else if h.blank == nil {
		h.blank = appendLike(nil, h.given, blank)
	}
	return h
}

func (w *Rewriter) replace(places Map, digits []uint8, h *hand) {
	for c, at := range places {
		old := at.In(w.Text)
		w.skip(at)
		start := len(w.Out)
		switch digit := digits[c]; {
		case h.digitOf(old) == digit:
			w.Out = append(w.Out, old...)
		case digit == 0:
			w.Out = append(w.Out, h.blank...)
		case int(digit) > len(h.symbols):
			w.Out = appendLike(w.Out, h.given, '?') // as Board.Append writes it
		case h.numbers && !Is(h.symbols[digit-1]):
			w.Out = appendLike(w.Out, h.given, number+ranks[h.symbols[digit-1]])
		default:
			w.Out = appendLike(w.Out, h.given, h.symbols[digit-1])
		}
		if h.aligned {
			w.align(start, len(old))
		}
	}
}

// align keeps the last cell, which starts at an offset, as wide as the one that it replaced.
func (w *Rewriter) align(start, width int) {
	isPadded := start > 0 && w.Out[start-1] == ' ' && (start == 1 || !isSymbol(w.Out[start-2]))
	switch now := len(w.Out) - start; {
	case now < width:
		w.Out = slices.Insert(w.Out, start, ' ')
	case now > width && isPadded:
		w.Out = slices.Delete(w.Out, start-1, start)
	}
}

// appendLike appends a token like model, with another character for its cell.
func appendLike(dst, model []byte, char byte) []byte {
	start := slices.IndexFunc(model, isSymbol)
	if len(model) == 1 || start < 0 || IsNamedBlank(lines.Trim(model)) {
		return appendChar(dst, char)
	}
	end := start + 1
	if end < len(model) && isDigit(model[end]) {
		end++
	}
	if bytes.IndexByte(model, '.') > start && ranks[char] >= crossRank {
		char = '0' // a blank in a number with a point
	}
	dst = append(dst, model[:start]...)
	if exponent := bytes.Index(model, []byte("e+0")); exponent > start+1 {
		dst = strconv.AppendFloat(dst, float64(Value(char)), 'e', exponent-start-2, 64)
		return append(dst, model[exponent+len("e+00"):]...)
	}
	return append(appendChar(dst, char), model[end:]...)
}

func appendChar(dst []byte, char byte) []byte {
	if char >= number {
		return strconv.AppendInt(dst, int64(char-number), 10)
	}
	return append(dst, char)
}

// Blank returns the first character in text that stands for a blank, or '0',
// which suits every notation.
func Blank(text []byte) byte {
	if i := slices.IndexFunc(text, func(c byte) bool { return Is(c) && Value(c) == 0 }); i >= 0 {
		return text[i]
	}
	return '0'
}
