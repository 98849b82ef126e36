package findings

import (
	"fmt"
	"strconv"

	"github.com/gridmill/gridmill/solver"
)

// A Cell is a place on a board of any size. Both numbers count from 0.
type Cell struct{ Row, Column uint8 }

// CellAt returns the cell that has that index in reading order.
func CellAt(shape solver.Shape, index int) Cell {
	if shape == (solver.Shape{}) {
		return Cell{uint8(uint(index) / 9), uint8(uint(index) % 9)} // a constant spares the division
	}
	return Cell{uint8(index / shape.Size()), uint8(index % shape.Size())}
}

// Index is the inverse of [CellAt].
func (c Cell) Index(shape solver.Shape) int { return int(c.Row)*shape.Size() + int(c.Column) }

// String names the cell as players do, such as "r12c3".
func (c Cell) String() string { return string(c.append(nil)) }

func (c Cell) append(dst []byte) []byte {
	if c.Row < 9 && c.Column < 9 {
		return append(dst, 'r', '1'+c.Row, 'c', '1'+c.Column)
	}
	dst = strconv.AppendInt(append(dst, 'r'), int64(c.Row)+1, 10)
	return strconv.AppendInt(append(dst, 'c'), int64(c.Column)+1, 10)
}

// MarshalText implements [encoding.TextMarshaler].
func (c Cell) MarshalText() ([]byte, error) { return c.append(nil), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Cell) UnmarshalText(name []byte) error {
	var row, column uint8
	_, err := fmt.Sscanf(string(name), "r%dc%d", &row, &column)
	*c = Cell{row - 1, column - 1}
	if err != nil || max(c.Row, c.Column) >= solver.MaxSize || c.String() != string(name) {
		return fmt.Errorf("%q is not a cell", name)
	}
	return nil
}

// Cells are some cells, which text and JSON name as players do.
type Cells []Cell

// Indexes returns the index of each cell in reading order.
func (cells Cells) Indexes(shape solver.Shape) (indexes []int) {
	for _, c := range cells {
		indexes = append(indexes, c.Index(shape))
	}
	return indexes
}

// String returns the names, as in "r1c1 r1c2".
func (cells Cells) String() string { return string(cells.Append(nil)) }

// Append appends what String returns.
func (cells Cells) Append(dst []byte) []byte { return cells.append(dst, " ") }

func (cells Cells) append(dst []byte, separator string) []byte {
	for i, c := range cells {
		if i > 0 {
			dst = append(dst, separator...)
		}
		dst = c.append(dst)
	}
	return dst
}
