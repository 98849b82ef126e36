package ladder

import (
	"context"
	"errors"

	"github.com/gridmill/gridmill/solver"
)

// Options say how far to rate a puzzle, and what to record. What is recorded
// never changes the rating.
type Options struct {
	// Max stops the rater as soon as it knows that the rating is higher. Zero
	// never does, nor does [Everything] or more.
	Max Value
	// Placements asks for [Rater.Placements]. The easy steps are then taken one
	// at a time, which is slower.
	Placements bool
	// Trace, if not nil, is given each step before it is made, and may keep it.
	Trace func(Step)
	// Single, if not nil, takes the place of Trace for the steps that it can describe.
	// They are most of the steps, and it costs far less.
	Single func(Single)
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
	err        error // what has ended the rating, if anything
	opts       Options
	plain      bool // for tests: no shortcut in any search, and no notes between steps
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
	// Once the rating has reached that of coveredBy, the rung is skipped unless
	// every step is recorded. That technique, or [Rater.sweepUp], then comes to the
	// same position at no higher value.
	coveredBy Technique
}

var rungs = [...]rung{
	{FullHouse, (*Rater).fullHouse, FullHouse},
	{HiddenSingleInBox, (*Rater).hiddenSingleInBox, HiddenSingleInBox},
	{HiddenSingleInLine, (*Rater).hiddenSingleInLine, HiddenSingleInLine},
	{DirectPointing, (*Rater).locked, Pointing},
	{DirectClaiming, (*Rater).locked, Claiming},
	{DirectHiddenPair, (*Rater).directHiddenSet, HiddenPair},
	{NakedSingle, (*Rater).nakedSingle, NakedSingle},
	{DirectHiddenTriple, (*Rater).directHiddenSet, HiddenTriple},
	{Pointing, (*Rater).locked, Pointing},
	{Claiming, (*Rater).locked, Claiming},
	{NakedPair, (*Rater).nakedSet, NoTechnique},
	{XWing, (*Rater).fish, NoTechnique},
	{HiddenPair, (*Rater).hiddenSet, NoTechnique},
	{NakedTriple, (*Rater).nakedSet, NoTechnique},
	{Swordfish, (*Rater).fish, NoTechnique},
	{HiddenTriple, (*Rater).hiddenSet, NoTechnique},
	{XYWing, (*Rater).wing, NoTechnique},
	{XYZWing, (*Rater).wing, NoTechnique},
	{UniqueRectangle, (*Rater).uniqueLoop, NoTechnique},
	{NakedQuad, (*Rater).nakedSet, NoTechnique},
	{Jellyfish, (*Rater).fish, NoTechnique},
	{HiddenQuad, (*Rater).hiddenSet, NoTechnique},
	{BUG, (*Rater).bug, NoTechnique},
	{AlignedPair, (*Rater).alignedPair, NoTechnique},
	{XCycle, (*Rater).staticChain, NoTechnique},
	{AlignedTriplet, (*Rater).alignedTriplet, NoTechnique},
	{Nishio, (*Rater).nishio, NoTechnique},
	{CellForcingChain, (*Rater).forcingChain, NoTechnique},
	{DynamicChain, (*Rater).dynamicChain, NoTechnique},
	{DynamicPlusChain, (*Rater).dynamicChain, NoTechnique},
	{NestedChain, (*Rater).nestedChain, NoTechnique},
}

// errWrongStep ends a rating that would be wrong. A step that goes by uniqueness
// can lead to it if the puzzle has a second solution.
var errWrongStep = errors.New("a step of the rater contradicts the solution")

// Rate rates a puzzle, given its only solution. The caller vouches for both, and
// then the only error is that of ctx.
func (r *Rater) Rate(ctx context.Context, puzzle, solution *solver.Grid, opts Options) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	fillTables()
	r.start(puzzle, solution)
	r.ctx, r.opts, r.stepwise = ctx, opts, opts.Placements || opts.Trace != nil || opts.Single != nil
	r.result, r.placements, r.stale = Result{}, r.placements[:0], true
	r.notes, r.err = noNotes, nil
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
		if !r.stepwise && rung.coveredBy != NoTechnique && r.result.Rating >= rung.coveredBy.Base() {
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
	r.result.raise(Unsolved, NoTechnique)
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
	if !r.agrees(m) {
		r.err = errWrongStep
		return false
	}
	res.raise(m.value, m.technique)
	if res.Diamond == 0 {
		res.Diamond = m.value
	}
	if r.stopsAt(m.value, m.technique) {
		return false
	}
	if r.opts.Single != nil && m.isSingle() {
		r.opts.Single(m.single())
	} else if r.opts.Trace != nil {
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

// sweepUp makes at once the singles and locked candidates that cannot raise the
// rating. Until such a step is made it stays possible, or becomes an easier one,
// so every order ends in the same position.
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
