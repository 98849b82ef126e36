package solver

import (
	"bytes"
	"fmt"
)

// CopyFrom makes b a copy of another board. It reuses b's memory.
func (b *Board) CopyFrom(other Board) {
	b.Shape, b.Cells = other.Shape, append(b.Cells[:0], other.Cells...)
	if other.Marks == nil {
		b.Marks = nil
	} else {
		b.Marks = append(b.Marks[:0], other.Marks...)
	}
}

// MarshalText writes [Board.String]. Boxes that are on end stand before it, as in "3x2:".
func (b Board) MarshalText() (text []byte, _ error) {
	if rows, columns := b.Shape.BoxRows(), b.Shape.BoxColumns(); rows > columns {
		text = fmt.Appendf(text, "%dx%d:", rows, columns)
	}
	return b.Append(text, Symbols, '.'), nil
}

// UnmarshalText is the inverse of [Board.MarshalText].
func (b *Board) UnmarshalText(text []byte) (err error) {
	box, cells, onEnd := bytes.Cut(text, []byte(":"))
	if !onEnd {
		cells = text
	}
	*b, err = ParseBoard(string(cells))
	if err != nil || !onEnd {
		return err
	}
	b.Shape = b.Shape.Transposed()
	if string(box) != fmt.Sprintf("%dx%d", b.Shape.BoxRows(), b.Shape.BoxColumns()) {
		return fmt.Errorf("%d cells have no boxes of %.10q", len(b.Cells), box)
	}
	return nil
}
