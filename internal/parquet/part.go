package parquet

import (
	"slices"

	"github.com/gridmill/gridmill/internal/tabular"
)

// Parts implements [tabular.Parted].
func (w *writer) Parts() (parts []tabular.Part) {
	for _, n := range w.schema.nodes[0].children {
		parts = append(parts, Part{schema: w.schema, node: n})
	}
	return parts
}

// A Part is the [tabular.Part] of a column of an existing file, whose values can go to
// a new one as they are.
type Part struct {
	schema *schema
	node   *node
	inCopy bool // the new file keeps what pandas notes of it
}

// Name implements [tabular.Part].
func (p Part) Name() string { return p.node.element.Name }

// Type returns the type for the values that [Part.AppendFrom] gives.
func (p Part) Type() Type {
	last := p.schema.leaves[p.node.end-1]
	elements := slices.Clone(p.schema.elements[p.node.id : last.id+1])
	for i := range elements {
		elements[i].FieldID = 0 // they need not be unique among the columns of the new file
	}
	return Type{elements, &p}
}

// Matches implements [tabular.Part].
func (p Part) Matches(other tabular.Part) bool {
	part, ok := other.(Part)
	return ok && p.node.key() == part.node.key()
}

// InCopy implements [tabular.Part].
func (p Part) InCopy() tabular.Part {
	p.inCopy = true
	return p
}

// AppendFrom implements [tabular.Part].
func (p Part) AppendFrom(dst, row []byte) []byte {
	for i, leaf := range p.schema.leaves[:p.node.end] {
		_, _, end, _ := measurePart(leaf, row)
		if i >= p.node.first {
			dst = append(dst, row[:end]...)
		}
		row = row[end:]
	}
	return dst
}

// AppendValue implements [tabular.Part].
func (p Part) AppendValue(dst, text []byte) (_ []byte, ok bool) {
	leaf := p.schema.leaves[p.node.first]
	switch {
	case p.node.end > p.node.first+1:
		return dst, false
	case len(text) == 0 && p.node.def > 0 && leaf.rep > 0:
		return append(dst, 1, 0, 0), true
	case len(text) == 0 && p.node.def > 0:
		return AppendNull(dst), true
	case leaf.rep == 2 && leaf.number.Size > 0:
		return p.appendTriples(dst, leaf, slices.Collect(tabular.Scalars(text)))
	case p.node.isNested():
		return dst, false
	case leaf.number.Size > 0:
		return leaf.number.AppendNumber(leaf.appendNewLevels(dst, 1, 1), text)
	}
	value, ok := leaf.fromText(text)
	return leaf.appendValue(leaf.appendNewLevels(dst, 1, 1), value), ok
}

func (p Part) appendTriples(dst []byte, leaf *node, numbers [][]byte) (_ []byte, ok bool) {
	if len(numbers) == 0 {
		return append(dst, 1, 0, p.node.def), true
	}
	dst = leaf.appendNewLevels(dst, len(numbers), 3)
	for _, number := range numbers {
		if dst, ok = leaf.number.AppendNumber(dst, number); !ok {
			break
		}
	}
	return dst, ok
}
