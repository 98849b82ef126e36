package cells

import (
	"bytes"
	"math/bits"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/solver"
)

// A cell is written as a character: a digit, a letter, or a mark for a blank. A number
// from 10 to 25 counts as a character too, and ranks with the letter that stands for it.
const (
	inOrder = "0" + solver.Symbols + "QRSTUVWXYZ"
	// number is added to one of two digits to make its character.
	number = 0x80

	firstLetter = 10
	crossRank   = firstLetter + 'X' - 'A' // a blank, unless it is a symbol
	markRank    = 62                      // any other blank but 0
	noRank      = 63

	// Sets of ranks.
	zeroBit   = uint64(1)
	digitBits = uint64(1)<<firstLetter - 2
	crossBit  = uint64(1) << crossRank
	markBit   = uint64(1) << markRank
)

var ranks = func() (table [256]uint8) {
	for c := range table {
		table[c] = noRank
	}
	for rank := range uint8(len(inOrder)) {
		table[inOrder[rank]], table[inOrder[rank]|0x20] = rank, rank
		if firstLetter <= rank && rank <= solver.MaxSize {
			table[number+rank] = rank
		}
	}
	for _, c := range "._-*" {
		table[c] = markRank
	}
	return table
}()

// Value returns 0 for a character that is usually a blank, 10 for A, and so on.
func Value(char byte) uint8 { return values[char] }

var values = func() (table [256]uint8) {
	for c, rank := range ranks {
		if rank < markRank && rank != crossRank {
			table[c] = rank
		}
	}
	return table
}()

// Is reports whether c is a digit or a blank, which can be a cell in any grid.
func Is(c byte) bool { return sorts[c] == digitOrBlank }

func isSymbol(c byte) bool { return sorts[c] != 0 }

func isLetter(c byte) bool { return sorts[c] == letter }

const digitOrBlank, letter = 1, 2

var sorts = func() (table [256]uint8) {
	for c, rank := range ranks[:number] {
		if rank < firstLetter || rank == markRank || rank == crossRank {
			table[c] = digitOrBlank
		} else if rank != noRank {
			table[c] = letter
		}
	}
	return table
}()

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// Run returns how many digits and blanks stand at the start of text.
func Run(text []byte) int {
	for i, c := range text {
		if !Is(c) {
			return i
		}
	}
	return len(text)
}

// Word is [Run] for letters too.
func Word(text []byte) int {
	for i, c := range text {
		if !isSymbol(c) {
			return i
		}
	}
	return len(text)
}

// HasLongWord reports whether any [Word] of a text has several characters.
func HasLongWord(text []byte) bool {
	for i := 1; i < len(text); i++ {
		if isSymbol(text[i]) && isSymbol(text[i-1]) {
			return true
		}
	}
	return false
}

// RunOf is [Run] for the cells of a grid of a size. Letters are those only in a
// large one, and in a word that has them all in one case.
func RunOf(text []byte, size int) int {
	if size <= Usual {
		return Run(text)
	}
	word := text[:Word(text)]
	var upper, lower bool
	for _, c := range word {
		if isLetter(c) {
			upper, lower = upper || c < 'a', lower || c >= 'a'
		}
		if upper && lower || int(Value(c)) >= firstLetter+size {
			return Run(text)
		}
	}
	return len(word)
}

// IsProse reports whether a word is surely no run of cells.
func IsProse(word []byte) bool {
	const shortestRow = 12 // that has letters
	if Run(word) == len(word) || len(word) == 1 || len(word) >= shortestRow {
		return false
	}
	return !IsNamedBlank(word) && !bytes.ContainsAny(word[:len(word)-1], "._-") &&
		bytes.ContainsFunc(word, func(r rune) bool { return r >= 'a' })
}

// Token reads one cell that has a field to itself, in a grid of up to a size, and
// returns its character. It may be quoted or padded, empty for a blank, or a whole
// number with a point or an exponent, as numeric libraries write them.
func Token(text []byte, size int) (char byte, ok bool) {
	if len(text) == 1 && Is(text[0]) {
		return text[0], true
	}
	text = lines.Trim(text)
	if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		text = lines.Trim(text[1 : n-1])
	}
	switch {
	case len(text) == 0 || IsNamedBlank(text):
		return '.', true
	case len(text) == 1 && (Is(text[0]) || size > Usual && isSymbol(text[0])):
		return text[0], true
	case !isDigit(text[0]):
		return '.', false
	case !isDigit(text[1]) && isNoFraction(text[1:]):
		return text[0], true
	}
	if n := twoDigits(text); size > Usual && firstLetter <= n && n <= solver.MaxSize {
		return number + byte(n), true
	} else if size > Usual && len(text) == 2 && text[0] == '0' && isDigit(text[1]) {
		return text[1], true
	}
	return '.', false
}

