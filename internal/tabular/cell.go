package tabular

import "math"

// A cell is a small number as one byte: an int8, or one of these.
const (
	// BadCell stands for whatever is no whole number within the range of an int8.
	BadCell = 0x80
	// NullCell stands for a null or a NaN.
	NullCell = 0x81
)

// IntCell returns a number as one byte.
func IntCell(n int64) byte {
	if n != int64(int8(n)) || byte(n) == NullCell {
		return BadCell
	}
	return byte(n)
}

// floatCell returns a number as one byte.
func floatCell(x float64) byte {
	if math.Abs(x) < BadCell && x == float64(int8(x)) {
		return IntCell(int64(x))
	} else if math.IsNaN(x) {
		return NullCell
	}
	return BadCell
}
