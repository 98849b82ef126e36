package run

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// A converter writes records as rows with all their columns. The puzzle and the
// stored solution become a character for each cell, however and wherever each file has them,
// unless they are within text.
type converter struct {
	Encoder          *output.Encoder
	fields           []Field
	widths           widths
	puzzle, solution int  // among the fields; the solution may be absent
	onlyGrids        bool // the format has no place for text around a grid
	// mixed says that only some files have a grid within text. A column is read all in
	// one way, so their text then keeps a column of its own.
	mixed bool
	// apart says that grids are taken out of their text, which is another column unless dropped.
	apart bool
}

func (o *Records) newConverter(
	format *output.Format, out results.Output, files []*input.File,
) (*converter, error) {
	r := o.run
	c := &converter{
		solution: absent, widths: r.widths(),
		onlyGrids: slices.Contains([]string{"grid", "npy", "npz"}, format.Name),
	}
	for _, f := range files {
		p := &o.plans[f.Index]
		if p.dropsAnswer && !p.dropsText {
			err := advice.Errorf("%s: the solution stands in the puzzle's own text; drop %q too",
				dropOption, columnName(f, f.Layout.PuzzleColumn()))
			return nil, &datasets.Error{File: f.Name, Err: err}
		}
		c.apart = c.apart || p.dropsText
	}
	c.mixed = isMixed(files, (*datasets.Layout).PuzzleColumn) || isMixed(files, (*datasets.Layout).SolutionColumn)
	c.apart = c.apart || c.mixed || c.onlyGrids
	c.fields = r.allFields(files, strings.EqualFold, func(f *input.File, index int) bool {
		return c.isOwnField(&o.plans[f.Index], f, index)
	})
	c.puzzle = c.addGrid(r, files, "puzzle", (*datasets.Layout).PuzzleColumn)
	if slices.ContainsFunc(files, func(f *input.File) bool {
		p := &o.plans[f.Index]
		return c.solutionColumn(f.Layout) != absent && !p.dropsAnswer && !p.drops(f.Layout.SolutionColumn())
	}) {
		c.solution = c.addGrid(r, files, "solution", c.solutionColumn)
		if c.solution <= c.puzzle {
			c.puzzle++
		}
	}
	var fields []output.Field
	for i := range c.fields {
		if c.fields[i].Type != column.Grid {
			c.fields[i].fit(format, files)
		}
		fields = append(fields, c.fields[i].Field)
	}
	fields = append(fields, o.plans[files[0].Index].addedFields()...)
	if format.OneColumn && len(fields) > 1 {
		return nil, errOneColumn(slices.Delete(fields, c.puzzle, c.puzzle+1))
	}
	if c.apart {
		c.renameTexts(fields)
	}
	var err error
	c.Encoder, err = newEncoder(format, out, numbered(fields))
	return c, err
}

// isOwnField reports whether a column is written besides the puzzle and the solution.
func (c *converter) isOwnField(p *plan, f *input.File, index int) bool {
	switch l := f.Layout; {
	case f.Folder(index) != nil:
		return slices.Contains(p.folders, index)
	case p.drops(index), p.dropsText && index == l.PuzzleColumn():
		return false
	default:
		return !holdsGrid(l, index) || c.apart && l.Texts[index]
	}
}

// renameTexts makes way for a grid that has the name of the text which it came from.
func (c *converter) renameTexts(fields []output.Field) {
	for i := range c.fields {
		name := fields[i].Name
		isTaken := name == fields[c.puzzle].Name || c.solution != absent && name == fields[c.solution].Name
		if isTaken && i != c.puzzle && i != c.solution {
			fields[i].Name = "input_" + name
		}
	}
}

// inGrid reports whether a column is among those of the grid that starts at first.
func inGrid(l *datasets.Layout, first, index int) bool {
	return first >= 0 && first <= index && index < first+l.GridColumns
}

// numbered gives each field its cell, and a name that no earlier one has.
func numbered(fields []output.Field) []output.Field {
	taken := map[string]bool{}
	for i := range fields {
		for taken[fields[i].Name] {
			fields[i].Name = "input_" + fields[i].Name
		}
		fields[i].Cell, taken[fields[i].Name] = i, true
	}
	return fields
}

func errOneColumn(others []output.Field) error {
	var names []string
	for _, f := range others {
		if !slices.Contains(names, f.Name) {
			names = append(names, f.Name)
		}
	}
	return advice.Errorf("an .npy file holds only the puzzles; write .npz, or leave the rest out with %s %q",
		dropOption, strings.Join(names, ","))
}

