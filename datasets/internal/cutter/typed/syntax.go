package typed

import (
	"errors"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/internal/tabular"
)

// A column is one of a table's, and how it would hold a grid.
type column struct {
	tabular.Column
	// spread is how many columns from it on hold a cell each, if it is the first of them.
	spread int
	// offset is that of its numbers, which make grids of a size.
	offset, size int
	// nullBlanks says that it has a null or a NaN for each blank.
	nullBlanks bool
}

// holdsNumbers reports whether a grid in the column is numbers, and not text.
func (c *column) holdsNumbers() bool { return c.spread > 0 || c.Numbers && c.Type == tabular.JSON }

// A syntax is the [cutter.Cutter] of a table.
type syntax struct {
	columns []column
	// puzzle is -1 in a table that need hold none.
	puzzle, solution int
	formats          notation.Formats // of the columns of text
}

func (s *syntax) Cut(*cutter.Batch, cutter.Window) (int, error) { return 0, errors.ErrUnsupported }

func (s *syntax) Parse(b *cutter.Batch) {
	for i := range b.Rows.Len() {
		if record := b.Add(0, 0, i); s.puzzle < 0 {
			record.Blanks = cells.Full
		} else {
			blanks, err := s.read(b, i, s.puzzle, &b.Grid)
			b.Settle(record, blanks, cutter.Puzzle(err))
		}
	}
}

func (s *syntax) has(column int) bool { return 0 <= column && column < len(s.columns) }

func (s *syntax) Field(b *cutter.Batch, i, column int) []byte {
	if !s.has(column) {
		return nil
	}
	return b.Rows.Text(i, s.columns[column].ID)
}

func (s *syntax) Grid(b *cutter.Batch, i, column int, g *cells.Grid) error {
	if !s.has(column) {
		return cells.ErrEmpty
	}
	_, err := s.read(b, i, column, g)
	if err == nil && column != s.puzzle && s.columns[column].holdsNumbers() && g.Clues() == 0 {
		return cells.ErrEmpty // an array has no other way to say so
	}
	return err
}

func (s *syntax) read(b *cutter.Batch, i, column int, g *cells.Grid) (cells.Blanks, error) {
	if c := &s.columns[column]; c.holdsNumbers() {
		stored, err := s.numbers(b, i, column)
		if err != nil {
			return cells.Bad, err
		}
		for cell := 0; c.nullBlanks && cell < len(stored); cell++ {
			if stored[cell] == tabular.NullCell {
				stored[cell] = byte(c.offset)
			}
		}
		switch bad := g.SetNumbers(stored, c.offset); {
		case bad >= 0 && len(stored) != g.Len():
			return cells.Bad, cells.Miscount(len(stored), cells.Usual)
		case bad >= 0:
			return cells.Bad, s.badCell(b, i, column, g.Size(), bad)
		}
		g.InRows = s.columns[column].spread > 0
		return cells.Marks, nil
	}
	return s.formats.Of(column).Read(g, s.Field(b, i, column))
}

// numbers returns a grid as it is stored. It lies in b.Scratch.
func (s *syntax) numbers(b *cutter.Batch, i, column int) (_ []byte, err error) {
	if s.columns[column].spread > 0 {
		return s.spreadNumbers(b, i, column)
	}
	var width int
	b.Scratch, width, err = b.Rows.AppendNumbers(b.Scratch[:0], i, s.columns[column].ID)
	switch {
	case errors.Is(err, tabular.ErrNull):
		return nil, cells.ErrEmpty
	case err != nil:
		return nil, err
	}
	return b.Scratch, cells.CheckNumbers(b.Scratch, width)
}

// badCell words the fault of a grid of numbers.
func (s *syntax) badCell(b *cutter.Batch, i, column, size, cell int) error {
	text := []byte("null")
	if s.columns[column].spread == 0 {
		at := 0
		for text = range tabular.Scalars(s.Field(b, i, column)) {
			at++
			if at > cell {
				break
			}
		}
	} else if field := s.Field(b, i, column+cell); field != nil {
		text = field
	}
	return cells.BadToken(text, size, cell)
}
