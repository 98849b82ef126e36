package dig

import (
	"testing"

	"github.com/gridmill/gridmill/solver"
)

func TestDifferencesFindEachCell(t *testing.T) {
	for c := range uint8(solver.NumCells) {
		for digit := uint8(1); digit <= 9; digit++ {
			var other solver.Grid
			other[c], other[0] = digit, 9
			if got, want := new(partialGrid).differences(&other), only(c).or(only(0)); got != want {
				t.Errorf("%d in cell %d: got %x, want %x", digit, c, got, want)
			}
		}
	}
}
