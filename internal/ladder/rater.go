// Package ladder rates puzzles on the scale of Sudoku Explainer 1.2.1. It solves
// a puzzle as a player would, always with the first technique of a fixed ladder
// that makes progress, and the rating is the value of the hardest step.
//
// Package rating is its public face. docs/rating.md has the scale and the method.
package ladder

import (
	"context"

	"github.com/gridmill/gridmill/solver"
)

// Options say how far to rate a puzzle, and what to record. What is recorded
// never changes the rating.
type Options struct {
	// Max stops the rater as soon as it knows that the rating is higher. Zero
	// stops it only before nested chains, and [Everything] or more never does.
	Max Value
	// Placements asks for [Rater.Placements]. The easy steps are then taken one
	// at a time, which is slower.
	Placements bool
	// Trace, if not nil, is given each step before it is made, and may keep it.
	Trace func(Step)
}

// A Result is a puzzle's rating. That of a full grid is zero.
type Result struct {
	// Rating (ER) is the value of the hardest step.
	Rating Value
	// Pearl (EP) is that of the hardest step up to the first placement, and
	// Diamond (ED) that of the first step. Each is 0 if the maximum stopped the
	// rater before it was known.
	Pearl, Diamond Value
	// Technique is that of the first step with the value Rating. It is
	// [NoTechnique] if the maximum stopped the rater before it was known.
	Technique Technique
	// LowerBound says that the maximum stopped the rater: the true rating is
	// Rating or higher.
	LowerBound bool
	// Empty counts the cells that were then left.
	Empty int
}

// A Rater rates one puzzle at a time, and once warm allocates nothing unless it
// traces. The zero value is ready for use. It must not be copied.
type Rater struct {
	board
	view
	notes
	stale  bool // the view is behind the board
	wipes  wipes
	order  [maxRing]solver.Cell // room for a move's
	prover *prover
	graph  *linkGraph

	ctx        context.Context
	err        error // that of ctx, once a search has seen it
	opts       Options
	plain      bool // for tests: search for chains without the link graph
	stepwise   bool // no step may be skipped or reordered
	result     Result
	move       move
	placements []Placement
}

// A rung is a place on the ladder.
type rung struct {
	// technique is the easiest that find can come up with.
	technique Technique
	// find looks for a step, and leaves it in the rater's move.
	find func(*Rater, Technique) bool
	// Once the rating is redundantAt, the rung is skipped unless every step is
	// recorded: [board.sweep] or a later rung then does its work, at no more
	// than that value.
	redundantAt Value
}

const never Value = 255

var rungs = [...]rung{
	{FullHouse, (*Rater).fullHouse, 10},
	{HiddenSingleInBox, (*Rater).hiddenSingleInBox, 12},
	{HiddenSingleInLine, (*Rater).hiddenSingleInLine, 15},
	{DirectPointing, (*Rater).locked, 26},
	{DirectClaiming, (*Rater).locked, 28},
	{DirectHiddenPair, (*Rater).directHiddenSet, 34},
	{NakedSingle, (*Rater).nakedSingle, 23},
	{DirectHiddenTriple, (*Rater).directHiddenSet, 40},
	{Pointing, (*Rater).locked, 26},
	{Claiming, (*Rater).locked, 28},
	{NakedPair, (*Rater).nakedSet, never},
	{XWing, (*Rater).fish, never},
	{HiddenPair, (*Rater).hiddenSet, never},
	{NakedTriple, (*Rater).nakedSet, never},
	{Swordfish, (*Rater).fish, never},
	{HiddenTriple, (*Rater).hiddenSet, never},
	{XYWing, (*Rater).wing, never},
	{XYZWing, (*Rater).wing, never},
	{UniqueRectangle, (*Rater).uniqueLoop, never},
	{NakedQuad, (*Rater).nakedSet, never},
	{Jellyfish, (*Rater).fish, never},
	{HiddenQuad, (*Rater).hiddenSet, never},
	{BUG, (*Rater).bug, never},
	{AlignedPair, (*Rater).alignedPair, never},
	{XCycle, (*Rater).staticChain, never},
	{AlignedTriplet, (*Rater).alignedTriplet, never},
	{Nishio, (*Rater).nishio, never},
	{CellForcingChain, (*Rater).forcingChain, never},
	{DynamicChain, (*Rater).dynamicChain, never},
	{DynamicPlusChain, (*Rater).dynamicChain, never},
	{NestedChain, (*Rater).nestedChain, never},
}