func (c *converter) keepsText(l *datasets.Layout, column int) bool {
	return !c.apart && l.Texts[column]
}

func isMixed(files []*input.File, columnOf func(*datasets.Layout) int) bool {
	inText := map[bool]bool{}
	for _, f := range files {
		if column := columnOf(f.Layout); column != absent {
			inText[f.Layout.Texts[column]] = true
		}
	}
	return len(inText) > 1
}

// solutionColumn returns none for a conversation that is kept, since that holds its own.
func (c *converter) solutionColumn(l *datasets.Layout) int {
	if l.SolutionColumn() == l.PuzzleColumn() && c.keepsText(l, l.PuzzleColumn()) {
		return absent
	}
	return l.SolutionColumn()
}

// addGrid adds the field of a grid where the first file has it, and returns its index.
// It takes that file's name for it, if there is one.
func (c *converter) addGrid(r *Run, files []*input.File, name string, columnOf func(*datasets.Layout) int) int {
	field, first := r.newField(), files[0]
	for _, f := range files {
		field.columns[f.Index] = columnOf(f.Layout)
	}
	index := field.Column(first)
	if index != absent && c.keepsName(first, index) {
		name = columnName(first, index)
	}
	field.Name, field.Type, field.Nullable = name, column.Grid, true
	if slices.ContainsFunc(files, func(f *input.File) bool { return c.keepsText(f.Layout, field.Column(f)) }) {
		if field.Type = column.Text; len(files) == 1 && first.Layout.Type(index) == tabular.JSON {
			field.Type = column.JSON
		}
	}
	at := slices.IndexFunc(c.fields, func(f Field) bool { return index != absent && (f.Column(first) > index || f.Column(first) == absent) })
	if at < 0 {
		at = len(c.fields)
	}
	c.fields = slices.Insert(c.fields, at, field)
	return at
}

// keepsName reports whether a grid's column is written under its own name. A grid that
// is taken out of its text is not, unless that would call a model's answer the solution.
func (c *converter) keepsName(f *input.File, index int) bool {
	l := f.Layout
	if l.GridColumns > 1 || columnName(f, index) == unnamed(index) {
		return false
	}
	isAnswer := index != l.PuzzleColumn() && !l.NamesSolution() && !c.mixed
	return isAnswer || c.keepsText(l, index) == l.Texts[index]
}

// add is [Records.Map] for a row.
func (c *converter) add(out *Output, r *Record, change *Change) (left []int, err error) {
	b := r.Block
	tooWide := c.widths.exceededBy(r)
	switch {
	case r.Puzzle != nil && tooWide:
		return nil, &datasets.Error{File: r.File, Line: r.Line, Err: errLateColumn}
	case r.Puzzle == nil && c.onlyGrids:
		return nil, &datasets.Error{File: r.File, Line: r.Line, Err: fmt.Errorf("%w, and %s can hold only whole grids", b.Records[r.Index].Err, c.Encoder.Format.Name)}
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
	if r.Puzzle == nil && (len(text) == 0 || tooWide || b.Layout().GridColumns > 1) {
		r.own[c.puzzle] = wholeRecord(r)
		if c.fields[c.puzzle].Tagged {
			r.own[c.puzzle] = output.AppendTagged(nil, column.Text, r.own[c.puzzle])
		}
	}
	r.own = appendAdded(r.own, change.Cells)
	return left, out.encode(c.Encoder, r)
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
	case change.Grids == nil, cell.Action == datasets.RestoreCell, kind == tabular.Boolean, b.File.Folder(index) != nil:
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
	layout := r.Block.Layout()
	switch {
	case c.keepsText(layout, index):
		return false
	case c.onlyGrids, index == absent, layout.Texts[index], layout.GridColumns > 1:
		return true
	}
	// A remark may follow the grid in its cell, as in "..26.57 ... ED=1.2".
	field := bytes.TrimSpace(r.Block.Field(r.Index, index))
	size := solver.NumCells
	if r.Puzzle != nil && r.Puzzle.Marks != nil && index == layout.PuzzleColumn() {
		size = solver.NumMarks
	} else if r.Puzzle != nil {
		size = len(r.Puzzle.Cells)
	}
	if len(field) <= size {
		return true
	}
	_, err := r.ParseBoard(field[:size])
	return err != nil
}

func (f *Field) appendTag(dst []byte, kind tabular.Type) []byte {
	if !f.Tagged {
		return dst
	}
	return output.AppendTagged(dst, columnType(kind), nil)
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
