package run

import (
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
)

// Value finds a column for a condition or a group: the inputs' own if any has one of
// that name, and otherwise a computed one. See also [NamesComputed].
func (r *Run) Value(name string) (*Field, error) {
	if NamesComputed(name) {
		if field := computedField(name[len(computedPrefix):]); field != nil {
			return field, nil
		}
		return nil, &UnknownColumn{name[len(computedPrefix):], column.Names(0)}
	}
	var known []string
	for _, f := range r.Stream.Files {
		if _, err := findColumn(f, name); err == nil {
			field, lacking := r.input(name)
			if lacking != nil {
				return nil, lacking
			}
			if marker, ok := markers[field.Name]; ok {
				field.marker, _ = r.input(marker) // other tables have none
			}
			return field, nil
		}
		known = append(known, f.Layout.Columns()[:min(len(f.Layout.Columns()), 30)]...)
	}
	if field := computedField(name); field != nil {
		return field, nil
	}
	known = append(known, column.Names(0)...)
	slices.Sort(known)
	return nil, &UnknownColumn{name, slices.Compact(known)}
}

const computedPrefix = "gridmill."

// NamesComputed reports whether a name, such as gridmill.level, asks for the computed
// column whatever the inputs have.
func NamesComputed(name string) bool {
	return strings.EqualFold(name[:min(len(name), len(computedPrefix))], computedPrefix)
}

func computedField(name string) *Field {
	c := column.Lookup(strings.ToLower(name))
	if c == nil {
		return nil
	}
	return &Field{Field: output.Field{Name: c.Name, Type: c.Type, Computed: c}}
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

// Text returns the value of any field in a record, or an [OpenError] if a bound on the
// work leaves that open. It is valid until the next call.
func (w *Worker) Text(r *Record, f *Field) ([]byte, error) { return w.Against(r, f, nil) }
