package run

import (
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
)

// Rows is an output of columns, in any format.
type Rows struct {
	Output
	Encoder *output.Encoder
	kept    []Field
}

// NewRows makes the encoder of an output, but leaves its Output to the caller. Its
// columns are those of out, then those for which the job has its own cells, and then
// those that are kept from the input.
func (r *Run) NewRows(out results.Output, own []output.Field, keep []string) (*Rows, error) {
	format, err := output.Choose("rows", out.Format, out.Path, output.RowFormats()...)
	if err != nil {
		return nil, err
	}
	rows, cells := new(Rows), slices.Clone(own)
	if rows.kept, err = r.Kept(keep); err != nil {
		return nil, err
	}
	for i := range rows.kept {
		if format.Name == "parquet" {
			rows.kept[i].keepStored(r.Stream.Files)
		}
		f := rows.kept[i]
		// JSON Lines has always had the cells of a text file as strings.
		if format.Name == "jsonl" && !slices.ContainsFunc(r.Stream.Files, isBinary) {
			f.Type, f.Nullable = column.Text, false
		}
		cells = append(cells, f.Field)
	}
	fields, err := output.Fields(out.Columns, cells)
	if err != nil {
		return nil, err
	}
	rows.Encoder, err = newEncoder(format, out, fields)
	return rows, err
}

func isBinary(f *input.File) bool { return f.Layout.Kind().Binary() }

func newEncoder(format *output.Format, out results.Output, fields []output.Field) (*output.Encoder, error) {
	return format.NewEncoder(output.Table{
		Fields: fields, NoHeader: out.NoHeader, CellOffset: out.CellOffset, Terminal: terminal.IsOutput(out.Path, out.Writer),
	})
}

// CreateRows is [Run.NewRows], and starts the output too.
func (r *Run) CreateRows(out results.Output, own []output.Field, keep []string) (*Rows, error) {
	rows, err := r.NewRows(out, own, keep)
	if err == nil {
		rows.Output, err = r.addOutput(sink.Open(r.Context, out, rows.Encoder.Frame))
	}
	return rows, err
}

// CreateList starts a list beside the main output, with some computed columns and then
// the job's own, of text. Without a path there is none, and it returns nil.
func (r *Run) CreateList(path string, main results.Output, computed []string, own ...string) (*Rows, error) {
	if path == "" {
		return nil, nil
	}
	fields := make([]output.Field, len(own))
	for i, name := range own {
		fields[i].Name = name
	}
	return r.CreateRows(results.Output{Path: path, Writer: main.Writer, Columns: computed}, fields, nil)
}

// Add adds the row of a record, with the job's own cells.
func (o *Rows) Add(r *Record, own ...[]byte) error {
	r.own, r.kept = append(r.own[:0], own...), o.kept
	return o.encode(o.Encoder, r)
}

func (o *Output) encode(encoder *output.Encoder, r *Record) (err error) {
	c := o.Chunk(r.Block)
	if o.Begin(c); r.cells == nil {
		r.cells = r.cell
	}
	if c.Text, err = encoder.Append(c.Text, r.Columns(), r.cells); err != nil {
		return &datasets.Error{File: r.File, Line: r.Line, Err: err}
	}
	return nil
}

func (r *Record) cell(i int) []byte {
	if i < len(r.own) {
		return r.own[i]
	}
	return r.kept[i-len(r.own)].Cell(r)
}