// isNoFraction reports whether what follows a number's digits leaves it whole.
func isNoFraction(rest []byte) bool {
	exponent := bytes.TrimLeft(bytes.TrimPrefix(rest, []byte(".")), "0")
	return len(exponent) == 0 || bytes.EqualFold(exponent, []byte("e+00"))
}

// twoDigits returns the number in "12", "12.0" or "1.2e+01", or else 0.
func twoDigits(text []byte) int {
	if isDigit(text[1]) && (len(text) == 2 || text[2] == '.' && isNoFraction(text[2:])) {
		return 10*int(text[0]-'0') + int(text[1]-'0')
	}
	if !bytes.HasSuffix(text, []byte("e+01")) {
		return 0
	}
	if x, err := strconv.ParseFloat(string(text), 64); err == nil && x == float64(int(x)) {
		return int(x)
	}
	return 0
}

// IsNamedBlank reports whether a word is how programs write a missing value.
func IsNamedBlank(word []byte) bool {
	switch string(word) {
	case "-1", "-1.0", "null", "NULL", "None", "nil", "nan", "NaN":
		return true
	}
	return false
}

// A key gives the digit of each rank, plus 1. It has 0 for one that is no cell.
type key [noRank + 1]uint8

func (k *key) set(symbols string) {
	k[0], k[markRank], k[crossRank] = 1, 1, 1
	for i := range len(symbols) {
		k[ranks[symbols[i]]] = uint8(i + 2)
	}
}

// symbolsFrom returns so many symbols in order, from a rank on.
func symbolsFrom(rank, size int, lowerCase bool) string {
	if lowerCase {
		return lowerOrder[rank : rank+size]
	}
	return inOrder[rank : rank+size]
}

var lowerOrder = strings.ToLower(inOrder)

// guessSymbols returns the symbols that a set of ranks most likely belong to,
// and whether they leave no doubt. It returns "" if they belong to no grid.
//
//	digits, and letters after 9   1-9A-G   0 is a blank
//	likewise from 0               0-9A-F   shown by a 0 beside another blank
//	letters                       A-P
func (g *Grid) guessSymbols(seen uint64) (symbols string, certain bool) {
	size := g.Size()
	given := seen &^ (zeroBit | markBit | crossBit)
	highest := bits.Len64(given) - 1
	hasZero, hasMark := seen&zeroBit != 0, seen&(markBit|crossBit) != 0
	if size <= Usual && highest <= size {
		return solver.Symbols[:size], size == Usual || highest == size || !hasZero || !hasMark
	}

	written := g.written[:g.n]
	lowerCase := bytes.ContainsFunc(written, func(r rune) bool { return 'a' <= r && r < 'x' })
	isLettered := given != 0 && given&digitBits == 0 && !g.hasNumbers()
	switch {
	case size <= Usual && (!isLettered || !g.isSquare() && !g.isDotted()):
		return "", false
	case isLettered && highest < firstLetter+size:
		return symbolsFrom(firstLetter, size, lowerCase), size <= Usual || highest > size
	case highest > size:
		return g.ownSymbols(given)
	case highest <= Usual && g.givens() >= size: // several small grids
		return "", false
	case highest <= Usual:
		return solver.Symbols[:size], true
	}
	zeros := bytes.Count(written, []byte("0"))
	if hasZero && highest < size && zeros <= size+2 { // a wrong solution may have a few more
		return symbolsFrom(0, size, lowerCase), true
	}
	showsStart := hasZero || highest == size || g.hasNumbers()
	twoBlanks := hasZero && hasMark
	return symbolsFrom(1, size, lowerCase), showsStart && !twoBlanks
}

// ownSymbols is guessSymbols for characters that are in no usual order.
func (g *Grid) ownSymbols(given uint64) (symbols string, certain bool) {
	if bits.OnesCount64(given) > g.Size() || g.hasNumbers() || !g.isSquare() && !g.isDotted() {
		return "", false
	}
	for rank := range len(inOrder) {
		if given>>rank&1 != 0 {
			symbols += inOrder[rank : rank+1]
		}
	}
	return symbols, false
}
