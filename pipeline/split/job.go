package split

import (
	"fmt"
	"math"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// countedClasses bounds the classes that are remembered, which only a warning needs.
const countedClasses = 1 << 12

// A job is what [Run] does with each block.
type job struct {
	Config
	bounds  []float64 // for each part, the sum of the shares up to its own
	outs    []*run.Records
	classes map[uint64]struct{}
	summary Summary
}

// A block is some records, dealt out.
type block struct {
	run.Block
	classes  []uint64
	unsolved int64
}

func (j *job) run(r *run.Run) error {
	if err := r.Read(j.Source); err != nil {
		return err
	}
	for _, p := range j.Parts {
		out, err := r.CreateRecords(p.Output, r.Stream.Files)
		if err != nil {
			return err
		}
		j.outs = append(j.outs, out)
	}
	needs := column.Result
	if j.ByPuzzle {
		needs = 0
	}
	if err := run.Each(r, run.Job[block]{Needs: needs, Work: j.work, Write: j.write}); err != nil {
		return err
	}
	j.summary.Parts = j.Parts
	for _, out := range j.outs {
		j.summary.Written = append(j.summary.Written, out.Rows())
	}
	j.warnOfMissedShare(r.Stream)
	return nil
}

func (j *job) work(w *run.Worker, b *block) (*solver.Batch, error) {
	b.classes, b.unsolved = b.classes[:0], 0
	for i := range b.Records {
		record, part := w.Record(&b.Block, i), 0
		if record.Puzzle != nil {
			grid, err := j.gridOf(b, record)
			if err != nil {
				return nil, err
			}
			hash := symmetry.Class(grid).Lo
			part, b.classes = j.partOf(hash), append(b.classes, hash)
		}
		if err := j.outs[part].Copy(record); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// gridOf returns the grid whose class is the record's. It never goes by a stored
// solution, which could part two copies of a puzzle that has several.
func (j *job) gridOf(b *block, record *run.Record) (*solver.Grid, error) {
	switch {
	case j.ByPuzzle:
	case record.Result.Status == solver.Unique:
		return &record.Result.Solution, nil
	case record.Result.Status == solver.Undecided:
		return nil, &datasets.Error{File: record.File, Line: record.Line,
			Err: advice.Errorf("the puzzle is undecided, so any part might leak it; raise %s", advice.Option("MaxGuesses"))}
	default:
		b.unsolved++
	}
	return record.Puzzle, nil
}

func (j *job) partOf(class uint64) (part int) {
	stream := random.New(j.Seed, class)
	for draw := float64(stream.Uint64()>>11) / (1 << 53); part < len(j.bounds)-1 && draw >= j.bounds[part]; {
		part++
	}
	return part
}

func (j *job) write(_ *run.Worker, b *block) error {
	for _, class := range b.classes {
		if len(j.classes) == countedClasses {
			break
		}
		j.classes[class] = struct{}{}
	}
	j.summary.Records += int64(len(b.Records))
	j.summary.Unsolved += b.unsolved
	return nil
}

// warnOfMissedShare warns of the first part that misses its share by a quarter of that,
// or by five points.
func (j *job) warnOfMissedShare(stream *input.Stream) {
	why := "the classes of equivalent records are too few or too unequal to meet that"
	if n := len(j.classes); n < countedClasses {
		why = fmt.Sprintf("too few classes of equivalent records to meet that (%s), and a class is never divided", human.Count(n))
	}
	for i, p := range j.Parts {
		if got := j.summary.share(i); math.Abs(got-p.Share) > min(p.Share/4, 0.05) {
			stream.Warnf("%s has %s of the records, not %s: %s", p.name(), human.Percent(got), human.Percent(p.Share), why)
			return
		}
	}
}
