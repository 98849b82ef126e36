package run

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
)

// absent stands for a column in a file that does not have it.
const absent = -1

// A Field is a column of the run's inputs, wherever each file has it, or one that
// is computed.
type Field struct {
	output.Field
	columns []int          // by file
	stored  []tabular.Part // likewise, if the output takes them
	// varies says that the files disagree on its type.
	varies bool
	// marker, if not nil, is the column by which gridmill's own rows show that this one
	// may hold only a lower bound.
	marker *Field
}

// Column returns the field's index in a file.
func (f *Field) Column(file *input.File) int { return f.columns[file.Index] }

// Cell returns the field's text in a record, or nil. It is valid until the next call.
func (f *Field) Cell(r *Record) []byte {
	b, index := r.Block, f.Column(r.Block.File)
	switch {
	case index == absent:
		return nil
	case f.stored != nil:
		r.text = f.stored[b.File.Index].AppendFrom(r.text[:0], b.Raw(r.Index))
		return r.text
	case !f.Tagged:
		return b.Field(r.Index, index)
	}
	text, kind := b.Value(r.Index, index)
	if text == nil {
		return nil
	}
	r.text = output.AppendTagged(r.text[:0], kind, text)
	return r.text
}

// set says that the field is a column of a file. Where the files disagree on its
// type, it is text.
func (f *Field) set(file *input.File, index int) {
	t := file.Layout.Type(index)
	if folder := file.Folder(index); folder != nil {
		t = folder.Type
	}
	if f.Name == "" {
		f.Name, f.Type, f.Nullable = columnName(file, index), t, true
	} else if f.Type != t {
		f.Type, f.varies = column.Text, true
	}
	f.columns[file.Index] = index
}

// fit chooses how the field's values travel to a format, so that none of them changes.
// They are tagged wherever no header vouches for their type, or a null may lack a place.
func (f *Field) fit(format *output.Format, files []*input.File) {
	if !format.Typed {
		return
	}
	mayBeSteps := format.Binary && f.Type == column.JSON && f.Name == "steps"
	f.Tagged = f.varies || slices.ContainsFunc(files, func(file *input.File) bool {
		kind := file.Layout.Kind()
		mayBeNull := kind == datasets.KindParquet || f.Column(file) == absent ||
			file.Folder(f.Column(file)) != nil
		return isJSON(file) || mayBeSteps || format.Name == "npz" && mayBeNull
	})
}

func isJSON(f *input.File) bool {
	return f.Layout.Kind() == datasets.KindJSON || f.Layout.Kind() == datasets.KindJSONLines
}

// keepStored lets the field's values pass as they are, if it has one type in all the
// files, and those are of the format. Parts has theirs, by file.
func (f *Field) keepStored(files []*input.File, parts [][]tabular.Part) {
	var stored []tabular.Part
	for i, file := range files {
		if f.Column(file) == absent {
			return
		}
		part := partNamed(parts[i], columnName(file, f.Column(file)))
		stored = append(stored, part)
		if part == nil || !part.Matches(stored[0]) {
			return
		}
	}
	f.Stored, f.stored, f.Tagged = stored[0], stored, false
}

func (r *Run) newField() Field {
	return Field{columns: slices.Repeat([]int{absent}, len(r.Stream.Files))}
}

// Input finds the column that an option gives by name or by number. Every file must have it.
func (r *Run) Input(option advice.Option, name string) (*Field, error) {
	field, err := r.input(name)
	if err != nil {
		err.Err = advice.Errorf("%s: %w", option, err.Err)
		return nil, err
	}
	return field, nil
}

func (r *Run) input(name string) (*Field, *datasets.Error) {
	field := r.newField()
	for _, f := range r.Stream.Files {
		index, err := findColumn(f, name)
		if err != nil {
			return nil, &datasets.Error{File: f.Name, Err: err}
		}
		field.set(f, index)
	}
	return &field, nil
}

// findColumn finds a column of a file, or else a member of one, as in "metadata.level",
// or one that its folders give it.
func findColumn(f *input.File, name string) (int, error) {
	index, err := f.Layout.Column(name)
	if err != nil {
		for index, inner := range f.Layout.Inner {
			if inner == name {
				return index, nil
			}
		}
		if index, ok := f.FolderNamed(name); ok {
			return index, nil
		}
	}
	return index, err
}

// Kept finds the input columns to copy into rows. The one name "all" stands for all of them.
func (r *Run) Kept(names []string) (fields []Field, err error) {
	if slices.Equal(names, []string{"all"}) {
		same := func(a, b string) bool { return a == b }
		all := func(*input.File, int) bool { return true }
		return r.allFields(r.Stream.Files, same, all), nil
	}
	for _, name := range names {
		field, err := r.Input("Keep", name)
		if err != nil {
			return nil, err
		}
		fields = append(fields, *field)
	}
	return fields, nil
}

// allFields returns the wanted columns of some files, matched by name. The second
// column of a name in one file matches the second in another.
func (r *Run) allFields(
	files []*input.File, same func(a, b string) bool, wanted func(*input.File, int) bool,
) (fields []Field) {
	for _, f := range files {
		var columns []int
		for index := range f.Layout.Columns() {
			columns = append(columns, index)
		}
		for _, index := range append(columns, f.FoldersAmong(files)...) {
			if !wanted(f, index) {
				continue
			}
			name := columnName(f, index)
			k := slices.IndexFunc(fields, func(field Field) bool {
				return same(field.Name, name) && field.Column(f) == absent
			})
			if k < 0 {
				k = len(fields)
				fields = append(fields, r.newField())
			}
			fields[k].set(f, index)
		}
	}
	return fields
}

// columnName names a column, also one whose header cell is empty or missing.
func columnName(f *input.File, column int) string {
	if folder := f.Folder(column); folder != nil {
		return folder.Name
	}
	if names := f.Layout.Columns(); column < len(names) && names[column] != "" {
		return names[column]
	}
	return cmp.Or(f.Layout.Inner[column], unnamed(column))
}

func unnamed(column int) string { return fmt.Sprintf("column%d", column+1) }
