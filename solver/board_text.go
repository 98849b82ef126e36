package solver

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// Symbols are the usual characters for the digits from 1 to 25.
const Symbols = "123456789ABCDEFGHIJKLMNOP"

// NumMarks is the length of a pencilmark puzzle as text: nine characters to a
// cell, each its digit or a blank.
const NumMarks = 9 * NumCells

// ParseBoard reads a character for each cell in reading order: one of [Symbols],
// or any of ". 0 _ - * x" for a blank. The length gives the shape, whose boxes
// are square or wide.
//
// It reads [NumMarks] characters as pencilmarks. A cell with one mark is then
// also a given.
func ParseBoard(text string) (Board, error) {
	characters := []rune(text)
	if len(characters) == NumMarks {
		return parseMarks(characters)
	}
	shape, ok := ShapeOfCells(len(characters))
	if !ok {
		const want = "16, 36, 64, 81, 144, 256 or 625, or 729 pencilmarks"
		return Board{}, fmt.Errorf("%d cells, want %s", len(characters), want)
	}
	b := Board{Shape: shape, Cells: make([]uint8, len(characters))}
	for i, r := range characters {
		b.Cells[i] = uint8(1 + strings.IndexRune(Symbols[:shape.Size()], r))
		if b.Cells[i] == 0 && !strings.ContainsRune(blanks, r) {
			return Board{}, fmt.Errorf("stray character %q at position %d", r, i+1)
		}
	}
	return b, nil
}

func parseMarks(characters []rune) (Board, error) {
	b := Board{Cells: make([]uint8, NumCells), Marks: make([]uint16, NumCells)}
	for i, r := range characters {
		switch {
		case r == rune(Symbols[i%9]):
			b.Marks[i/9] |= 1 << (i % 9)
		case !strings.ContainsRune(blanks, r):
			return Board{}, fmt.Errorf("stray character %q at position %d", r, i+1)
		}
	}
	for cell, marks := range b.Marks {
		if bits.OnesCount16(marks) == 1 {
			b.Cells[cell] = uint8(bits.Len16(marks))
		}
	}
	return b, nil
}

// String returns the board as [ParseBoard] reads it, with "." for a blank.
func (b Board) String() string { return string(b.Append(nil, Symbols, '.')) }

// Append appends the board to dst, with symbols[0] for 1 and so on: a character
// for each cell, or nine if it has pencilmarks. A digit with no symbol is
// written as '?'.
func (b Board) Append(dst []byte, symbols string, blank byte) []byte {
	if symbols == Symbols && b.Marks == nil && len(b.Cells) >= 8 {
		end := len(dst) + len(b.Cells)
		dst = slices.Grow(dst, len(b.Cells))
		if spellBoard(dst[len(dst):end], b.Cells, b.Shape.Size(), blank) {
			return dst[:end]
		}
	}
	var spelling [MaxSize + 2]byte
	spelling[0] = blank
	known := copy(spelling[1:b.Shape.Size()+1], symbols)
	spelling[known+1] = '?'
	if b.Marks == nil {
		for _, digit := range b.Cells {
			dst = append(dst, spelling[min(int(digit), known+1)])
		}
		return dst
	}
	for cell := range b.Cells {
		allowed := b.Allowed(cell)
		for i := range 9 {
			digit := (i + 1) * int(allowed>>i&1)
			dst = append(dst, spelling[min(digit, known+1)])
		}
	}
	return dst
}

// MarshalText writes [Board.String]. Boxes that are on end stand before it, as in "3x2:".
func (b Board) MarshalText() (text []byte, _ error) {
	if b.Shape.BoxRows() > b.Shape.BoxColumns() {
		text = []byte(b.Shape.Box() + ":")
	}
	return b.Append(text, Symbols, '.'), nil
}

// UnmarshalText is the inverse of [Board.MarshalText].
func (b *Board) UnmarshalText(text []byte) (err error) {
	box, cells, onEnd := bytes.Cut(text, []byte(":"))
	if !onEnd {
		cells = text
	}
	*b, err = ParseBoard(string(cells))
	if err != nil || !onEnd {
		return err
	}
	b.Shape = b.Shape.Transposed()
	if string(box) != b.Shape.Box() {
		return fmt.Errorf("%d cells have no boxes of %.10q", len(b.Cells), box)
	}
	return nil
}
