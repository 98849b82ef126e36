package typed

import (
	"strconv"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

// appendCell appends a cell that has a column to itself to b.Scratch, and
// reports whether it is null. Offset is that of its grid.
func appendCell(b *cutter.Batch, i int, c *column, offset int) (null bool) {
	if c.Numbers {
		var err error
		if b.Scratch, err = b.Rows.AppendNumbers(b.Scratch, i, c.ID); err == nil {
			return b.Scratch[len(b.Scratch)-1] == tabular.NullCell
		}
	}
	text, number := b.Rows.Text(i, c.ID), byte(tabular.BadCell)
	if text == nil {
		number = tabular.NullCell
	} else if n, err := strconv.Atoi(string(text)); err == nil {
		number = tabular.IntCell(int64(n))
	} else if digit, ok := cells.Token(text); ok {
		number = digit + byte(offset)
	}
	b.Scratch = append(b.Scratch, number)
	return text == nil
}

func (s *syntax) spreadNumbers(b *cutter.Batch, i, first int) (*tokens.Grid, error) {
	b.Scratch = b.Scratch[:0]
	absent := true
	for c := range solver.NumCells {
		absent = appendCell(b, i, &s.columns[first+c], s.columns[first].offset) && absent
	}
	if absent {
		return nil, cells.ErrEmpty
	}
	return (*tokens.Grid)(b.Scratch), nil
}

// changeSpread notes the changes of 81 columns. One of text takes the grid's
// first blank for its own.
func (s *syntax) changeSpread(b *cutter.Batch, i, first int, numbers []byte) {
	var blank []byte
	for c := 0; c < solver.NumCells && blank == nil && !s.columns[first+c].Numbers; c++ {
		if text := s.Field(b, i, first+c); len(text) == 0 || text[0] != '0' && cells.Is(text[0]) && cells.Givens(text) == 0 {
			blank = append([]byte{}, text...)
		}
	}
	for c, number := range numbers {
		change := tabular.Change{Column: s.columns[first+c].ID}
		switch {
		case s.columns[first+c].Numbers:
			change.Numbers = numbers[c : c+1]
		case blank != nil && number == byte(s.columns[first].offset):
			change.Text = blank
		default:
			change.Text = strconv.AppendInt(nil, int64(int8(number)), 10)
		}
		b.Changes = append(b.Changes, change)
	}
}

// findSpreads finds the runs of columns that make grids.
func (d *detector) findSpreads() error {
	if len(d.columns) < solver.NumCells {
		return nil
	}
	parts := make([]roles.Part, len(d.columns))
	for c := range parts {
		if d.holdsCells(&d.columns[c]) {
			parts[c] = roles.Cells
		}
	}
	firsts, err := roles.PlaceSpread(d.names(), parts, solver.NumCells, d.head.PuzzleColumn)
	for _, first := range firsts {
		d.columns[first].spread = true
	}
	return err
}

// holdsCells reports whether most of a column's values could be cells, with some offset.
func (d *detector) holdsCells(c *column) bool {
	if c.Type == tabular.JSON {
		return false
	}
	low, high := -1, 10
	if offset := d.head.CellOffset; offset != nil {
		low, high = min(low, *offset), max(high, *offset+9)
	}
	votes := 0
	for b, i := range d.rows() {
		b.Scratch = b.Scratch[:0]
		null := appendCell(b, i, c, 0)
		if n := int(int8(b.Scratch[0])); low <= n && n <= high {
			votes++
		} else if !null {
			votes--
		}
	}
	return votes >= 0
}
