package serve

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/generate"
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
	c.Rows, c.Inputs = len(made), []argument{{Cells: solver.NumCells}}
	return c.compute(usual, func(b *block) error {
		for i := range b.count {
			b.data = appendCells(b.data, made[b.first+i].Givens.Grid(), c.CellOffset)
			b.ends = append(b.ends, len(b.data))
		}
		return nil
	})
}

func (c *call) puzzleRequest() (request generate.Request, err error) {
	request = generate.Request{Seed: c.Seed, ZeroSeed: true, Level: c.Level, Technique: c.Technique}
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
	grids := [2]*solver.Grid{gridOf(row)}
	if len(c.Inputs) > 1 && row.Puzzle != nil {
		var solution solver.Grid
		switch _, err := c.grid(&solution, b, i, 1); {
		case err == nil:
			grids[1] = &solution
		case !errors.Is(err, datasets.ErrEmpty):
			b.noteFault(c.Inputs[1], i, err)
			grids[0], row.Result = nil, &malformed
		}
	}
	if c.WithOriginal {
		err := b.rows.add(row, cell{grid: grids[0], zeros: row.Zeros}, cell{grid: grids[1]})
		if err != nil {
			return err
		}
	}
	var images [2]solver.Grid
	var cells [2]cell
	for nth := range c.Copies {
		transform := shuffle.Transform(c.Seed, c.Start+uint64(b.first+i), nth)
		for k, g := range grids {
			if g != nil {
				images[k] = transform.Apply(g)
				cells[k] = cell{grid: &images[k], zeros: k == 0 && row.Zeros}
			}
		}
		if err := b.rows.add(row, cells[:]...); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) grade() error {
	return c.each(job{fields: append(findings.GradeFields(), statusField), add: c.addGrade})
}

func (c *call) addGrade(b *block, i int, row *results.Row) error {
	answer := c.answerAt(b, i)
	var score *findings.Score
	if row.Result.Status.HasSolution() {
		var board *solver.Board
		if answer != nil {
			board = new(answer.Board())
		}
		score = new(findings.Grade(board, row.Puzzle, new(row.Solution())))
	}
	var cells []cell
	for _, text := range findings.AppendGrades(nil, answer != nil, score) {
		cells = append(cells, cell{text: text})
	}
	return b.rows.add(row, cells...)
}

// answerAt returns the grid of a row's reply, or nil if that is unreadable.
func (c *call) answerAt(b *block, i int) *solver.Grid {
	var answer datasets.Answer
	if c.Inputs[1].Cells > 0 {
		_, answer.Err = c.grid(&answer.Grid, b, i, 1)
	} else {
		answer = datasets.ReadAnswer(c.value(b, i, 1), &c.CellOffset)
	}
	if answer.Err != nil {
		return nil
	}
	return &answer.Grid
}

// gridOf returns a row's puzzle, or nil if it is malformed.
func gridOf(row *results.Row) *solver.Grid {
	if row.Puzzle == nil {
		return nil
	}
	return row.Puzzle.Grid()
}
