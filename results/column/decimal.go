package column

import (
	"encoding/binary"
	"math"
	"strconv"
)

// appendCount appends n in decimal. A row has four numbers, and strconv would
// take as long over them as the solver takes over an easy puzzle.
func appendCount(dst []byte, n int64) []byte {
	if uint64(n) < 10 {
		return append(dst, '0'+byte(n))
	}
	return appendDigits(dst, n)
}

func appendDigits(dst []byte, n int64) []byte {
	switch u := uint64(n); {
	case u < 1e3:
		return appendFirst(dst, u)
	case u < 1e6:
		return appendThree(appendFirst(dst, u/1e3), u%1e3)
	case u < 1e9:
		return appendThree(appendThree(appendFirst(dst, u/1e6), u/1e3%1e3), u%1e3)
	}
	return strconv.AppendInt(dst, n, 10)
}

// threes has the digits of each number below 1,000, as a little-endian word. Its last
// byte counts the leading zeros.
var threes = func() (words [1000]uint32) {
	for n := range uint32(len(words)) {
		words[n] = ('0' + n/100) | ('0'+n/10%10)<<8 | ('0'+n%10)<<16
		if n < 10 {
			words[n] |= 2 << 24
		} else if n < 100 {
			words[n] |= 1 << 24
		}
	}
	return words
}()

func appendFirst(dst []byte, n uint64) []byte {
	zeros := threes[n] >> 24
	return binary.LittleEndian.AppendUint32(dst, threes[n]>>(8*zeros&31))[:len(dst)+3-int(zeros)]
}

func appendThree(dst []byte, n uint64) []byte {
	return binary.LittleEndian.AppendUint32(dst, threes[n])[:len(dst)+3]
}

// ParseCount reads a whole number without a sign, in a fifth of strconv's time.
func ParseCount(text []byte) (n int64, ok bool) {
	for _, c := range text {
		digit := int64(c - '0')
		if digit > 9 || n > (math.MaxInt64-digit)/10 {
			return 0, false
		}
		n = 10*n + digit
	}
	return n, len(text) > 0
}
