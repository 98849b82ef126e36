package tabular

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"
)

// A Number is a way to store numbers. The zero value is none.
type Number struct {
	// Size is 1, 2, 4 or 8 bytes.
	Size                       int
	Unsigned, Float, BigEndian bool
}

// Type returns the type of a column of such numbers.
func (n Number) Type() Type {
	switch {
	case n.Float:
		return Float
	case n.Unsigned && n.Size == 8:
		return Text // it may not fit an int64
	}
	return Integer
}

// bits returns the bits of the first number in data.
func (n Number) bits(data []byte) (u uint64) {
	switch n.Size {
	case 1:
		return uint64(data[0])
	case 2:
		u = uint64(binary.LittleEndian.Uint16(data))
	case 4:
		u = uint64(binary.LittleEndian.Uint32(data))
	default:
		u = binary.LittleEndian.Uint64(data)
	}
	return n.inOrder(u)
}

// inOrder swaps the bytes of a big-endian number.
func (n Number) inOrder(u uint64) uint64 {
	if n.BigEndian {
		return bits.ReverseBytes64(u) >> (64 - 8*n.Size)
	}
	return u
}

// Int returns the first number in data, which is a signed integer.
func (n Number) Int(data []byte) int64 {
	unused := 64 - 8*n.Size
	return int64(n.bits(data)<<unused) >> unused
}

func (n Number) float(data []byte) float64 {
	switch u := n.bits(data); n.Size {
	case 2:
		return fromHalf(uint16(u))
	case 4:
		return float64(math.Float32frombits(uint32(u)))
	default:
		return math.Float64frombits(u)
	}
}

// fromHalf reads a float of 16 bits: a sign, five of exponent and ten of fraction.
func fromHalf(h uint16) float64 {
	sign, exponent, fraction := 1-2*float64(h>>15), int(h>>10&0x1F), float64(h&0x3FF)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 0x1F:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return sign * math.Inf(1)
	}
	return math.NaN()
}

// wholeToHalf is the inverse of fromHalf for a small whole number.
func wholeToHalf(whole int8) uint64 {
	if whole == 0 {
		return 0
	}
	single := uint64(math.Float32bits(float32(whole)))
	return single>>31<<15 | (single>>23&0xFF-127+15)<<10 | single>>13&0x3FF
}

// AppendText appends the first number in data, in the shortest form that reads back.
func (n Number) AppendText(dst, data []byte) []byte {
	switch {
	case n.Float:
		return AppendFloat(dst, n.float(data), max(8*n.Size, 32))
	case n.Unsigned:
		return strconv.AppendUint(dst, n.bits(data), 10)
	}
	return strconv.AppendInt(dst, n.Int(data), 10)
}

// AppendFloat appends the shortest form that reads back as a float of 32 or 64 bits.
func AppendFloat(dst []byte, x float64, bits int) []byte {
	form := byte('f')
	if size := math.Abs(x); size >= 1e21 || 0 < size && size < 1e-6 {
		form = 'e'
	}
	return strconv.AppendFloat(dst, x, form, -1, bits)
}

// AppendJSON is [Number.AppendText] with quotes around what JSON has no number for.
func (n Number) AppendJSON(dst, data []byte) []byte {
	if n.Float {
		if x := n.float(data); math.IsNaN(x) || math.IsInf(x, 0) {
			return append(n.AppendText(append(dst, '"'), data), '"')
		}
	}
	return n.AppendText(dst, data)
}

// AppendTokens appends all the numbers in data, each as package tokens holds it.
func (n Number) AppendTokens(dst, data []byte) []byte {
	start, count := len(dst), len(data)/n.Size
	dst = slices.Grow(dst, count)[:start+count]
	switch out := dst[start:]; {
	case n.Size == 1 && isASCII(data):
		copy(out, data)
	case n == Number{Size: 8}:
		for i := range out {
			out[i] = IntCell(int64(binary.LittleEndian.Uint64(data[8*i:])))
		}
	case n == Number{Size: 4}:
		for i := range out {
			out[i] = IntCell(int64(int32(binary.LittleEndian.Uint32(data[4*i:]))))
		}
	default:
		for i := range out {
			out[i] = n.token(data[i*n.Size:])
		}
	}
	return dst
}

func (n Number) token(data []byte) byte {
	switch {
	case n.Float:
		return floatCell(n.float(data))
	case n.Unsigned:
		return byte(min(n.bits(data), BadCell))
	}
	return IntCell(n.Int(data))
}

func isASCII(data []byte) bool {
	var all uint64
	for ; len(data) >= 8; data = data[8:] {
		all |= binary.LittleEndian.Uint64(data)
	}
	for _, b := range data {
		all |= uint64(b)
	}
	return all&0x8080808080808080 == 0
}

// PutTokens is the inverse of [Number.AppendTokens]. It fills data.
func (n Number) PutTokens(data, numbers []byte) {
	if n.Size == 1 {
		copy(data, numbers)
		return
	}
	var word [8]byte
	for i, token := range numbers {
		whole := int8(token)
		u := uint64(whole)
		if n.Float {
			u = n.floatBits(float64(whole))
		}
		binary.LittleEndian.PutUint64(word[:], n.inOrder(u))
		copy(data[i*n.Size:], word[:n.Size])
	}
}

// floatBits is the inverse of float. In 16 bits it can store only a small whole number.
func (n Number) floatBits(x float64) uint64 {
	switch n.Size {
	case 2:
		return wholeToHalf(int8(x))
	case 4:
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// PutText stores the text of a cell, which counts as 0 unless it is a small number.
func (n Number) PutText(data, text []byte) {
	whole, _ := strconv.ParseInt(string(text), 10, 8)
	n.PutTokens(data, []byte{byte(whole)})
}

// AppendNumber appends the number in text, and reports whether the type holds it.
func (n Number) AppendNumber(dst, text []byte) (_ []byte, ok bool) {
	x, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		return dst, false
	}
	u := uint64(int64(x))
	if n.Float {
		u = n.floatBits(x)
	}
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], n.inOrder(u))
	var buffer [32]byte
	back, err := strconv.ParseFloat(string(n.AppendText(buffer[:0], word[:])), 64)
	same := back == x || math.IsNaN(back) && math.IsNaN(x)
	return append(dst, word[:n.Size]...), err == nil && same
}
