package serve

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/explain"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

func (c *call) explain() error {
	config := explain.Config{Method: c.Method, MaxSteps: c.MaxSteps, MaxRating: c.config.MaxRating}
	if err := config.Validate(); err != nil {
		return err
	}
	c.config.Solver, c.config.Search = config.Solver()
	own := []output.Field{{Name: "events", Type: column.JSON}, {Name: "text"}}
	fields, err := output.Fields([]string{"puzzle", "status", "solution"}, own)
	if err != nil {
		return err
	}
	var leftEmpty atomic.Int64
	add := func(b *block, _ int, row *results.Row) error {
		var puzzle *solver.Grid
		if row.Puzzle != nil {
			puzzle = row.Puzzle.Grid()
		}
		if row.Puzzle != nil && puzzle == nil {
			return &solver.SizeError{Kind: row.Puzzle.Kind()}
		}
		tracer := explain.NewTracer(&config)
		defer tracer.Close()
		trace, err := tracer.Trace(c.ctx, puzzle, row.Result)
		if err != nil {
			return err
		}
		if trace.TooLong {
			leftEmpty.Add(1)
		}
		events := explain.EventsType().AppendJSON(nil, trace.Events)
		return b.rows.add(row, cell{text: events}, cell{text: trace.Text})
	}
	err = c.each(job{fields: fields, add: add, slow: true})
	if refusal, ok := errors.AsType[*solver.SizeError](err); ok { // ours, or the solver's
		return fmt.Errorf("explain cannot take %s puzzles", refusal.Kind)
	}
	if n := leftEmpty.Load(); n > 0 {
		const message = "the trace is None for %s: raise max_steps, or any max_rating"
		c.warn(fmt.Sprintf(message, human.Plural(n, "puzzle")))
	}
	return err
}
