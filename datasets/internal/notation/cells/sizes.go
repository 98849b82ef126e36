package cells

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

const (
	// Usual is the size of most grids, and of any that shows no sign of another.
	Usual = 9
	// Fewest is the number of cells in the smallest grid.
	Fewest = 4 * 4
	// Most is the number of cells in the largest grid.
	Most = solver.MaxSize * solver.MaxSize
	// FewestDigits is [NearlyFull] for the smallest grid.
	FewestDigits = Fewest - 4
	// UsualCells is the number of cells in a 9×9.
	UsualCells = solver.NumCells
	// FewestGivens is the least number of givens with which a 9×9 has one solution.
	FewestGivens = 17
	// Half is the least number of cells in something that was meant for a 9×9.
	Half = solver.NumCells / 2
)

// Sizes lists them all, and OtherSizes those besides the usual one. The largest come
// first, since a part of a large grid may look like a small one.
var (
	Sizes      = [...]int{25, 16, 12, Usual, 8, 6, 4}
	OtherSizes = [...]int{25, 16, 12, 8, 6, 4}
)

// shapes has the shape of each number of cells that makes a grid.
var shapes = func() (table [Most + 1]*solver.Shape) {
	for n := range table {
		if shape, ok := solver.ShapeOfCells(n); ok {
			table[n] = &shape
		}
	}
	return table
}()

// SizeOf returns the size of the grid that so many cells make, or 0.
func SizeOf(cells int) int {
	if cells > Most || shapes[cells] == nil {
		return 0
	}
	return shapes[cells].Size()
}

// MayBeGrids reports whether so many cells are those of whole grids of one size.
func MayBeGrids(cells int) bool {
	fills := func(size int) bool { return cells > 0 && cells%(size*size) == 0 }
	return fills(Usual) || slices.ContainsFunc(OtherSizes[:], fills)
}

// ShapeOf returns the shape of a size, with square or wide boxes.
func ShapeOf(size int) solver.Shape { return *shapes[size*size] }

// NearlyFull returns the least number of digits in something that was meant for a
// solution.
func NearlyFull(size int) int { return size*size - size }

// IsNearlyFull reports whether a board was meant for a solution.
func IsNearlyFull(b solver.Board) bool { return b.Clues() >= NearlyFull(b.Shape.Size()) }

// IsFull reports whether a board has a digit in each cell, and no pencilmarks.
func IsFull(b solver.Board) bool { return b.Marks == nil && b.Clues() == b.Shape.NumCells() }

// Clashes reports whether a board's givens clash, whichever way its boxes stand.
func Clashes(b solver.Board) bool {
	_, clash := b.Clash()
	if turned := b.Shape.Transposed(); clash && turned != b.Shape {
		b.Shape = turned
		_, clash = b.Clash()
	}
	return clash
}

// IsPlausible reports whether a board has givens and none of them clash, which
// unrelated numbers hardly ever manage.
func IsPlausible(b solver.Board) bool { return b.Clues() >= b.Shape.Size() && !Clashes(b) }

// MayBeChance reports whether a board is small and not plausible, as an id or a line of
// dots is.
func MayBeChance(b solver.Board) bool { return b.Shape.Size() < Usual && !IsPlausible(b) }

// A Census counts the cells of something that may be a damaged grid.
type Census struct {
	// Cells counts them all, and Blanks those that are blank.
	Cells, Blanks int
	large         int // the digits above 9
	highest       int // of the others
}

// Add counts a character, as from [Token].
func (c *Census) Add(char byte) {
	c.Cells++
	switch value := int(Value(char)); {
	case value == 0:
		c.Blanks++
	case value > Usual:
		c.large++
	default:
		c.highest = max(c.highest, value)
	}
}

// Fits reports whether no digit is too high for a small size.
func (c *Census) Fits(size int) bool { return c.large == 0 && c.highest <= size }

// Size returns the size that the grid was most likely meant to have.
func (c *Census) Size() int {
	distance := func(size int) int { return max(c.Cells-size*size, size*size-c.Cells) }
	isLarge := c.Cells > 100 && c.large >= 5
	mayBeRowsOfNine := c.Cells%Usual == 0 && SizeOf(c.Cells) == 0
	mayBeSmall := c.highest > 0 && c.large <= 1 && !mayBeRowsOfNine
	best := Usual
	for _, size := range OtherSizes {
		switch {
		case size > Usual && isLarge && (best == Usual || distance(size) < distance(best)):
			best = size
		case size < Usual && mayBeSmall && c.highest <= size && distance(size) <= size:
			best = size
		}
	}
	return best
}

// censusOf counts the words of a text if each is a cell, and otherwise their
// characters. Strays are words of prose, and bytes that cannot stand between cells.
func censusOf(text []byte) (c Census, strays int) {
	var ofWords Census
	areCells := true
	for text = trimDecor(text); len(text) > 0; text = trimDecor(text) {
		word := text[:Word(text)]
		text = text[max(len(word), 1):]
		if len(word) == 0 || IsProse(word) {
			strays++
			continue
		}
		char, ok := Token(word, solver.MaxSize)
		ofWords.Add(char)
		areCells = areCells && ok
		for _, char := range word {
			c.Add(char)
		}
	}
	if areCells {
		return ofWords, strays
	}
	return c, strays
}

// LikelySize returns the size of the grid that a text was meant for.
func LikelySize(text []byte) int {
	c, _ := censusOf(text)
	return c.Size()
}

// Filled counts the givens in a text that was meant for a grid of a size.
func Filled(text []byte, size int) int {
	if size <= Usual {
		return Givens(text)
	}
	c, _ := censusOf(text)
	return c.Cells - c.Blanks
}

// WasSolution reports whether a damaged grid has digits enough for a solution.
func WasSolution(text []byte, size int) bool {
	return Filled(text, size) >= NearlyFull(size) && (size != Usual || !AreOtherNumbers(text))
}

// censusOfNumbers counts cells as package tokens holds them.
func censusOfNumbers(stored []byte) (c Census) {
	for _, n := range stored {
		c.Add(inOrder[min(max(int8(n), 0), solver.MaxSize)])
	}
	return c
}

// CheckNumbers returns the fault of a list of numbers that cannot be a grid, given
// how many its innermost lists have.
func CheckNumbers(stored []byte, width int) error {
	n := len(stored)
	size := SizeOf(n)
	switch {
	case !IsCount(n):
		c := censusOfNumbers(stored)
		return Miscount(n, c.Size())
	case width == n || width == 1 || width == size:
		return nil
	case size == 0:
		return Miscount(n, Usual)
	}
	return fmt.Errorf("is not %d rows of %[1]d cells", size)
}

// ResemblesNumbers reports whether numbers with an offset were meant for a grid. A few
// could be anything.
func ResemblesNumbers(stored []byte, offset int) bool {
	c := censusOfNumbers(stored)
	size, strays := max(c.Size(), Usual), 0
	for _, n := range stored {
		if digit := int(int8(n)) - offset; n != tabular.NullCell && (digit < -1 || digit > size+1) {
			strays++
		}
	}
	return size*size/2 <= c.Cells && c.Cells < 2*size*size && strays <= c.Cells/8
}
