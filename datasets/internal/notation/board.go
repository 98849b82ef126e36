package notation

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

// The options that say how boards are written.
const (
	BoxOption     advice.Option = "Box"
	SymbolsOption advice.Option = "Symbols"
)

// A Style is what the user has said of a file's boards. The zero value is wide boxes
// and [solver.Symbols].
type Style struct {
	// Box is the shape of the boards of its size.
	Box solver.Shape
	// Symbols are those of the boards of their size.
	Symbols string
}

// ParseStyle checks the options. Box is as "3x2", and either may be empty.
func ParseStyle(box, symbols string) (Style, error) {
	style := Style{Symbols: symbols}
	if box != "" {
		shapes := solver.Shapes()
		var names []string
		for _, shape := range shapes {
			names = append(names, fmt.Sprintf("%dx%d", shape.BoxRows(), shape.BoxColumns()))
		}
		i := slices.Index(names, strings.ReplaceAll(strings.ToLower(box), "×", "x"))
		if i < 0 {
			return style, advice.Errorf("%s takes rows by columns, one of %s; not %q",
				BoxOption, strings.Join(names, ", "), box)
		}
		style.Box = shapes[i]
	}
	if symbols == "" {
		return style, nil
	}
	for i, r := range symbols {
		isPlain := '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
		if !isPlain || strings.IndexRune(symbols, r) != i {
			return style, advice.Errorf("%s takes digits and letters, each once; not %q", SymbolsOption, symbols)
		}
	}
	if _, ok := solver.ShapeOfSize(len(symbols)); !ok {
		return style, advice.Errorf("%s takes 4, 6, 8, 9, 12, 16 or 25 characters, not %d",
			SymbolsOption, len(symbols))
	}
	return style, nil
}

// Of returns the shape and the symbols of a board of so many characters, if there is
// one. Symbols is "" for the usual ones.
func (s Style) Of(characters int) (shape solver.Shape, symbols string, ok bool) {
	if characters == solver.NumMarks {
		return shape, "", true
	}
	if shape, ok = solver.ShapeOfCells(characters); shape.Size() == s.Box.Size() {
		shape = s.Box
	}
	if len(s.Symbols) == shape.Size() && !strings.HasPrefix(solver.Symbols, s.Symbols) {
		symbols = s.Symbols
	}
	return shape, symbols, ok
}

var errTwoBlanks = advice.Errorf("has both 0 and another blank; if 0 is a symbol, list them all with %s", SymbolsOption)

// ReadBoard reads a character for each cell of b.Shape, and reuses b's memory. Its
// errors are as from [cells.Fault].
func ReadBoard(b *solver.Board, text []byte, symbols string) (cells.Blanks, error) {
	size := b.Shape.Size()
	switch {
	case len(text) == size*size:
	case cells.Absent(text):
		return cells.Bad, cells.ErrEmpty
	default:
		return cells.Bad, fmt.Errorf("has %s, want %d", human.Plural(len(text), "cell"), size*size)
	}
	values := &usualValues
	if symbols != "" {
		values = new(valuesOf(symbols))
	}
	b.Cells, b.Marks = slices.Grow(b.Cells[:0], len(text))[:len(text)], nil
	var kinds, highest uint8
	for i, c := range text {
		value := values[c]
		b.Cells[i] = value & digitBits
		kinds, highest = kinds|value, max(highest, value&digitBits)
	}
	if int(highest) > size {
		at := slices.IndexFunc(b.Cells, func(digit uint8) bool { return int(digit) > size })
		return cells.Bad, cells.Stray(text[at:], at+1)
	}
	switch kinds &^ digitBits {
	case 0:
		return cells.Full, nil
	case zeroBlank:
		return cells.Zeros, nil
	case otherBlank:
		return cells.Marks, nil
	}
	return cells.Bad, errTwoBlanks
}

// A character's value is its digit, or one of the blanks, or all the digit's bits.
const (
	digitBits  = 0x3F
	zeroBlank  = 0x40
	otherBlank = 0x80
)

var usualValues = valuesOf(solver.Symbols)

func valuesOf(symbols string) (values [256]uint8) {
	for c := range values {
		if values[c] = digitBits; cells.Is(byte(c)) && (c < '1' || c > '9') {
			values[c] = otherBlank
		}
	}
	values['0'] = zeroBlank
	for i := range len(symbols) {
		values[symbols[i]] = uint8(i + 1)
	}
	return values
}

var errMarks = errors.New("has 729 characters that are not pencilmarks")

// ReadMarks is [ReadBoard] for [solver.NumMarks] characters of pencilmarks.
func ReadMarks(b *solver.Board, text []byte) (cells.Blanks, error) {
	b.Shape, b.Cells, b.Marks = solver.Shape{}, b.Cells[:0], b.Marks[:0]
	for cell := range slices.Chunk(text, 9) {
		var marks uint16
		for i, c := range cell {
			if c == solver.Symbols[i] {
				marks |= 1 << i
			} else if usualValues[c]&digitBits != 0 {
				return cells.Bad, errMarks
			}
		}
		var given uint8
		if bits.OnesCount16(marks) == 1 {
			given = uint8(bits.Len16(marks))
		}
		b.Cells, b.Marks = append(b.Cells, given), append(b.Marks, marks)
	}
	if bytes.IndexByte(text, '0') >= 0 {
		return cells.Zeros, nil
	}
	return cells.Marks, nil
}
