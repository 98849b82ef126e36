package run

import (
	"slices"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
)

// Rows is an output of columns, in any format.
type Rows struct {
	Output
	Encoder *output.Encoder
	kept    []Field
	widths  widths // nil unless all columns are kept
}

// NewRows makes the encoder of an output, but leaves its Output to the caller. Its
// columns are those of out, then those for which the job has its own cells, and then
// those that are kept from the input.
func (r *Run) NewRows(out results.Output, own []output.Field, keep []string) (*Rows, error) {
	if out.Drop != nil || out.Add != nil {
		return nil, advice.Errorf("%s and %s are for records; %s chooses those of rows",
			dropOption, addOption, advice.Option("Columns"))
	}
	format, err := output.Choose("rows", out.Format, out.Path, output.RowFormats()...)
	if err != nil {
		return nil, err
	}
	rows, cells := new(Rows), slices.Clone(own)
	if rows.kept, err = r.Kept(keep); err != nil {
		return nil, err
	}
	var parts [][]tabular.Part
	if len(rows.kept) > 0 {
		for _, f := range r.Stream.Files {
			parts = append(parts, partsOf(f, format))
		}
	}
	if slices.Equal(keep, []string{"all"}) {
		rows.widths = r.widths()
	}
	for i := range rows.kept {
		rows.kept[i].fit(format, r.Stream.Files)
		rows.kept[i].keepStored(r.Stream.Files, parts)
		f := rows.kept[i]
		// In JSON Lines, a cell that a table of text lacks is an empty string.
		if format.Name == "jsonl" && !f.Tagged && !slices.ContainsFunc(r.Stream.Files, isBinary) {
			f.Nullable = false
		}
		cells = append(cells, f.Field)
	}
	fields, err := output.Fields(out.Columns, cells)
	if err != nil {
		return nil, err
	}
	r.revision = max(r.revision, revisionOf(fields))
	rows.Encoder, err = newEncoder(format, out, fields)
	return rows, err
}

// revisionOf returns the [journal.Job.Revision] of some rows. It is 1 if stored rows of
// revision 0 would differ: those hold each kept value of JSON as a string, and may hold a
// lower bound for a rating with no column to mark it.
func revisionOf(fields []output.Field) int {
	var tagged, rated, marked bool
	for _, f := range fields {
		tagged = tagged || f.Tagged
		if f.Computed != nil {
			rated = rated || f.Name == "se_rating" || f.Name == "steps"
			marked = marked || f.Name == "technique"
		}
	}
	if tagged || rated && !marked {
		return 1
	}
	return 0
}

func isBinary(f *input.File) bool { return f.Layout.Kind().Binary() }

func newEncoder(
	format *output.Format, out results.Output, fields []output.Field,
) (*output.Encoder, error) {
	return format.NewEncoder(output.Table{
		Fields: fields, NoHeader: out.NoHeader, CellOffset: out.CellOffset,
		Terminal: terminal.IsOutput(out.Path, out.Writer),
	})
}

// ReadOnlyFor says that the job asks its records for no more than the puzzle and what
// some rows keep. The other columns of a Parquet file then stay unread.
func (r *Run) ReadOnlyFor(rows *Rows) {
	for _, f := range r.Stream.Files {
		var columns []int
		for i := range rows.kept {
			columns = append(columns, rows.kept[i].Column(f))
		}
		f.Narrow(columns...)
	}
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
func (r *Run) CreateList(
	path string, main results.Output, computed []string, own ...string,
) (*Rows, error) {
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
	if o.widths != nil {
		if err := o.widths.check(r); err != nil {
			return err
		}
	}
	r.own = append(r.own[:0], own...)
	r.kept = o.kept
	return o.encode(o.Encoder, r)
}

func (o *Output) encode(encoder *output.Encoder, r *Record) (err error) {
	c := o.Chunk(r.Block)
	o.Begin(c)
	if r.cells == nil {
		r.cells = r.cell
	}
	if c.Text, err = encoder.Append(c.Text, &r.Row, r.cells); err != nil {
		return r.Locate(err)
	}
	return nil
}

func (r *Record) cell(i int) []byte {
	if i < len(r.own) {
		return r.own[i]
	}
	return r.kept[i-len(r.own)].Cell(r)
}
