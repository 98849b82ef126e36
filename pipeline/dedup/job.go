package dedup

import (
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// A job is what [Run] does with each block. Workers find the keys. The writer
// looks them up, since which record is the first depends on their order.
type job struct {
	Config
	files   []*input.File
	against int // how many of them are only tested against
	out     *run.Records
	dropped *run.Rows // nil unless they are listed

	seen    table
	summary Summary
}

// A block is some records and the key of each one's puzzle.
type block struct {
	run.Block
	keys      []key
	undecided int64
}

func (j *job) run(r *run.Run) error {
	if err := j.open(r); err != nil {
		return err
	}
	var needs column.Needs
	if j.BySolution {
		needs = column.Result
	}
	return run.Each(r, run.Job[block]{Needs: needs, Work: j.work, Write: j.write})
}

func (j *job) work(_ *run.Worker, b *block) (*solver.Batch, error) {
	b.keys, b.undecided = b.keys[:0], 0
	for i := range b.Puzzles {
		grid := &b.Puzzles[i]
		if j.BySolution {
			switch result := &b.Batch.Results[i]; result.Status {
			case solver.Unique:
				grid = &result.Solution
			case solver.Undecided:
				b.undecided++
			default:
			}
		}
		b.keys = append(b.keys, j.key(grid))
	}
	return nil, nil
}

func (j *job) key(grid *solver.Grid) key {
	var hash xxh3.Uint128
	if j.Exact {
		hash = xxh3.Hash128(grid[:])
	} else {
		hash = symmetry.Class(grid)
	}
	return key{uint32(hash.Lo), uint32(hash.Lo >> 32), uint32(hash.Hi), uint32(hash.Hi >> 32)}
}

func (j *job) write(w *run.Worker, b *block) error {
	j.seen.warm(b.keys)
	for i := range b.Records {
		if err := j.judge(b, w.Record(&b.Block, i)); err != nil {
			return err
		}
	}
	j.summary.Undecided += b.undecided
	return nil
}

// judge remembers a record, and keeps or drops it.
func (j *job) judge(b *block, record *run.Record) (err error) {
	var twin place
	var seen bool
	switch k := b.Records[record.Index].Index; {
	case k < 0:
	case j.OnlyOverlaps && b.File.Index >= j.against:
		twin, seen = j.seen.find(b.keys[k])
	default:
		twin, seen, err = j.seen.add(b.keys[k], place{b.File.Index, record.Line})
	}
	switch {
	case err != nil, b.File.Index < j.against:
		return err
	case seen && twin.input < j.against:
		j.summary.Overlaps++
		return j.list(record, "overlap", twin)
	case seen:
		j.summary.Duplicates++
		return j.list(record, "duplicate", twin)
	case record.Puzzle != nil:
		j.summary.Kept++
	}
	return j.out.Copy(record)
}

// list names a dropped record and its twin, if that was asked for.
func (j *job) list(record *run.Record, kind string, twin place) error {
	if j.dropped == nil {
		return nil
	}
	return j.dropped.Add(record, []byte(kind), []byte(j.files[twin.input].Name), strconv.AppendInt(nil, twin.line, 10))
}
