package serve

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// A reading gives a row for each record of some files: the puzzle, the stored solution
// if any file has one, the computed columns, and then the files' other columns.
type reading struct {
	table       *table
	hasSolution bool
	kept        []run.Field
	checkWidth  func(*run.Record) error
}

type readBlock struct {
	run.Block
	rows   rows
	cells  []cell
	text   []byte // of the cells
	stored solver.Board
}

func (c *call) readFiles() error {
	source := datasets.Source{Warn: c.warn}
	source.Format = c.InputFormat
	source.PuzzleColumn = c.PuzzleColumn
	source.SolutionColumn = c.SolutionColumn
	source.CellOffset, source.Box, source.Symbols = c.InputCellOffset, c.Box, c.Symbols
	for _, name := range c.Files {
		source.Files = append(source.Files, string(name))
	}
	_, err := run.Do(c.ctx, c.config, func(r *run.Run) error {
		if err := r.Read(source); err != nil {
			return err
		}
		j := &reading{checkWidth: r.RefuseLateColumns()}
		fields, err := j.fields(r, c.Columns)
		if err != nil {
			return err
		}
		if j.table, err = c.startTable(fields); err != nil {
			return err
		}
		return run.Each(r, run.Job[readBlock]{
			AnySize: true, Pencilmarks: true,
			Needs: j.table.Needs(),
			Work:  j.work,
			Write: func(_ *run.Worker, b *readBlock) error { return b.rows.writeTo(c.out) },
		})
	})
	return err
}

func (j *reading) fields(r *run.Run, added []string) ([]output.Field, error) {
	files := r.Stream.Files
	fields, err := output.Fields(append([]string{"puzzle"}, added...), nil)
	if err != nil {
		return nil, err
	}
	j.hasSolution = slices.ContainsFunc(files, func(f *input.File) bool { return f.Layout.HasSolution() })
	if j.hasSolution {
		if slices.Contains(added, "solution") {
			return nil, errors.New("add: solution is the file's own; solve the puzzles for gridmill's")
		}
		fields = slices.Insert(fields, 1, output.Field{Name: "solution", Type: column.Grid})
	}
	all, err := r.Kept([]string{"all"})
	if err != nil {
		return nil, err
	}
	for _, field := range all {
		isNew := func(f *input.File) bool { return addsTo(f.Layout, field.Column(f)) }
		if !slices.ContainsFunc(files, isNew) {
			continue
		}
		for slices.ContainsFunc(fields, func(f output.Field) bool { return f.Name == field.Name }) {
			field.Name = "input_" + field.Name
		}
		field.Tagged = true // so that each value keeps its own type
		fields = append(fields, field.Field)
		j.kept = append(j.kept, field)
	}
	return fields, nil
}

// addsTo reports whether a file has a column, with more in it than the puzzle or the solution.
func addsTo(l *datasets.Layout, index int) bool {
	return index >= 0 && (l.Texts[index] || !run.HoldsGrid(l, index))
}

func (j *reading) work(w *run.Worker, b *readBlock) (*solver.Batch, error) {
	b.rows.reset(j.table)
	needs := j.table.Needs()
	for i := range b.Records {
		record := w.Record(&b.Block, i)
		if err := j.checkWidth(record); err != nil {
			return nil, err
		}
		if err := w.Compute(record, needs); err != nil {
			return nil, err
		}
		b.cells, b.text = b.cells[:0], slices.Grow(b.text[:0], 1) // never nil, which is none
		if j.hasSolution {
			if err := j.addSolution(b, i); err != nil {
				return nil, record.Locate(err)
			}
		}
		for k := range j.kept {
			b.addText(j.kept[k].Cell(record))
		}
		if err := b.rows.add(&record.Row, b.cells...); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// addSolution adds the stored solution. A damaged one stays as it was written.
func (j *reading) addSolution(b *readBlock, i int) error {
	switch err := b.StoredBoard(i, &b.stored); {
	case err == nil:
		b.cells = append(b.cells, cell{board: &b.stored})
	case errors.Is(err, datasets.ErrEmpty):
		b.addText(nil)
	case j.table.forms[1].Grid > 0:
		return fmt.Errorf("the stored solution %w, and an array holds only whole grids", err)
	default:
		b.addText(b.Field(i, b.Layout().SolutionColumn()))
	}
	return nil
}

// addText adds a copy of a field, since a block's next one may overwrite it.
func (b *readBlock) addText(field []byte) {
	if field != nil {
		b.text = append(b.text, field...)
		field = b.text[len(b.text)-len(field):]
	}
	b.cells = append(b.cells, cell{text: field})
}
