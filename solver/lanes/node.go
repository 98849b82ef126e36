package lanes

// A node is an unfinished part of a puzzle's search tree.
//
// The nodes of a job form a ring, in the order in which a depth-first search
// would reach them. The first is always in a lane, and the others are that
// search's stack. Idle lanes may work ahead on those, but what they find counts
// only when every earlier node is gone, so they cannot change a result.
type node struct {
	board
	next, prev *node
	// guesses are those that the search makes between the node before this one
	// and this one. For the first node, they are those since the last solution.
	guesses int32
	lane    int32 // or waiting, or parked
	// work counts the rounds of the same stretch. While the node is in a lane,
	// the engine's number of rounds is still to be added.
	work int64
}

const (
	waiting = -1 // for a lane
	parked  = -2 // solved or over the budget, and waiting to become the first
)

func (n *node) insertAfter(prev *node) {
	n.prev, n.next = prev, prev.next
	prev.next.prev, prev.next = n, n
}

func (n *node) unlink() { n.prev.next, n.next.prev = n.next, n.prev }

// A pool keeps nodes for reuse.
type pool struct {
	free  *node // linked by next
	inUse int
}

// get returns a waiting node with no guesses or work.
func (p *pool) get() *node {
	if p.free == nil {
		p.grow()
	}
	n := p.free
	p.free, n.guesses, n.work, n.lane = n.next, 0, 0, waiting
	p.inUse++
	return n
}

func (p *pool) put(n *node) {
	p.free, n.next = n, p.free
	p.inUse--
}

// grow adds 32 KiB of nodes. The allocator aligns a block that large, so each
// node fills two cache lines.
func (p *pool) grow() {
	nodes := make([]node, 256)
	for i := range nodes {
		nodes[i].next, p.free = p.free, &nodes[i]
	}
}
