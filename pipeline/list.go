package pipeline

import (
	"errors"
	"fmt"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
)

// DefaultListLimit is how many of a puzzle's solutions [Config.All] lists at most.
const DefaultListLimit = 1_000_000

// errChunkFull stops a worker, and leaves the rest of its block to the writer. Only
// the writer can pass rows on as it makes them, and so keep the memory flat.
var errChunkFull = errors.New("the chunk is full")

// A list is how far a block has come in listing solutions.
type list struct {
	listed int64         // of the next record's solutions
	result solver.Result // for its rows
	cut    []int64       // the lines of the puzzles that have more than the limit
}

// encodeList encodes a row for each solution of a record that is not yet listed. The
// rows count the solutions, and one more ends a list whose search gave up.
func (j *solveJob) encodeList(w *run.Worker, b *solveBlock, record *run.Record, full func() error) error {
	result := &b.list.result
	*result, record.Result = *record.Result, result
	result.Solutions = 0
	for solution, err := range bands.Solutions(w.Context, *record.Puzzle, j.Search.MaxGuesses) {
		switch {
		case errors.Is(err, bands.ErrUndecided):
			result.Status = solver.Undecided
		case err != nil:
			return err
		case result.Solutions == j.Search.Limit:
			b.tally.CutShort, b.list.cut, b.list.listed = b.tally.CutShort+1, append(b.list.cut, record.Line), 0
			return nil
		default:
			if result.Solution, result.Solutions = solution, result.Solutions+1; result.Solutions <= b.list.listed {
				continue
			}
		}
		if len(b.chunk.Text) >= sink.ChunkSize {
			if err := full(); err != nil {
				return err
			}
		}
		if err := j.rows.Add(&b.chunk, record); err != nil {
			return err
		}
		b.list.listed++
	}
	b.list.listed = 0
	return nil
}

// warnOfCutLists names the first few puzzles whose lists the limit cut short.
func (j *solveJob) warnOfCutLists(b *solveBlock) {
	for i, line := range b.list.cut {
		if j.totals.CutShort+int64(i) < input.MaxWarnings {
			j.stream.Warn(fmt.Sprintf("%s:%d: the limit cut the list short after %s%s",
				b.File.Name, line, human.Plural(j.Search.Limit, "solution"), j.stream.LineNote(b.File)))
		}
	}
}
