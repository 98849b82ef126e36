package cells

import (
	"bytes"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/solver"
)

// Pencilmarks are read only as 729 characters. Their other notations are known here,
// so that they are never passed over, or taken for givens.

// ErrCandidates is the fault of such a notation.
var ErrCandidates = errors.New("has pencilmarks, which are read only as 729 characters in one field")

// hodoku matches a line of HoDoKu's library format that deletes candidates.
var hodoku = lines.Pattern(`^:[^:]*:[^:]*:[-+.0-9]{81,}: *\d{3}\b`)

// DeletesCandidates reports whether a line is a puzzle from which HoDoKu has taken
// candidates, so that its givens alone are another puzzle.
func DeletesCandidates(line []byte) bool {
	return len(line) > 0 && line[0] == ':' && hodoku().Match(line)
}

// digitList matches the candidates of one cell as a list: "[1, 2, 5]".
var digitList = lines.Pattern(`\[\s*(?:[1-9](?:\s*,\s*[1-9]){0,8})?\s*\]`)

// HoldsCandidates reports whether a text has the candidates of 81 cells: nine
// characters for each, as in "12.45..89", or a word or a list for each, as in "1245".
func HoldsCandidates(text []byte) bool {
	if DeletesCandidates(text) {
		return true
	}
	if len(text) < 2*solver.NumCells {
		return false
	}
	if bytes.Count(text, []byte("[")) >= solver.NumCells {
		text = digitList().ReplaceAllFunc(text, func(list []byte) []byte {
			digits := slices.DeleteFunc(slices.Clone(list), func(c byte) bool { return !isDigit(c) })
			return slices.Concat([]byte(" ."), digits, []byte(" "))
		})
	}
	found, open := 0, 0 // cells in a row, and those of them with several candidates
	for _, word := range wordsOf(text) {
		if len(word)%9 == 0 && inPlaces(word) {
			found, open = found+len(word)/9, open+len(word)/9
		} else if digits := bytes.Trim(word, "u.*"); isAscending(digits) {
			found, open = found+1, open+min(len(digits)/2, 1)
		} else {
			found, open = 0, 0
		}
		if found >= solver.NumCells && open >= 9 {
			return true
		}
	}
	return false
}

// inPlaces reports whether each digit of a word stands in its own place among nine.
func inPlaces(word []byte) bool {
	for i, c := range word {
		if c != '.' && c != '0' && int(c-'1') != i%9 {
			return false
		}
	}
	return Givens(word) >= len(word)/9
}

func isAscending(digits []byte) bool {
	for i := 1; i < len(digits); i++ {
		if digits[i] <= digits[i-1] {
			return false
		}
	}
	return Givens(digits) == len(digits)
}

// wordsOf returns the runs of letters, digits and blanks outside comments. Rules
// between bands are left out.
func wordsOf(text []byte) (words [][]byte) {
	isGap := func(r rune) bool { return r >= number || !isSymbol(byte(r)) && r != '?' }
	for _, line := range lines.All(bytes.ReplaceAll(text, []byte(`\n`), []byte("\n"))) {
		if !lines.IsComment(line) {
			words = append(words, bytes.FieldsFunc(line, isGap)...)
		}
	}
	return slices.DeleteFunc(words, func(word []byte) bool {
		return len(word) > 1 && len(bytes.Trim(word, "-")) == 0
	})
}
