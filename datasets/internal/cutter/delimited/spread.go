package delimited

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/human"
)

// A spread describes grids that take several fields: one to a cell, or one to
// a row. It is zero if there are none.
type spread struct {
	cells.Parts
	firsts []int // the first column of each grid
	// emptyCells says that blanks are written as nothing.
	emptyCells bool
}

func (s *spread) starts(column int) bool { return slices.Contains(s.firsts, column) }

// covers reports whether a column is part of a grid.
func (s *spread) covers(column int) bool {
	return slices.ContainsFunc(s.firsts, func(first int) bool {
		return first <= column && column < first+s.Count
	})
}

// parts returns how the row seems to spread a grid.
func (r *row) parts() cells.Parts { return cells.PartsOf(r.text, r.fields) }

// findSpread locates the cells of the grid that starts in a column. A row with
// a field more or less has them in the wrong places, unless something that is
// not a cell marks their end.
func (t *table) findSpread(r *row, first int) (cells.Map, error) {
	parts := t.spread.Parts
	end := slices.Max(t.spread.firsts) + parts.Count
	marked := end < len(r.fields) && !cells.IsEmptyField(r.field(end)) && !parts.Holds(r.field(end))
	padded := !t.spread.emptyCells && r.filled() == end && parts.AreCells() && end >= t.filledWidth
	if n := len(r.fields); n < end || n != t.usualWidth && !marked && !padded {
		if parts.AreCells() && t.usualWidth == parts.Count {
			return nil, cells.Miscount(n, parts.Size)
		}
		return nil, fmt.Errorf("is in a row of %s, want %d", human.Plural(n, "field"), t.usualWidth)
	}
	return parts.Locate(r.text, r.fields[first:first+parts.Count])
}

func (t *table) readSpread(g *cells.Grid, r *row, first int) error {
	if first != t.puzzle && r.filled() <= first {
		return cells.ErrEmpty
	}
	m, err := t.findSpread(r, first)
	if err != nil {
		return err
	}
	if f := t.formats.Of(first); f.Offset != 0 {
		at, _ := t.spreadSpan(r, first)
		_, err := f.Read(g, at.In(r.text))
		return err
	}
	return m.Read(g, r.text)
}

// spreadSpan returns where the fields of a grid stand, and whether the row has them all.
func (t *table) spreadSpan(r *row, first int) (at cells.Span, whole bool) {
	if first >= len(r.fields) {
		return at, false
	}
	own := r.fields[first:min(first+t.spread.Count, len(r.fields))]
	return cells.Span{Start: own[0].Start, End: own[len(own)-1].End}, len(own) == t.spread.Count
}

// detectSpread finds the runs of columns that make grids.
func (d *detector) detectSpread() error {
	var counts []int
	for _, r := range d.records {
		counts = append(counts, r.parts.Count)
	}
	usual := mode(counts)
	if usual == 0 {
		return nil
	}
	model := slices.IndexFunc(d.records, func(r record) bool { return r.parts.Count == usual })
	d.spread.Parts = d.records[model].parts
	d.usual = slices.DeleteFunc(slices.Clone(d.records), func(r record) bool {
		return len(r.fields) != d.usualWidth
	})
	names, chosen := d.names(), d.head.PuzzleColumn
	firsts, err := roles.PlaceSpread(names, d.partColumns(cells.IsEmptyField), d.spread.Count, chosen)
	if err != nil { // where blanks are spaces, a separator at the end of the row leaves none
		isBare := func(field []byte) bool { return len(field) == 0 }
		firsts, err = roles.PlaceSpread(names, d.partColumns(isBare), d.spread.Count, chosen)
	}
	if err != nil {
		return err
	}
	d.spread.firsts = firsts
	for _, r := range d.usual {
		for c := range r.fields {
			if d.spread.covers(c) && cells.IsEmptyField(r.field(c)) {
				d.spread.emptyCells = true
			}
		}
	}
	if len(d.spread.firsts) == 0 {
		d.spread = spread{}
	}
	return nil
}

// partColumns says which columns mostly hold parts of grids.
func (d *detector) partColumns(isEmpty func(field []byte) bool) []roles.Part {
	columns := make([]roles.Part, min(d.usualWidth, len(d.names())))
	for c := range columns {
		parts := countFunc(d.usual, func(r record) bool { return d.spread.Holds(r.field(c)) })
		empties := countFunc(d.usual, func(r record) bool { return isEmpty(r.field(c)) })
		switch {
		case 2*parts < len(d.usual):
		case empties == len(d.usual):
			columns[c] = roles.Empty
		default:
			columns[c] = roles.Cells
		}
	}
	return columns
}
