// Package dig takes the spare clues out of unique puzzles, many side by side, so
// that a solver gets their tests in bulk.
package dig

import (
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/solver"
)

// A Digger tries each clue of one puzzle once, in random order. It runs until it
// needs a solver's verdict.
type Digger struct {
	partialGrid
	// Partners, unless nil, has for each cell the one that comes and goes with it.
	Partners *[solver.NumCells]uint8
	// Floor is the least number of clues to leave.
	Floor int
	// Memory, unless nil, must be empty or be that of the same solution.
	Memory *Memory

	// queue[tried:queued] holds a cell of each pair that is still to be tried.
	queue         [solver.NumCells]uint8
	tried, queued int
	// digging says that the solver is asked about a clue, and not about the finished
	// puzzle. It sees that too, so that uniqueness never rests on a shortcut.
	digging bool
	// unique is the pattern that was refilled, if any. All that contain it are unique too.
	unique cellSet
}

// Start begins on a puzzle that has that one solution.
func (d *Digger) Start(puzzle, solution *solver.Grid, order *random.Stream) {
	d.partialGrid = newPartialGrid(solution)
	d.tried = 0
	d.queued = 0
	d.unique = cellSet{}
	for c, given := range puzzle {
		if given == 0 {
			d.take(uint8(c))
		}
	}
	d.enqueue(d.clues, order)
	d.digging = d.dig()
}

// Puzzle returns the puzzle as it stands.
func (d *Digger) Puzzle() *solver.Grid { return &d.puzzle }

// Solution returns the puzzle's solution.
func (d *Digger) Solution() *solver.Grid { return &d.solution }

// Finished reports whether every clue has been tried, so that the next question is the last.
func (d *Digger) Finished() bool { return !d.digging }

// Clues is the pattern of a puzzle.
type Clues struct{ cells cellSet }

// Clues returns the pattern as it stands.
func (d *Digger) Clues() Clues { return Clues{d.clues} }

func (d *Digger) partner(c uint8) uint8 {
	if d.Partners == nil {
		return c
	}
	return d.Partners[c]
}

// enqueue adds the pairs of the given cells to the queue, in random order.
func (d *Digger) enqueue(cells cellSet, order *random.Stream) {
	first := d.queued
	for c := range uint8(solver.NumCells) {
		if !cells.and(only(c)).empty() && c <= d.partner(c) {
			d.queue[d.queued] = c
			d.queued++
		}
	}
	order.Shuffle(d.queue[first:d.queued])
}

// Hear takes the solver's verdict on [Digger.Puzzle], and reports whether there is
// another to ask for. If not, the puzzle is finished, unless the verdict is undecided:
// then neither keeping nor taking the clue is proven right.
func (d *Digger) Hear(result *solver.Result) (more bool) {
	if !d.digging || !isVerdict(result) {
		return false
	}
	if result.Status == solver.Multiple {
		d.putPair(d.queue[d.tried-1])
	}
	d.digging = d.dig()
	return true
}

// isVerdict reports whether a result tells if the clue that was taken is needed.
func isVerdict(r *solver.Result) bool {
	return r.Status == solver.Unique || r.Status == solver.Multiple
}

// dig takes clues until only a solver can tell whether the puzzle is still unique.
// It returns false once every clue has been tried.
func (d *Digger) dig() bool {
	for d.tried < d.queued {
		c := d.queue[d.tried]
		partner := d.partner(c)
		d.tried++
		d.take(c)
		d.take(partner)
		switch {
		case d.clues.len() < d.Floor, d.Memory.misses(c, d.clues):
			d.putPair(c)
		case !d.unique.empty() && d.unique.without(d.clues).empty():
		case d.forced(c) && (partner == c || d.forced(partner)):
		case d.swaps(c, c) || partner != c && d.swaps(c, partner):
			d.putPair(c)
		default:
			return true
		}
	}
	return false
}

// swaps reports whether a swap through a cell shows that the pair of cell c is needed.
func (d *Digger) swaps(c, through uint8) bool {
	chain := d.swapChain(through)
	if chain.empty() {
		return false
	}
	d.Memory.add(c, chain)
	return true
}

func (d *Digger) putPair(c uint8) {
	d.put(c)
	d.put(d.partner(c))
}

// Refill goes back to an earlier pattern, and adds clues at n random cells. They join
// the queue last, or digging would just take them away again.
func (d *Digger) Refill(from Clues, n int, stream *random.Stream) {
	for c := range uint8(solver.NumCells) {
		d.take(c)
		if !from.cells.and(only(c)).empty() {
			d.put(c)
		}
	}
	for range n {
		d.putPair(uint8(stream.Below(solver.NumCells)))
	}
	d.tried, d.queued, d.unique = 0, 0, from.cells
	d.enqueue(from.cells, stream)
	d.enqueue(d.clues.without(from.cells), stream)
	d.digging = d.dig()
}