// Rate rates a puzzle, given its only solution. The caller vouches for both.
// The error is that of ctx.
func (r *Rater) Rate(ctx context.Context, puzzle, solution *solver.Grid, opts Options) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	r.start(puzzle, solution)
	r.ctx, r.opts, r.stepwise = ctx, opts, opts.Placements || opts.Trace != nil
	r.result, r.placements, r.stale = Result{}, r.placements[:0], true
	r.notes, r.err = notes{sinceTriplets: allCells}, nil
	for r.open.any() && r.findMove() && r.makeMove() {
		if !r.stepwise {
			r.sweepUp()
		}
	}
	r.ctx, r.opts = nil, Options{}
	if r.err != nil {
		return Result{}, r.err
	}
	r.result.Empty = r.open.count()
	return r.result, nil
}

// Placements returns the cells that the last call of Rate filled, in order, if
// its options asked for them. The next call overwrites them.
func (r *Rater) Placements() []Placement { return r.placements }

// findMove climbs the ladder, and reports whether it found a move.
func (r *Rater) findMove() bool {
	for i := range rungs {
		rung := &rungs[i]
		if !r.stepwise && r.result.Rating >= rung.redundantAt {
			continue
		}
		if r.stopsAt(rung.technique.Base(), NoTechnique) {
			return false
		}
		if rung.find(r, rung.technique) {
			return true
		}
		if r.err != nil || r.result.LowerBound {
			return false
		}
	}
	r.result.raise(unsolved, NoTechnique)
	return false
}

// stopsAt stops the rater if the next step is known to be worth more than the maximum.
func (r *Rater) stopsAt(v Value, t Technique) bool {
	if !r.aboveMax(v) {
		return false
	}
	r.result.raise(v, t)
	r.result.LowerBound = true
	return true
}

func (r *Rater) aboveMax(v Value) bool {
	return v > r.opts.Max && r.opts.Max != 0 && r.opts.Max < Everything
}

func (res *Result) raise(v Value, t Technique) {
	if v > res.Rating {
		res.Rating, res.Technique = v, t
	}
}

// makeMove rates the move and makes it, unless it is above the maximum.
func (r *Rater) makeMove() bool {
	m, res := &r.move, &r.result
	res.raise(m.value, m.technique)
	if res.Diamond == 0 {
		res.Diamond = m.value
	}
	if r.stopsAt(m.value, m.technique) {
		return false
	}
	if r.opts.Trace != nil {
		r.look()
		r.opts.Trace(m.step(r.grid(), &r.marks))
	}
	r.stale = true
	if !m.fills {
		for d, cells := range &m.removed {
			r.wrong[d] = r.wrong[d].without(cells)
		}
		return true
	}
	r.fill(m.placed.cell())
	if res.Pearl == 0 {
		res.Pearl = res.Rating
	}
	if r.opts.Placements {
		r.placements = append(r.placements, Placement{m.placed.public(), m.technique})
	}
	return true
}

// sweepUp makes at once the easy steps that cannot raise the rating.
func (r *Rater) sweepUp() {
	before := r.open
	r.sweep(r.result.Rating)
	for r.result.Rating >= Pointing.Base() && r.open.any() && r.sweepLocked(r.result.Rating >= Claiming.Base()) {
		r.sweep(r.result.Rating)
	}
	if r.result.Pearl == 0 && r.open != before {
		r.result.Pearl = r.result.Rating
	}
}
