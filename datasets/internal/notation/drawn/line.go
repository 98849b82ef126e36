package drawn

import (
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

// A Kind is what a line is.
type Kind uint8

// The kinds.
const (
	Empty   Kind = iota + 1
	Comment      // starts with #
	Rule         // drawn between bands or around a grid
	Prose        // anything else, such as a title
	Row
	DamagedRow
	OneLine // a whole puzzle, sound or damaged
)

// IsRow reports whether the line is a row, even a damaged one.
func (k Kind) IsRow() bool { return k == Row || k == DamagedRow }

// MaxLine is the length of the longest line that can be part of a grid.
const MaxLine = 1024

// A Line is a line of a grid file, taken apart.
type Line struct {
	Kind Kind
	// Len counts the cells of a row, which has twice its size with its solution beside it.
	// In a [OneLine] it counts those that stand together, if they are many.
	Len int
	// Chars has them as from [cells.Token].
	Chars [2 * solver.MaxSize]byte
	at    [2 * solver.MaxSize]struct{ start, end uint16 }
	// Fields counts the fields of a row with an empty one, and is otherwise 0.
	Fields int
	// strays counts what is out of place, and firstStray is the offset of the first.
	strays, firstStray int
}

// reset makes l a line of a kind, without cells.
func (l *Line) reset(kind Kind) { l.Kind, l.Len, l.Fields, l.strays = kind, 0, 0, 0 }

func (l *Line) add(char byte, at cells.Span) {
	if l.Len < len(l.Chars) {
		l.Chars[l.Len] = char
		l.at[l.Len].start, l.at[l.Len].end = uint16(at.Start), uint16(at.End)
	}
	l.Len++
}

// addToken adds a cell that has a part of raw to itself.
func (l *Line) addToken(raw, token []byte, size int) {
	char, ok := cells.Token(token, size)
	if !ok {
		l.addStray(cells.Of(raw, lines.TrimLeft(token)))
	}
	l.add(char, cells.Of(raw, token))
}

func (l *Line) addStray(at cells.Span) {
	l.strays++
	if l.strays == 1 {
		l.firstStray = at.Start
	}
}

// Span returns where a cell stands in the line.
func (l *Line) Span(c int) cells.Span {
	return cells.Span{Start: int(l.at[c].start), End: int(l.at[c].end)}
}

// allBlank reports whether a row has no given.
func (l *Line) allBlank() bool {
	return !slices.ContainsFunc(l.Chars[:min(l.Len, len(l.Chars))], IsGiven)
}

// hasBlank reports whether the first row on a line, of a size, has one.
func (l *Line) hasBlank(size int) bool {
	return slices.ContainsFunc(l.Chars[:size], func(char byte) bool { return !IsGiven(char) })
}

// IsGiven reports whether a cell's character is no blank.
func IsGiven(char byte) bool { return cells.Value(char) != 0 }

// IsSpacer reports whether a line is nothing but the separators of a row.
func (l *Line) IsSpacer() bool { return l.Kind == Row && l.Fields > 0 && l.allBlank() }

// Fault says what is wrong with a line that should be a row, whose number counts from 1.
func (l *Line) Fault(text []byte, number, size int) error {
	switch {
	case l.strays > 0:
		return fmt.Errorf("%w of row %d",
			cells.Stray(text[l.firstStray:], utf8.RuneCount(text[:l.firstStray])+1), number)
	case l.Kind == Row:
		return fmt.Errorf("has %d cells in row %d, unlike the rows above", l.Len, number)
	}
	return cells.RowFault(l.Len, number, size)
}

// IsTitle reports whether a text starts with a word like "Grid", which no row has.
func IsTitle(text []byte) bool {
	if len(text) < 2 || text[1] == 'x' {
		return false
	}
	hasCapital := unicode.IsUpper(rune(text[0])) && unicode.IsLower(rune(text[1]))
	return hasCapital && !cells.IsNamedBlank(text[:cells.Word(text)])
}
