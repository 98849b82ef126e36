// Package cells reads and rewrites the notations of a grid of any size within one field,
// and says what is wrong with text that falls short of one.
package cells

import (
	"bytes"
	"encoding/hex"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/solver"
)

// A Span is where something stands in a text.
type Span struct{ Start, End int }

// In returns the span's part of text.
func (s Span) In(text []byte) []byte { return text[s.Start:s.End] }

// Of returns the span of part, which must be a slice of text that has kept its
// capacity.
func Of(text, part []byte) Span {
	start := cap(text) - cap(part)
	return Span{start, start + len(part)}
}

// A Map locates the cells of a grid in a text.
type Map []Span

// AddRun appends so many cells of a character each.
func (m Map) AddRun(start, n int) Map {
	for at := start; at < start+n; at++ {
		m = append(m, Span{at, at + 1})
	}
	return m
}

// Read reads the cells, which are each a [Token], and as many as a grid has.
func (m Map) Read(g *Grid, text []byte) error {
	g.Reset()
	size := SizeOf(len(m))
	for c, at := range m {
		char, ok := Token(at.In(text), solver.MaxSize)
		if !ok {
			return BadToken(at.In(text), size, c)
		}
		g.Add(char)
	}
	if blanks, bad := g.Finish(); blanks == Bad {
		return BadToken(m[bad].In(text), size, bad)
	}
	return nil
}

// Shift moves spans to where they are in a text that has more before them.
func Shift(spans []Span, by int) {
	for i := range spans {
		spans[i].Start += by
		spans[i].End += by
	}
}

// LongestRun returns the longest stretch of cells in text. It has letters only if it
// looks like a large grid.
func LongestRun(text []byte) []byte {
	if len(text) > solver.NumCells {
		if word := longest(text, Word); len(word) > solver.NumCells && resemblesOther(word) {
			return word
		}
	}
	return longest(text, Run)
}

func longest(text []byte, run func([]byte) int) (found []byte) {
	for len(text) > len(found) {
		n := run(text)
		if n > len(found) {
			found = text[:n]
		}
		text = text[min(n+1, len(text)):]
	}
	return found
}

// A Form is how a field writes a grid. The later forms are the plainer.
type Form uint8

// The forms.
const (
	None    Form = iota // not a grid
	Trailed             // a character to a cell, then a comment or a rating
	Spread              // with spaces, commas or brackets between cells or rows
	Compact             // a character to a cell, perhaps wrapped in quotes
)

// Read reads the grid in a field, which may still be quoted. The number of its cells
// gives its size.
func Read(g *Grid, field []byte) (Form, Blanks) {
	form, blanks := readUnescaped(g, field)
	if form == None && len(field) > Fewest {
		if plain := Unescape(field); len(plain) < len(field) {
			return readUnescaped(g, plain)
		}
	}
	return form, blanks
}

// Detect is [Read] for a field that need not be a grid: see [Grid.MayBeMeant].
func Detect(g *Grid, field []byte) (Form, Blanks) {
	if form, blanks := Read(g, field); form != None && g.MayBeMeant() {
		return form, blanks
	}
	return None, Bad
}

func readUnescaped(g *Grid, field []byte) (Form, Blanks) {
	if len(field) < Fewest {
		return None, Bad
	}
	if len(field) == solver.NumCells {
		if blanks := g.Decode((*[solver.NumCells]byte)(field)); blanks != Bad {
			return Compact, blanks
		}
	}
	text := trimDecor(field)
	n := Word(text)
	rest := trimDecor(text[n:])
	if IsCount(n) && len(rest) == 0 {
		return g.readCompact(text[:n], Compact)
	}
	// Cells that follow a short run are more likely the rest of a larger grid.
	mayEnd := n >= solver.NumCells || Run(rest) < len("1234")
	if IsCount(n) && mayEnd && strings.IndexByte(" \t,;:|#", text[n]) >= 0 {
		return g.readCompact(text[:n], Trailed)
	}
	if g.readSpread(field, nil) {
		return Spread, BlanksOf(g)
	}
	return None, Bad
}

var escapedCell = lines.Pattern(`\\u00(2[6aAdDeE]|3[\dcCeE]|5[fF])`)

