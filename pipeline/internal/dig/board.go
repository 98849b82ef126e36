package dig

import (
	"math/bits"

	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/solver"
)

// A BoardDigger is a [Digger] for any shape. It has fewer shortcuts, so a 9×9 grid is
// better given to that.
type BoardDigger struct {
	// Partners, unless nil, has for each cell the one that comes and goes with it.
	Partners []int
	// Floor is the least number of clues to leave.
	Floor int

	puzzle, solution solver.Board
	clues            int
	// held has, for each unit, a bit for each digit among its clues.
	held [3 * solver.MaxSize]uint32
	// queue[tried:] holds a cell of each pair that is still to be tried.
	queue   []int
	tried   int
	digging bool // as in a Digger
}

// Start begins on a copy of a puzzle that has that one solution.
func (d *BoardDigger) Start(puzzle, solution solver.Board, order *random.Stream) {
	d.solution.CopyFrom(solution)
	d.puzzle.CopyFrom(puzzle)
	clear(d.puzzle.Cells)
	clear(d.held[:])
	d.queue, d.tried, d.clues = d.queue[:0], 0, 0
	for cell, given := range puzzle.Cells {
		if given == 0 {
			continue
		}
		d.put(cell)
		if cell <= d.partner(cell) {
			d.queue = append(d.queue, cell)
		}
	}
	for i := len(d.queue) - 1; i > 0; i-- {
		other := order.Uint64() % uint64(i+1)
		d.queue[i], d.queue[other] = d.queue[other], d.queue[i]
	}
	d.digging = d.dig()
}

// Board returns a view of the puzzle as it stands.
func (d *BoardDigger) Board() solver.Board { return d.puzzle }

// Finished is as [Digger.Finished].
func (d *BoardDigger) Finished() bool { return !d.digging }

// Hear is as [Digger.Hear].
func (d *BoardDigger) Hear(result *solver.Result) (more bool) {
	if !d.digging || !isVerdict(result) {
		return false
	}
	if result.Status == solver.Multiple {
		d.putPair(d.queue[d.tried-1])
	}
	d.digging = d.dig()
	return true
}

func (d *BoardDigger) dig() bool {
	for d.tried < len(d.queue) {
		cell := d.queue[d.tried]
		partner := d.partner(cell)
		d.tried++
		d.take(cell)
		d.take(partner)
		switch {
		case d.clues < d.Floor:
			d.putPair(cell)
		case !d.forced(cell) || partner != cell && !d.forced(partner):
			return true
		}
	}
	return false
}

func (d *BoardDigger) partner(cell int) int {
	if d.Partners == nil {
		return cell
	}
	return d.Partners[cell]
}

func (d *BoardDigger) putPair(cell int) {
	d.put(cell)
	d.put(d.partner(cell))
}

func (d *BoardDigger) put(cell int) {
	if d.puzzle.Cells[cell] == 0 {
		d.toggle(cell)
		d.clues++
	}
}

func (d *BoardDigger) take(cell int) {
	if d.puzzle.Cells[cell] != 0 {
		d.toggle(cell)
		d.clues--
	}
}

func (d *BoardDigger) toggle(cell int) {
	digit := d.solution.Cells[cell]
	d.puzzle.Cells[cell] ^= digit
	for _, unit := range d.puzzle.Shape.Units(cell) {
		d.held[unit] ^= 1 << digit
	}
}

// seen returns the digits that the clues rule out at a cell.
func (d *BoardDigger) seen(cell int) uint32 {
	units := d.puzzle.Shape.Units(cell)
	return d.held[units[0]] | d.held[units[1]] | d.held[units[2]]
}

// forced reports whether the clues make a blank cell a naked or hidden single.
func (d *BoardDigger) forced(cell int) bool {
	shape := d.puzzle.Shape
	if bits.OnesCount32(d.seen(cell)) == shape.Size()-1 {
		return true
	}
	for _, unit := range shape.Units(cell) {
		if d.places(d.solution.Cells[cell], unit) == 1 {
			return true
		}
	}
	return false
}

// places counts the blanks of a unit that the clues leave to a digit.
func (d *BoardDigger) places(digit uint8, unit int) (n int) {
	for i := range d.puzzle.Shape.Size() {
		cell := d.puzzle.Shape.UnitCell(unit, i)
		if d.puzzle.Cells[cell] == 0 && d.seen(cell)>>digit&1 == 0 {
			n++
		}
	}
	return n
}
