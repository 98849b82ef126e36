package solver

import "fmt"

// A Cell is a place in the grid, numbered in reading order:
//
//	 0  1  2 |  3  4  5 |  6  7  8
//	 9 10 11 | 12 13 14 | 15 16 17
//	18 19 20 | 21 22 23 | 24 25 26
//	---------+----------+---------
//	27 28 29 | ...
//
// Three boxes side by side are a band, and three above each other a stack.
// Cells that share a unit are peers.
type Cell uint8

// Units returns the cell's row, column and box.
func (c Cell) Units() [3]Unit {
	row, column := Unit(c/9), Unit(c%9)
	return [3]Unit{row, 9 + column, 18 + row/3*3 + column/3}
}

// String names the cell as players do, from "r1c1" to "r9c9".
func (c Cell) String() string {
	if c < NumCells {
		return cellNames[4*int(c):][:4]
	}
	return fmt.Sprintf("r%dc%d", c/9+1, c%9+1)
}

// cellNames spares an explanation, which names thousands, the cost of formatting them.
var cellNames = func() string {
	var names []byte
	for c := range byte(NumCells) {
		names = append(names, 'r', '1'+c/9, 'c', '1'+c%9)
	}
	return string(names)
}()

// A Unit is nine cells that must hold every digit once. Units 0 to 8 are the
// rows, 9 to 17 the columns, and 18 to 26 the boxes in reading order.
type Unit uint8

// The size of the grid.
const (
	NumCells = 81
	NumUnits = 27
)

// Cells returns the unit's cells in reading order.
func (u Unit) Cells() [9]Cell { return unitCells[u] }

// String names the unit as players do: "row 1", "column 5" or "box 9".
func (u Unit) String() string {
	return [...]string{"row ", "column ", "box "}[u/9] + string('1'+rune(u%9))
}

var unitCells = func() (cells [NumUnits][9]Cell) {
	var filled [NumUnits]int
	for c := range Cell(NumCells) {
		for _, u := range c.Units() {
			cells[u][filled[u]] = c
			filled[u]++
		}
	}
	return cells
}()
