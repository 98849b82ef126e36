package rows

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/columns"
	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

// appendCell appends a cell that has a column to itself to b.Scratch, and
// reports whether it is null. Offset is that of its grid.
func appendCell(b *format.Batch, i int, c *column, offset int) (null bool) {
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

func (s *syntax) spreadNumbers(b *format.Batch, i, first int) (*tokens.Grid, error) {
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
func (s *syntax) changeSpread(b *format.Batch, i, first int, numbers []byte) {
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
	for start := 0; start < len(d.columns); start++ {
		end := start
		for end < len(d.columns) && d.holdsCells(&d.columns[end]) {
			end++
		}
		if err := d.placeSpreads(start, end); err != nil {
			return err
		}
		start = end
	}
	return nil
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

// placeSpreads places grids in a run of columns that hold cells. Where that is a
// little too long, as when a level from 1 to 5 stands beside them, the names
// decide, and else the place at which the fewest givens clash.
func (d *detector) placeSpreads(start, end int) error {
	const maxSlack, maxGrids = 8, 3
	mark := func(from, to int) {
		for ; from+solver.NumCells <= to && (to-from)/solver.NumCells <= maxGrids; from += solver.NumCells {
			d.columns[from].spread = true
		}
	}
	if chosen, err := columns.Find(d.names(), d.head.PuzzleColumn); err == nil && start <= chosen && chosen+solver.NumCells <= end && !d.isNamedGrid(chosen) {
		mark(start+(chosen-start)%solver.NumCells, end)
		return nil
	}
	named := false
	for from := start; from < end; from += d.namedAlike(from) {
		if to := from + d.namedAlike(from); to <= end && d.isNamedGrid(from) {
			mark(from, to)
			named = true
		}
	}
	slack := (end - start) % solver.NumCells
	if named || end-start < solver.NumCells || slack > maxSlack {
		return nil
	}
	var scores []int
	for first := start; first <= start+slack; first++ {
		scores = append(scores, d.soundRows(first))
	}
	best := slices.Index(scores, slices.Max(scores))
	if other := slices.Index(scores[best+1:], scores[best]); other >= 0 {
		return advice.Errorf("the puzzle's 81 columns could start at column %d or %d; name the first with %s",
			start+best+1, start+best+other+2, advice.Option("PuzzleColumn"))
	}
	mark(start+best, end)
	return nil
}

func (d *detector) isNamedGrid(first int) bool { return d.namedAlike(first)%solver.NumCells == 0 }

// namedAlike counts the columns, from one on, whose names differ only in their numbers.
func (d *detector) namedAlike(first int) (n int) {
	letters := func(c int) []string {
		return strings.FieldsFunc(d.columns[c].Name, func(r rune) bool { return '0' <= r && r <= '9' })
	}
	for first+n < len(d.columns) && slices.Equal(letters(first+n), letters(first)) {
		n++
	}
	return n
}

// soundRows counts the rows whose grid does not clash if it starts in a column.
func (d *detector) soundRows(first int) (n int) {
	c := &d.columns[first]
	c.spread = true
	d.findOffset(first)
	var g solver.Grid
	for b, i := range d.rows() {
		if d.Grid(b, i, first, &g) == nil {
			if _, clash := g.Clash(); !clash {
				n++
			}
		}
	}
	*c = column{Column: c.Column}
	return n
}
