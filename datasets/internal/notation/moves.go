package notation

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// move matches the ways to name a cell, or to say which digit a cell or a unit has.
// Each starts with the word or the bracket before its first digit.
var move = lines.Pattern(`(?i)^(?:` + strings.Join([]string{
	// r1c1, <r1><c1>
	`[a-z]*r\d[^\w\n]{0,3}c\d`,
	// "row": 0, "col": 0, "value": 3
	`row\W{1,5}\d[^\w\n]{1,4}col(?:umn)?\W{1,5}\d`,
	// row 1 lacks 3, 4 and 8
	`(?:row|col|column|box|block) \d[,:]? (?:is missing|missing|has|needs|lacks|contains)` +
		`(?: an?| the digits?)?:? [1-9](?:, [1-9]){0,7}(?:[.;\n"\\]|$|,? (?:and|or|so|in|at)\b)`,
	// (1,1) = 3, [0][0] = 3
	`(?:\(\d, ?\d\)|\[\d, ?\d\]|\[\d\]\[\d\])(?: ?(?:=+|:|->|→)| is| must be| with| to) ?[1-9]\b`,
	// put 3 at (1,1)
	`[a-z]* ?\d (?:at|in|into) (?:cell |position )?(?:\(\d, ?\d\)|row \d|col(?:umn)? \d|[a-i]\d\b)`,
	// A1=3
	`[a-i]\d(?: ?(?:=|->|→)| is| must be) ?[1-9]\b`,
	// column 1 of row 1
	`col(?:umn)?\W{1,5}\d\W{1,4}(?:(?:of|in|and) )?row\W{1,5}\d`,
	`row \d (?:and|at|in) col(?:umn)? \d`,
	// (3,4) and (3,4,5), but no shape or range
	`\((?:[24-7], ?\d|\d, ?[24-7]|\d, ?\d, ?[1-8])\)`,
}, "|") + `)`)

// maxMove is the size of the longest move.
const maxMove = 64

// namesCell reports whether a text tells of a cell or a unit by its place.
func namesCell(text []byte) bool { return holdsMove(text) || namesPlace(text) }

// listsCells reports whether a text is nothing but the indexes of many of so many cells,
// such as those of the blanks: "[0, 4, 5, 7, 9, 10, …]".
func listsCells(text []byte, numCells int) bool {
	var seen [cells.Most + 1]bool
	count := 0
	isBetween := func(r rune) bool { return strings.ContainsRune(`[](){},; "`, r) }
	for word := range bytes.FieldsFuncSeq(text, isBetween) {
		index, err := strconv.Atoi(string(word))
		if err != nil || index < 0 || index > numCells || seen[index] {
			return false
		}
		seen[index] = true
		count++
	}
	return count >= cells.FewestGivens
}

// holdsMove reports whether a text has a [move]. The pattern is slow, so it is tried
// only at a lone digit that another follows, but not in "9x9" or "1-9".
func holdsMove(text []byte) bool {
	isDigit := func(at int) bool { return at >= 0 && at < len(text) && text[at]-'0' <= 9 }
	last := -maxMove
	for at, c := range text {
		switch {
		case c-'0' > 9 || isDigit(at-1) || isDigit(at+1):
		case at-last == 2 && (text[at-1] == 'x' || text[at-1] == '-'):
			last = -maxMove
		case at-last < maxMove && isMoveAt(text, last):
			return true
		default:
			last = at
		}
	}
	return false
}

// isMoveAt reports whether the digit at an offset is the first of a move.
func isMoveAt(text []byte, at int) bool {
	before := bytes.TrimRight(text[:at], ` "\:=`)
	if n := len(before); n > 0 && (before[n-1] == '(' || before[n-1] == '[') {
		before = before[:n-1]
	} else {
		before = bytes.TrimRightFunc(before, func(r rune) bool {
			return r <= unicode.MaxASCII && unicode.IsLetter(r)
		})
	}
	return len(before) < at && move().Match(text[len(before):min(at+maxMove, len(text))])
}

// MoveColumns returns the columns that give a cell's row and column, if there are
// both, with any that gives its digit.
func MoveColumns(names []string) (found []int) {
	var hasRow, hasColumn bool
	for i, name := range names {
		words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
			return r < 'a' || r > 'z'
		})
		words = slices.DeleteFunc(words, func(word string) bool {
			return word == "index" || word == "idx"
		})
		if len(words) == 0 || strings.ContainsAny(name, "0123456789") { // such as "column1" or "row9"
			continue
		}
		switch words[len(words)-1] {
		case "row", "r":
			hasRow = true
		case "col", "column", "c":
			hasColumn = true
		case "value", "val", "v", "digit", "number":
		default:
			continue
		}
		found = append(found, i)
	}
	if !hasRow || !hasColumn {
		return nil
	}
	return found
}
