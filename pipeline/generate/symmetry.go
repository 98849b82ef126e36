package generate

import (
	"slices"

	"github.com/gridmill/gridmill/internal/advice"
)

// A Symmetry maps the cells that hold clues onto each other.
type Symmetry uint8

// The symmetries.
const (
	None       Symmetry = iota
	Rotational          // a half turn
	Mirror              // left to right
	Diagonal            // about the diagonal through r1c1
)

var symmetryNames = []string{"none", "rotational", "mirror", "diagonal"}

// ParseSymmetry finds a symmetry by its name in lower case.
func ParseSymmetry(name string) (Symmetry, error) {
	i := slices.Index(symmetryNames, name)
	if i < 0 {
		return None, advice.Unknown("symmetry", name, symmetryNames)
	}
	return Symmetry(i), nil
}

// partner returns the image of a cell on a board of that size, which may be that cell.
func (s Symmetry) partner(c, size int) int {
	row, column := c/size, c%size
	switch s {
	case Rotational:
		return size*size - 1 - c
	case Mirror:
		return row*size + size - 1 - column
	case Diagonal:
		return column*size + row
	default:
		return c
	}
}
