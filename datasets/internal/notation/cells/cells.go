// Package cells reads and rewrites the notations of a grid within one field,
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
type Map [solver.NumCells]Span

// Read reads the cells, which are each a [Token].
func (m *Map) Read(g *solver.Grid, text []byte) {
	for c, at := range m {
		g[c], _ = Token(at.In(text))
	}
}

// Shift moves spans to where they are in a text that has more before them.
func Shift(spans []Span, by int) {
	for i := range spans {
		spans[i].Start += by
		spans[i].End += by
	}
}

const notCell = 0xFF

// values maps a character to its digit, to 0 for a blank, or to notCell.
var values = func() (v [256]uint8) {
	for c := range v {
		switch {
		case '1' <= c && c <= '9':
			v[c] = uint8(c - '0')
		case !strings.ContainsRune(".0_-*xX", rune(c)):
			v[c] = notCell
		}
	}
	return v
}()

// Is reports whether c can stand for a cell.
func Is(c byte) bool { return values[c] != notCell }

// Run returns how many cells stand at the start of text with nothing between.
func Run(text []byte) int {
	for i, c := range text {
		if !Is(c) {
			return i
		}
	}
	return len(text)
}

// LongestRun returns the longest stretch of cells in text.
func LongestRun(text []byte) (longest []byte) {
	for len(text) > len(longest) {
		n := Run(text)
		if n > len(longest) {
			longest = text[:n]
		}
		text = text[min(n+1, len(text)):]
	}
	return longest
}

// Token reads one cell that has a field to itself. It may be quoted or padded,
// empty for a blank, or a whole number with a point or an exponent, as numeric
// libraries write them.
func Token(text []byte) (digit uint8, ok bool) {
	if len(text) == 1 && Is(text[0]) {
		return values[text[0]], true
	}
	text = lines.Trim(text)
	if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		text = lines.Trim(text[1 : n-1])
	}
	switch {
	case len(text) == 0 || IsNamedBlank(text):
		return 0, true
	case len(text) == 1 && Is(text[0]):
		return values[text[0]], true
	case len(text) > 1 && isDigit(text[0]) && !isDigit(text[1]):
		exponent := bytes.TrimLeft(bytes.TrimPrefix(text[1:], []byte(".")), "0")
		return text[0] - '0', len(exponent) == 0 || bytes.EqualFold(exponent, []byte("e+00"))
	}
	return 0, false
}

// IsNamedBlank reports whether a word is how programs write a missing value.
func IsNamedBlank(word []byte) bool {
	switch string(word) {
	case "-1", "-1.0", "null", "NULL", "None", "nil", "nan", "NaN":
		return true
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// A Form is how a field writes a grid. The later forms are the plainer.
type Form uint8

// The forms.
const (
	None    Form = iota // not a grid
	Trailed             // 81 characters, then a comment or a rating
	Spread              // with spaces, commas or brackets between cells or rows
	Compact             // 81 characters, perhaps wrapped in quotes
)

// Read reads the grid in a field, which may still be quoted.
func Read(g *solver.Grid, field []byte) (Form, Blanks) {
	form, blanks := readUnescaped(g, field)
	if form == None && len(field) > solver.NumCells {
		if plain := Unescape(field); len(plain) < len(field) {
			return readUnescaped(g, plain)
		}
	}
	return form, blanks
}

func readUnescaped(g *solver.Grid, field []byte) (Form, Blanks) {
	if len(field) < solver.NumCells {
		return None, Bad
	}
	if len(field) == solver.NumCells {
		return readCompact(g, field, Compact)
	}
	text := trimDecor(field)
	if n := Run(text); n == solver.NumCells {
		if len(trimDecor(text[n:])) == 0 {
			return readCompact(g, text, Compact)
		}
		if strings.IndexByte(" \t,;:|#", text[n]) >= 0 {
			return readCompact(g, text, Trailed)
		}
	}
	var m Map
	if m.findSpread(field) {
		m.Read(g, field)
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

// IsGrid reports whether [Read] reads a field.
func IsGrid(field []byte) bool {
	var g solver.Grid
	form, _ := Read(&g, field)
	return form != None
}

// Trailer returns what follows the grid of a field that is [Trailed].
func Trailer(field []byte) []byte { return trimDecor(field)[solver.NumCells:] }

func readCompact(g *solver.Grid, text []byte, form Form) (Form, Blanks) {
	chars := (*[solver.NumCells]byte)(text)
	if blanks := Decode(g, chars); blanks != Bad {
		return form, blanks
	}
	for c, char := range chars {
		if g[c] = values[char]; g[c] == notCell {
			return None, Bad
		}
	}
	return form, Marks
}

// BlanksOf returns Full or Marks.
func BlanksOf(g *solver.Grid) Blanks {
	if g.Clues() == solver.NumCells {
		return Full
	}
	return Marks
}

// Find locates the cells of a field that [Read] reads.
func (m *Map) Find(field []byte) bool {
	text := trimDecor(field)
	if Run(text) != solver.NumCells {
		return m.findSpread(field)
	}
	start := len(field) - len(text)
	for c := range m {
		m[c] = Span{start + c, start + c + 1}
	}
	return true
}

// findSpread wants the cells in groups of one size, so that a "10" is never
// taken for two of them, and a bracket to close only at the end of a row.
func (m *Map) findSpread(field []byte) bool {
	n, group := 0, 0
	for at := 0; at < len(field); {
		if size := decor(field[at:]); size > 0 {
			if field[at] == ']' && n%9 != 0 {
				return false
			}
			at += size
			continue
		}
		run := Run(field[at:])
		if run == 0 || n > 0 && run != group || n+run > len(m) {
			return false
		}
		for group = run; run > 0; run-- {
			m[n] = Span{at, at + 1}
			n, at = n+1, at+1
		}
	}
	return n == len(m)
}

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
