package split

import (
	"errors"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// countedClasses bounds the classes that are remembered, which only a message needs.
const countedClasses = 1 << 12

// A job is what [Run] does with each block.
type job struct {
	Config
	bounds  []float64 // for each part, the sum of the shares up to its own
	outs    []*run.Records
	classes map[uint64]struct{}
	exact   bool // some record has gone by its exact solution
	summary Summary
}

// A block is some records, dealt out.
type block struct {
	run.Block
	classes  []uint64
	unsolved int64
	exact    bool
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
	each := run.Job[block]{Name: "split", AnySize: true, Needs: needs, Work: j.work, Write: j.write}
	if err := run.Each(r, each); err != nil {
		return err
	}
	if j.exact {
		r.Stream.Warn(run.FewClassesWarning("parts"))
	}
	j.summary.Parts = j.Parts
	for _, out := range j.outs {
		j.summary.Written = append(j.summary.Written, out.Rows())
	}
	return j.checkShares(r.Stream)
}

func (j *job) work(w *run.Worker, b *block) (*solver.Batch, error) {
	b.classes, b.unsolved, b.exact = b.classes[:0], 0, false
	for i := range b.Records {
		record, part := w.Record(&b.Block, i), 0
		if record.Puzzle != nil {
			hash, err := j.classOf(b, record)
			if err != nil {
				return nil, err
			}
			part = j.partOf(hash)
			b.classes = append(b.classes, hash)
		}
		if err := j.outs[part].Copy(record); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// classOf returns what a record shares with all that must be in its part.
func (j *job) classOf(b *block, record *run.Record) (uint64, error) {
	if j.ByPuzzle {
		return classOf(*record.Puzzle), nil
	}
	answer, known := record.Answer()
	switch {
	case known && run.HasFewClasses(answer.Shape):
		b.exact = true
		return xxh3.Hash(answer.Cells), nil
	case known:
		return classOf(answer), nil
	}
	if record.Result.Status == solver.Undecided {
		const message = "the puzzle is undecided, so any part might leak it; raise %s"
		return 0, record.Locate(advice.Errorf(message, advice.Option("MaxGuesses")))
	}
	b.unsolved++
	return classOf(*record.Puzzle), nil
}

func (j *job) partOf(class uint64) (part int) {
	stream := random.New(j.Seed, class)
	draw := float64(stream.Uint64()>>11) / (1 << 53) // from 0 up to 1
	for part < len(j.bounds)-1 && draw >= j.bounds[part] {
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
	j.exact = j.exact || b.exact
	return nil
}

var errSplitAgain = advice.Errorf(
	"the input is a part of an earlier split with this seed; give another %s", advice.Option("Seed"))

// checkShares fails if a part is empty. Otherwise it looks at the first that misses its
// share by a quarter of that, or by five points, which is a warning if chance explains it.
func (j *job) checkShares(stream *input.Stream) error {
	if i := slices.Index(j.summary.Written, 0); i >= 0 {
		return advice.Errorf("%s would get no record: %w", j.Parts[i].name(), j.causeOfMiss(i))
	}
	for i, p := range j.Parts {
		if got := j.summary.share(i); math.Abs(got-p.Share) > min(p.Share/4, 0.05) {
			shares := human.Percent(got) + " of the records, not " + human.Percent(p.Share)
			cause := j.causeOfMiss(i)
			if errors.Is(cause, errSplitAgain) {
				return advice.Errorf("%s would get %s: %w", p.name(), shares, cause)
			}
			stream.Warnf("%s has %s: %s", p.name(), shares, advice.Message(cause, advice.Flag))
			break
		}
	}
	return nil
}

// causeOfMiss says why a part is far from its share. A seed draws the same number for a
// class every time, so the classes of an earlier part miss by more than chance allows.
func (j *job) causeOfMiss(part int) error {
	const beyondChance = 4  // standard deviations
	const leastVariance = 5 // below which a count is far from normally distributed
	var got float64
	for class := range j.classes {
		if j.partOf(class) == part {
			got++
		}
	}
	share, seed := j.Parts[part].Share, advice.Option("Seed")
	expected := share * float64(len(j.classes))
	variance := expected * (1 - share)
	if variance >= leastVariance && math.Abs(got-expected) > beyondChance*math.Sqrt(variance) {
		return errSplitAgain
	}
	const message = "a class of equivalent records is never divided, " +
		"and they are too few (%s) or too unequal; " +
		"try another %s, as you must to split a part again"
	count := human.Count(len(j.classes))
	if len(j.classes) == countedClasses {
		count += " or more"
	}
	return advice.Errorf(message, count, seed)
}
