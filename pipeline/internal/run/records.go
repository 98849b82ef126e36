package run

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// Records is an output that is a dataset like the input. Its records keep their
// layout wherever the output's name can be true of that, and are otherwise converted.
type Records struct {
	Output
	name     string
	options  datasets.Options // with which it will be read
	terminal bool
	// lineEnd is not nil if JSON records only change their frame. It follows each.
	lineEnd   []byte
	converter *converter // nil unless they become rows
}

// formatsOf names the formats that are true of each kind of input.
var formatsOf = map[datasets.Kind][]string{
	datasets.KindLines:     {"csv", "tsv", "text"},
	datasets.KindCSV:       {"csv"},
	datasets.KindTSV:       {"tsv"},
	datasets.KindTable:     {"text"},
	datasets.KindGrids:     {"grid", "text"},
	datasets.KindJSON:      {"json"},
	datasets.KindJSONLines: {"jsonl"},
	datasets.KindParquet:   {"parquet"},
	datasets.KindNPY:       {"npy"},
	datasets.KindNPZ:       {"npz"},
}

// Transform opens a job's inputs, and starts one output for all their records.
func (r *Run) Transform(source datasets.Source, out results.Output) (*Records, error) {
	if err := r.Read(source); err != nil {
		return nil, err
	}
	return r.CreateRecords(out, r.Stream.Files)
}

// CreateRecords starts an output for the records of some of the run's files.
func (r *Run) CreateRecords(out results.Output, files []*input.File) (_ *Records, err error) {
	if out.Columns != nil || out.NoHeader {
		return nil, errors.New("the records keep their columns and their header")
	}
	first := files[0]
	other := slices.IndexFunc(files, func(f *input.File) bool { return f != first && !f.Layout.Matches(first.Layout) })
	if other >= 0 && out.Format == "" && !output.Promises(out.Path) {
		return nil, advice.Errorf("%s (%s) differs in layout or header from %s (%s); to convert them to one, give %s or a name such as all.csv",
			files[other].Name, files[other].Layout, first.Name, first.Layout, advice.Option("Output.Format"))
	}
	o := &Records{name: cmp.Or(out.Path, "the output"), terminal: terminal.IsOutput(out.Path, out.Writer)}
	var frame output.Frame
	if other < 0 && keepsLayout(out, first) {
		frame.Head, frame.Between, frame.Tail = first.Layout.Frame()
		frame.Head, o.options = o.shown(frame.Head, 0), r.options
		if first.Layout.Kind().Binary() {
			frame.Assemble = first.Layout.NewWriter
		}
	} else if frame, err = o.convert(r, out, files, other < 0); err != nil {
		return nil, err
	}
	o.Output, err = r.addOutput(sink.Open(r.Context, out, frame))
	if err == nil && !o.terminal {
		o.KeepStart()
		r.records = append(r.records, o)
	}
	return o, err
}

// keepsLayout reports whether an output can take the records of f as they are.
func keepsLayout(out results.Output, f *input.File) bool {
	names := formatsOf[f.Layout.Kind()]
	// Converting is what gives an offset, and what refuses binary data to a terminal or a compressor.
	compression, to := codec.ByExtension(out.Path)
	if out.CellOffset != nil || f.Layout.Kind().Binary() && (compression != codec.None || terminal.IsOutput(out.Path, out.Writer)) {
		return false
	}
	if out.Format != "" {
		return out.Format != "text" && slices.Contains(names, out.Format)
	}
	// People call all sorts of tables .csv. That is as true of a copy as of the original.
	_, from := codec.ByExtension(f.Name)
	if to == ".csv" && from == to && slices.Contains(tables, f.Layout.Kind()) {
		return true
	}
	return slices.ContainsFunc(names, func(name string) bool {
		format := output.Lookup(name)
		return format.Fits(out.Path) && (!format.Binary || outfile.IsFile(out.Path))
	})
}

var tables = []datasets.Kind{datasets.KindTSV, datasets.KindTable, datasets.KindGrids}

// convert makes o write the format that out asks for, and returns its frame.
func (o *Records) convert(r *Run, out results.Output, files []*input.File, alike bool) (output.Frame, error) {
	format, err := output.Choose("records", out.Format, out.Path, output.RowFormats()...)
	if err != nil {
		return output.Frame{}, err
	}
	converter, err := r.newConverter(format, out, files)
	if err != nil {
		return output.Frame{}, err
	}
	// From JSON to JSON, every value can stay as it is.
	kind := files[0].Layout.Kind()
	if lineEnd, toJSON := map[string]string{"json": "", "jsonl": "\n"}[format.Name]; toJSON && alike && (kind == datasets.KindJSON || kind == datasets.KindJSONLines) {
		o.lineEnd = []byte(lineEnd)
	} else {
		o.converter = converter
	}
	return converter.Encoder.Frame, nil
}

// Copy adds a record as it is.
func (o *Records) Copy(r *Record) error {
	_, err := o.Map(r, nil, nil)
	return err
}

// Rewrite adds a record with another puzzle, wherever the old one stands in it, and
// another stored solution. Nil leaves either as it is.
func (o *Records) Rewrite(r *Record, puzzle, solution *solver.Grid) error {
	_, err := o.Map(r, func(g *solver.Grid) {
		if puzzle != nil && *g == *r.Puzzle {
			*g = *puzzle
		}
	}, solution)
	return err
}

// Stores reports whether [Records.Rewrite] can give a record a solution. It cannot
// where there is no place for one, as in a conversation without an answer.
func (o *Records) Stores(r *Record, solution *solver.Grid) bool {
	var left []int
	r.text, left = r.Block.AppendMapped(r.text[:0], r.Index, func(*solver.Grid) {}, solution)
	layout := r.Block.Layout()
	return !slices.Contains(left, layout.SolutionColumn()) || o.converter != nil && !o.converter.keepsText(layout, layout.SolutionColumn())
}

// Map adds a record with every grid in it as f changes it, unless f is nil. The
// solution and left are as in [datasets.Block.AppendMapped].
func (o *Records) Map(r *Record, f func(*solver.Grid), solution *solver.Grid) (left []int, err error) {
	if r.Puzzle == nil {
		f = nil
	}
	if o.converter != nil {
		return o.converter.add(&o.Output, r, f, solution)
	}
	c := o.Chunk(r.Block)
	o.Begin(c)
	start := len(c.Text)
	if f == nil {
		c.Text = append(c.Text, r.Block.Raw(r.Index)...)
	} else {
		c.Text, left = r.Block.AppendMapped(c.Text, r.Index, f, solution)
	}
	if o.lineEnd != nil {
		reframe := output.AppendCompact
		if r.Puzzle == nil && !json.Valid(c.Text[start:]) {
			reframe = safetext.AppendJSON // or one broken line would break the whole file
		}
		c.Text = append(output.ReplaceTail(c.Text, start, reframe), o.lineEnd...)
	}
	c.Text = o.shown(c.Text, start)
	return left, nil
}

// shown makes text safe from start on, if it is bound for a terminal.
func (o *Records) shown(text []byte, start int) []byte {
	if !o.terminal {
		return text
	}
	return output.ReplaceTail(text, start, safetext.AppendLines)
}
