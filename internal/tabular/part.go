package tabular

import (
	"encoding/binary"
	"math"
	"strconv"
)

// A Part is one of the outermost columns of a file, as it lies in the rows of
// [Rows.AppendRow]. Its values can go to another file of that kind in their own type.
type Part interface {
	Name() string
	// Matches reports whether two parts have one type.
	Matches(other Part) bool
	// AppendFrom appends the part's value in a row.
	AppendFrom(dst, row []byte) []byte
	// AppendValue appends a new value, which is a null if text is empty. It fails if the
	// type has no room for it. Text is a scalar, a grid, or a list of triples of numbers.
	AppendValue(dst, text []byte) (_ []byte, ok bool)
	// InCopy returns the part for a copy of its file, which keeps what that notes beside
	// its rows, such as pandas' index or a seed.
	InCopy() Part
}

// Parted is what [Schema.NewWriter] returns, if the rows that it takes have parts.
type Parted interface {
	Parts() []Part
}

// Partial is what [Schema.NewWriter] returns, if the file may hold more than it writes.
type Partial interface {
	// LeftOut names that.
	LeftOut() []string
}

// AppendNumber appends the number in text, and reports whether the type holds it.
func (n Number) AppendNumber(dst, text []byte) (_ []byte, ok bool) {
	x, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		return dst, false
	}
	bits := uint64(int64(x))
	switch {
	case !n.Float:
	case n.Size == 2:
		bits = wholeToHalf(int8(x))
	case n.Size == 4:
		bits = uint64(math.Float32bits(float32(x)))
	default:
		bits = math.Float64bits(x)
	}
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], n.inOrder(bits))
	var buffer [32]byte
	back, err := strconv.ParseFloat(string(n.AppendText(buffer[:0], word[:])), 64)
	ok = err == nil && (back == x || math.IsNaN(back) && math.IsNaN(x))
	return append(dst, word[:n.Size]...), ok
}
