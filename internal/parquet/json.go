package parquet

import (
	"slices"

	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/internal/tabular"
)

// A cursor goes through one leaf's part of a row.
type cursor struct {
	*vector
	at, end place
}

func (c *cursor) isDone() bool { return c.at.level >= c.end.level }

// has reports whether a node on the leaf's path is present at the cursor. In a
// damaged file one leaf may run out before the others.
func (c *cursor) has(def uint8) bool {
	return !c.isDone() && (def == 0 || c.def[c.at.level] >= def)
}

// json puts a list or a struct together again from its leaves. It returns nil for a null.
func (r *rows) json(i int, n *node) []byte {
	r.cursors = slices.Grow(r.cursors[:0], len(r.vectors))[:len(r.vectors)]
	r.visited = r.visited[:0]
	for leaf := n.first; leaf < n.end; leaf++ {
		c := &r.cursors[leaf]
		c.vector = &r.vectors[leaf]
		c.at, c.end = c.row(i)
	}
	present := n.def
	if n.repeated {
		present-- // an empty list is no null
	}
	if !r.cursors[n.first].has(present) {
		return nil
	}
	r.text = r.appendField(r.text[:0], n)
	return r.text
}

// appendField appends a node whose parent is present, with all its repetitions.
func (r *rows) appendField(dst []byte, n *node) []byte {
	first := &r.cursors[n.first]
	if !first.has(n.def) {
		for leaf := n.first; leaf < n.end; leaf++ {
			r.cursors[leaf].at.level++
		}
		if n.repeated {
			return append(dst, "[]"...)
		}
		return append(dst, "null"...)
	}
	if !n.repeated {
		return r.appendItem(dst, n)
	}
	dst = r.appendItem(append(dst, '['), n)
	for first.has(n.def) && first.rep[first.at.level] == n.rep {
		dst = r.appendItem(append(dst, ','), n)
	}
	return append(dst, ']')
}

// appendItem appends one occurrence of a node, which is present.
func (r *rows) appendItem(dst []byte, n *node) []byte {
	switch {
	case n.children == nil:
		return r.appendLeaf(dst, n)
	case n.wrapper:
		return r.appendField(dst, n.children[0])
	}
	before := byte('{')
	for _, child := range n.children {
		dst = append(safetext.AppendJSON(append(dst, before), []byte(child.element.Name)), ':')
		dst, before = r.appendField(dst, child), ','
	}
	return append(dst, '}')
}

func (r *rows) appendLeaf(dst []byte, leaf *node) []byte {
	c := &r.cursors[leaf.first]
	value := c.values(c.at.value, c.at.value+1)
	r.visited = append(r.visited, valueRef{leaf.first, c.at.value})
	c.at = place{c.at.level + 1, c.at.value + 1}
	switch {
	case leaf.number.Size > 0:
		return leaf.number.AppendJSON(dst, value)
	case leaf.appendText == nil:
		return safetext.AppendJSON(dst, value)
	case leaf.typ == tabular.Text:
		r.word = leaf.appendText(r.word[:0], value)
		return safetext.AppendJSON(dst, r.word)
	}
	return leaf.appendText(dst, value)
}
