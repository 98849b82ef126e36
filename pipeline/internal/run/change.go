package run

import (
	"encoding/json"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

// A Change is what a job does to one record. The zero value is none.
type Change struct {
	// Grids, if not nil, changes every grid of the record. Solution is as in
	// [datasets.Block.AppendMapped].
	Grids    func(solver.Board)
	Solution *solver.Board
	// Cells set some of the columns that [Edits.Sets] has picked.
	Cells []datasets.Cell
	// Answer, if not nil, is that of the changed puzzle, from [Records.Solve].
	Answer *mixed.Answer
}

// Left has the columns that a change has left at odds with the new puzzle. It is valid
// until the next change.
type Left struct {
	// Cells are those that tell of cells, as in [datasets.Block.AppendMapped].
	Cells []int
	// Labels are those to be recomputed that did not hold gridmill's own value.
	Labels []int
}

// Copy adds a record as it is, but for the columns that the output drops and adds.
func (o *Records) Copy(r *Record) error {
	_, err := o.Map(r, Change{})
	return err
}

// Stores reports whether a change can give a record a solution. It cannot where there
// is no place for one.
func (o *Records) Stores(r *Record, solution *solver.Board) bool {
	layout := r.Block.Layout()
	getsOwnColumn := o.converter != nil && !o.converter.keepsText(layout, layout.SolutionColumn())
	return getsOwnColumn || r.HasPlaceFor(solution)
}

// HasPlaceFor reports whether a solution can be written into the record as it is laid out.
func (r *Record) HasPlaceFor(solution *solver.Board) bool {
	var left []int
	r.text, left = r.Block.AppendMapped(r.text[:0], r.Index, func(solver.Board) {}, solution)
	return !slices.Contains(left, r.Block.Layout().SolutionColumn())
}

// Map adds a record with a change. A malformed one takes none.
func (o *Records) Map(r *Record, change Change) (left Left, err error) {
	if r.Puzzle == nil {
		change = Change{}
	}
	p := &o.plans[r.Block.File.Index]
	if !p.isEmpty() {
		l := o.run.labeler()
		defer o.run.labelers.Put(l)
		if change.Cells, left.Labels, err = l.cells(p, r, &change); err != nil {
			return left, r.Locate(err)
		}
	}
	switch {
	case o.converter != nil:
		left.Cells, err = o.converter.add(&o.Output, r, &change)
	case o.rebuilder != nil:
		left.Cells, err = o.rebuilder.add(&o.Output, r, &change)
	default:
		left.Cells = o.addInLayout(r, &change)
	}
	if len(left.Cells) > 0 {
		// A label is either computed anew or among left.Labels.
		isSettled := func(column int) bool { return p.excuses(column) || p.recomputes(column) }
		left.Cells = slices.DeleteFunc(left.Cells, isSettled)
	}
	return left, err
}

// appendChanged appends a record in its own layout, with its grids changed.
func appendChanged(dst []byte, r *Record, change *Change) (_ []byte, left []int) {
	if change.Grids == nil {
		return append(dst, r.Block.Raw(r.Index)...), nil
	}
	return r.Block.AppendMapped(dst, r.Index, change.Grids, change.Solution)
}

func (o *Records) addInLayout(r *Record, change *Change) (left []int) {
	c := o.Chunk(r.Block)
	o.Begin(c)
	start := len(c.Text)
	if len(change.Cells) == 0 {
		c.Text, left = appendChanged(c.Text, r, change)
	} else {
		r.text, left = appendChanged(r.text[:0], r, change)
		c.Text = r.Block.AppendReshaped(c.Text, r.text, r.Index, change.Cells)
	}
	if o.lineEnd != nil {
		reframe := output.AppendCompact
		if r.Puzzle == nil && !json.Valid(c.Text[start:]) {
			reframe = safetext.AppendJSON // or one broken line would break the whole file
		}
		c.Text = append(output.ReplaceTail(c.Text, start, reframe), o.lineEnd...)
	}
	c.Text = o.shown(c.Text, start)
	return left
}

// shown makes text safe from start on, if it is bound for a terminal.
func (o *Records) shown(text []byte, start int) []byte {
	if !o.terminal {
		return text
	}
	return output.ReplaceTail(text, start, safetext.AppendLines)
}
