package cutter

import (
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
)

// A cutter never decides that text is of no account. It notes what it has not
// read, and package audit looks at that.

// A Passed is text of a batch that is in no record, such as a title.
type Passed struct {
	cells.Span
	// Line is as in a [Record], and Before is the number of records before it.
	Line, Before int
	// Count is how many lines or values it adds to [Batch.Skipped].
	Count int
	// Value says that it is one value of a JSON document, and Solutions that
	// it stands under a key like "solutions".
	Value, Solutions bool
	// EndsFile says that it is the last of some free text, which may have been cut short.
	EndsFile bool
}

// PassOver notes text that is in no record, and that starts on a line.
func (b *Batch) PassOver(at cells.Span, line, count int) *Passed {
	b.Passed = append(b.Passed, Passed{Span: at, Line: line, Before: len(b.Records), Count: count})
	return &b.Passed[len(b.Passed)-1]
}

// A Surplus is the end of a well-formed record, beyond what its columns account for.
type Surplus struct {
	cells.Span
	// Record indexes those of the batch.
	Record int
}

// NoteSurplus notes that of record i, if it is well formed and that has room for a grid.
func (b *Batch) NoteSurplus(i int, at cells.Span) {
	if b.Records[i].Blanks != cells.Bad && at.End-at.Start >= cells.Fewest {
		b.Surplus = append(b.Surplus, Surplus{at, i})
	}
}

func (b *Batch) faultsBefore(record int) (faults int) {
	for _, r := range b.Records[:record] {
		if r.Blanks == cells.Bad {
			faults++
		}
	}
	return faults
}

// AddStray makes a malformed record of text that was passed over.
func (b *Batch) AddStray(p Passed, fault error) {
	if !p.Value && !lines.IsEnd(b.Text[p.End-1]) { // it is a part of a line
		start := len(b.Text)
		b.Text = append(append(slices.Clip(b.Text), p.In(b.Text)...), '\n')
		p.Span = cells.Span{Start: start, End: len(b.Text)}
	}
	faults := b.faultsBefore(p.Before)
	stray := Record{Start: int32(p.Start), End: int32(p.End), Line: int32(p.Line), Stray: true}
	b.Records = slices.Insert(b.Records, p.Before, stray)
	b.Faults = slices.Insert(b.Faults, faults, fault)
	if len(b.Parts) > 0 {
		b.Parts = slices.Insert(b.Parts, p.Before, [2]Record{})
	}
	b.Split = 0
}
