package run

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/column"
	"github.com/gridmill/gridmill/internal/output"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// A converter writes records as rows with all their columns. The puzzle and the
// stored solution become 81 characters each, however and wherever each file has them.
type converter struct {
	Encoder          *output.Encoder
	fields           []Field
	widths           []int // how many columns each file has
	puzzle, solution int   // among the fields; the solution may be absent
}

func (r *Run) newConverter(format *output.Format, out results.Output, files []*input.File) (_ *converter, err error) {
	c := &converter{solution: absent}
	for _, f := range r.Stream.Files {
		c.widths = append(c.widths, len(f.Layout.Columns()))
	}
	c.fields = r.allFields(files, func(f *input.File, index int) bool {
		within := func(first int) bool { return first >= 0 && first <= index && index < first+gridColumns(f.Layout) }
		return !within(f.Layout.PuzzleColumn()) && !within(f.Layout.SolutionColumn())
	})
	c.puzzle = c.addGrid(r, files, "puzzle", (*datasets.Layout).PuzzleColumn)
	if slices.ContainsFunc(files, func(f *input.File) bool { return f.Layout.HasSolution() }) {
		if c.solution = c.addGrid(r, files, "solution", (*datasets.Layout).SolutionColumn); c.solution <= c.puzzle {
			c.puzzle++
		}
	}
	fields := make([]output.Field, len(c.fields))
	for i := range fields {
		fields[i] = c.fields[i].Field
		for fields[i].Cell = i; slices.ContainsFunc(fields[:i], func(f output.Field) bool { return f.Name == fields[i].Name }); {
			fields[i].Name = "input_" + fields[i].Name
		}
	}
	if format.OneColumn && len(fields) > 1 {
		r.Stream.Warn(fmt.Sprintf("an .npy file holds only the puzzles; .npz holds all %d columns", len(fields)))
		fields = fields[c.puzzle:][:1]
	}
	c.Encoder, err = newEncoder(format, out, fields)
	return c, err
}

func gridColumns(*datasets.Layout) int { return 1 }

// addGrid adds the field of a grid where the first file has it, and returns its index.
// It takes that file's name for it, if there is one.
func (c *converter) addGrid(r *Run, files []*input.File, name string, columnOf func(*datasets.Layout) int) int {
	field, first := r.newField(), files[0]
	for _, f := range files {
		field.columns[f.Index] = columnOf(f.Layout)
	}
	index := field.Column(first)
	if index != absent && gridColumns(first.Layout) == 1 && columnName(first, index) != unnamed(index) {
		name = columnName(first, index)
	}
	field.Name, field.Type = name, column.Grid
	at := slices.IndexFunc(c.fields, func(f Field) bool { return index != absent && (f.Column(first) > index || f.Column(first) == absent) })
	if at < 0 {
		at = len(c.fields)
	}
	c.fields = slices.Insert(c.fields, at, field)
	return at
}

var errLateColumn = errors.New("the record has more columns than the first ones, and converting it would lose those")

// add adds the row of a record, with other grids unless those are nil.
func (c *converter) add(out *sink.Sink, chunk *sink.Chunk, r *Record, puzzle, solution *solver.Grid) error {
	b := r.Block
	if r.Puzzle != nil && b.Field(r.Index, c.widths[b.File.Index]) != nil {
		return &datasets.Error{File: r.File, Line: r.Line, Err: errLateColumn}
	}
	r.own, r.kept = Resize(r.own, len(c.fields)), nil
	text := slices.Grow(r.text[:0], 1) // never nil, which is a null
	for i := range c.fields {
		start := len(text)
		switch puzzle := cmp.Or(puzzle, r.Puzzle); {
		case i == c.puzzle && puzzle != nil && r.Zeros:
			text = puzzle.Append(text, '0')
		case i == c.puzzle && puzzle != nil:
			text = puzzle.Append(text, '.')
		case i == c.solution && solution != nil:
			text = solution.Append(text, '.')
		case i == c.solution && b.Stored(r.Index, &r.stored) == nil:
			text = r.stored.Append(text, '.')
		default:
			cell := c.fields[i].Cell(r)
			if r.own[i] = nil; cell == nil {
				continue
			}
			text = append(text, cell...)
		}
		r.own[i] = text[start:]
	}
	// Nothing of a record may be lost, even if it has no columns to be seen.
	if r.text = text; len(text) == 0 && !b.File.Layout.Kind().Binary() {
		r.own[c.puzzle] = bytes.TrimSpace(b.Raw(r.Index))
	}
	return encode(out, c.Encoder, chunk, r)
}
