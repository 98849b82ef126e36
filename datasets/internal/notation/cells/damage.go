package cells

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

// Half is the least number of cells in something that was meant for a grid.
const Half = solver.NumCells / 2

// NearlyFull is the least number of digits in something that was meant for a
// solution.
const NearlyFull = solver.NumCells - 9

// HoldsStump reports whether a good part of a grid stands anywhere in text.
func HoldsStump(text []byte) bool {
	run := LongestRun(text)
	return len(run) >= Half/2 && bytes.ContainsAny(run, "123456789")
}

// Resembles reports whether a field is a grid, or was meant for one.
func Resembles(field []byte) bool {
	if len(field) < Half {
		return Scientific(field) || cutShort(field)
	}
	if len(field) == solver.NumCells && Decode(new(solver.Grid), (*[solver.NumCells]byte)(field)) != Bad {
		return true
	}
	n, strays := census(field)
	return n >= Half && strays <= n/4 && bytes.ContainsAny(field, ".0123456789") || unknownBlank(field)
}

// unknownBlank reports whether a field is a puzzle with something like '?' or a
// space for its blanks.
func unknownBlank(field []byte) bool {
	field = bytes.Trim(field, `"'`)
	if len(field) > 3*solver.NumCells || utf8.RuneCount(field) != solver.NumCells {
		return false
	}
	blanks := bytes.TrimLeft(field, "123456789")
	blank, _ := utf8.DecodeRune(blanks)
	return Givens(field) >= 9 && !bytes.ContainsFunc(blanks, func(r rune) bool { return r != blank && (r < '1' || r > '9') })
}

// Givens counts the digits from 1 to 9 in text.
func Givens(text []byte) (n int) {
	for _, c := range text {
		if '1' <= c && c <= '9' {
			n++
		}
	}
	return n
}

// cutShort reports whether a field is less than half of a puzzle, yet has too
// many blanks for an id.
func cutShort(field []byte) bool {
	if len(field) <= Half/2 || Run(field) < len(field) {
		return false
	}
	blanks := bytes.Count(field, []byte(".")) + bytes.Count(field, []byte("0"))
	return len(field)/3 < blanks && blanks < len(field)-3
}

// census counts the cells of a field, and the bytes that have no place in it.
func census(field []byte) (n, strays int) {
	for field = trimDecor(field); len(field) > 0; field = trimDecor(field) {
		run := Run(field)
		if n += run; run == 0 {
			strays++
		}
		field = field[max(run, 1):]
	}
	return n, strays
}

// Damaged returns the last word of a line that was meant for a puzzle of any kind,
// without the markup around it, or nil.
func Damaged(line []byte) (damaged []byte) {
	for word := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"'<>=,;()`, r) }) {
		if len(word) >= 16 && Givens(word) > 1 && (Resembles(word) || OtherKind(word) != 0) {
			damaged = word
		}
	}
	return damaged
}

// Stump reports whether a field is nothing but cells, however few.
func Stump(field []byte) bool {
	n, strays := census(field)
	return n > 0 && strays == 0 && n == len(LongestRun(field))
}

var scientific = lines.Pattern(`^[ "']*\d([.,]\d*)?[eE]\+?0?[4-8]\d[ "']*$`)

// Scientific reports whether a field is a grid that has been taken for a
// number, like 4.3E+78.
func Scientific(field []byte) bool {
	return len(field) < Half && bytes.ContainsAny(field, "eE") && scientific().Match(field)
}

// Rounded reports whether a field may be a grid that has been rounded to the
// 15 to 17 digits of a floating-point number, and written out in full.
func Rounded(field []byte) bool {
	if !bytes.Contains(field, []byte("0000000000000000")) {
		return false
	}
	run := LongestRun(field)
	kept := len(bytes.TrimRight(run, "0"))
	return len(run) >= Half && run[0] != '0' && 10 <= kept && kept <= 17 && allDigits(run)
}

func allDigits(text []byte) bool { return len(bytes.Trim(text, "0123456789")) == 0 }

// Absent reports whether a field says that there is no grid. "False" is how
// qqwing's users store no solution.
func Absent(field []byte) bool {
	field = lines.Trim(bytes.Trim(lines.Trim(field), `"`))
	return len(field) == 0 || slices.ContainsFunc([]string{"false", "null", "none"}, func(word string) bool {
		return len(field) == len(word) && bytes.EqualFold(field, []byte(word))
	})
}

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
	if Scientific(text) {
		return fmt.Errorf("is the number %s (a spreadsheet has lost its digits; import the column as text)", text)
	}
	n, strays := census(text)
	if n < NearlyFull || n > solver.NumCells+9 {
		if kind := OtherKind(text); kind != 0 {
			return kind.Fault()
		}
	}
	run := Run(text)
	switch {
	case run < len(text) && run != solver.NumCells && utf8.RuneCount(text) == solver.NumCells:
		return Stray(text[run:], run+1)
	case run >= Half && run < len(text) && strays > 0 && (text[run] == ' ' || text[run] == '#') && run+Run(text[run+1:]) < solver.NumCells-1:
		return Miscount(run) // what follows is a comment
	case strays > 0:
		return firstStray(text)
	case n < solver.NumCells && n >= Half && run == len(text) && text[0] != '0' && allDigits(text):
		return fmt.Errorf("%w (a spreadsheet may have dropped a leading zero)", Miscount(n))
	case n != solver.NumCells:
		return Miscount(n)
	case run > 9:
		return Stray(text[run:], run+1)
	}
	return errors.New("has 81 cells in uneven groups")
}

func firstStray(text []byte) error {
	rest := trimDecor(text)
	for Is(rest[0]) {
		rest = trimDecor(rest[1:])
	}
	return Stray(rest, utf8.RuneCount(text[:len(text)-len(rest)])+1)
}

// Miscount is the fault of a grid with n cells.
func Miscount(n int) error { return fmt.Errorf("has %s, want 81", human.Plural(n, "cell")) }

// Stray is the fault of a grid that holds the character at the start of text.
func Stray(text []byte, position int) error {
	r, size := utf8.DecodeRune(text)
	if r == utf8.RuneError && size == 1 {
		return fmt.Errorf("has a stray byte %#x at position %d", text[0], position)
	}
	return fmt.Errorf("has a stray character %q at position %d", r, position)
}

// BadToken is the fault of a grid with something else in a cell's place.
func BadToken(token []byte, cell int) error {
	return fmt.Errorf("has %.20q for cell %s, want a digit or a blank", lines.Trim(token), solver.Cell(cell))
}
