package parquet

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/tabular"
)

const (
	// maxRow is generous, since a large value is in memory with its page already,
	// and a model's runaway reply should cost only its own grade.
	maxRow = 128 << 20
	// maxVector bounds a batch, which may end with a step of the largest rows.
	maxVector = tabular.BatchSize + maxStep*maxRow
)

var errLargeRow = fmt.Errorf("a row is over the limit of %d MiB", maxRow>>20)

// A vector holds one leaf's part of some rows.
type vector struct {
	leaf *node
	// unread says that the table has been narrowed to others, and that it holds nothing.
	unread bool
	// rep and def are the levels, unless the leaf has none of that kind.
	rep, def []byte
	// data is the values. If their size varies, ends says where each does.
	data []byte
	ends []int32
	// starts has the place of each row, and that after the last, once it is needed.
	starts []place
}

// A place counts the levels and the values before it in a vector.
type place struct{ level, value int32 }

// size counts the keys too, which JSON repeats for each item of a list.
func (v *vector) size() int {
	items := min(int64(len(v.rep))*int64(1+v.leaf.keys), maxVector)
	return int(items) + len(v.def) + len(v.data) + 4*len(v.ends)
}

// row returns where row i starts and ends.
func (v *vector) row(i int) (start, end place) {
	if v.unread {
		panic("parquet: a column that was left unread is asked for")
	}
	if v.leaf.def == 0 {
		return place{int32(i), int32(i)}, place{int32(i + 1), int32(i + 1)}
	}
	if len(v.starts) == 0 {
		v.findRows()
	}
	return v.starts[i], v.starts[i+1]
}

func (v *vector) findRows() {
	var at place
	for int(at.level) < len(v.def) {
		v.starts = append(v.starts, at)
		if v.leaf.rep == 0 {
			if v.def[at.level] == v.leaf.def {
				at.value++
			}
			at.level++
			continue
		}
		n := 1 + bytes.IndexByte(v.rep[at.level+1:], 0)
		if n == 0 {
			n = len(v.rep[at.level:])
		}
		at.value += int32(bytes.Count(v.def[at.level:][:n], []byte{v.leaf.def}))
		at.level += int32(n)
	}
	v.starts = append(v.starts, at)
}

// values returns the bytes of the values from one up to another.
func (v *vector) values(from, to int32) []byte {
	if width := int32(v.leaf.width); width > 0 {
		return v.data[from*width : to*width]
	}
	return v.data[v.ends[from]:v.ends[to]]
}

// rows are the [tabular.Rows] of a Parquet file.
type rows struct {
	schema  *schema
	vectors []vector
	n       int

	text, word []byte
	cursors    []cursor
	// visited has the values in the last JSON text, in order.
	visited []valueRef
	edits   map[valueRef][]byte
}

type valueRef struct {
	leaf  int
	value int32
}

func (r *rows) reset(s *schema) {
	r.schema, r.n = s, 0
	r.vectors = slices.Grow(r.vectors[:0], len(s.leaves))[:len(s.leaves)]
	for i, leaf := range s.leaves {
		v := &r.vectors[i]
		*v = vector{
			leaf: leaf, rep: v.rep[:0], def: v.def[:0], starts: v.starts[:0],
			data: slices.Grow(v.data[:0], 1), ends: append(v.ends[:0], 0),
		}
	}
}

func (r *rows) Len() int { return r.n }

func (r *rows) Size() (size int) {
	for i := range r.vectors {
		size += r.vectors[i].size()
	}
	return size
}

func (r *rows) Text(i, column int) []byte {
	n := r.schema.nodes[column]
	if n.isNested() {
		return r.json(i, n)
	}
	v := &r.vectors[n.first]
	start, end := v.row(i)
	switch value := v.values(start.value, end.value); {
	case start.value == end.value:
		return nil
	case n.appendText == nil:
		return value
	default:
		r.text = n.appendText(r.text[:0], value)
		return r.text
	}
}

func (r *rows) AppendNumbers(dst []byte, i, column int) ([]byte, int, error) {
	n := r.schema.nodes[column]
	v := &r.vectors[n.first]
	start, end := v.row(i)
	number, levels := v.leaf.number, end.level-start.level
	width := int(levels)
	if v.leaf.rep > 1 {
		width = innerLength(v.rep[start.level:end.level], v.leaf.rep)
	}
	switch {
	case levels == 1 && start.value == end.value:
		return dst, 0, tabular.ErrNull
	case v.leaf.byteList:
		number = tabular.Number{Size: 1, Unsigned: true}
		return number.AppendTokens(dst, v.values(start.value, end.value)), 1, nil
	case width == 0:
		return dst, 0, tabular.ErrRagged
	case levels == end.value-start.value:
		return number.AppendTokens(dst, v.values(start.value, end.value)), width, nil
	}
	for _, def := range v.def[start.level:end.level] {
		if def < v.leaf.def {
			dst = append(dst, tabular.NullCell)
		} else {
			dst = number.AppendTokens(dst, v.values(start.value, start.value+1))
			start.value++
		}
	}
	return dst, width, nil
}

// innerLength returns the length of the innermost lists of a row, or 0 if they differ.
func innerLength(rep []byte, innermost uint8) int {
	length := 1
	for length < len(rep) && rep[length] == innermost {
		length++
	}
	lists := 0
	for at := 0; at < len(rep) && rep[at] < innermost; at += length {
		lists++
	}
	if lists*length != len(rep) || bytes.Count(rep, []byte{innermost}) != len(rep)-lists {
		return 0
	}
	return length
}
