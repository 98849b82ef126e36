package cells

import (
	"bytes"
	"cmp"
	"errors"
	"math/bits"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// SymbolsOption is the option that lists a file's symbols.
const SymbolsOption advice.Option = "Symbols"

// The faults of a grid that has the right number of cells.
var (
	ErrSymbols = advice.Errorf("leaves in doubt which symbols it has; list them in order with %s",
		SymbolsOption)
	errTwoBlanks = advice.Errorf("has both 0 and another blank; if 0 is a symbol, "+
		"list them all with %s", SymbolsOption)
	errIsMarks = errors.New("has pencilmarks, want digits")
)

// A Grid is a grid of any size, as it has been read. Every notation reads one in the
// same way: it adds the characters of the cells, and [Grid.Finish] makes digits of
// them, by what they alone show. The file or the user may then know better, and
// [Grid.Respell] it.
type Grid struct {
	// Shape has square or wide boxes, until the user's word has been heard.
	Shape solver.Shape
	// Symbols are its characters from 1 up, or "" for [solver.Symbols].
	Symbols string
	// Guessed says that other symbols would fit as well.
	Guessed bool
	// InRows says that it was written row by row, which shows its size twice.
	InRows bool
	// Want is the size to look for within a text, or 0 for any. Reading leaves it as it is.
	Want int

	n int
	// unwritten says that the digits were not made from written.
	unwritten, hasMarks bool
	written, digits     [Most]uint8
	marks               [solver.NumCells]uint16
}

// Reset takes all cells away.
func (g *Grid) Reset() {
	g.Shape = solver.Shape{}
	g.Symbols = ""
	g.Guessed = false
	g.InRows = false
	g.n, g.unwritten, g.hasMarks = 0, false, false
}

// Add adds a cell, by its character as from [Token]. There must be room.
func (g *Grid) Add(char byte) {
	g.written[g.n] = char
	g.n++
}

// AddAll is [Grid.Add] for several.
func (g *Grid) AddAll(chars []byte) { g.n += copy(g.written[g.n:], chars) }

// Len returns the number of cells.
func (g *Grid) Len() int { return g.n }

// Size returns the number of rows.
func (g *Grid) Size() int { return g.Shape.Size() }

// Board returns a view of a grid that is finished.
func (g *Grid) Board() solver.Board {
	var marks []uint16
	if g.hasMarks {
		marks = g.marks[:]
	}
	return solver.Board{Shape: g.Shape, Cells: g.Digits(), Marks: marks}
}

// Digits returns the cells of [Grid.Board]. It is for the hot path, where building a
// board and copying it stalls the CPU.
func (g *Grid) Digits() []uint8 { return g.digits[:g.n] }

// Plain returns the digits of a 9×9 that is written in digits, and otherwise nil.
func (g *Grid) Plain() *solver.Grid {
	if g.n != solver.NumCells || g.hasMarks || g.Symbols != "" {
		return nil
	}
	return (*solver.Grid)(g.digits[:])
}

// HasMarks reports whether the grid has pencilmarks.
func (g *Grid) HasMarks() bool { return g.hasMarks }

// Clues counts the givens.
func (g *Grid) Clues() int { return g.n - bytes.Count(g.digits[:g.n], []byte{0}) }

// IsFull reports whether the grid has cells, and no blank.
func (g *Grid) IsFull() bool { return g.n > 0 && !g.hasMarks && g.Clues() == g.n }

// Is reports whether the grid has the digits of a board.
func (g *Grid) Is(b solver.Board) bool { return bytes.Equal(g.digits[:g.n], b.Cells) }

// Set makes g a copy of a board that is written in some symbols.
func (g *Grid) Set(b solver.Board, symbols string) {
	g.Reset()
	g.Shape = b.Shape
	g.Symbols = symbols
	g.unwritten = true
	g.hasMarks = b.Marks != nil
	g.n = copy(g.digits[:], b.Cells)
	copy(g.marks[:], b.Marks)
}

// Decode is [Decode] into g.
func (g *Grid) Decode(text *[solver.NumCells]byte) Blanks {
	g.Reset()
	g.n = copy(g.written[:], text[:])
	return Decode((*solver.Grid)(g.digits[:]), text)
}

// SetNumbers reads cells that are stored as numbers, as package tokens holds them. They
// must be as many as [IsCount] allows. It returns the first that is no cell, or -1.
func (g *Grid) SetNumbers(stored []byte, offset int) (bad int) {
	if len(stored) == solver.NumMarks {
		var text [solver.NumMarks]byte
		bad = tokens.Read(text[:], stored, Usual, offset)
		if bad >= 0 {
			return bad
		}
		for i := range text {
			text[i] += '0'
		}
		return g.readMarks(text[:])
	}
	g.Reset()
	g.Shape, g.n, g.unwritten = *shapes[len(stored)], len(stored), true
	return tokens.Read(g.digits[:g.n], stored, g.Size(), offset)
}

// IsCount reports whether so many characters or numbers make a grid, or pencilmarks.
func IsCount(n int) bool { return n == solver.NumMarks || n <= Most && shapes[n] != nil }

// readMarks reads nine characters for each cell, and returns the first that is
// neither its digit nor a blank, or -1. A cell with one mark is a given.
func (g *Grid) readMarks(text []byte) (bad int) {
	g.Reset()
	g.n = solver.NumCells
	g.unwritten = true
	g.hasMarks = true
	g.marks = [solver.NumCells]uint16{}
	for i, char := range text {
		if char == solver.Symbols[i%Usual] {
			g.marks[i/Usual] |= 1 << (i % Usual)
		} else if !Is(char) || Value(char) != 0 {
			return i
		}
	}
	for cell, marks := range g.marks {
		g.digits[cell] = 0
		if bits.OnesCount16(marks) == 1 {
			g.digits[cell] = uint8(bits.Len16(marks))
		}
	}
	if slices.Max(g.marks[:]) == 0 {
		return 0 // a rule
	}
	return -1
}

// Finish makes digits of the cells that have been added, which must be as many as a
// grid has. If it returns Bad, then bad is the first cell that cannot be one.
func (g *Grid) Finish() (blanks Blanks, bad int) {
	g.Shape = *shapes[g.n]
	var seen uint64
	digits := g.digits[:g.n]
	for c, char := range g.written[:g.n] {
		seen |= 1 << (ranks[char] & noRank)
		digits[c] = values[char]
	}
	symbols, certain := g.guessSymbols(seen)
	g.Guessed = !certain
	if symbols == solver.Symbols[:g.Size()] {
		return blanksAmong(seen & (zeroBit | markBit | crossBit)), -1
	} else if symbols != "" {
		return g.translate(symbols)
	}
	_, bad = g.translate(solver.Symbols[:g.Size()])
	if g.Size() > Usual {
		bad = g.rarest()
	}
	return Bad, bad
}

// rarest returns the first cell with the highest of the symbols that stand least often.
func (g *Grid) rarest() (cell int) {
	var counts [256]int
	for _, char := range g.written[:g.n] {
		counts[char]++
	}
	for c, char := range g.written[:g.n] {
		best := g.written[cell]
		if cmp.Or(counts[best]-counts[char], int(Value(char))-int(Value(best))) > 0 {
			cell = c
		}
	}
	return cell
}

func (g *Grid) translate(symbols string) (blanks Blanks, bad int) {
	var k key
	k.set(symbols)
	var blank uint64 // the ranks that are
	for c, char := range g.written[:g.n] {
		rank := ranks[char] & noRank
		if k[rank] == 0 {
			return Bad, c
		}
		g.digits[c] = k[rank] - 1
		if k[rank] == 1 {
			blank |= 1 << rank
		}
	}
	g.Symbols = symbols
	if symbols == solver.Symbols[:g.Size()] {
		g.Symbols = ""
	}
	return blanksAmong(blank), -1
}

// blanksAmong returns the kind of the blanks that have a set of ranks.
func blanksAmong(blank uint64) Blanks {
	switch blank {
	case 0:
		return Full
	case zeroBit:
		return Zeros
	}
	return Marks
}

// Spelling returns the grid's symbols, even if they are the usual ones.
func (g *Grid) Spelling() string { return cmp.Or(g.Symbols, solver.Symbols[:g.Size()]) }

// Respell reads the grid again in other symbols, or the usual ones for "". Letter case
// does not matter, and numbers from 1 stay what they are.
func (g *Grid) Respell(symbols string) error {
	if g.unwritten || !g.Guessed && g.Symbols == symbols {
		return nil
	}
	symbols = cmp.Or(symbols, solver.Symbols[:g.Size()])
	isSame := !g.Guessed && strings.EqualFold(g.Spelling(), symbols)
	countsFromOne := g.Symbols == "" && bytes.IndexByte(g.written[:g.n], number+byte(g.Size())) >= 0
	numbersStay := !isDigit(symbols[0]) || countsFromOne && !g.Guessed
	if isSame || numbersStay && g.hasNumbers() {
		return nil
	}
	written := g.written[:g.n]
	if _, bad := g.translate(symbols); bad >= 0 {
		return advice.Errorf("has %q for cell %s, which is not among the symbols %s (see %s)",
			appendChar(nil, written[bad]), g.Shape.CellName(bad), symbols, SymbolsOption)
	}
	hasZeros := bytes.IndexByte(written, '0') >= 0 && !strings.Contains(symbols, "0")
	if hasZeros && g.Size() != Usual && bytes.ContainsAny(written, "._-*xX") {
		return errTwoBlanks
	}
	g.Guessed = false
	return nil
}

// Match makes g a grid of a puzzle's shape and symbols, such as its solution.
func (g *Grid) Match(shape solver.Shape, symbols string) error {
	switch {
	case g.hasMarks:
		return errIsMarks
	case g.n != shape.NumCells():
		return Miscount(g.n, shape.Size())
	}
	g.Shape = shape
	return g.Respell(symbols)
}

func (g *Grid) hasNumbers() bool {
	return slices.ContainsFunc(g.written[:g.n], func(char byte) bool { return char >= number })
}

// AppendTo appends a character for each cell.
func (g *Grid) AppendTo(dst []byte, blank byte) []byte {
	if plain := g.Plain(); plain != nil {
		return plain.Append(dst, blank)
	}
	symbols := g.Spelling()
	if strings.IndexByte(symbols, blank) >= 0 {
		blank = '.'
	}
	return g.Board().Append(dst, symbols, blank)
}
