package npy

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/gridmill/gridmill/internal/tabular"
)

// Parts implements [tabular.Parted].
func (w *spoolWriter) Parts() (parts []tabular.Part) {
	offset := 0
	for _, layout := range w.layouts {
		part := Part{stored: layout, offset: offset, notes: w.notes}
		if descr, ok := layout.descr.(string); ok {
			part.scalar, _ = parseScalar(descr)
		}
		parts = append(parts, part)
		offset += layout.rowSize()
	}
	return parts
}

// LeftOut implements [tabular.Partial].
func (w *spoolWriter) LeftOut() []string { return w.leftOut }

// A Part is the [tabular.Part] of an array.
type Part struct {
	stored Layout
	scalar scalar // zero if its elements are records
	offset int
	notes  []note // of its archive
}

// InCopy implements [tabular.Part].
func (p Part) InCopy() tabular.Part {
	p.stored.notes = p.notes
	return p
}

// isText reports whether each row is one string. Those are written as wide as they
// need to be, so that a new value always fits.
func (p Part) isText() bool { return p.scalar.kind == 'U' && len(p.stored.shape) == 0 }

// Layout returns that of a new array for the part's values.
func (p Part) Layout(name string) Layout {
	if p.isText() {
		return Layout{name: name, notes: p.stored.notes}
	}
	layout := p.stored
	layout.name = name
	return layout
}

// Name implements [tabular.Part].
func (p Part) Name() string { return p.stored.name }

// Matches implements [tabular.Part].
func (p Part) Matches(other tabular.Part) bool {
	q, ok := other.(Part)
	if !ok || !slices.Equal(p.stored.shape, q.stored.shape) {
		return false
	}
	return p.isText() && q.isText() ||
		bytes.Equal(appendLiteral(nil, p.stored.descr), appendLiteral(nil, q.stored.descr))
}

// AppendFrom implements [tabular.Part].
func (p Part) AppendFrom(dst, row []byte) []byte {
	value := row[p.offset:][:p.stored.rowSize()]
	if !p.isText() {
		return append(dst, value...)
	}
	head := len(dst)
	dst = p.scalar.appendText(AppendText(dst, nil), value)
	binary.LittleEndian.PutUint32(dst[head:], uint32(len(dst)-head-TextHead))
	return dst
}

// AppendValue implements [tabular.Part]. It pads a list with zeros.
func (p Part) AppendValue(dst, text []byte) (_ []byte, ok bool) {
	end := len(dst) + p.stored.rowSize()
	isList := len(p.stored.shape) > 0
	switch {
	case p.isText():
		return AppendText(dst, text), true
	case p.scalar.kind == 'S' && !isList:
		dst = append(dst, text...)
	case p.scalar.number.Size == 0:
		return dst, false
	case len(text) == 0 && !isList && p.scalar.number.Float:
		return p.scalar.number.AppendNumber(dst, []byte("NaN"))
	case isList && len(text) == int(p.stored.shape.Count()) && text[0] != '[':
		for _, digit := range text { // or a point, for 0
			if dst, ok = p.scalar.number.AppendNumber(dst, []byte{max(digit, '0')}); !ok {
				return dst, false
			}
		}
	default:
		for number := range tabular.Scalars(text) {
			if dst, ok = p.scalar.number.AppendNumber(dst, number); !ok {
				return dst, false
			}
		}
	}
	if len(dst) > end {
		return dst, false
	}
	return append(dst, make([]byte, end-len(dst))...), true
}
