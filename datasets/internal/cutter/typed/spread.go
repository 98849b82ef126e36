package typed

import (
	"strconv"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/tabular"
)

// appendCell appends a cell that has a column to itself to b.Scratch, and
// reports whether it is null. Offset is that of its grid.
func appendCell(b *cutter.Batch, i int, c *column, offset int) (null bool) {
	if c.Numbers {
		var err error
		if b.Scratch, _, err = b.Rows.AppendNumbers(b.Scratch, i, c.ID); err == nil {
			return b.Scratch[len(b.Scratch)-1] == tabular.NullCell
		}
	}
	text, number := b.Rows.Text(i, c.ID), byte(tabular.BadCell)
	if text == nil {
		number = tabular.NullCell
	} else if n, err := strconv.Atoi(string(text)); err == nil {
		number = tabular.IntCell(int64(n))
	} else if char, ok := cells.Token(text, cells.Usual); ok {
		number = cells.Value(char) + byte(offset)
	}
	b.Scratch = append(b.Scratch, number)
	return text == nil
}

func (s *syntax) spreadNumbers(b *cutter.Batch, i, first int) ([]byte, error) {
	b.Scratch = b.Scratch[:0]
	absent := true
	for c := range s.columns[first].spread {
		absent = appendCell(b, i, &s.columns[first+c], s.columns[first].offset) && absent
	}
	if absent {
		return nil, cells.ErrEmpty
	}
	return b.Scratch, nil
}

// changeSpread notes the changes of a column for each cell. One of text takes the grid's
// first blank for its own.
func (s *syntax) changeSpread(b *cutter.Batch, i, first int, numbers []byte) {
	var blank []byte
	for c := 0; c < len(numbers) && blank == nil && !s.columns[first+c].Numbers; c++ {
		text := s.Field(b, i, first+c)
		if len(text) == 0 || text[0] != '0' && cells.Is(text[0]) && cells.Givens(text) == 0 {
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
	p := d.likelyParts()
	if len(d.columns) < p.Count {
		return nil
	}
	parts := make([]roles.Part, len(d.columns))
	for c := range parts {
		if d.holdsCells(&d.columns[c], p.Size) {
			parts[c] = roles.Cells
		}
	}
	firsts, err := roles.PlaceSpread(d.names(), parts, p.Count, d.head.PuzzleColumn)
	for _, first := range firsts {
		d.columns[first].spread = p.Count
	}
	return err
}

// likelyParts returns how most of the first rows spread a grid, if they were text, or
// else the parts of the usual size.
func (d *detector) likelyParts() cells.Parts {
	const sampled = 16
	b, votes := &d.sample[0], map[cells.Parts]int{}
	rows := min(b.Rows.Len(), sampled)
	for i := 0; i < rows && len(d.columns) >= cells.Fewest; i++ {
		var text []byte
		var fields []cells.Span
		for c := range d.columns {
			start := len(text)
			text = append(text, d.Field(b, i, c)...)
			fields = append(fields, cells.Span{Start: start, End: len(text)})
		}
		p := cells.PartsOf(text, fields)
		votes[p]++
		if p.Count > 0 && p.AreCells() && 2*votes[p] > rows {
			return p
		}
	}
	return cells.Parts{Size: cells.Usual, Count: cells.UsualCells}
}

// holdsCells reports whether most of a column's values could be cells, with some offset.
func (d *detector) holdsCells(c *column, size int) bool {
	if c.Type == tabular.JSON {
		return false
	}
	low, high := -1, size+1
	if offset := d.head.CellOffset; offset != nil {
		low, high = min(low, *offset), max(high, *offset+size)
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
