package run

import (
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
)

// Value finds a column for a condition or a group: the inputs' own if any has one of
// that name, and otherwise a computed one.
func (r *Run) Value(name string) (*Field, error) {
	var known []string
	for _, f := range r.Stream.Files {
		if _, err := findColumn(f, name); err == nil {
			field, lacking := r.input(name)
			if lacking != nil {
				return nil, lacking
			}
			return field, nil
		}
		known = append(known, f.Layout.Columns()[:min(len(f.Layout.Columns()), 30)]...)
	}
	if c := column.Lookup(strings.ToLower(name)); c != nil {
		return &Field{Field: output.Field{Name: c.Name, Type: c.Type, Computed: c}}, nil
	}
	known = append(known, column.Names(0)...)
	slices.Sort(known)
	return nil, &UnknownColumn{name, slices.Compact(known)}
}

// An UnknownColumn is one that no input has, and that cannot be computed.
type UnknownColumn struct {
	Name  string
	Known []string
}

func (e *UnknownColumn) Error() string { return advice.Unknown("column", e.Name, e.Known).Error() }

// Needs returns what must be in [Job.Needs] for [Worker.Text].
func (f *Field) Needs() column.Needs {
	if f.Computed == nil {
		return 0
	}
	return f.Computed.Needs
}

// Text returns the value of any field in a record. It is valid until the next call.
func (w *Worker) Text(r *Record, f *Field) ([]byte, error) {
	if f.Computed == nil {
		return f.Cell(r), nil
	}
	err := w.Compute(r, f.Needs())
	r.text = f.Computed.Append(r.text[:0], r.Columns())
	return r.text, err
}
