package check

import (
	"encoding/binary"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/pipeline/internal/seen"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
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
	for k := range b.NumPuzzles() {
		b.classes = append(b.classes, seen.KeyOf(classOf(mixed.At(&b.Batch, k))))
	}
}

// classOf returns a value that a puzzle shares with all its equivalents. Without a
// canonical form, another puzzle may have it too, but only if their givens make the same
// pattern and their solutions the same cycles.
func classOf(a mixed.Answer) xxh3.Uint128 {
	class, isExact := symmetry.BoardClass(a.Puzzle)
	if isExact {
		return class
	}
	values := binary.LittleEndian.AppendUint64(nil, symmetry.Pattern(a.Puzzle))
	if a.Result.Status == solver.Unique {
		cycles, _ := symmetry.Fingerprint(a.Solution)
		values = binary.LittleEndian.AppendUint64(values, cycles)
	}
	return xxh3.Hash128(values)
}

// judgeTwin returns the finding of a puzzle that is equivalent to an earlier one, or
// nil. A baseline excuses that if it has a row for this record and for an earlier twin.
func (j *job) judgeTwin(b *block, r *record) (*finding, error) {
	b.tally.Distinct++
	class := b.classes[r.index]
	at := seen.Place{Input: b.File.Index, Line: b.Records[r.place].Line}
	twin, repeated, err := j.twins.all.Add(class, at)
	known := false
	if err == nil && j.baseline != nil && j.baseline.claimRow(r) {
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
	if _, isExact := symmetry.BoardClass(r.puzzle); !isExact {
		detail += ", to judge by the pattern of its clues and its solution"
	}
	return r.fault(findings.Duplicate, detail, nil), nil
}
