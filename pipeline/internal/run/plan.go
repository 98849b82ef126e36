package run

import (
	"cmp"
	"io"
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

const dropOption, addOption, asIsOption advice.Option = "Output.Drop", "Output.Add", "AsIs"

// Edits says what a job that changes puzzles does to the other columns of their records.
// A label is a column with the name of a computed one, which each list gives.
type Edits struct {
	// Recomputes lists the labels that take the value of the changed puzzle, wherever
	// they held gridmill's own of the old one.
	Recomputes []string
	// Sets lists those for which the job has [Change.Cells], and Keeps those that stay
	// as they are, even if they hold a grid.
	Sets, Keeps []string
	// AsIs is the user's list of columns that stay as they are. The one name "all" lets
	// each column keep what cannot be changed.
	AsIs []string
}

// A plan says what becomes of the columns of one file.
type plan struct {
	// cells are those that every record takes. The added ones are the last.
	cells []datasets.Cell
	added []*column.Column
	// recomputed and set are the labels of [Edits].
	recomputed, set []Label
	// excused columns may be left at odds with a changed puzzle.
	excused    []int
	excusesAll bool
	// dropsAnswer says to leave out the solution of a conversation, which has no column.
	dropsAnswer bool
	// dropsText says to leave out the text around the puzzle.
	dropsText bool
	// others are the remaining columns, which a changed puzzle may leave at odds with it.
	others []otherColumn
	// folders are the columns that the file's folders give it, and its records must gain.
	folders []int
}

// A Label is a column of a file that has the name of a computed one.
type Label struct {
	Column   int
	name     string // as the file spells it
	computed *column.Column
}

// Cell returns the cell that gives the label a new value.
func (l Label) Cell(text []byte) datasets.Cell {
	return datasets.Cell{
		Action: datasets.SetCell, Column: l.Column, Name: l.name,
		Type: cellType(l.computed), Text: text,
	}
}

// Settable returns the labels of a file for which a change may have cells.
func (o *Records) Settable(f *input.File) []Label { return o.plans[f.Index].set }

// cellType returns the type that a computed column has in a file.
func cellType(c *column.Column) column.Type {
	switch c.Type {
	case column.Grid:
		return column.Text
	case column.Steps:
		return column.JSON
	}
	return c.Type
}

// plan returns a plan for each of the run's files, which is empty unless it is among these.
func (r *Run) plan(out results.Output, files []*input.File, edits Edits) ([]plan, error) {
	added, err := column.Parse(out.Add)
	if err != nil {
		return nil, advice.Errorf("%s: %w", addOption, err)
	}
	excusesAll := slices.Equal(edits.AsIs, []string{"all"})
	if excusesAll {
		edits.AsIs = nil
	}
	err = cmp.Or(anyHas(files, dropOption, out.Drop), anyHas(files, asIsOption, edits.AsIs))
	if err != nil {
		return nil, err
	}
	plans := make([]plan, len(r.Stream.Files))
	for _, f := range files {
		p := &plans[f.Index]
		p.excusesAll, p.folders = excusesAll, f.FoldersAmong(files)
		if err := cmp.Or(checkLeftOut(f, out.Drop), p.drop(f, out.Drop)); err != nil {
			return nil, &datasets.Error{File: f.Name, Err: err}
		}
		for _, name := range edits.AsIs {
			p.keep(f, columnsNamed(f.Layout, name)...)
		}
		p.findLabels(f, edits)
		p.listOthers(f)
		if err := p.add(f, added); err != nil {
			return nil, &datasets.Error{File: f.Name, Err: err}
		}
	}
	return plans, nil
}

// anyHas fails unless each name is that of a column in some file.
func anyHas(files []*input.File, option advice.Option, names []string) error {
	for _, name := range names {
		has := func(f *input.File) bool {
			_, isFolder := f.FolderNamed(name)
			return isFolder || columnsNamed(f.Layout, name) != nil || slices.Contains(leftOut(f), name)
		}
		if !slices.ContainsFunc(files, has) {
			_, err := files[0].Layout.Column(name)
			return &datasets.Error{File: files[0].Name, Err: advice.Errorf("%s: %w", option, err)}
		}
	}
	return nil
}

// leftOut names what a file holds that is no column, and that no copy can keep.
func leftOut(f *input.File) []string {
	if f.Layout.Kind() != datasets.KindNPZ {
		return nil
	}
	writer, _ := f.Layout.NewWriter(io.Discard)
	if partial, ok := writer.(tabular.Partial); ok {
		return partial.LeftOut()
	}
	return nil
}

// checkLeftOut fails unless all of that is dropped by name. Such an array may index
// the rows, so it cannot stay as it is either.
func checkLeftOut(f *input.File, dropped []string) error {
	names := leftOut(f)
	for _, name := range names {
		if !slices.Contains(dropped, name) {
			return advice.Errorf("array %q has no value for each puzzle, "+
				"so a copy would lose it; give %s %q",
				name, dropOption, strings.Join(names, ","))
		}
	}
	return nil
}

// columnsNamed returns the columns that a name or a number stands for. Those of a stored
// solution go together, and "solution" names them whatever their header says.
func columnsNamed(l *datasets.Layout, name string) (found []int) {
	index, err := l.Column(name)
	if err != nil && (name != "solution" || !l.HasSolution()) {
		return nil
	}
	if err == nil && !inGrid(l, l.SolutionColumn(), index) {
		for i, other := range l.Columns() {
			if i == index || other == name { // a header may have a name twice
				found = append(found, i)
			}
		}
		return found
	}
	for i := range l.GridColumns {
		found = append(found, l.SolutionColumn()+i)
	}
	return found
}

func (p *plan) drop(f *input.File, names []string) error {
	for _, name := range names {
		if index, ok := f.FolderNamed(name); ok {
			p.folders = slices.DeleteFunc(p.folders, func(column int) bool { return column == index })
			continue
		}
		columns := columnsNamed(f.Layout, name)
		if name == "solution" && slices.Contains(columns, f.Layout.PuzzleColumn()) {
			p.dropsAnswer = true
			continue
		}
		if slices.Contains(leftOut(f), name) {
			continue
		}
		if columns == nil { // a later record of JSON may yet have the key
			p.cells = append(p.cells, datasets.Cell{
				Action: datasets.DropCell, Column: absent, Name: name,
			})
		}
		for _, index := range columns {
			if index == f.Layout.PuzzleColumn() && f.Layout.Texts[index] {
				p.dropsText = true
				continue
			}
			if inGrid(f.Layout, f.Layout.PuzzleColumn(), index) {
				return advice.Errorf("%s: column %q holds the puzzle", dropOption, columnName(f, index))
			}
			cell := datasets.Cell{Action: datasets.DropCell, Column: index, Name: columnName(f, index)}
			p.cells = append(p.cells, cell)
			p.excused = append(p.excused, index)
		}
	}
	return nil
}

// keep lets some columns stay as they are. The puzzle and the solution in them still change.
func (p *plan) keep(f *input.File, columns ...int) {
	for _, index := range columns {
		if !HoldsGrid(f.Layout, index) && !slices.Contains(p.excused, index) {
			cell := datasets.Cell{Action: datasets.RestoreCell, Column: index, Name: columnName(f, index)}
			p.cells = append(p.cells, cell)
		}
		p.excused = append(p.excused, index)
	}
}

// HoldsGrid reports whether a column is among those of the puzzle or the stored solution.
func HoldsGrid(l *datasets.Layout, index int) bool {
	return inGrid(l, l.PuzzleColumn(), index) || inGrid(l, l.SolutionColumn(), index)
}

// findLabels knows a label in any letter case, and with the prefix of a kept column.
func (p *plan) findLabels(f *input.File, edits Edits) {
	for index, name := range f.Layout.Columns() {
		plain := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "input_")
		label := Label{index, name, column.Lookup(plain)}
		switch {
		case HoldsGrid(f.Layout, index), slices.Contains(p.excused, index):
		case slices.Contains(edits.Recomputes, plain):
			p.recomputed = append(p.recomputed, label)
		case slices.Contains(edits.Sets, plain):
			p.set = append(p.set, label)
		case slices.Contains(edits.Keeps, plain):
			p.keep(f, index)
		}
	}
}

