package typed

import (
	"bytes"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/tabular"
)

func (s *syntax) Rewrite(dst []byte, b *cutter.Batch, i int, e *notation.Edit) []byte {
	b.Changes, b.Changed = b.Changes[:0], b.Changed[:0]
	for column := 0; column < len(s.columns); column++ {
		c, before := &s.columns[column], len(b.Changes)
		switch {
		case c.holdsNumbers():
			s.changeNumbers(b, i, column, e)
		case !c.Numbers && (c.Type == tabular.Text || c.Type == tabular.JSON):
			s.changeText(b, i, column, e)
		case column == s.solution && e.Fill:
			e.Leave(column)
		}
		misfits := func(change tabular.Change) bool { return !b.Rows.Fits(i, change) }
		if slices.ContainsFunc(b.Changes[before:], misfits) {
			b.Changes = b.Changes[:before]
			e.Leave(column)
		}
		column += max(c.spread-1, 0)
	}
	return b.Rows.AppendRow(dst, i, b.Changes)
}

func (s *syntax) changeText(b *cutter.Batch, i, column int, e *notation.Edit) {
	old, start := s.Field(b, i, column), len(b.Changed)
	b.Changed = e.AppendText(b.Changed, column, old)
	if !bytes.Equal(b.Changed[start:], old) {
		b.Changes = append(b.Changes, tabular.Change{
			Column: s.columns[column].ID, Text: b.Changed[start:],
		})
	}
}

func (s *syntax) changeNumbers(b *cutter.Batch, i, column int, e *notation.Edit) {
	c, start := &s.columns[column], len(b.Changed)
	var g cells.Grid
	switch err := s.Grid(b, i, column, &g); {
	case err == nil && e.Match(&g):
		if !e.Grid(column, &g) {
			return
		}
		b.Changed = append(b.Changed, b.Scratch...)
	case column == s.solution && e.Fill:
		g.Set(*e.Solution, "")
		b.Changed = append(b.Changed, make([]byte, g.Len())...)
	case errors.Is(err, cells.ErrEmpty):
		return
	case column != s.solution && !cells.ResemblesNumbers(b.Scratch, c.offset):
		return
	default:
		e.Leave(column)
		return
	}
	stored := b.Changed[start:]
	tokens.Write(stored, g.Board().Cells, c.offset)
	if c.spread > 0 {
		s.changeSpread(b, i, column, stored)
	} else {
		b.Changes = append(b.Changes, tabular.Change{Column: c.ID, Numbers: stored, Width: g.Size()})
	}
}
