package cells

import (
	"bytes"

	"github.com/gridmill/gridmill/solver"
)

// 81 cells are seldom anything but a grid. Those of other sizes must show that they are one.

// value is [Value] for a cell, whether or not the grid could be finished.
func (g *Grid) value(cell int) uint8 {
	if g.unwritten {
		return g.digits[cell]
	}
	return Value(g.written[cell])
}

func (g *Grid) givens() (n int) {
	for cell := range g.n {
		if g.value(cell) != 0 {
			n++
		}
	}
	return n
}

// clashes counts the givens that stand twice in a row or a column, or are too high.
func (g *Grid) clashes() int {
	var rows, columns [solver.MaxSize]uint64
	size, clashes := g.Size(), 0
	for cell := range g.n {
		value := g.value(cell)
		bit := uint64(1) << value &^ zeroBit
		isTooHigh := size < int(value) && value < firstLetter
		if (rows[cell/size]|columns[cell%size])&bit != 0 || isTooHigh {
			clashes++
		}
		rows[cell/size] |= bit
		columns[cell%size] |= bit
	}
	return clashes
}

// SeldomClashes reports whether few givens clash. Unrelated numbers clash far more often.
func (g *Grid) SeldomClashes() bool {
	const givensPerClash = 4
	return g.clashes()*givensPerClash <= g.givens()
}

func (g *Grid) isSquare() bool { return g.givens() >= g.Size() && g.SeldomClashes() }

// isDotted reports whether it has more dots than any id or word has.
func (g *Grid) isDotted() bool { return bytes.Count(g.written[:g.n], []byte(".")) > g.Size() }

// IsMask reports whether the cells are all blank, but written in several ways: ".xx..x".
func (g *Grid) IsMask() bool {
	written := g.written[:g.n]
	return g.Clues() == 0 && !g.unwritten && bytes.Count(written, written[:1]) < g.n
}

// IsMeant reports whether the cells were surely meant for a grid, even if it could not
// be finished. 81 cells are, but 16 digits may as well be an id.
func (g *Grid) IsMeant() bool {
	if g.Size() == Usual {
		return true
	}
	if g.Size() < Usual && !g.InRows && !g.isDotted() && g.clashes() > 0 {
		return false // as a time may be: "2024010112000300"
	}
	fillsSize := g.Size() < Usual // a large one without large digits is several small ones
	for cell := range g.n {
		fillsSize = fillsSize || g.value(cell) > Usual
	}
	return fillsSize && g.isSquare()
}

// MayBeMeant is [Grid.IsMeant] for a finished grid that has a field to itself, and so
// may have few givens, or dots and any clashes.
func (g *Grid) MayBeMeant() bool {
	written := g.written[:g.n]
	switch {
	case g.Size() == Usual:
		return true
	case g.unwritten:
		return g.givens() > 0 && g.SeldomClashes()
	case g.isDotted():
		return true
	}
	isRule := g.givens() == 0 && bytes.ContainsAny(written, "_-*xX")
	return !isRule && g.SeldomClashes()
}

// IsID reports whether a word, which looks like a damaged grid of a size, is rather an
// id or a hash: its length is off by a row or more, and its digits clash as chance has it.
func IsID(word []byte, size int) bool {
	off := len(word) - size*size
	if max(off, -off) < size || Word(word) < len(word) || bytes.ContainsAny(word, "._-*") {
		return false
	}
	g := Grid{Shape: ShapeOf(size)}
	g.AddAll(word[:min(len(word), size*size)])
	return !g.SeldomClashes()
}

// AreOtherNumbers reports whether a text, which has about the digits of a 9×9, is a list of
// something else. Indexes and shares have several digits: "10, 11" and "0.61, 0.52".
// Places repeat theirs within a few cells, as no row does: "[0, 1, 2], [0, 2, 1]". And an
// id of 256 bits has zeros, and too few digits.
func AreOtherNumbers(text []byte) bool {
	var before [3]byte
	givens, repeats, inNumbers := 0, 0, 0
	isBetween := func(r rune) bool { return r >= number || !Is(byte(r)) }
	for word := range bytes.FieldsFuncSeq(text, isBetween) {
		switch {
		case len(word) >= Half && Givens(word) == len(word): // an answer, however wrong
			return false
		case len(word) >= Half && len(word) < UsualCells-2 && allDigits(word):
			return true
		case len(word) == 2 && allDigits(word), isFraction(word):
			inNumbers += Givens(word)
		}
		for _, char := range word {
			if Value(char) != 0 {
				givens++
				repeats += min(bytes.Count(before[:], []byte{char}), 1)
			}
			before = [...]byte{before[1], before[2], char}
		}
	}
	return 2*inNumbers > givens || 4*repeats > givens
}

func isFraction(word []byte) bool {
	fraction, ok := bytes.CutPrefix(word, []byte("0."))
	return ok && allDigits(fraction)
}
