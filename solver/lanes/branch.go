package lanes

import "github.com/gridmill/gridmill/solver"

// stuck is room for the nodes whose cell the kernel is to choose.
type stuck struct {
	nodes  [maxLanes]*node
	boards [maxLanes]*board
	cells  [maxLanes]solver.Cell
}

// branch makes a guess in each of the lanes, and returns all but those in which
// that would be over the budget. Choosing the cell with care pays only in the
// wide lanes: in the others, any guess soon ends in a solution or a dead end.
func (e *engine) branch(lanes laneSet, wide *laneSet) (branched laneSet) {
	branched, count := lanes, 0
	for lane := range lanes.each {
		n := e.nodes[lane]
		if n.guesses++; n.guesses > e.budget {
			branched.remove(lane)
			continue
		}
		if !wide.has(lane) {
			if cell, ok := n.anyOpen(); ok {
				e.guess(n, cell)
				continue
			}
		}
		e.stuck.nodes[count], e.stuck.boards[count] = n, &n.board
		count++
	}
	e.kernel.choose(&e.stuck.cells, &e.stuck.boards, count)
	for i, n := range e.stuck.nodes[:count] {
		e.guess(n, e.stuck.cells[i])
	}
	return branched
}

// guess places a cell's lowest candidate, and leaves the others to a new node.
func (e *engine) guess(n *node, cell solver.Cell) {
	rest := e.pool.get()
	rest.insertAfter(n)
	n.split(cell, &rest.board)
}
