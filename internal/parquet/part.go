package parquet

import (
	"encoding/binary"
	"slices"

	"github.com/gridmill/gridmill/internal/tabular"
)

// Parts implements [tabular.Parted].
func (w *writer) Parts() (parts []tabular.Part) {
	for _, n := range w.schema.nodes[0].children {
		parts = append(parts, Part{&Stored{schema: w.schema, node: n}})
	}
	return parts
}

// A Part is the [tabular.Part] of a stored column.
type Part struct{ *Stored }

// Name implements [tabular.Part].
func (p Part) Name() string { return p.node.element.Name }

// Matches implements [tabular.Part].
func (p Part) Matches(other tabular.Part) bool {
	part, ok := other.(Part)
	return ok && p.Stored.Matches(part.Stored)
}

// InCopy implements [tabular.Part].
func (p Part) InCopy() tabular.Part {
	return Part{&Stored{schema: p.schema, node: p.node, inCopy: true}}
}

// AppendFrom implements [tabular.Part].
func (p Part) AppendFrom(dst, row []byte) []byte { return append(dst, p.In(row)...) }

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
	dst = binary.AppendUvarint(dst, uint64(len(numbers)))
	for i := range numbers {
		dst = append(dst, byte(min(i, 1)+min(i%3, 1)))
	}
	for range numbers {
		dst = append(dst, leaf.def)
	}
	for _, number := range numbers {
		if dst, ok = leaf.number.AppendNumber(dst, number); !ok {
			break
		}
	}
	return dst, ok
}
