package cells

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

// ErrEmpty is the fault of a field with nothing in it.
var ErrEmpty = errors.New("is empty")

// Fault says why [Read] does not read a field, in words that follow "puzzle"
// or "solution".
func Fault(field []byte) error {
	text := lines.Trim(bytes.Trim(lines.Trim(field), `="'`))
	if len(text) == 0 {
		return ErrEmpty
	}
	if unknownBlank(field) {
		text = bytes.Trim(field, `"'`) // spaces at its ends are cells
	}
	if Scientific(text) || isFloat(text) {
		return fmt.Errorf("is the number %s (a spreadsheet has lost its digits; "+
			"import the column as text)", text)
	}
	c, _ := censusOf(text)
	switch size := c.Size(); {
	case c.large <= 1 && max(c.Cells-solver.NumMarks, solver.NumMarks-c.Cells) < Usual:
		return marksFault(text, c.Cells)
	case HoldsCandidates(text):
		return ErrCandidates
	case size != Usual && !unknownBlank(field):
		return otherFault(text, c.Cells, size)
	}
	return usualFault(text)
}

func marksFault(text []byte, n int) error {
	var g Grid
	if len(text) == solver.NumMarks {
		if bad := g.readMarks(text); bad >= 0 {
			return Stray(text[bad:], bad+1)
		}
	}
	if n == solver.NumMarks {
		return ErrCandidates
	}
	return fmt.Errorf("has %d characters, want 81 cells or %d pencilmarks", n, solver.NumMarks)
}

// otherFault is the fault of a text with n cells, which was meant for another size.
func otherFault(text []byte, n, size int) error {
	var g Grid
	word := Word(text)
	switch {
	case word < len(text) && decor(text[word:]) == 0:
		return Stray(text[word:], word+1)
	case n != size*size:
		return miscountOf(text, n, size)
	case word == n:
		g.n = copy(g.written[:], text[:n])
		if blanks, bad := g.Finish(); blanks == Bad {
			return Stray(text[bad:], bad+1)
		}
	}
	return fmt.Errorf("has %d cells, but in uneven groups or with too many symbols", n)
}

func usualFault(text []byte) error {
	n, strays := countCells(text)
	run := Run(text)
	startsComment := run < len(text) && (text[run] == ' ' || text[run] == '#')
	switch {
	case run < len(text) && run != solver.NumCells && utf8.RuneCount(text) == solver.NumCells:
		return Stray(text[run:], run+1)
	case run >= Half && strays > 0 && startsComment && run+Run(text[run+1:]) < solver.NumCells-1:
		return Miscount(run, Usual)
	case strays > 0:
		return firstStray(text)
	case n < solver.NumCells && SizeOf(n) > 0 && Givens(text) > 0:
		return fmt.Errorf("%w, or no digit above %d", Miscount(n, Usual), SizeOf(n))
	case n != solver.NumCells:
		return miscountOf(text, n, Usual)
	case run > Usual:
		return Stray(text[run:], run+1)
	}
	return errors.New("has 81 cells in uneven groups")
}

// miscountOf is [Miscount] with a likely cause.
func miscountOf(text []byte, n, size int) error {
	isShort := size*size/2 <= n && n < size*size
	if isShort && text[0] != '0' && allDigits(text) {
		return fmt.Errorf("%w (a spreadsheet may have dropped a leading zero)", Miscount(n, size))
	}
	return Miscount(n, size)
}

func firstStray(text []byte) error {
	rest := trimDecor(text)
	for Is(rest[0]) {
		rest = trimDecor(rest[1:])
	}
	return Stray(rest, utf8.RuneCount(text[:len(text)-len(rest)])+1)
}

// A CountError is the fault of a grid with too few cells for its size, or too many.
type CountError struct{ Cells, Size int }

func (e CountError) Error() string {
	return fmt.Sprintf("has %s, want %d", human.Plural(e.Cells, "cell"), e.Size*e.Size)
}

// Miscount returns a [CountError].
func Miscount(n, size int) error { return CountError{n, size} }

// RowFault is the fault of a grid with n cells in a row, which counts from 1.
func RowFault(n, row, size int) error {
	if n == size {
		return fmt.Errorf("has its cells in uneven groups in row %d", row)
	}
	return fmt.Errorf("has %s in row %d, want %d", human.Plural(n, "cell"), row, size)
}

// RowsFault is the fault of a grid with n rows.
func RowsFault(n, size int) error { return fmt.Errorf("has %s, want %d", human.Plural(n, "row"), size) }

// Stray is the fault of a grid that holds the character at the start of text.
func Stray(text []byte, position int) error {
	r, size := utf8.DecodeRune(text)
	if r == utf8.RuneError && size == 1 {
		return fmt.Errorf("has a stray byte %#x at position %d", text[0], position)
	}
	return fmt.Errorf("has a stray character %q at position %d", r, position)
}

// BadToken is the fault of a grid with something else in a cell's place.
func BadToken(token []byte, size, cell int) error {
	want := "a digit"
	if size != Usual {
		want = fmt.Sprintf("one of %d symbols", size)
	}
	name := ShapeOf(size).CellName(cell)
	return fmt.Errorf("has %.20q for cell %s, want %s or a blank", lines.Trim(token), name, want)
}

// BadCell is [BadToken] for a cell at which [Grid.Finish] has failed.
func (g *Grid) BadCell(cell int) error {
	return BadToken(appendChar(nil, g.written[cell]), g.Size(), cell)
}

// ForSize rewords the fault of a grid whose size turns out to be known.
func ForSize(fault error, size int) error {
	count, ok := errors.AsType[CountError](fault)
	switch {
	case !ok || count.Size == size && SizeOf(count.Cells) == 0:
		return fault
	case count.Cells == size*size:
		return fmt.Errorf("has a digit above %d", size)
	}
	return Miscount(count.Cells, size)
}
