package npy

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/internal/tabular"
)

// rows are the [tabular.Rows] of arrays, whose elements stand in C's order.
type rows struct {
	columns []column
	sizes   []int
	data    [][]byte // of each array
	n       int

	text, word []byte
}

func (r *rows) Len() int { return r.n }

func (r *rows) Size() (size int) {
	for _, data := range r.data {
		size += len(data)
	}
	return size
}

func (r *rows) value(i int, c *column) []byte {
	return r.data[c.array][i*r.sizes[c.array]+c.offset:][:c.size()]
}

func (f *field) typ() tabular.Type {
	switch {
	case len(f.shape) > 0:
		return tabular.JSON
	case f.scalar.isString():
		return tabular.Text
	case f.scalar.kind == 'b':
		return tabular.Boolean
	}
	return f.scalar.number.Type()
}

func (r *rows) Text(i, column int) []byte {
	c := &r.columns[column]
	if r.text == nil {
		r.text = []byte{} // an empty string is no null
	}
	if len(c.shape) == 0 {
		r.text = c.scalar.appendText(r.text[:0], r.value(i, c))
	} else {
		r.text = r.appendJSON(r.text[:0], r.value(i, c), c.scalar, c.shape)
	}
	return r.text
}

func (s scalar) appendText(dst, data []byte) []byte {
	switch s.kind {
	case 'S':
		return append(dst, bytes.TrimRight(data, "\x00")...)
	case 'U':
		for data = data[:(len(bytes.TrimRight(data, "\x00"))+3)&^3]; len(data) > 0; data = data[4:] {
			dst = utf8.AppendRune(dst, rune(s.order.Uint32(data)))
		}
		return dst
	case 'b':
		return strconv.AppendBool(dst, data[0] != 0)
	}
	return s.number.AppendText(dst, data)
}

// putText is the inverse of appendText for a string. It fills data.
func (s scalar) putText(data, text []byte) {
	clear(data)
	if s.kind == 'S' {
		copy(data, text)
		return
	}
	for ; len(text) > 0 && len(data) > 0; data = data[4:] {
		r, size := utf8.DecodeRune(text)
		s.order.PutUint32(data, uint32(r))
		text = text[size:]
	}
}

func (r *rows) appendJSON(dst, data []byte, s scalar, dims Shape) []byte {
	switch {
	case len(dims) > 0:
		dst = append(dst, '[')
		for at, size := 0, len(data)/max(int(dims[0]), 1); at < len(data); at += size {
			if at > 0 {
				dst = append(dst, ',')
			}
			dst = r.appendJSON(dst, data[at:at+size], s, dims[1:])
		}
		return append(dst, ']')
	case s.isString():
		r.word = s.appendText(r.word[:0], data)
		return safetext.AppendJSON(dst, r.word)
	case s.kind == 'b':
		return s.appendText(dst, data)
	}
	return s.number.AppendJSON(dst, data)
}

func (r *rows) AppendNumbers(dst []byte, i, column int) ([]byte, int, error) {
	c, width := &r.columns[column], 1
	if n := len(c.shape); n > 0 {
		width = int(c.shape[n-1])
	}
	return c.scalar.number.AppendTokens(dst, r.value(i, c)), width, nil
}

func (r *rows) Fits(i int, change tabular.Change) bool {
	switch c := &r.columns[change.Column]; {
	case change.Numbers != nil:
		return len(change.Numbers) == int(c.shape.Count())
	case !c.scalar.isString():
		return false
	case len(c.shape) > 0:
		return tabular.IsEdit(r.Text(i, change.Column), change.Text)
	case c.scalar.kind == 'U':
		return utf8.RuneCount(change.Text) <= c.scalar.chars()
	default:
		return len(change.Text) <= c.scalar.size
	}
}

// AppendRow appends the row of each array in turn.
func (r *rows) AppendRow(dst []byte, i int, changes []tabular.Change) []byte {
	for a, size := range r.sizes {
		start := len(dst)
		dst = append(dst, r.data[a][i*size:][:size]...)
		for _, change := range changes {
			if c := &r.columns[change.Column]; c.array == a {
				r.apply(dst[start+c.offset:][:c.size()], i, change)
			}
		}
	}
	return dst
}

func (r *rows) apply(data []byte, i int, change tabular.Change) {
	switch c := &r.columns[change.Column]; {
	case change.Numbers != nil:
		c.scalar.number.PutTokens(data, change.Numbers)
	case len(c.shape) == 0:
		c.scalar.putText(data, change.Text)
	default:
		for at, text := range tabular.Edits(r.Text(i, change.Column), change.Text) {
			c.scalar.putText(data[at*c.scalar.size:][:c.scalar.size], text)
		}
	}
}
