package lanes

import "github.com/gridmill/gridmill/solver"

// branch makes a guess in each of the lanes, and returns those in which that
// would be over the budget. Choosing the cell with care pays only in the
// wide lanes: in the others, any guess soon ends in a solution or a dead end.
func (e *engine) branch(lanes laneSet, wide *laneSet) (overBudget laneSet) {
	nodes, boards, count := e.lists.nodes, e.lists.boards, 0
	for _, careful := range [...]bool{false, true} {
		these := lanes.minus(*wide)
		if careful {
			these = lanes.and(*wide)
		}
		for lane := range these.each {
			n := e.seats[lane].node
			if n.guesses++; n.guesses > e.budget {
				overBudget.add(lane)
				continue
			}
			if !careful {
				if cell, ok := n.anyOpen(); ok {
					e.guess(n, cell)
					continue
				}
			}
			nodes[count], boards[count] = n, &n.board
			count++
		}
	}
	cells := e.lists.cells[:count]
	e.kernel.choose(cells, boards[:count])
	for i, cell := range cells {
		e.guess(nodes[i], cell)
	}
	return overBudget
}

// guess places a cell's lowest candidate, and leaves the others to a new node.
func (e *engine) guess(n *node, cell solver.Cell) {
	rest := e.pool.get()
	rest.next, rest.guesses, rest.work, rest.lane = n.next, 0, 0, waiting
	n.next = rest
	n.split(cell, &rest.board)
}
