package run

import (
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
)

// A converter writes records as rows with all their columns. The puzzle and the
// stored solution become a character for each cell, however and wherever each file has them,
// unless they are within text.
type converter struct {
	encoder          *output.Encoder
	fields           []Field
	widths           widths
	puzzle, solution int  // among the fields; the solution may be absent
	onlyGrids        bool // the format has no place for text around a grid
	asNumbers        bool // nor for symbols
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
		asNumbers: format.Name == "npy" || format.Name == "npz",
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
	c.mixed = isMixed(files, (*datasets.Layout).PuzzleColumn) ||
		isMixed(files, (*datasets.Layout).SolutionColumn)
	c.apart = c.apart || c.mixed || c.onlyGrids
	c.fields = r.allFields(files, strings.EqualFold, func(f *input.File, index int) bool {
		return c.isOwnField(&o.plans[f.Index], f, index)
	})
	c.puzzle = c.addGrid(r, files, "puzzle", (*datasets.Layout).PuzzleColumn)
	keepsSolution := func(f *input.File) bool {
		p := &o.plans[f.Index]
		return c.solutionColumn(f.Layout) != absent && !p.dropsAnswer &&
			!p.drops(f.Layout.SolutionColumn())
	}
	if slices.ContainsFunc(files, keepsSolution) {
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
	c.encoder, err = newEncoder(format, out, numbered(fields))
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
		return !HoldsGrid(l, index) || c.apart && l.Texts[index]
	}
}

// renameTexts makes way for a grid that has the name of the text which it came from.
func (c *converter) renameTexts(fields []output.Field) {
	for i := range c.fields {
		name := fields[i].Name
		isTaken := name == fields[c.puzzle].Name ||
			c.solution != absent && name == fields[c.solution].Name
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
func (c *converter) addGrid(
	r *Run, files []*input.File, name string, columnOf func(*datasets.Layout) int,
) int {
	field, first := r.newField(), files[0]
	for _, f := range files {
		field.columns[f.Index] = columnOf(f.Layout)
	}
	index := field.Column(first)
	if index != absent && c.keepsName(first, index) {
		name = columnName(first, index)
	}
	field.Name, field.Type, field.Nullable = name, column.Grid, true
	staysInText := func(f *input.File) bool { return c.keepsText(f.Layout, field.Column(f)) }
	if slices.ContainsFunc(files, staysInText) {
		field.Type = column.Text
		if len(files) == 1 && first.Layout.Type(index) == tabular.JSON {
			field.Type = column.JSON
		}
	}
	at := slices.IndexFunc(c.fields, func(f Field) bool {
		return index != absent && (f.Column(first) > index || f.Column(first) == absent)
	})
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
