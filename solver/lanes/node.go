package lanes

// A node is an unfinished part of a puzzle's search tree.
//
// The nodes of a job form a ring, in the order in which a depth-first search
// would reach them. The first is always in a lane, and the others are that
// search's stack. Idle lanes may work ahead on those, but what they find counts
// only when every earlier node is gone, so they cannot change a result.
type node struct {
	board
	next *node
	// guesses are those that the search makes between the node before this one
	// and this one. For the first node, they are those since the last solution.
	guesses int64
	// work counts the rounds of the same stretch. While the node is in a lane,
	// the engine's number of rounds is still to be added.
	work int64
	lane int // or one of the following
}

const (
	waiting = -1 // for a lane
	parked  = -2 // solved or over the budget, and waiting to become the first
	dead    = -3 // and waiting to be unlinked, by one who knows the node before it
)

// A pool keeps nodes for reuse.
type pool struct {
	free []*node
	size int
}

func (p *pool) inUse() int { return p.size - len(p.free) }

// get returns a node whose fields are rubbish.
func (p *pool) get() *node {
	if len(p.free) == 0 {
		p.grow()
	}
	n := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	return n
}

func (p *pool) put(n *node) { p.free = append(p.free, n) }

// grow adds 32 KiB of nodes. The allocator aligns a block that large, so each
// node fills two cache lines.
func (p *pool) grow() {
	nodes := written[node](256)
	for i := range nodes {
		p.put(&nodes[i])
	}
	p.size += len(nodes)
}

// unlinkNext frees the node after n. The one after that takes over its stretch
// of the search.
func (p *pool) unlinkNext(n *node) {
	gone := n.next
	n.next = gone.next
	n.next.guesses += gone.guesses
	n.next.work += gone.work
	p.put(gone)
}
