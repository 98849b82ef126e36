package delimited

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/roles"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

// A spread describes grids that take several fields: one to a cell, or one to
// a row. It is zero if there are none.
type spread struct {
	fields int   // to a grid
	firsts []int // the first column of each grid
	// emptyCells says that blanks are written as nothing.
	emptyCells bool
}

func (s *spread) starts(column int) bool { return slices.Contains(s.firsts, column) }

// covers reports whether a column is part of a grid.
func (s *spread) covers(column int) bool {
	return slices.ContainsFunc(s.firsts, func(first int) bool { return first <= column && column < first+s.fields })
}

// isPart reports whether a field can be one of so many that make a grid.
func isPart(field []byte, fields int) bool {
	if fields == solver.NumCells {
		_, ok := cells.Token(field)
		return ok || string(field) == "10" // a nine, with an offset
	}
	part := bytes.Trim(field, `"'= `)
	return len(part) == 9 && cells.Run(part) == 9
}

// parts returns the number of fields to a grid if the row seems to spread one,
// even a damaged one, and otherwise 0.
func (r *row) parts() int {
	if len(r.fields) < 7 {
		return 0
	}
	single, ninths := 0, 0
	for c := range r.fields {
		if field := r.field(c); isPart(field, solver.NumCells) {
			single++
		} else if isPart(field, 9) {
			ninths++
		}
	}
	switch {
	case single >= cells.Half && single*2 > len(r.fields) && r.filled() > 0 && (single*4 > len(r.fields)*3 || r.filled() > cells.Half):
		return solver.NumCells
	case ninths >= 7:
		return 9
	}
	return 0
}

// findSpread locates the cells of the grid that starts in a column. A row with
// a field more or less has them in the wrong places, unless something that is
// not a cell marks their end.
func (t *table) findSpread(m *cells.Map, r *row, first int) error {
	fields := t.spread.fields
	end := slices.Max(t.spread.firsts) + fields
	marked := end < len(r.fields) && !isEmpty(r.field(end)) && !isPart(r.field(end), fields)
	padded := !t.spread.emptyCells && r.filled() == end && t.spread.fields == solver.NumCells && end >= t.filledWidth
	if n := len(r.fields); n < end || n != t.usualWidth && !marked && !padded {
		if fields == solver.NumCells && t.usualWidth == fields {
			return cells.Miscount(n)
		}
		return fmt.Errorf("is in a row of %s, want %d", human.Plural(n, "field"), t.usualWidth)
	}
	for c := range fields {
		at, field := r.fields[first+c], r.field(first+c)
		switch {
		case !isPart(field, fields) && fields == 9:
			return fmt.Errorf("has %.20q for row %d, want 9 cells", field, c+1)
		case !isPart(field, fields) || string(field) == "10" && t.formats.Of(first).Offset == 0:
			return cells.BadToken(field, c)
		case fields == 9:
			start := at.Start + slices.IndexFunc(field, cells.Is)
			for i := range 9 {
				m[9*c+i] = cells.Span{Start: start + i, End: start + i + 1}
			}
		default:
			m[c] = at
		}
	}
	return nil
}

func (t *table) readSpread(g *solver.Grid, r *row, first int) error {
	if first != t.puzzle && r.filled() <= first {
		return cells.ErrEmpty
	}
	var m cells.Map
	if err := t.findSpread(&m, r, first); err != nil {
		return err
	}
	if f := t.formats.Of(first); f.Offset != 0 {
		at, _ := t.spreadSpan(r, first)
		_, err := f.Read(g, at.In(r.text))
		return err
	}
	m.Read(g, r.text)
	return nil
}

// spreadSpan returns where the fields of a grid stand, and whether the row has them all.
func (t *table) spreadSpan(r *row, first int) (at cells.Span, whole bool) {
	if first >= len(r.fields) {
		return at, false
	}
	last := min(first+t.spread.fields, len(r.fields)) - 1
	return cells.Span{Start: r.fields[first].Start, End: r.fields[last].End}, last-first+1 == t.spread.fields
}

// detectSpread finds the runs of columns that make grids.
func (d *detector) detectSpread() error {
	if d.spread.fields = mode(d.each((*row).parts)); d.spread.fields == 0 {
		return nil
	}
	d.usual = slices.DeleteFunc(slices.Clone(d.records), func(r record) bool { return len(r.fields) != d.usualWidth })
	firsts, err := roles.PlaceSpread(d.names(), d.partColumns(isEmpty), d.spread.fields, d.head.PuzzleColumn)
	if err != nil { // where blanks are spaces, a separator at the end of the row leaves none
		isBare := func(field []byte) bool { return len(field) == 0 }
		firsts, err = roles.PlaceSpread(d.names(), d.partColumns(isBare), d.spread.fields, d.head.PuzzleColumn)
	}
	if err != nil {
		return err
	}
	d.spread.firsts = firsts
	for _, r := range d.usual {
		for c := range r.fields {
			d.spread.emptyCells = d.spread.emptyCells || d.spread.covers(c) && isEmpty(r.field(c))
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
		parts, empties := 0, 0
		for _, r := range d.usual {
			parts += oneIf(isPart(r.field(c), d.spread.fields))
			empties += oneIf(isEmpty(r.field(c)))
		}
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
