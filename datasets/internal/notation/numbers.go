package notation

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

// Numbers is a grid as the numbers that stand for its cells.
type Numbers struct {
	// Joined says that they are one run of 81 digits.
	Joined bool
	count  int
	values [cells.Most]byte
}

// Values returns the numbers as package tokens holds them.
func (n *Numbers) Values() []byte { return n.values[:n.count] }

// Find reports whether a text is as many whole numbers as a grid has cells, with only
// punctuation around them. A word for a missing value, such as null, counts as -1.
func (n *Numbers) Find(text []byte) bool { return n.find(text, nil) }

// find also adds their places to m, unless that is nil.
func (n *Numbers) find(text []byte, m *cells.Map) bool {
	var rows cells.RowEnds
	n.Joined, n.count = false, 0
	for at := 0; at < len(text); {
		value, size := readNumber(text[at:])
		switch {
		case size == 0 && isMarkOrLetter(text, at):
			return false
		case size == 0:
			at++
			continue
		case size == solver.NumCells && n.count == 0 && text[at] != '-':
			for c := range size {
				n.values[c] = text[at+c] - '0'
			}
			if m != nil {
				*m = m.AddRun(at, size)
			}
			n.Joined, n.count = true, size
			return !bytes.ContainsAny(text[at+size:], "0123456789")
		case n.count == cells.Most:
			return false
		}
		if m != nil {
			*m = append(*m, cells.Span{Start: at, End: at + size})
		}
		n.values[n.count] = tabular.IntCell(value)
		n.count, at = n.count+1, at+size
		if at < len(text) && text[at] == '.' {
			at = len(text) - len(bytes.TrimLeft(text[at+1:], "0"))
		}
		if at < len(text) && cells.Is(text[at]) {
			return false
		} else if at < len(text) && text[at] == ']' {
			rows.Add(n.count)
		}
	}
	size := cells.SizeOf(n.count)
	return size > 0 && rows.Fit(size)
}

// IsNumbers reports whether a text is 81 numbers, or those of another grid with an offset.
func IsNumbers(text []byte) bool {
	var n Numbers
	return n.Find(text) && (n.count == solver.NumCells || n.Offset(nil) != 0)
}

// Offset is [Offset] for one grid.
func (n *Numbers) Offset(asked *int) int { return Offset([][]byte{n.Values()}, n.Joined, asked) }

// readNumbers reads a field with the format's offset, if it is [Numbers].
func (f Format) readNumbers(g *cells.Grid, field []byte) (isNumbers bool, err error) {
	var n Numbers
	if !n.Find(field) {
		return false, nil
	}
	bad := g.SetNumbers(n.Values(), f.Offset)
	if bad < 0 {
		return true, nil
	}
	var m cells.Map
	n.find(field, &m)
	f.Size = g.Size()
	return true, fmt.Errorf("%w%s", cells.BadToken(m[bad].In(field), f.Size, bad), f.Describe())
}

// readNumber reads the number at the start of text. Its size is 0 if there is none.
func readNumber(text []byte) (value int64, size int) {
	if text[0]|0x20 == 'n' {
		for _, size := range [...]int{len("null"), len("NaN")} {
			if len(text) >= size && cells.IsNamedBlank(text[:size]) {
				return -1, size
			}
		}
	}
	digits := bytes.TrimPrefix(text, []byte("-"))
	for ; size < len(digits) && '0' <= digits[size] && digits[size] <= '9'; size++ {
		value = min(10*value+int64(digits[size]-'0'), 1000)
	}
	if size > 0 && len(digits) < len(text) {
		return -value, size + 1
	}
	return value, size
}

// isMarkOrLetter reports whether a blank or a letter stands at an offset, other than in an escape.
func isMarkOrLetter(text []byte, at int) bool {
	return cells.Is(text[at]) || isLetter(text[at]) && text[max(at-1, 0)] != '\\'
}

// blankAmong returns how a text, which has numbers at some places, writes a blank.
func blankAmong(places cells.Map, text []byte, offset int) string {
	for _, at := range places {
		if word := at.In(text); offset == -1 && cells.IsNamedBlank(word) {
			return string(word)
		}
	}
	return strconv.Itoa(offset)
}

// Offset returns the cell offset of some grids. Strings of 81 digits have one only
// if it is asked for, and the digits bear it out.
func Offset(values [][]byte, joined bool, asked *int) int {
	if len(values) == 0 || joined && asked == nil {
		return 0
	}
	var tally tokens.Tally
	for _, stored := range values {
		tally.Add(stored)
	}
	if joined && tally.Offset(nil) != *asked {
		return 0
	}
	return tally.Offset(asked)
}
