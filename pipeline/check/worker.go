package check

import (
	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/pipeline/internal/seen"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// A block is some records on their way from text to findings.
type block struct {
	run.Block

	// These have an element for each puzzle, if the check needs them at all.
	second   solver.Batch
	limits   []int64 // at which each result is wanted
	counts   []int64 // expected, or negative if unreadable
	earlier  []outcome
	unmet    [][]string // why the record fails some conditions
	classes  []seen.Key
	clues    clueTrial
	external externalRun

	// answers has those of one record, or of all if they come from a file. Then
	// those of record i are from answerEnds[i] up to answerEnds[i+1].
	answers    []datasets.Answer
	answerEnds []int
	answerRows []answerRow // for each record, if they come from a file
	cells      [][]byte    // of one row of grades
	sample     []byte      // the first of them

	picks []*pick // for the sample

	part   subBatch
	record record // the one being judged
	run    results.Tally
	report
}

func (j *job) work(w *run.Worker, b *block) (*solver.Batch, error) {
	if b.Step == 0 {
		b.Err = b.UnseenSolution()
		if b.Err == nil && j.CrossCheck != "" {
			b.Err = b.CheckBoards(j.checkSecond)
		}
		if b.Err == nil && j.conditions != nil {
			b.Err = j.testConditions(w, b) // while each count is that of the run's own limit
		}
		if b.Err != nil {
			return nil, nil // the job ends when this block's turn comes
		}
		if err := j.solveFurther(w, b); err != nil {
			return nil, err
		}
	}
	if j.Minimal {
		if batch := b.clues.next(); batch != nil {
			return batch, nil
		}
	}
	if j.Distinct {
		b.findClasses()
	}
	if j.external != nil {
		j.external.start(b, j.FailFast)
	}
	if !j.judgedByWriter(b) {
		j.judge(w, b)
	}
	return nil, nil
}

// judgedByWriter reports whether a block must wait for an external, or to learn
// which excuses and puzzles the blocks before it have used.
func (j *job) judgedByWriter(b *block) bool {
	mayUseExcuses := j.hasExcuses() && len(b.Records) > b.NumPuzzles()
	return j.external != nil || j.Distinct || mayUseExcuses
}

func (j *job) hasExcuses() bool { return j.baseline != nil && j.baseline.excuses.total > 0 }

// solveFurther counts on where more than two solutions are expected, and gives
// the puzzles to the second solver.
func (j *job) solveFurther(w *run.Worker, b *block) error {
	b.limits = run.Resize(b.limits, b.NumPuzzles())
	for k := range b.limits {
		b.limits[k] = solver.DefaultLimit
	}
	if j.counts != nil {
		b.readCounts(j.counts.Column(b.File))
	}
	if j.baseline != nil {
		j.baseline.lookUp(b)
	}
	if err := b.part.solve(w, j.first, &b.Batch, b.limits, solver.DefaultLimit); err != nil {
		return err
	}
	if j.Minimal {
		b.clues.start(&b.Batch)
	}
	if j.sample != nil {
		j.sample.pick(b, j.first.Name)
	} else if j.CrossCheck != "" {
		return b.part.solve(w, j.second, b.FillWithAll(&b.second, true), b.limits, 0)
	}
	return nil
}
