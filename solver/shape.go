package solver

import (
	"fmt"
	"slices"
	"strings"
)

// A Shape is the size of a [Board] and the layout of its boxes. The zero value
// is 9×9. Every Shape is valid, and equal shapes compare equal.
//
// Cells are numbered from 0 in reading order. So are units: first the rows, then
// the columns, and then the boxes.
type Shape struct {
	extraRows, extraColumns int8 // of a box, beyond 3
}

// MaxSize is the number of digits in the largest shape.
const MaxSize = 25

var shapes = []Shape{
	withBox(2, 2),
	withBox(2, 3), withBox(3, 2),
	withBox(2, 4), withBox(4, 2),
	withBox(3, 3),
	withBox(3, 4), withBox(4, 3),
	withBox(4, 4),
	withBox(5, 5),
}

func withBox(rows, columns int8) Shape { return Shape{rows - 3, columns - 3} }

// Shapes lists every shape, by size, with wide boxes before those on end.
func Shapes() []Shape { return slices.Clone(shapes) }

// ShapeOfSize returns the shape with so many digits, if there is one: 4, 6, 8,
// 9, 12, 16 or 25. Its boxes are square or wide.
func ShapeOfSize(size int) (Shape, bool) {
	return findShape(func(s Shape) bool { return s.Size() == size })
}

// ShapeOfCells is like [ShapeOfSize], but takes the number of cells.
func ShapeOfCells(cells int) (Shape, bool) {
	return findShape(func(s Shape) bool { return s.NumCells() == cells })
}

// ParseBox returns the shape whose boxes are as [Shape.Box] names them. Its error
// is words to follow the name of an option.
func ParseBox(text string) (Shape, error) {
	var names []string
	for _, s := range shapes {
		if strings.EqualFold(s.Box(), strings.ReplaceAll(text, "×", "x")) {
			return s, nil
		}
		names = append(names, s.Box())
	}
	return Shape{}, fmt.Errorf("takes rows by columns, one of %s; not %q",
		strings.Join(names, ", "), text)
}

func findShape(matches func(Shape) bool) (Shape, bool) {
	for _, s := range shapes {
		if matches(s) {
			return s, true
		}
	}
	return Shape{}, false
}

// BoxRows returns the height of a box.
func (s Shape) BoxRows() int { return 3 + int(s.extraRows) }

// BoxColumns returns the width of a box.
func (s Shape) BoxColumns() int { return 3 + int(s.extraColumns) }

// Box returns the rows and columns of a box, as in "3x2".
func (s Shape) Box() string { return fmt.Sprintf("%dx%d", s.BoxRows(), s.BoxColumns()) }

// Size returns the number of digits, which is also that of the cells in a unit.
func (s Shape) Size() int { return s.BoxRows() * s.BoxColumns() }

// NumCells returns the number of cells.
func (s Shape) NumCells() int { return s.Size() * s.Size() }

// NumUnits returns the number of rows, columns and boxes.
func (s Shape) NumUnits() int { return 3 * s.Size() }

// Transposed returns the shape with its boxes turned: on end if they were wide.
// A shape with square boxes stays as it is.
func (s Shape) Transposed() Shape { return Shape{s.extraColumns, s.extraRows} }

// Units returns a cell's row, column and box.
func (s Shape) Units(cell int) [3]int {
	size := s.Size()
	row, column := cell/size, cell%size
	box := row/s.BoxRows()*s.BoxRows() + column/s.BoxColumns()
	return [3]int{row, size + column, 2*size + box}
}

// UnitCell returns a unit's cell number i, counted from 0 in reading order.
func (s Shape) UnitCell(unit, i int) int {
	size, height, width := s.Size(), s.BoxRows(), s.BoxColumns()
	switch n := unit % size; unit / size {
	case 0:
		return n*size + i
	case 1:
		return i*size + n
	default:
		return (n/height*height+i/width)*size + n%height*width + i%width
	}
}

// CellName names a cell as players do, such as "r12c3".
func (s Shape) CellName(cell int) string {
	return fmt.Sprintf("r%dc%d", cell/s.Size()+1, cell%s.Size()+1)
}

// UnitName names a unit as players do: "row 1", "column 5" or "box 16".
func (s Shape) UnitName(unit int) string {
	return fmt.Sprintf("%s %d", [...]string{"row", "column", "box"}[unit/s.Size()], unit%s.Size()+1)
}

// String returns a name such as "16×16", or "6×6 with 3×2 boxes" if they are on end.
func (s Shape) String() string {
	name := fmt.Sprintf("%d×%[1]d", s.Size())
	if s.BoxRows() > s.BoxColumns() {
		name += fmt.Sprintf(" with %d×%d boxes", s.BoxRows(), s.BoxColumns())
	}
	return name
}
