package check

import (
	"fmt"

	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/pipeline/internal/seen"
	"github.com/gridmill/gridmill/results/findings"
)

// twins remembers the first puzzle of each class. It belongs to the writer, since
// which is the first depends on the order.
type twins struct {
	all seen.Table
	old seen.Table // only of the records that the baseline has a row for
}

// findClasses is the workers' share of the search for duplicates.
func (b *block) findClasses() {
	b.classes = b.classes[:0]
	for k := range b.Puzzles {
		b.classes = append(b.classes, seen.KeyOf(symmetry.Class(&b.Puzzles[k])))
	}
}

// judgeTwin returns the finding of a puzzle that is equivalent to an earlier one, or
// nil. A baseline excuses that if it has a row for this record and for an earlier twin.
func (j *job) judgeTwin(b *block, r *record) (*finding, error) {
	b.tally.Distinct++
	class, at := b.classes[r.index], seen.Place{Input: b.File.Index, Line: b.Records[r.place].Line}
	twin, repeated, err := j.twins.all.Add(class, at)
	known := false
	if err == nil && j.baseline != nil && j.baseline.claimRow(r.puzzle) {
		_, known, err = j.twins.old.Add(class, at)
	}
	switch {
	case err != nil || !repeated:
		return nil, err
	case known:
		b.tally.Baseline.Known++
		return nil, nil
	}
	file := j.stream.Files[twin.Input].Name
	detail := fmt.Sprintf("the puzzle is equivalent to that of %s:%d", file, twin.Line)
	return r.fault(findings.Duplicate, detail, nil), nil
}