// Unescape undoes the JSON escapes of cells and of markup, which no string needs.
func Unescape(text []byte) []byte {
	if !bytes.Contains(text, []byte(`\u00`)) {
		return text
	}
	return escapedCell().ReplaceAllFunc(text, func(escape []byte) []byte {
		cell, _ := hex.AppendDecode(nil, escape[4:])
		return cell
	})
}

// IsGrid reports whether [Detect] reads a field.
func IsGrid(field []byte) bool {
	if len(field) < Fewest {
		return false
	}
	var g Grid
	form, _ := Detect(&g, field)
	return form != None
}

// Trailer returns what follows the grid of a field that is [Trailed].
func Trailer(field []byte) []byte {
	text := trimDecor(field)
	return text[Word(text):]
}

func (g *Grid) readCompact(text []byte, form Form) (Form, Blanks) {
	blanks := g.ReadWord(text)
	if blanks == Bad {
		return None, Bad
	}
	return form, blanks
}

// ReadWord reads a [Word] that has a character for each cell, or nine for pencilmarks.
func (g *Grid) ReadWord(word []byte) Blanks {
	switch {
	case !IsCount(len(word)) || isFloat(word):
		return Bad
	case len(word) != solver.NumMarks:
		g.Reset()
		g.n = copy(g.written[:], word)
		blanks, _ := g.Finish()
		return blanks
	case g.readMarks(word) >= 0:
		return Bad
	case bytes.IndexByte(word, '0') >= 0:
		return Zeros
	}
	return Marks
}

// BlanksOf returns Full or Marks.
func BlanksOf(g *Grid) Blanks {
	if g.IsFull() {
		return Full
	}
	return Marks
}

// readSpread reads cells with something between them, and adds their places to m
// unless that is nil.
func (g *Grid) readSpread(field []byte, m *Map) bool {
	return g.readWords(field, false, m) || g.readWords(field, true, m) && g.Size() != Usual
}

// readWords takes each word for a number, or else each of its characters for a cell.
// Then it wants words of one length, so that a "10" is never taken for two cells. A
// bracket may close only at the end of a row.
func (g *Grid) readWords(field []byte, areNumbers bool, m *Map) bool {
	var places Map
	var rows RowEnds
	g.Reset()
	group := 0
	for at := 0; at < len(field); {
		if size := decor(field[at:]); size > 0 {
			if field[at] == ']' {
				rows.Add(g.n)
			}
			at += size
			continue
		}
		word := field[at : at+Word(field[at:])]
		switch {
		case len(word) == 0 || g.n == Most:
			return false
		case areNumbers:
			char, ok := Token(word, solver.MaxSize)
			if !ok {
				return false
			}
			g.Add(char)
		case group > 0 && len(word) != group || g.n+len(word) > Most:
			return false
		default:
			group = len(word)
			g.n += copy(g.written[g.n:], word)
		}
		if m != nil && areNumbers {
			places = append(places, Span{at, at + len(word)})
		} else if m != nil {
			places = places.AddRun(at, len(word))
		}
		at += len(word)
	}
	size := SizeOf(g.n)
	if size == 0 || !rows.Fit(size) || size != Usual && group > size {
		return false
	}
	if m != nil {
		*m = places
	}
	blanks, _ := g.Finish()
	g.InRows = int(rows) == size || group == size || bytes.ContainsAny(field, "\n\\")
	return blanks != Bad
}

// RowEnds tells whether brackets close only at the ends of rows. It is the greatest
// common divisor of the numbers of cells before each.
type RowEnds int

// Add notes a bracket after so many cells.
func (r *RowEnds) Add(cells int) {
	for n := RowEnds(cells); n > 0; {
		*r, n = n, *r%n
	}
}

// Fit reports whether they all are those of a grid of a size.
func (r RowEnds) Fit(size int) bool { return int(r)%size == 0 }

// decor returns the size of the character at the start of text if it may
// stand around or between cells, and otherwise 0.
func decor(text []byte) int {
	switch text[0] {
	case '"', '\'', '=', ',', ';', '|', '/', '[', ']', '(', ')', '{', '}':
		return 1
	case '\\': // an escape in a JSON string
		if len(text) > 1 && strings.IndexByte(`nrt"/`, text[1]) >= 0 {
			return 2
		}
	}
	return lines.Space(text)
}

func trimDecor(text []byte) []byte {
	for len(text) > 0 {
		size := decor(text)
		if size == 0 {
			break
		}
		text = text[size:]
	}
	return text
}
