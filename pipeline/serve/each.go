package serve

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// fewRows is how many take less time than it does to start a pool for them.
const fewRows = 64

// A block is some rows of a request, on their way to those of the reply.
type block struct {
	first, count int
	data         []byte
	ends         []int // of the values in data, row by row

	records []record
	puzzles mixed.List
	value   datasets.Board  // the one being read
	solved  *solver.Batch   // the list's
	reply   datasets.Answer // to the row in hand
	record  run.Record
	images  [2]solver.Board // of a puzzle and its solution
	rows    rows
	// fault is that of the first malformed row, and faults counts those.
	fault  error
	faults int
}

// A record is a row's puzzle, by its index in the block's list, or else why it is none.
type record struct {
	datasets.Record
	symbols string
}

// A job makes the rows of a reply from those of the request.
type job struct {
	fields []output.Field
	// read, if not nil, takes the place of the request's rows.
	read func(b *block) error
	// add adds what comes of row i of a block, whose puzzle is solved and rated.
	add func(b *block, i int, row *results.Row) error
	// slow says that add may take far longer than solving.
	slow bool
}

// each takes the rows of the request through a job.
func (c *call) each(job job) error {
	table, err := c.startTable(job.fields)
	if err != nil {
		return err
	}
	j := &running{call: c, job: job, table: table, needs: table.Needs() | column.Result}
	if err := c.config.CanCompute(j.needs); err != nil {
		return err
	}
	if c.Rows <= fewRows && !j.derives() && c.config == (run.Config{}) {
		err = j.runHere()
	} else {
		_, err = run.Do(c.ctx, c.config, j.runPool)
	}
	switch {
	case j.faults > 1:
		c.warn(fmt.Sprintf("%v (%s in all)", j.fault, human.Plural(int64(j.faults), "malformed row")))
	case j.faults == 1:
		c.warn(j.fault.Error())
	}
	return err
}

// A running job belongs to one call.
type running struct {
	*call
	job
	table *table
	needs column.Needs

	taken  int // the reader's count of rows
	fault  error
	faults int
}

// derives reports whether a row may take far longer than solving, as it does to be rated.
func (j *running) derives() bool { return j.slow || j.needs&column.Derived != 0 }

func (j *running) runPool(r *run.Run) error {
	blocks := pool.Job[block]{Uneven: j.derives(), Read: j.take, Write: j.write}
	return run.Pool(r, blocks, func(w *run.Worker, b *block, step int) (*solver.Batch, error) {
		switch {
		case j.derives():
			// The pool's solver would take in many blocks, and keep their work from other cores.
			return nil, j.complete(r, w, b)
		case step == 0:
			return j.parse(b), nil
		}
		return nil, j.addRows(w, b)
	})
}

func (j *running) runHere() error {
	for b := &j.block; j.taken < j.Rows; {
		if err := j.take(j.ctx, b, j.Rows); err != nil {
			return err
		}
		if err := j.complete(j.run, j.worker, b); err != nil {
			return err
		}
		if _, err := j.write(b); err != nil {
			return err
		}
	}
	return nil
}

// complete takes a block from its values to its rows.
func (j *running) complete(r *run.Run, w *run.Worker, b *block) error {
	if err := w.SolveNow(r.Variant, r.Search.Limit, j.parse(b)); err != nil {
		return err
	}
	return j.addRows(w, b)
}

// take fills a block with up to that many rows.
func (j *running) take(_ context.Context, b *block, rows int) (err error) {
	if j.taken == j.Rows {
		return io.EOF
	}
	b.first, b.count = j.taken, min(rows, j.Rows-j.taken)
	b.data, b.ends = b.data[:0], b.ends[:0]
	if j.read != nil {
		err = j.read(b)
	} else {
		err = b.readValues(j.in, j.Inputs)
		j.unread -= len(b.data)
	}
	j.taken += b.count
	if errors.Is(err, io.EOF) { // which would pass for the end of the rows
		return io.ErrUnexpectedEOF
	}
	return err
}

// parse reads the block's puzzles, and returns those that are well formed.
func (c *call) parse(b *block) *solver.Batch {
	b.records = run.Resize(b.records, b.count)
	b.fault, b.faults = nil, 0
	b.puzzles.Reset()
	for i := range b.records {
		zeros, err := c.board(&b.value, b, i, 0)
		b.records[i] = record{
			datasets.Record{Index: b.puzzles.Len(), Zeros: zeros, Err: err}, b.value.Symbols,
		}
		switch {
		case err != nil:
		case len(b.value.Cells) == solver.NumCells && b.value.Marks == nil:
			b.puzzles.AddGrid((*solver.Grid)(b.value.Cells))
		default:
			b.puzzles.Add(b.value.Board)
		}
	}
	b.solved = b.puzzles.Batch(false)
	return b.solved
}

var malformed = solver.Result{Status: solver.Malformed}

func (j *running) addRows(w *run.Worker, b *block) error {
	b.rows.reset(j.table)
	row := &b.record.Row
	for i, record := range b.records {
		*row = results.Row{Line: int64(b.first+i) + 1, Zeros: record.Zeros, Result: &malformed}
		if record.Err != nil {
			b.noteFault(j.Inputs[0], i, record.Err)
		} else {
			row.Symbols = record.symbols
			b.point(b.puzzles.Index(record.Index))
		}
		if j.needs&column.Limited != 0 {
			if err := w.Compute(&b.record, j.needs); err != nil {
				return err
			}
		}
		if err := j.add(b, i, row); err != nil {
			return err
		}
	}
	return nil
}

// point makes the row in hand that of puzzle k of the solved batch.
func (b *block) point(k int) {
	row := &b.record.Row
	if k < len(b.solved.Puzzles) {
		b.record.SetGrid(&b.solved.Puzzles[k])
		row.Result = &b.solved.Results[k]
		return
	}
	e := &b.solved.Boards[k-len(b.solved.Puzzles)]
	row.Puzzle, row.Result, row.BoardSolution = &e.Puzzle, &e.Result, &e.Solution
}

// noteFault counts a malformed value, for the call's warning.
func (b *block) noteFault(in argument, i int, cause error) {
	if b.faults == 0 {
		b.fault = fmt.Errorf("%s[%d] %w", in.Name, b.first+i, cause)
	}
	b.faults++
}

func (j *running) write(b *block) (int, error) {
	if j.faults == 0 {
		j.fault = b.fault
	}
	j.faults += b.faults
	return b.count, b.rows.writeTo(j.out)
}
