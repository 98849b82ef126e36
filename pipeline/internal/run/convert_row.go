package run

import (
	"bytes"
	"fmt"
	"slices"
	"unicode"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// add is [Records.Map] for a row.
func (c *converter) add(out *Output, r *Record, change *Change) (left []int, err error) {
	b := r.Block
	tooWide := c.widths.exceededBy(r)
	switch {
	case r.Puzzle != nil && tooWide:
		return nil, r.Locate(errLateColumn)
	case r.Puzzle == nil && c.onlyGrids:
		const message = "%w, and %s can hold only whole grids"
		return nil, r.Locate(fmt.Errorf(message, b.Records[r.Index].Err, c.encoder.Format.Name))
	case c.onlyGrids:
		if err := c.checkRemarks(r); err != nil {
			return nil, r.Locate(err)
		}
	}
	r.own, r.kept = Resize(r.own, len(c.fields)), nil
	text := slices.Grow(r.text[:0], 1) // never nil, which is a null
	for i := range c.fields {
		start := len(text)
		var state cellState
		text, state = c.appendCell(text, r, i, change)
		r.own[i] = text[start:]
		switch state {
		case cellNull:
			r.own[i] = nil
		case cellLeft:
			left = append(left, c.fields[i].Column(b.File))
		case cellDone:
		}
	}
	r.text = text
	fitsColumns := len(text) > 0 && !tooWide && b.Layout().GridColumns <= 1
	if r.Puzzle == nil && !fitsColumns {
		r.own[c.puzzle] = wholeRecord(r)
		if c.fields[c.puzzle].Tagged {
			r.own[c.puzzle] = output.AppendTagged(nil, column.Text, r.own[c.puzzle])
		}
	}
	r.own = appendAdded(r.own, change.Cells)
	return left, out.encode(c.encoder, r)
}

// A cellState says what has become of a cell.
type cellState uint8

const (
	cellDone cellState = iota
	cellNull
	cellLeft // something in it ought to have changed
)

// appendCell appends field i of a record.
func (c *converter) appendCell(dst []byte, r *Record, i int, change *Change) ([]byte, cellState) {
	b, f := r.Block, &c.fields[i]
	index := f.Column(b.File)
	cell := cellOf(change.Cells, index)
	if cell.Action == datasets.DropCell {
		return dst, cellNull
	}
	if (i == c.puzzle || i == c.solution) && c.isBare(r, index) {
		if grid := c.grid(r, i, change); grid != nil {
			zeros := i == c.puzzle && r.Zeros
			return r.AppendBoard(f.appendTag(dst, tabular.Text), grid, zeros), cellDone
		}
	}
	if index == absent {
		return dst, cellNull
	}
	text, kind := b.Value(r.Index, index)
	switch {
	case cell.Action == datasets.SetCell && len(cell.Text) > 0:
		if text == nil || kind != tabular.Text {
			kind = cell.Type
		}
		return append(f.appendTag(dst, kind), cell.Text...), cellDone
	case text == nil && change.Solution != nil && i == c.solution:
		return r.AppendBoard(f.appendTag(dst, tabular.Text), change.Solution, false), cellDone
	case text == nil, cell.Action == datasets.SetCell:
		return dst, cellNull
	case change.Grids == nil, cell.Action == datasets.RestoreCell, kind == tabular.Boolean,
		b.File.Folder(index) != nil:
		return append(f.appendTag(dst, kind), text...), cellDone
	}
	dst = f.appendTag(dst, kind)
	dst, isLeft := b.AppendMappedField(dst, r.Index, index, change.Grids, change.Solution)
	if isLeft {
		return dst, cellLeft
	}
	return dst, cellDone
}

// isBare reports whether a grid's column is written as its cells and no more.
func (c *converter) isBare(r *Record, index int) bool {
	return !c.keepsText(r.Block.Layout(), index) && (c.onlyGrids || remark(r, index) == nil)
}

// checkRemarks fails if a format that holds only grids would lose a remark.
func (c *converter) checkRemarks(r *Record) error {
	for _, i := range [...]int{c.puzzle, c.solution} {
		if i == absent {
			continue
		}
		text := bytes.TrimSpace(remark(r, c.fields[i].Column(r.Block.File)))
		if !bytes.ContainsFunc(text, unicode.IsLetter) && !bytes.ContainsFunc(text, unicode.IsDigit) {
			continue
		}
		if i == c.puzzle || r.Block.StoredBoard(r.Index, &r.stored) == nil {
			const message = "%s has no place for the remark %.40q after the %s; " +
				"choose another format, or write the bare grids with solve"
			return fmt.Errorf(message, c.encoder.Format.Name, text, c.fields[i].Name)
		}
	}
	return nil
}

// remark returns what follows a grid in a cell of its own, as in "..26.57 ... ED=1.2".
func remark(r *Record, index int) []byte {
	layout := r.Block.Layout()
	isArray := layout.Kind().Binary() && layout.Type(index) != tabular.Text
	if index == absent || isArray || layout.Texts[index] || layout.GridColumns > 1 {
		return nil
	}
	field := bytes.TrimSpace(r.Block.Field(r.Index, index))
	size := solver.NumCells
	if r.Puzzle != nil && r.Puzzle.Marks != nil && index == layout.PuzzleColumn() {
		size = solver.NumMarks
	} else if r.Puzzle != nil {
		size = len(r.Puzzle.Cells)
	}
	if len(field) <= size {
		return nil
	}
	if _, err := r.ParseBoard(field[:size]); err != nil {
		return nil
	}
	return field[size:]
}

func (f *Field) appendTag(dst []byte, kind tabular.Type) []byte {
	if !f.Tagged {
		return dst
	}
	return output.AppendTagged(dst, kind, nil)
}

// grid returns the changed puzzle or solution, or nil if that is no grid.
func (c *converter) grid(r *Record, i int, change *Change) *solver.Board {
	switch {
	case i == c.puzzle && r.Puzzle != nil:
		r.stored.CopyFrom(*r.Puzzle)
	case i == c.puzzle:
		return nil
	case change.Solution != nil:
		return change.Solution
	case r.Block.StoredBoard(r.Index, &r.stored) != nil:
		return nil
	}
	if change.Grids != nil {
		change.Grids(r.stored)
	}
	return &r.stored
}

// wholeRecord stands for the puzzle of a malformed record that does not fit its
// columns, so that nothing of it is lost.
func wholeRecord(r *Record) (text []byte) {
	if !r.Block.Layout().Kind().Binary() {
		return bytes.TrimSpace(r.Block.Raw(r.Index))
	}
	for column := range r.Block.Layout().Columns() {
		text = append(append(text, r.Block.Field(r.Index, column)...), ',')
	}
	return bytes.TrimRight(text, ",")
}
