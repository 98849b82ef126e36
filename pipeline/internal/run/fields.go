package run

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/parquet"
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
	columns []int             // by file
	stored  []*parquet.Stored // likewise, if the output takes them
}

// Column returns the field's index in a file.
func (f *Field) Column(file *input.File) int { return f.columns[file.Index] }

// Cell returns the field's text in a record, or nil. It is valid until the next call.
func (f *Field) Cell(r *Record) []byte {
	if f.stored != nil {
		return f.stored[r.Block.File.Index].In(r.Block.Raw(r.Index))
	}
	if column := f.Column(r.Block.File); column != absent {
		return r.Block.Field(r.Index, column)
	}
	return nil
}

// set says that the field is a column of a file. Where the files disagree on its
// type, it is text.
func (f *Field) set(file *input.File, index int) {
	t := map[tabular.Type]column.Type{
		tabular.Integer: column.Integer, tabular.Float: column.Float, tabular.Boolean: column.Boolean, tabular.JSON: column.JSON,
	}[file.Layout.Type(index)]
	if f.Name == "" {
		f.Name, f.Type, f.Nullable = columnName(file, index), t, true
	} else if f.Type != t {
		f.Type = column.Text
	}
	f.columns[file.Index] = index
}

// keepStored lets the field's values pass from Parquet to Parquet as they are, if
// it has one type in all the files.
func (f *Field) keepStored(files []*input.File) {
	var stored []*parquet.Stored
	for _, file := range files {
		if f.Column(file) == absent {
			return
		}
		column := file.Stored[columnName(file, f.Column(file))]
		if stored = append(stored, column); column == nil || !column.Matches(stored[0]) {
			return
		}
	}
	f.Stored, f.stored = stored[0], stored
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

// findColumn finds a column of a file, or else a member of one, as in "metadata.level".
func findColumn(f *input.File, name string) (int, error) {
	index, err := f.Layout.Column(name)
	if err != nil {
		for index, inner := range f.Layout.Inner {
			if inner == name {
				return index, nil
			}
		}
	}
	return index, err
}

// Kept finds the input columns to copy into rows. The one name "all" stands for all of them.
func (r *Run) Kept(names []string) (fields []Field, err error) {
	if slices.Equal(names, []string{"all"}) {
		return r.allFields(r.Stream.Files, func(a, b string) bool { return a == b }, func(*input.File, int) bool { return true }), nil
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
func (r *Run) allFields(files []*input.File, same func(a, b string) bool, wanted func(*input.File, int) bool) (fields []Field) {
	for _, f := range files {
		for index := range f.Layout.Columns() {
			if !wanted(f, index) {
				continue
			}
			name := columnName(f, index)
			k := slices.IndexFunc(fields, func(field Field) bool { return same(field.Name, name) && field.Column(f) == absent })
			if k < 0 {
				k, fields = len(fields), append(fields, r.newField())
			}
			fields[k].set(f, index)
		}
	}
	return fields
}

// columnName names a column, also one whose header cell is empty or missing.
func columnName(f *input.File, column int) string {
	if names := f.Layout.Columns(); column < len(names) && names[column] != "" {
		return names[column]
	}
	return cmp.Or(f.Layout.Inner[column], unnamed(column))
}

func unnamed(column int) string { return fmt.Sprintf("column%d", column+1) }
