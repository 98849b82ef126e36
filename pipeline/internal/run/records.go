package run

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
)

// Records is an output that is a dataset like the input. Its records keep their
// layout wherever the output's name can be true of that, and are otherwise converted.
type Records struct {
	Output
	run      *Run
	plans    []plan // by file
	terminal bool
	// lineEnd is not nil if JSON records only change their frame. It follows each.
	lineEnd []byte
	// At most one of these is not nil.
	converter *converter // if they become rows
	rebuilder *rebuilder // if they are binary, and their columns change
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

// Transform opens a job's inputs, and starts one output for all their records, which
// the job may change as edits says.
func (r *Run) Transform(source datasets.Source, out results.Output, edits Edits) (*Records, error) {
	if err := r.Read(source); err != nil {
		return nil, err
	}
	return r.createRecords(out, r.Stream.Files, edits)
}

// CreateRecords starts an output for copies of the records of some of the run's files.
func (r *Run) CreateRecords(out results.Output, files []*input.File) (*Records, error) {
	return r.createRecords(out, files, Edits{})
}

func (r *Run) createRecords(
	out results.Output, files []*input.File, edits Edits,
) (_ *Records, err error) {
	if out.Columns != nil || out.NoHeader {
		return nil, errors.New("the records keep their columns and their header")
	}
	r.copies = true
	first := files[0]
	other := slices.IndexFunc(files, func(f *input.File) bool {
		return f != first && !f.Layout.Matches(first.Layout)
	})
	mixed := checkSymbols(files)
	if other >= 0 && out.Format == "" && !output.Promises(out.Path) {
		if mixed != nil {
			return nil, mixed
		}
		return nil, advice.Errorf("%s (%s) differs in layout or header from %s (%s); "+
			"to convert them to one, give %s or a name such as all.csv",
			files[other].Name, files[other].Layout, first.Name, first.Layout,
			advice.Option("Output.Format"))
	}
	o := &Records{run: r, terminal: terminal.IsOutput(out.Path, out.Writer)}
	if o.plans, err = r.plan(out, files, edits); err != nil {
		return nil, err
	}
	frame, err := o.chooseFrame(out, files, other < 0)
	if err != nil {
		return nil, err
	}
	if mixed != nil && (o.converter == nil || !o.converter.asNumbers) {
		return nil, mixed
	}
	if o.Output, err = r.addOutput(sink.Open(r.Context, out, frame)); err != nil {
		return nil, err
	}
	isBare := o.converter == nil && frame.Assemble == nil && len(frame.Head) == 0
	if isBare && !o.terminal {
		o.KeepStart()
		r.bare = append(r.bare, bareOutput{o.Sink, out.Path})
	}
	return o, nil
}

// checkSymbols fails if two files write one size in different symbols. A file is read
// in one set for each size, so some of their joined records would be malformed.
func checkSymbols(files []*input.File) error {
	type use struct{ file, symbols string }
	firsts := map[int]use{} // by size
	for _, f := range files {
		for _, symbols := range f.Layout.Symbols() {
			first, seen := firsts[len(symbols)]
			if !seen {
				firsts[len(symbols)] = use{f.Name, symbols}
			} else if !strings.EqualFold(first.symbols, symbols) {
				return fmt.Errorf("%s has the symbols %s, and %s has %s, which one file cannot mix; "+
					"copy each by itself, or write .npz, which holds numbers",
					f.Name, symbols, first.file, first.symbols)
			}
		}
	}
	return nil
}

// chooseFrame picks the way of writing that changes the records least. Alike says that
// the files have one layout.
func (o *Records) chooseFrame(
	out results.Output, files []*input.File, alike bool,
) (frame output.Frame, err error) {
	layout := files[0].Layout
	asTheyAre := alike && !slices.ContainsFunc(files, func(f *input.File) bool {
		return !o.plans[f.Index].fits(f.Layout)
	})
	if !keepsLayout(out, files[0]) {
		return o.convert(out, files, asTheyAre)
	}
	if asTheyAre {
		_, frame.Between, frame.Tail = layout.Frame()
		frame.Head = o.shown(layout.ReshapeHead(o.plans[files[0].Index].cells), 0)
		if layout.Kind().Binary() {
			frame.Assemble = layout.NewWriter
		}
		return frame, nil
	}
	own := formatsOf[layout.Kind()][0]
	if out.Format == "" && !output.Promises(out.Path) && own != "text" {
		out.Format = own
	}
	if slices.ContainsFunc(o.plans, func(p plan) bool { return len(p.folders) > 0 }) {
		return o.convert(out, files, false)
	}
	if o.rebuilder, err = o.newRebuilder(output.Lookup(own), out, files); err != nil {
		return frame, err
	}
	if o.rebuilder != nil {
		return o.rebuilder.encoder.Frame, nil
	}
	return o.convert(out, files, false)
}

// keepsLayout reports whether an output can take the records of f as they are.
func keepsLayout(out results.Output, f *input.File) bool {
	names := formatsOf[f.Layout.Kind()]
	// Converting is what gives an offset, and what refuses binary data to a terminal or a compressor.
	compression, to := codec.ByExtension(out.Path)
	takesOnlyText := compression != codec.None || terminal.IsOutput(out.Path, out.Writer)
	if out.CellOffset != nil || isBinary(f) && takesOnlyText {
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
func (o *Records) convert(out results.Output, files []*input.File, asTheyAre bool) (output.Frame, error) {
	format, err := output.Choose("records", out.Format, out.Path, output.RowFormats()...)
	if err != nil {
		return output.Frame{}, err
	}
	converter, err := o.newConverter(format, out, files)
	if err != nil {
		return output.Frame{}, err
	}
	// From JSON to JSON, every value can stay as it is.
	lineEnd, toJSON := map[string]string{"json": "", "jsonl": "\n"}[format.Name]
	if toJSON && asTheyAre && isJSON(files[0]) {
		o.lineEnd = []byte(lineEnd)
	} else {
		o.converter = converter
	}
	return converter.encoder.Frame, nil
}
