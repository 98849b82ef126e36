package run

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// A converter writes records as rows with all their columns. The puzzle and the
// stored solution become 81 characters each, however and wherever each file has them,
// unless they are within text.
type converter struct {
	Encoder          *output.Encoder
	fields           []Field
	widths           []int // how many columns each file has
	puzzle, solution int   // among the fields; the solution may be absent
	onlyGrids        bool  // the format has no place for text around a grid
	// mixed says that only some files have a grid within text. A column is read all in
	// one way, so their text then keeps a column of its own.
	mixed bool
}

func (r *Run) newConverter(format *output.Format, out results.Output, files []*input.File) (_ *converter, err error) {
	c := &converter{solution: absent, onlyGrids: slices.Contains([]string{"grid", "npy", "npz"}, format.Name)}
	for _, f := range r.Stream.Files {
		c.widths = append(c.widths, len(f.Layout.Columns()))
	}
	c.mixed = isMixed(files, (*datasets.Layout).PuzzleColumn) || isMixed(files, (*datasets.Layout).SolutionColumn)
	c.fields = r.allFields(files, strings.EqualFold, func(f *input.File, index int) bool {
		within := func(first int) bool {
			return first >= 0 && first <= index && index < first+f.Layout.GridColumns
		}
		return !within(f.Layout.PuzzleColumn()) && !within(f.Layout.SolutionColumn()) || c.mixed && !c.onlyGrids && f.Layout.Texts[index]
	})
	c.puzzle = c.addGrid(r, files, "puzzle", (*datasets.Layout).PuzzleColumn)
	if slices.ContainsFunc(files, func(f *input.File) bool { return c.solutionColumn(f.Layout) != absent }) {
		if c.solution = c.addGrid(r, files, "solution", c.solutionColumn); c.solution <= c.puzzle {
			c.puzzle++
		}
	}
	fields := make([]output.Field, len(c.fields))
	for i := range fields {
		fields[i] = c.fields[i].Field
		for fields[i].Cell = i; slices.ContainsFunc(fields[:i], func(f output.Field) bool { return f.Name == fields[i].Name }); {
			fields[i].Name = "input_" + fields[i].Name
		}
	}
	if format.OneColumn && len(fields) > 1 {
		r.Stream.Warnf("an .npy file holds only the puzzles; .npz holds all %d columns", len(fields))
		fields = fields[c.puzzle:][:1]
	}
	c.Encoder, err = newEncoder(format, out, fields)
	return c, err
}

func (c *converter) keepsText(l *datasets.Layout, column int) bool {
	return !c.onlyGrids && !c.mixed && l.Texts[column]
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
	if index != absent && first.Layout.GridColumns == 1 && c.keepsText(first.Layout, index) == first.Layout.Texts[index] && columnName(first, index) != unnamed(index) {
		name = columnName(first, index)
	}
	field.Name, field.Type = name, column.Grid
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

var errLateColumn = errors.New("the record has more columns than the first ones, and converting it would lose those")

// add is [Records.Map] for a row.
func (c *converter) add(out *Output, r *Record, f func(*solver.Grid), solution *solver.Grid) (left []int, err error) {
	b := r.Block
	tooWide := b.Field(r.Index, c.widths[b.File.Index]) != nil
	switch {
	case r.Puzzle != nil && tooWide:
		return nil, &datasets.Error{File: r.File, Line: r.Line, Err: errLateColumn}
	case r.Puzzle == nil && c.onlyGrids:
		return nil, &datasets.Error{File: r.File, Line: r.Line, Err: fmt.Errorf("%w, and %s can hold only whole grids", b.Records[r.Index].Err, c.Encoder.Format.Name)}
	}
	r.own, r.kept = Resize(r.own, len(c.fields)), nil
	text := slices.Grow(r.text[:0], 1) // never nil, which is a null
	for i := range c.fields {
		start, index := len(text), c.fields[i].Column(b.File)
		bare, blank := !c.keepsText(b.Layout(), index), byte('.')
		switch {
		case bare && i == c.puzzle && r.Puzzle != nil:
			if r.stored = *r.Puzzle; r.Zeros {
				blank = '0'
			}
			text = appendMapped(text, &r.stored, f, blank)
		case bare && i == c.solution && solution != nil:
			text = solution.Append(text, blank)
		case bare && i == c.solution && b.Stored(r.Index, &r.stored) == nil:
			text = appendMapped(text, &r.stored, f, blank)
		case index == absent || b.Field(r.Index, index) == nil:
			r.own[i] = nil
			continue
		case f == nil:
			text = append(text, b.Field(r.Index, index)...)
		default:
			var isLeft bool
			if text, isLeft = b.AppendMappedField(text, r.Index, index, f, solution); isLeft {
				left = append(left, index)
			}
		}
		r.own[i] = text[start:]
	}
	if r.text = text; r.Puzzle == nil && (len(text) == 0 || tooWide || b.Layout().GridColumns > 1) {
		r.own[c.puzzle] = wholeRecord(r)
	}
	return left, out.encode(c.Encoder, r)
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

func appendMapped(dst []byte, g *solver.Grid, f func(*solver.Grid), blank byte) []byte {
	if f != nil {
		f(g)
	}
	return g.Append(dst, blank)
}
