package parquet

import (
	"encoding/binary"
	"slices"

	"github.com/gridmill/gridmill/internal/tabular"
)

func (r *rows) Fits(i int, change tabular.Change) bool {
	n := r.schema.nodes[change.Column]
	v := &r.vectors[n.first]
	start, _ := v.row(i)
	switch {
	case n.parentDef > 0 && v.def[start.level] < n.parentDef: // its struct is null
		return false
	case change.Numbers != nil && n.byteList:
		return n.hasRoom(len(change.Numbers))
	case change.Numbers != nil:
		return v.leaf.rep <= 2 || r.keepsLevels(i, change)
	case n.isNested():
		return tabular.IsEdit(r.json(i, n), change.Text)
	}
	_, ok := n.fromText(change.Text)
	return ok
}

// keepsLevels reports whether a change of numbers finds as many in their places.
func (r *rows) keepsLevels(i int, change tabular.Change) bool {
	v := &r.vectors[r.schema.nodes[change.Column].first]
	start, end := v.row(i)
	n := int32(len(change.Numbers))
	if end.level-start.level != n || end.value-start.value != n {
		return false
	}
	if v.leaf.rep < 2 {
		return true
	}
	width := innerLength(v.rep[start.level:end.level], v.leaf.rep)
	return width == 1 || width == int(n) || width == change.Width
}

// AppendRow appends each leaf's part of the row, as [writer.Write] describes.
func (r *rows) AppendRow(dst []byte, i int, changes []tabular.Change) []byte {
	r.findEdits(i, changes)
	for leaf := range r.vectors {
		v := &r.vectors[leaf]
		if v.unread {
			dst = v.leaf.appendNothing(dst)
			continue
		}
		at := slices.IndexFunc(changes, func(c tabular.Change) bool {
			n := r.schema.nodes[c.Column]
			return n.first == leaf && (c.Numbers != nil || !n.isNested())
		})
		switch start, end := v.row(i); {
		case at < 0:
			dst = r.appendValues(v.appendLevels(dst, start, end), leaf, start.value, end.value)
		case changes[at].Numbers == nil:
			value, _ := v.leaf.fromText(changes[at].Text) // it fits
			dst = v.leaf.appendValue(v.leaf.appendNewLevels(dst, 1, 1), value)
		case v.leaf.byteList:
			dst = v.leaf.appendValue(v.leaf.appendNewLevels(dst, 1, 1), changes[at].Numbers)
		case r.keepsLevels(i, changes[at]):
			dst = v.leaf.appendNumbers(v.appendLevels(dst, start, end), changes[at].Numbers)
		default:
			dst = v.leaf.appendNewLevels(dst, len(changes[at].Numbers), changes[at].Width)
			dst = v.leaf.appendNumbers(dst, changes[at].Numbers)
		}
	}
	return dst
}

// appendNothing appends a part that only holds the leaf's place in a row.
func (n *node) appendNothing(dst []byte) []byte {
	switch {
	case n.rep > 0:
		return append(dst, 1, 0, 0)
	case n.def > 0:
		return AppendNull(dst)
	case n.width == 0:
		return appendSized(dst, nil)
	}
	return append(dst, make([]byte, n.width)...)
}

func (v *vector) appendLevels(dst []byte, start, end place) []byte {
	if v.leaf.rep > 0 {
		dst = append(binary.AppendUvarint(dst, uint64(end.level-start.level)),
			v.rep[start.level:end.level]...)
	}
	if v.leaf.def > 0 {
		dst = append(dst, v.def[start.level:end.level]...)
	}
	return dst
}

// appendNewLevels appends the levels of so many values. In a list of lists they
// stand width to a list.
func (n *node) appendNewLevels(dst []byte, values, width int) []byte {
	if n.rep > 0 {
		dst = append(binary.AppendUvarint(dst, uint64(values)), 0)
		for i := 1; i < values; i++ {
			dst = append(dst, min(n.rep, byte(1+min(i%width, 1))))
		}
	}
	for ; n.def > 0 && values > 0; values-- {
		dst = append(dst, n.def)
	}
	return dst
}

func (n *node) appendValue(dst, value []byte) []byte {
	if n.width == 0 {
		return appendSized(dst, value)
	}
	return append(dst, value...)
}

func (n *node) appendNumbers(dst, numbers []byte) []byte {
	start, size := len(dst), n.width*len(numbers)
	dst = slices.Grow(dst, size)[:start+size]
	n.number.PutTokens(dst[start:], numbers)
	return dst
}

// findEdits finds the values that the changes of lists and structs replace.
func (r *rows) findEdits(i int, changes []tabular.Change) {
	clear(r.edits)
	if r.edits == nil {
		r.edits = map[valueRef][]byte{}
	}
	for _, change := range changes {
		if n := r.schema.nodes[change.Column]; change.Numbers == nil && n.isNested() {
			for at, text := range tabular.Edits(r.json(i, n), change.Text) {
				r.edits[r.visited[at]] = text
			}
		}
	}
}

func (r *rows) appendValues(dst []byte, leaf int, from, to int32) []byte {
	v := &r.vectors[leaf]
	if v.leaf.width > 0 && len(r.edits) == 0 {
		return append(dst, v.values(from, to)...)
	}
	for ; from < to; from++ {
		value := v.values(from, from+1)
		text, edited := r.edits[valueRef{leaf, from}]
		if changed, ok := v.leaf.fromText(text); edited && ok {
			value = changed
		}
		dst = v.leaf.appendValue(dst, value)
		if edited && v.leaf.number.Size > 0 {
			v.leaf.number.PutText(dst[len(dst)-len(value):], text)
		}
	}
	return dst
}
