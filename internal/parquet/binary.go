package parquet

import (
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/internal/tabular"
)

// binaryScalar is for bytes that the file does not call text. Where they are plain
// ASCII they are their own text, and any other is written as \xFF, as in DuckDB.
var binaryScalar = scalar{meaning: "bytes", binary: true, appendText: appendEscaped}

func appendEscaped(dst, value []byte) []byte {
	dst = slices.Grow(dst, len(value)+1) // never nil, which is a null
	for _, c := range value {
		isPlain := ' ' <= c && c <= '~' && c != '\\'
		if isPlain || c == '\t' || c == '\n' || c == '\r' {
			dst = append(dst, c)
		} else {
			const digits = "0123456789ABCDEF"
			dst = append(dst, '\\', 'x', digits[c>>4], digits[c&15])
		}
	}
	return dst
}

// unescape is the inverse of appendEscaped.
func unescape(text []byte) (value []byte) {
	for len(text) > 0 {
		c, size := text[0], 1
		if len(text) >= 4 && string(text[:2]) == `\x` {
			if n, err := strconv.ParseUint(string(text[2:4]), 16, 8); err == nil {
				c, size = byte(n), 4
			}
		}
		value = append(value, c)
		text = text[size:]
	}
	return value
}

// judgeBytes makes lists of numbers of a binary column whose first value is an
// array of small ones, as NumPy's tobytes gives it. Either way no byte is lost.
func (n *node) judgeBytes(first []byte) {
	const fewest = 16 // a hash of this size is all below a space once in 2⁴⁸
	if len(first) >= fewest && slices.Max(first) < ' ' {
		n.scalar = scalar{
			typ: tabular.JSON, meaning: n.meaning, byteList: true, appendText: appendByteList,
		}
	}
}

func appendByteList(dst, value []byte) []byte {
	dst = append(dst, '[')
	for i, c := range value {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = strconv.AppendUint(dst, uint64(c), 10)
	}
	return append(dst, ']')
}

// fromText returns the value of a leaf that holds text or bytes.
func (n *node) fromText(text []byte) (value []byte, ok bool) {
	if n.binary {
		text = unescape(text)
	}
	return text, (n.binary || n.appendText == nil) && n.hasRoom(len(text))
}

func (n *node) hasRoom(size int) bool { return n.width == 0 || n.width == size }
