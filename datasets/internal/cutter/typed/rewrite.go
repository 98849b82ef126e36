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
	"github.com/gridmill/gridmill/solver"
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
		if slices.ContainsFunc(b.Changes[before:], func(change tabular.Change) bool { return !b.Rows.Fits(i, change) }) {
			b.Changes = b.Changes[:before]
			e.Leave(column)
		}
		if c.spread {
			column += solver.NumCells - 1
		}
	}
	return b.Rows.AppendRow(dst, i, b.Changes)
}

func (s *syntax) changeText(b *cutter.Batch, i, column int, e *notation.Edit) {
	old, start := s.Field(b, i, column), len(b.Changed)
	if b.Changed = e.AppendText(b.Changed, column, old); !bytes.Equal(b.Changed[start:], old) {
		b.Changes = append(b.Changes, tabular.Change{Column: s.columns[column].ID, Text: b.Changed[start:]})
	}
}

func (s *syntax) changeNumbers(b *cutter.Batch, i, column int, e *notation.Edit) {
	c, start := &s.columns[column], len(b.Changed)
	var g solver.Grid
	var stored tokens.Grid
	switch err := s.Grid(b, i, column, &g); {
	case err == nil:
		if stored = tokens.Grid(b.Scratch); !e.Grid(column, &g) {
			return
		}
	case column == s.solution && e.Fill:
		g = *e.Solution
	case errors.Is(err, cells.ErrEmpty) || column != s.solution && !resembles(b.Scratch, c.offset):
		return
	default:
		e.Leave(column)
		return
	}
	stored.Write(&g, c.offset)
	if b.Changed = append(b.Changed, stored[:]...); c.spread {
		s.changeSpread(b, i, column, b.Changed[start:])
	} else {
		b.Changes = append(b.Changes, tabular.Change{Column: c.ID, Numbers: b.Changed[start:]})
	}
}
