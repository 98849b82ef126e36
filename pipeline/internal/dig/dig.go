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
	// Partners, unless nil, has for each cell the one that comes and goes with it.
	// A puzzle must have both of a pair, or neither.
	Partners []int
	// Floor is the least number of clues to leave.
	Floor int
	// Memory, unless nil, must be empty or be that of the same solution. It is for 9×9.
	Memory *Memory

	puzzle, solution solver.Board
	clues            int
	// queue[tried:] holds a cell of each pair that is still to be tried.
	queue []uint16
	tried int
	// digging says that the solver is asked about a clue, and not about the finished
	// puzzle. It sees that too, so that uniqueness never rests on a shortcut.
	digging bool

	// Either board or grid follows the puzzle, and can often spare the solver a question.
	// A grid, which is only for 9×9, spares more of them and is quicker.
	isGrid bool
	board  partialBoard
	grid   partialGrid
	// unique is the 9×9 pattern that was refilled, if any. All that contain it are unique too.
	unique cellSet
	// Thousands of 9×9 diggers take turns. This room keeps each in one piece, for the cache.
	puzzleRoom solver.Grid
	queueRoom  [solver.NumCells]uint16
}

// Start begins on a copy of a puzzle that has that one solution.
func (d *Digger) Start(puzzle, solution solver.Board, order *random.Stream) {
	d.clues, d.isGrid = puzzle.Clues(), puzzle.Grid() != nil
	if d.isGrid {
		d.puzzleRoom, d.grid = *puzzle.Grid(), newPartialGrid(puzzle.Grid(), solution.Grid())
		d.puzzle, d.solution, d.queue = d.puzzleRoom.Board(), d.grid.solution.Board(), d.queueRoom[:]
	} else {
		d.puzzle.CopyFrom(puzzle)
		d.solution.CopyFrom(solution)
		d.board.start(&d.puzzle, &d.solution)
	}
	d.queue, d.tried, d.unique = d.queue[:0], 0, cellSet{}
	d.enqueue(puzzle.Cells, nil, order)
	d.digging = d.dig()
}

// Refill goes back to an earlier puzzle, adds clues at n random cells, and digs again.
func (d *Digger) Refill(earlier solver.Board, n int, stream *random.Stream) {
	for cell, given := range earlier.Cells {
		if d.puzzle.Cells[cell] != given {
			d.toggle(cell)
		}
	}
	d.queue, d.tried, d.unique = d.queue[:0], 0, d.grid.clues
	for range n {
		d.putPair(stream.Below(len(earlier.Cells)))
	}
	if d.isGrid {
		// The new clues come last, or digging would just take them away again.
		d.enqueue(earlier.Cells, nil, stream)
		d.enqueue(d.puzzle.Cells, earlier.Cells, stream)
	} else {
		d.enqueue(d.puzzle.Cells, nil, stream)
	}
	d.digging = d.dig()
}

// enqueue adds the pairs of a puzzle's clues to the queue, in random order. It leaves
// out those of another puzzle, unless that is nil.
func (d *Digger) enqueue(puzzle, other []uint8, order *random.Stream) {
	queue := d.queue
	for cell, given := range puzzle {
		isNew := given != 0 && (other == nil || other[cell] == 0)
		if isNew && cell <= d.partner(cell) {
			queue = append(queue, uint16(cell))
		}
	}
	added := queue[len(d.queue):]
	d.queue = queue
	for i := len(added) - 1; i > 0; i-- {
		// Recorded seeds rely on each size keeping its way to draw.
		var j int
		if d.isGrid {
			j = order.Below(i + 1)
		} else {
			j = int(order.Uint64() % uint64(i+1))
		}
		added[i], added[j] = added[j], added[i]
	}
}

// Puzzle returns a view of the puzzle as it stands.
func (d *Digger) Puzzle() solver.Board { return d.puzzle }

// Solution returns a view of the puzzle's solution.
func (d *Digger) Solution() solver.Board { return d.solution }

// Finished reports whether no clue is left to try, so that the next question is the last.
func (d *Digger) Finished() bool { return !d.digging }

// Hear takes the solver's verdict on [Digger.Puzzle], and reports whether there is
// another to ask for. If not, the puzzle is finished, unless the verdict is undecided:
// then neither keeping nor taking the clue is proven right.
func (d *Digger) Hear(result *solver.Result) (more bool) {
	isVerdict := result.Status == solver.Unique || result.Status == solver.Multiple
	if !d.digging || !isVerdict {
		return false
	}
	if result.Status == solver.Multiple {
		d.putPair(int(d.queue[d.tried-1]))
	}
	d.digging = d.dig()
	return true
}

// dig takes clues until only a solver can tell whether the puzzle is still unique.
// It returns false once every clue has been tried, or none may go.
func (d *Digger) dig() bool {
	for d.tried < len(d.queue) && d.clues > d.Floor {
		cell := int(d.queue[d.tried])
		partner := d.partner(cell)
		d.tried++
		d.toggle(cell)
		if partner != cell {
			d.toggle(partner)
		}
		c, p := uint8(cell), uint8(partner) // for 9×9
		switch {
		case d.clues < d.Floor:
			d.putPair(cell)
		case !d.isGrid: // has only this shortcut
			if !d.board.forced(cell) || partner != cell && !d.board.forced(partner) {
				return true
			}
		case d.Memory.misses(c, d.grid.clues):
			d.putPair(cell)
		case !d.unique.empty() && d.unique.without(d.grid.clues).empty(): // spare
		case d.grid.forced(c) && (p == c || d.grid.forced(p)): // spare
		case d.swaps(c, c) || p != c && d.swaps(c, p):
			d.putPair(cell)
		default:
			return true
		}
	}
	return false
}

// swaps reports whether a swap through a cell shows that the pair of cell c is needed.
func (d *Digger) swaps(c, through uint8) bool {
	chain := d.grid.swapChain(through)
	if chain.empty() {
		return false
	}
	d.Memory.add(c, chain)
	return true
}

func (d *Digger) partner(cell int) int {
	if d.Partners == nil {
		return cell
	}
	return d.Partners[cell]
}

func (d *Digger) putPair(cell int) {
	d.put(cell)
	d.put(d.partner(cell))
}

func (d *Digger) put(cell int) {
	if d.puzzle.Cells[cell] == 0 {
		d.toggle(cell)
	}
}

// toggle fills a blank, or empties a clue.
func (d *Digger) toggle(cell int) {
	d.puzzle.Cells[cell] ^= d.solution.Cells[cell]
	if d.puzzle.Cells[cell] == 0 {
		d.clues--
	} else {
		d.clues++
	}
	if d.isGrid {
		d.grid.toggle(uint8(cell))
	} else {
		d.board.toggle(cell)
	}
}
