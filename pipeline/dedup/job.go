package dedup

import (
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/advice"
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
	stream  *input.Stream
	files   []*input.File
	against int // how many of them are only tested against
	out     *run.Records
	dropped *run.Rows // nil unless they are listed

	tested, kept seen.Table // the keys of the files tested against, and of the others
	summary      Summary
	warned       bool // of exact solutions
}

// A block is some records and their keys. A puzzle has one of each kind that the job uses.
type block struct {
	run.Block
	// An overlap shares either of two keys. They differ only for a puzzle that is not
	// unique: it can give away its stored solution, and its givens do not fix that.
	answers, givens []seen.Key
	own             []seen.Key // a duplicate shares this one
	undecided       int64
	exact           bool // some solution has been taken as it stands, for its small size
}

func (j *job) run(r *run.Run) error {
	if err := j.open(r); err != nil {
		return err
	}
	j.stream = r.Stream
	var needs column.Needs
	overlapsBySolution := j.against > 0 && !j.ByPuzzle
	if j.BySolution || overlapsBySolution {
		needs = column.Result
	}
	return run.Each(r, run.Job[block]{
		Name: "dedup", AnySize: true, Needs: needs, Work: j.work, Write: j.write,
	})
}

func (j *job) work(w *run.Worker, b *block) (*solver.Batch, error) {
	b.answers = b.answers[:0]
	b.givens = b.givens[:0]
	b.own = b.own[:0]
	b.undecided = 0
	b.exact = false
	b.Err = b.CheckBoards(j.check)
	for i := 0; i < len(b.Records) && b.Err == nil; i++ {
		if record := w.Record(&b.Block, i); record.Puzzle != nil {
			j.addKeys(b, record)
		}
	}
	return nil, nil
}

// check refuses a puzzle whose equivalents are asked for and cannot be found.
func (j *job) check(puzzle solver.Board) error {
	if j.Exact || run.HasFewClasses(puzzle.Shape) || puzzle.Grid() != nil {
		return nil
	}
	return advice.Errorf("equivalents can be found in 4×4, 6×6 and 9×9, not in %s; "+
		"to drop only exact copies, give %s", puzzle.Kind(), advice.Option("Exact"))
}

func (j *job) addKeys(b *block, record *run.Record) {
	if record.Result.Status == solver.Undecided {
		b.undecided++
	}
	unique, board := record.Result.Status == solver.Unique, *record.Puzzle
	if unique {
		board = record.Solution()
	}
	class := j.key(board)
	if j.against > 0 {
		answer, givens := j.overlapKeys(b, record, class)
		b.answers = append(b.answers, answer)
		b.givens = append(b.givens, givens)
	}
	switch {
	case j.OnlyOverlaps || b.File.Index < j.against:
	case unique && !j.BySolution:
		b.own = append(b.own, j.key(*record.Puzzle))
	default:
		b.own = append(b.own, class)
	}
}

// overlapKeys takes the key of a record's only solution, or else of its puzzle.
func (j *job) overlapKeys(b *block, record *run.Record, class seen.Key) (answer, givens seen.Key) {
	if j.ByPuzzle {
		return class, class
	}
	solution, known := record.Answer()
	unique := record.Result.Status == solver.Unique
	switch {
	case !known:
		return class, class
	case run.HasFewClasses(solution.Shape) && !j.Exact:
		b.exact, answer = true, seen.KeyOf(xxh3.Hash128(solution.Cells))
	case unique:
		answer = class
	default:
		answer = j.key(solution)
	}
	if unique {
		return answer, answer
	}
	return answer, class
}

func (j *job) key(board solver.Board) seen.Key {
	if j.Exact {
		return seen.KeyOf(xxh3.Hash128(board.Cells))
	}
	class, _ := symmetry.BoardClass(board) // which job.check has made sure of
	return seen.KeyOf(class)
}

func (j *job) write(w *run.Worker, b *block) error {
	if b.exact && !j.warned {
		j.warned = true
		j.stream.Warn(run.FewClassesWarning("overlaps"))
	}
	j.tested.Warm(b.answers)
	j.kept.Warm(b.own)
	puzzles := 0
	for i := range b.Records {
		record := w.Record(&b.Block, i)
		if err := j.judge(b, record, puzzles); err != nil {
			return err
		}
		if record.Puzzle != nil {
			puzzles++
		}
	}
	j.summary.Undecided += b.undecided
	return nil
}

// judge remembers a record, and keeps or drops it. K is the place of its keys.
func (j *job) judge(b *block, record *run.Record, k int) error {
	at := seen.Place{Input: b.File.Index, Line: record.Line}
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
	file := []byte(j.files[twin.Input].Name)
	line := strconv.AppendInt(nil, twin.Line, 10)
	return j.dropped.Add(record, []byte(kind), file, line)
}