func (p *plan) add(f *input.File, added []*column.Column) error {
	for _, c := range added {
		index, err := f.Layout.Column(c.Name)
		folder, isFolder := f.FolderNamed(c.Name)
		keepsOwn := err == nil && !p.drops(index)
		if keepsOwn || isFolder && slices.Contains(p.folders, folder) {
			return advice.Errorf("%s %s: the file has that column; to replace it, also give %s %[2]s",
				addOption, c.Name, dropOption)
		}
		cell := datasets.Cell{Action: datasets.AddCell, Column: absent, Name: c.Name, Type: cellType(c)}
		p.cells = append(p.cells, cell)
	}
	p.added = added
	return nil
}

func (p *plan) isEmpty() bool { return len(p.cells)+len(p.recomputed)+len(p.set) == 0 }

// fits reports whether the records can stay in their layout.
func (p *plan) fits(l *datasets.Layout) bool {
	if p.dropsAnswer || p.dropsText || len(p.folders) > 0 {
		return false
	}
	for _, cell := range p.cells {
		if !l.Reshapes(cell) {
			return false
		}
	}
	return len(p.recomputed)+len(p.set) == 0 || l.Reshapes(datasets.Cell{Action: datasets.SetCell})
}

func (p *plan) drops(index int) bool { return cellOf(p.cells, index).Action == datasets.DropCell }

func (p *plan) recomputes(index int) bool {
	return slices.ContainsFunc(p.recomputed, func(l Label) bool { return l.Column == index })
}

func (p *plan) excuses(index int) bool { return p.excusesAll || slices.Contains(p.excused, index) }

// cellOf returns what becomes of a column, or the zero cell.
func cellOf(cells []datasets.Cell, index int) datasets.Cell {
	for _, cell := range cells {
		if cell.Column == index && index != absent {
			return cell
		}
	}
	return datasets.Cell{}
}

func (p *plan) addedFields() (fields []output.Field) {
	for _, c := range p.added {
		fields = append(fields, output.Field{Name: c.Name, Type: c.Type, Nullable: true})
	}
	return fields
}

// appendAdded appends the values for [plan.addedFields].
func appendAdded(values [][]byte, cells []datasets.Cell) [][]byte {
	for _, cell := range cells {
		switch {
		case cell.Action != datasets.AddCell:
		case len(cell.Text) == 0:
			values = append(values, nil)
		default:
			values = append(values, cell.Text)
		}
	}
	return values
}
