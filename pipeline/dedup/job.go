package dedup

import (
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/pipeline/internal/seen"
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

	tested, kept seen.Table // the keys of the files tested against, and of the others
	summary      Summary
}

// A block is some records and their keys. A puzzle has one of each kind that the job uses.
type block struct {
	run.Block
	// An overlap shares either of two keys. They differ only for a puzzle that is not
	// unique: it can give away its stored solution, and its givens do not fix that.
	answers, givens []seen.Key
	own             []seen.Key // a duplicate shares this one
	undecided       int64
}

func (j *job) run(r *run.Run) error {
	if err := j.open(r); err != nil {
		return err
	}
	var needs column.Needs
	if j.BySolution || j.against > 0 && !j.ByPuzzle {
		needs = column.Result
	}
	return run.Each(r, run.Job[block]{Needs: needs, Work: j.work, Write: j.write})
}

func (j *job) work(w *run.Worker, b *block) (*solver.Batch, error) {
	b.answers, b.givens, b.own, b.undecided = b.answers[:0], b.givens[:0], b.own[:0], 0
	for i := range b.Records {
		if record := w.Record(&b.Block, i); record.Puzzle != nil {
			j.addKeys(b, record)
		}
	}
	return nil, nil
}

func (j *job) addKeys(b *block, record *run.Record) {
	if record.Result.Status == solver.Undecided {
		b.undecided++
	}
	unique, grid := record.Result.Status == solver.Unique, record.Puzzle
	if unique {
		grid = &record.Result.Solution
	}
	givens := j.key(grid)
	if j.against > 0 {
		answer := givens
		if !unique && !j.ByPuzzle && record.Answer() != nil {
			answer = j.key(record.Answer())
		}
		b.answers, b.givens = append(b.answers, answer), append(b.givens, givens)
	}
	switch {
	case j.OnlyOverlaps || b.File.Index < j.against:
	case unique && !j.BySolution:
		b.own = append(b.own, j.key(record.Puzzle))
	default:
		b.own = append(b.own, givens)
	}
}

func (j *job) key(grid *solver.Grid) seen.Key {
	var hash xxh3.Uint128
	if j.Exact {
		hash = xxh3.Hash128(grid[:])
	} else {
		hash = symmetry.Class(grid)
	}
	return seen.KeyOf(hash)
}

func (j *job) write(w *run.Worker, b *block) error {
	j.tested.Warm(b.answers)
	j.kept.Warm(b.own)
	for i := range b.Records {
		if err := j.judge(b, w.Record(&b.Block, i)); err != nil {
			return err
		}
	}
	j.summary.Undecided += b.undecided
	return nil
}

// judge remembers a record, and keeps or drops it.
func (j *job) judge(b *block, record *run.Record) error {
	k, at := b.Records[record.Index].Index, seen.Place{Input: b.File.Index, Line: record.Line}
	switch testedAgainst := b.File.Index < j.against; {
	case testedAgainst && record.Puzzle == nil:
		return nil
	case testedAgainst:
		return j.remember(b.answers[k], b.givens[k], at)
	case record.Puzzle == nil:
		return j.out.Copy(record)
	}
	if j.against > 0 {
		if twin, found := j.overlap(b.answers[k], b.givens[k]); found {
			j.summary.Overlaps++
			return j.list(record, "overlap", twin)
		}
	}
	if !j.OnlyOverlaps {
		twin, found, err := j.kept.Add(b.own[k], at)
		if err != nil {
			return err
		}
		if found {
			j.summary.Duplicates++
			return j.list(record, "duplicate", twin)
		}
	}
	j.summary.Kept++
	return j.out.Copy(record)
}

func (j *job) remember(answer, givens seen.Key, at seen.Place) error {
	_, _, err := j.tested.Add(givens, at)
	if err == nil && answer != givens {
		_, _, err = j.tested.Add(answer, at)
	}
	return err
}

func (j *job) overlap(answer, givens seen.Key) (twin seen.Place, found bool) {
	twin, found = j.tested.Find(givens)
	if !found && answer != givens {
		return j.tested.Find(answer)
	}
	return twin, found
}

// list names a dropped record and its twin, if that was asked for.
func (j *job) list(record *run.Record, kind string, twin seen.Place) error {
	if j.dropped == nil {
		return nil
	}
	return j.dropped.Add(record, []byte(kind), []byte(j.files[twin.Input].Name), strconv.AppendInt(nil, twin.Line, 10))
}
