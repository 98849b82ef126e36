package lanes

import "github.com/gridmill/gridmill/solver"

// stuck is room for the nodes whose cell the kernel is to choose.
type stuck struct {
	nodes [maxLanes]*node
	cells [maxLanes]solver.Cell
}

// branch makes a guess in each of the lanes, or adds the lane to resting if that
// guess is over the budget. Choosing the cell with care pays only in the wide
// lanes: in the others, any guess soon ends in a solution or a contradiction.
func (e *engine) branch(lanes laneSet, wide, resting *laneSet) {
	count := 0
	for lane := range lanes.each {
		n := e.nodes[lane]
		if n.guesses++; n.guesses > e.budget {
			resting.add(lane)
			continue
		}
		if !wide.has(lane) {
			if cell, ok := n.anyOpen(); ok {
				e.guess(n, cell)
				continue
			}
		}
		e.stuck.nodes[count] = n
		count++
	}
	e.kernel.choose(&e.stuck.cells, &e.stuck.nodes, count)
	for i, n := range e.stuck.nodes[:count] {
		e.guess(n, e.stuck.cells[i])
	}
}

// guess places a cell's lowest candidate, and leaves the others to a new node.
func (e *engine) guess(n *node, cell solver.Cell) {
	rest := e.pool.get()
	rest.insertAfter(n)
	n.split(cell, &rest.board)
}
