package tabular

import (
	"math"
	"testing"
)

func TestFloatCell(t *testing.T) {
	for x, want := range map[float64]byte{
		9: 9, -1: 0xFF, 0.5: BadCell, 257: BadCell, -127: BadCell,
		math.Inf(1): BadCell, math.NaN(): NullCell,
	} {
		if got := floatCell(x); got != want {
			t.Errorf("floatCell(%v) = %d, want %d", x, got, want)
		}
	}
}
