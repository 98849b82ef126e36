package cells

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/solver"
)

// A Kind is a kind of puzzle that cannot be read: the side of its grid, or [Pencilmarks].
type Kind int

// Pencilmarks list the candidates of each cell.
const Pencilmarks Kind = -1

// otherSides are those of the grids that people make besides 9×9, the largest first.
var otherSides = []int{25, 16, 12, 8, 6, 4}

const (
	// Fewest is the number of cells in the smallest grid of any size.
	Fewest = 4 * 4
	// longestWord is the size from which letters alone may be a row, and not a word.
	longestWord = 12
	// maxAside is how many numbers, such as an id, may stand next to a grid's cells.
	maxAside = 2
	// givensPerClash is how many givens a grid has, at least, for each that
	// stands twice in its row or its column. Unrelated numbers have far fewer.
	givensPerClash = 4
)

// String names the kind in the plural.
func (k Kind) String() string {
	if k == Pencilmarks {
		return "pencilmarks (the candidates of each cell)"
	}
	return fmt.Sprintf("%d×%d puzzles", int(k), int(k))
}

// Fault is the fault of one such puzzle.
func (k Kind) Fault() error {
	if k == Pencilmarks {
		return fmt.Errorf("has %v, want 81 cells", k)
	}
	return fmt.Errorf("is %d×%d, and only 9×9 can be read", int(k), int(k))
}

// hodoku matches a line of HoDoKu's library format that deletes candidates.
var hodoku = lines.Pattern(`^:[^:]*:[^:]*:[-+.0-9]{81,}: *\d{3}\b`)

// DeletesCandidates reports whether a line is a puzzle from which HoDoKu has taken
// candidates, so that its givens alone are another puzzle.
func DeletesCandidates(line []byte) bool {
	return len(line) > 0 && line[0] == ':' && hodoku().Match(line)
}

// OtherKind returns the kind of the first whole grid in a text that is not 9×9 givens,
// or 0. It names a kind only if the number of cells, their symbols and their places
// all bear it out.
func OtherKind(text []byte) Kind {
	if len(text) < Fewest {
		return 0
	}
	if DeletesCandidates(text) || holdsCandidates(text) {
		return Pencilmarks
	}
	var numbers []uint8 // of words that are a cell each: "1 0 12 ."
	var characters []uint8
	width := 0 // of words that are a cell to a character: "1..4 .4.."
	for word := range wordsOf(text) {
		symbol, isCell := symbolOf(word)
		if !isCell {
			if side := sideOf(numbers, maxAside); side != 0 {
				return side
			}
			numbers = numbers[:0]
		}
		if isCell {
			numbers = append(numbers, symbol)
		}
		if len(word) < longestWord && !slices.ContainsFunc(word, func(c byte) bool { return !isLetter(c) || Is(c) }) {
			word = nil // such as a key between two grids
		}
		if len(word) != width {
			if side := sideOf(characters, 0); side != 0 {
				return side
			}
			characters, width = characters[:0], len(word)
		}
		for i := 0; i < len(word) && width > 1; i++ {
			symbol, _ := symbolOf(word[i : i+1])
			characters = append(characters, symbol)
		}
	}
	return 0
}

// wordsOf yields the runs of letters, digits and blanks outside comments, and then
// an empty one. Rules between bands are left out.
func wordsOf(text []byte) iter.Seq[[]byte] {
	isGap := func(r rune) bool { return r >= 0x80 || !Is(byte(r)) && !isLetter(byte(r)) && r != '?' }
	return func(yield func([]byte) bool) {
		for _, line := range lines.All(bytes.ReplaceAll(text, []byte(`\n`), []byte("\n"))) {
			if lines.IsComment(line) {
				continue
			}
			for word := range bytes.FieldsFuncSeq(line, isGap) {
				isRule := len(word) > 1 && len(bytes.Trim(word, "-")) == 0
				if !isRule && !yield(word) {
					return
				}
			}
		}
		yield(nil)
	}
}

// symbolOf returns the number of a word that is one cell: 0 for a blank, and 10 for A.
func symbolOf(word []byte) (symbol uint8, ok bool) {
	switch {
	case len(word) == 0:
		return 0, false
	case len(word) == 1 && isLetter(word[0]) && !Is(word[0]):
		return (word[0] | 0x20) - 'a' + 10, true
	case len(word) == 1 && word[0] == '?':
		return 0, true
	case len(word) == 2 && allDigits(word):
		n, _ := strconv.Atoi(string(word))
		return uint8(n), true
	}
	return Token(word)
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// sideOf returns the side of the grids that some cells make, give or take a few
// at either end, or 0.
func sideOf(symbols []uint8, aside int) Kind {
	for _, side := range otherSides {
		size := side * side
		for start := 0; start <= aside && start+size <= len(symbols); start++ {
			rest := symbols[start:]
			over := len(rest) % size
			if over <= aside && fitsSide(rest[:len(rest)-over], side) && isSquare(rest[:size], side) {
				return Kind(side)
			}
		}
	}
	return 0
}

// fitsSide reports whether cells have no more symbols than a grid of that side.
func fitsSide(symbols []uint8, side int) bool {
	if side < 9 {
		return int(slices.Max(symbols)) <= side
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(symbols)))
	return len(distinct) <= side+1 && slices.Max(symbols) > 9
}

// isSquare reports whether the rows and the columns of a grid seldom repeat a symbol.
func isSquare(symbols []uint8, side int) bool {
	givens, clashes := 0, 0
	rows, columns := make([]uint64, side), make([]uint64, side)
	for c, symbol := range symbols {
		if symbol == 0 {
			continue
		}
		bit := uint64(1) << (symbol % 64)
		if (rows[c/side]|columns[c%side])&bit != 0 {
			clashes++
		}
		rows[c/side] |= bit
		columns[c%side] |= bit
		givens++
	}
	return givens >= side && clashes*givensPerClash <= givens
}

// digitList matches the candidates of one cell as a list: "[1, 2, 5]".
var digitList = lines.Pattern(`\[\s*(?:[1-9](?:\s*,\s*[1-9]){0,8})?\s*\]`)

// holdsCandidates reports whether a text has the candidates of 81 cells: nine
// characters for each, as in "12.45..89", or a word or a list for each, as in "1245".
func holdsCandidates(text []byte) bool {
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
	for word := range wordsOf(text) {
		if len(word) > 0 && len(word)%9 == 0 && inPlaces(word) {
			found, open = found+len(word)/9, open+len(word)/9
		} else if digits := bytes.Trim(word, "u.*"); len(word) > 0 && isAscending(digits) {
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
