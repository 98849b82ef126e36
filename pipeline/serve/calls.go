package serve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/generate"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/pipeline/shuffle"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

var functions = map[string]func(*call) error{
	"solve":    func(c *call) error { return c.compute(column.Usual, nil) },
	"rate":     func(c *call) error { return c.compute(column.Rated, nil) },
	"explain":  (*call).explain,
	"generate": (*call).generate,
	"shuffle":  (*call).shuffle,
	"grade":    (*call).grade,
	"read":     (*call).readFiles,
}

var statusField = output.Field{Name: "status", Computed: statusColumn}

// compute gives each puzzle a row of computed columns. By default those are the usual
// ones that depend only on the puzzle. Read is as in [job].
func (c *call) compute(usual []string, read func(*block) error) error {
	names := c.Columns
	if names == nil {
		names = slices.DeleteFunc(slices.Clone(usual), func(name string) bool {
			return column.Lookup(name).Needs&(column.Place|column.Timing) != 0
		})
	}
	fields, err := output.Fields(names, nil)
	if err != nil {
		return fmt.Errorf("columns: %w", err)
	}
	add := func(b *block, _ int, row *results.Row) error { return b.rows.add(row) }
	return c.each(job{fields: fields, read: read, add: add})
}

func (c *call) generate() error {
	request, err := c.puzzleRequest()
	if err != nil {
		return err
	}
	if _, err := column.Parse(c.Columns); err != nil { // before the work, which may be long
		return fmt.Errorf("columns: %w", err)
	}
	made, err := generate.Slice(c.ctx, request, c.Start, c.Count, c.Workers)
	if err != nil {
		return err
	}
	usual := column.Generated
	if c.Level != "" || c.Technique != "" || c.Rating != "" {
		usual = slices.Concat(usual, []string{"se_rating", "technique", "level"})
	}
	style, err := c.styleOf("size", request.Shape.NumCells())
	if err != nil {
		return err
	}
	c.Rows = len(made)
	c.Inputs = []argument{{Cells: request.Shape.NumCells(), style: style}}
	return c.compute(usual, func(b *block) error {
		for i := range b.count {
			b.data = appendCells(b.data, made[b.first+i].Givens.Cells, c.CellOffset)
			b.ends = append(b.ends, len(b.data))
		}
		return nil
	})
}

func (c *call) puzzleRequest() (request generate.Request, err error) {
	request = generate.Request{Seed: c.Seed, ZeroSeed: true, Level: c.Level, Technique: c.Technique}
	if request.Shape, err = c.puzzleShape(); err != nil {
		return request, err
	}
	ranges := []struct {
		name, text string
		parse      func(string) (generate.Range, error)
		to         **generate.Range
	}{
		{"rating", c.Rating, generate.ParseRatings, &request.Rating},
		{"clues", c.Clues, generate.ParseRange, &request.Clues},
		{"guesses", c.Guesses, generate.ParseRange, &request.Guesses},
	}
	for _, r := range ranges {
		if r.text == "" {
			continue
		}
		bounds, err := r.parse(r.text)
		if err != nil {
			return request, fmt.Errorf("%s: %w", r.name, err)
		}
		*r.to = &bounds
	}
	if c.Symmetry != "" {
		request.Symmetry, err = generate.ParseSymmetry(c.Symmetry)
	}
	return request, err
}

// puzzleShape returns the shape that size and box ask for, or else that of the arrays.
func (c *call) puzzleShape() (solver.Shape, error) {
	ofArrays, _ := solver.ShapeOfCells(c.Cells)
	if c.GridSize == 0 && c.Box == "" {
		return ofArrays, nil
	}
	shape, err := generate.ParseShape(c.GridSize, c.Box)
	if err == nil && c.Cells != 0 && c.Cells != shape.NumCells() {
		err = fmt.Errorf("shape has %d cells, but %s has %d", c.Cells, shape, shape.NumCells())
	}
	return shape, err
}

func (c *call) shuffle() error {
	var fields []output.Field
	for _, name := range []string{"puzzle", "solution"}[:len(c.Inputs)] {
		fields = append(fields, output.Field{Name: name, Type: column.Grid})
	}
	return c.each(job{fields: append(fields, statusField), add: c.addCopies})
}

// addCopies adds as many rows for a malformed record as for any other, so that the
// caller's own columns can be repeated to match.
func (c *call) addCopies(b *block, i int, row *results.Row) error {
	if row.Puzzle != nil && row.Puzzle.Marks != nil {
		return input.Refusal("shuffle", *row.Puzzle)
	}
	originals := [2]cell{{board: row.Puzzle, zeros: row.Zeros}}
	if len(c.Inputs) > 1 && row.Puzzle != nil {
		switch err := c.companion(&b.value, b, i, row.Puzzle); {
		case err == nil:
			originals[1].board = &b.value.Board
		case !errors.Is(err, datasets.ErrEmpty):
			b.noteFault(c.Inputs[1], i, err)
			originals[0].board, row.Result = nil, &malformed
		}
	}
	if board := cmp.Or(originals[1].board, originals[0].board); board != nil && c.Box == "" {
		if err := run.CheckBoxes(*board); err != nil {
			return fmt.Errorf("%s[%d]: %w", c.Inputs[0].Name, b.first+i, err)
		}
	}
	if c.WithOriginal {
		if err := b.rows.add(row, originals[:]...); err != nil {
			return err
		}
	}
	for nth := range c.Copies {
		copies, images := originals, 0
		for k, original := range originals {
			if original.board != nil {
				b.images[k].CopyFrom(*original.board)
				copies[k].board, images = &b.images[k], k+1
			}
		}
		shuffle.Apply(c.Seed, c.Start+uint64(b.first+i), nth, b.images[:images]...)
		if err := b.rows.add(row, copies[:]...); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) grade() error {
	return c.each(job{fields: append(findings.GradeFields(), statusField), add: c.addGrade})
}

func (c *call) addGrade(b *block, i int, row *results.Row) error {
	answer := c.answerAt(b, i, row)
	var score *findings.Score
	if row.Result.Status.HasSolution() {
		score = new(findings.Grade(answer, row.Puzzle, new(row.Solution())))
	}
	var cells []cell
	for _, text := range findings.AppendGrades(nil, answer != nil, score) {
		cells = append(cells, cell{text: text})
	}
	return b.rows.add(row, cells...)
}

// answerAt returns the grid of a row's reply, or nil if that is unreadable.
func (c *call) answerAt(b *block, i int, row *results.Row) *solver.Board {
	puzzle := datasets.Board{Board: solver.Board{Shape: c.Inputs[1].style.Shape}, Symbols: row.Symbols}
	if row.Puzzle != nil {
		puzzle.Shape = row.Puzzle.Shape
	}
	if c.Inputs[1].Cells > 0 {
		if c.companion(&b.value, b, i, &puzzle.Board) != nil {
			return nil
		}
		return &b.value.Board
	}
	b.reply = datasets.ReadAnswerTo(puzzle, c.value(b, i, 1), &c.CellOffset)
	if b.reply.Err != nil {
		return nil
	}
	b.value.CopyFrom(b.reply.Board())
	return &b.value.Board
}
