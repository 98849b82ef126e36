package symmetry

import (
	"math/bits"
	"slices"

	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/solver"
)

// A BoardTransform is a [Transform] for the boards of one shape. It transposes
// only if the boxes are square. Make one with [RandomFor].
type BoardTransform struct {
	// The result's cell in row r and column c comes from rows[r] + columns[c].
	rows, columns [solver.MaxSize]uint16
	digits        [solver.MaxSize + 1]uint8
}

// RandomFor is like [Random], for any shape. For 9×9 it draws the same transform.
func RandomFor(shape solver.Shape, seed, index uint64) BoardTransform {
	var t BoardTransform
	copy(t.digits[:], unchanged[:])
	if shape == (solver.Shape{}) {
		nine := Random(seed, index)
		copy(t.digits[:], nine.digits[:])
		for i := range nine.rows {
			t.rows[i], t.columns[i] = uint16(nine.rows[i]), uint16(nine.columns[i])
		}
		return t
	}

	stream, size := random.New(seed, index), shape.Size()
	rowStep, columnStep := size, 1
	if shape == shape.Transposed() && stream.Below(2) == 1 {
		rowStep, columnStep = columnStep, rowStep
	}
	drawLines(&stream, t.rows[:size], shape.BoxRows(), rowStep)
	drawLines(&stream, t.columns[:size], shape.BoxColumns(), columnStep)
	stream.Shuffle(t.digits[1 : size+1])
	return t
}

// drawLines draws an order of lines that keeps each band of so many together, and
// stores their offsets, given the step from one line to the next.
func drawLines(stream *random.Stream, lines []uint16, inBand, step int) {
	bands := [...]uint8{0, 1, 2, 3, 4}
	stream.Shuffle(bands[:len(lines)/inBand])
	for i, band := range bands[:len(lines)/inBand] {
		within := [...]uint8{0, 1, 2, 3, 4}
		stream.Shuffle(within[:inBand])
		for j, line := range within[:inBand] {
			lines[i*inBand+j] = uint16((int(band)*inBand + int(line)) * step)
		}
	}
}

// Apply stores the image of b in image, pencilmarks and all. It reuses image's
// memory, which must not be b's. The board must have the transform's shape.
func (t *BoardTransform) Apply(image *solver.Board, b solver.Board) {
	size, cells, marks := b.Shape.Size(), image.Cells[:0], image.Marks[:0]
	cells = slices.Grow(cells, size*size)
	for _, row := range t.rows[:size] {
		for _, column := range t.columns[:size] {
			value := b.Cells[row+column]
			if value <= solver.MaxSize {
				value = t.digits[value]
			}
			cells = append(cells, value)
			if b.Marks != nil {
				marks = append(marks, t.relabelMarks(b.Marks[row+column]))
			}
		}
	}
	if b.Marks == nil {
		marks = nil
	}
	*image = solver.Board{Shape: b.Shape, Cells: cells, Marks: marks}
}

func (t *BoardTransform) relabelMarks(marks uint16) (image uint16) {
	for ; marks != 0; marks &= marks - 1 {
		image |= 1 << (t.digits[1+bits.TrailingZeros16(marks)] - 1)
	}
	return image
}
