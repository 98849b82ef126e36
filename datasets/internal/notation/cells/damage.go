package cells

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/solver"
)

// HoldsStump reports whether a good part of a grid stands anywhere in text.
func HoldsStump(text []byte) bool {
	run := LongestRun(text)
	return len(run) >= Half/2 && (Run(run) < len(run) || bytes.ContainsAny(run, "123456789"))
}

// Resembles reports whether a field is a grid, or was meant for one.
func Resembles(field []byte) bool {
	if len(field) < Half {
		isNumber := Scientific(field) || isFloat(field) && LikelySize(field) < Usual
		return isNumber || cutShort(field) || resemblesOther(field)
	}
	if len(field) == solver.NumCells && Decode(new(solver.Grid), (*[solver.NumCells]byte)(field)) != Bad {
		return true
	}
	n, strays := countCells(field)
	isMostlyCells := n >= Half && strays <= n/4 && bytes.ContainsAny(field, ".0123456789")
	return isMostlyCells || unknownBlank(field) || resemblesOther(field)
}

// resemblesOther is [Resembles] for other sizes. A damaged one shows by its blanks,
// and a small one by dots, which no id or time has so many of.
func resemblesOther(field []byte) bool {
	if len(field) < FewestDigits || len(field) > 8*Most {
		return false
	}
	var g Grid
	if form, _ := Read(&g, field); form != None && g.Size() != Usual && g.IsMeant() {
		return true
	}
	c, strays := censusOf(field)
	size := c.Size()
	isPuzzle := 4*c.Blanks >= c.Cells && c.Cells-c.Blanks >= size-1
	if size == Usual || strays > 1 || !isPuzzle {
		return false
	}
	return size > Usual || bytes.Count(field, []byte(".")) > size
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
	return Givens(field) >= 9 && !bytes.ContainsFunc(blanks, func(r rune) bool {
		return r != blank && (r < '1' || r > '9')
	})
}

// MayBeRule reports whether a line is as long as a grid, and has nothing like a digit.
func MayBeRule(line []byte) bool {
	return len(line) >= solver.NumCells && !bytes.ContainsAny(line, ".0123456789") && !HoldsStump(line)
}

// IsEmptyGrid reports whether such a line is a grid all the same. 81 dashes are the
// empty puzzle, but not as the rule under the header of a Markdown table.
func IsEmptyGrid(line []byte) bool {
	var g Grid
	form, _ := Detect(&g, line)
	return form == Spread || form == Compact && len(line) <= g.Len()+2 && line[0] != '|'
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

// countCells counts the cells of a field, and the characters that have no place in it.
func countCells(field []byte) (n, strays int) {
	for field = trimDecor(field); len(field) > 0; field = trimDecor(field) {
		run := Run(field)
		n += run
		if run == 0 {
			strays++
			_, run = utf8.DecodeRune(field)
		}
		field = field[run:]
	}
	return n, strays
}

// Damaged returns the last word of a line that was meant for a puzzle of any kind,
// without the markup around it, or nil.
func Damaged(line []byte) (damaged []byte) {
	for word := range bytes.FieldsFuncSeq(line, isMarkup) {
		if len(word) >= FewestDigits && (Givens(word) > 1 && Resembles(word) || resemblesOther(word)) {
			damaged = word
		}
	}
	return damaged
}

// DamagedSmall is [Damaged] for a small puzzle with any blanks, which may as well be an id.
func DamagedSmall(line []byte) []byte {
	for word := range bytes.FieldsFuncSeq(line, isMarkup) {
		c, strays := censusOf(word)
		isSmallPuzzle := c.Size() < Usual && strays <= 1 && c.Blanks >= c.Size()
		if isSmallPuzzle && !bytes.ContainsAny(word, ":-") {
			return word
		}
	}
	return nil
}

func isMarkup(r rune) bool { return r <= ' ' || strings.ContainsRune(`"'<>=,;()[]`, r) }

// Stump reports whether a field is nothing but cells, however few.
func Stump(field []byte) bool {
	n, strays := countCells(field)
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
	isNumber := len(run) >= Half && run[0] != '0' && allDigits(run)
	return isNumber && 10 <= kept && kept <= 17
}

// isFloat reports whether a word is a small grid that has been taken for a number, and
// written as "31040002001000.0".
func isFloat(word []byte) bool {
	digits, hasPoint := bytes.CutSuffix(word, []byte(".0"))
	if !hasPoint || len(word) >= solver.NumCells || len(digits) < FewestDigits {
		return false
	}
	return allDigits(digits) && bytes.IndexByte(digits, '0') >= 0
}

func allDigits(text []byte) bool { return len(bytes.Trim(text, "0123456789")) == 0 }

// Absent reports whether a field says that there is no grid. "False" is how
// qqwing's users store no solution.
func Absent(field []byte) bool {
	field = lines.Trim(bytes.Trim(lines.Trim(field), `"`))
	is := func(word string) bool {
		return len(field) == len(word) && bytes.EqualFold(field, []byte(word))
	}
	return len(field) == 0 || is("false") || is("null") || is("none")
}
