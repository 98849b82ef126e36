package ladder

// A node is a candidate that is asserted on or off.
type node uint16

const numNodes = 2 * numCandidates

func off(c candidate) node { return node(c) << 1 }
func on(c candidate) node  { return node(c)<<1 | 1 }

func (n node) candidate() candidate { return candidate(n >> 1) }
func (n node) isOn() bool           { return n&1 != 0 }
func (n node) opposite() node       { return n ^ 1 }

// A fact is a node of a branch, and how it was first derived.
type fact struct {
	node   node
	parent node
	// via is the group that links it to its parent, or assumed, or firstInner
	// plus the index of an inner step.
	via group
	// depth counts the nodes on the way from the assumption, both included.
	depth uint16
}

const (
	assumed group = numGroups + iota
	firstInner
)

// A branch is all that follows from one assumption.
type branch struct {
	// facts has the off nodes and the on nodes, each in the order of discovery.
	facts [2][]fact
	// index has each node's place in its list of facts plus 1, or 0.
	index [numNodes]uint16
	// clash, if its depth is not 0, is the opposite of a fact. It ended the branch.
	clash fact

	inner   []innerStep
	parents []node // those of the inner steps
}

func (b *branch) reset() {
	for _, facts := range &b.facts {
		for _, f := range facts {
			b.index[f.node] = 0
		}
	}
	b.facts[0], b.facts[1], b.inner, b.parents = b.facts[0][:0], b.facts[1][:0], b.inner[:0], b.parents[:0]
	b.clash = fact{}
}

func (b *branch) has(n node) bool  { return b.index[n] != 0 }
func (b *branch) fact(n node) fact { return b.facts[n&1][b.index[n]-1] }

func (b *branch) add(f fact) {
	facts := &b.facts[f.node&1]
	*facts = append(*facts, f)
	b.index[f.node] = uint16(len(*facts))
}

// rules say which links a branch follows. A candidate's seat 0 is its cell, and
// the others are its units.
type rules struct {
	firstSeat int // 1 keeps a branch to one digit
	// endSeat is 1 if only cells force a candidate on, and 4 if units do too.
	endSeat int
	// stops says that the branch ends when it derives the opposite of a fact.
	stops bool
	// dynamic says that off nodes are deleted, which makes new links.
	dynamic bool
	// level says which inner steps a dynamic branch takes when its links run out.
	level level
}

const anyDepth = 1<<16 - 1

// follow derives a branch breadth-first, as far as nodes of some depth. An on
// node turns off the rest of its groups, and an off node turns on the other
// member of a group of two.
func (p *prover) follow(b *branch, start node, maxDepth int) {
	b.reset()
	grid := &p.base.marks
	if p.dynamic {
		p.work.marks = *grid
		grid = &p.work.marks
	}
	b.add(fact{node: start, via: assumed, depth: 1})
	victims := grid
	if p.within != nil {
		victims = p.within
	}
	servedOn := 0
	for servedOff := 0; ; servedOff++ {
		for ; servedOn < len(b.facts[1]); servedOn++ {
			if !p.serveOn(b, victims, b.facts[1][servedOn]) {
				return
			}
		}
		if servedOff == len(b.facts[0]) && (p.level == 0 || !p.addInnerSteps(b)) {
			return
		}
		f := b.facts[0][servedOff]
		if int(f.depth) >= maxDepth {
			return
		}
		for _, s := range seats[f.node.candidate()][p.firstSeat:p.endSeat] {
			rest := grid[s.group] &^ s.bit
			if p.dynamic {
				grid[s.group] = rest
			}
			if rest.single() && !p.derive(b, fact{on(members[s.group][rest.first()]), f.node, s.group, f.depth + 1}) {
				return
			}
		}
	}
}

func (p *prover) serveOn(b *branch, grid *marks, f fact) bool {
	for _, s := range seats[f.node.candidate()][p.firstSeat:] {
		for rest := grid[s.group] &^ s.bit; rest != 0; rest = rest.rest() {
			if !p.derive(b, fact{off(members[s.group][rest.first()]), f.node, s.group, f.depth + 1}) {
				return false
			}
		}
	}
	return true
}

// derive adds a fact unless it is known, and reports whether the branch goes on.
func (p *prover) derive(b *branch, f fact) bool {
	switch {
	case b.has(f.node):
	case p.stops && b.has(f.node.opposite()):
		b.clash = f
		return false
	default:
		b.add(f)
	}
	return true
}

// appendParents appends the nodes that a fact follows from. A dynamic branch
// forced an on node by deleting all the others of its group.
func (p *prover) appendParents(dst []node, b *branch, f fact) []node {
	switch {
	case f.via == assumed:
		return dst
	case f.via >= firstInner:
		step := &b.inner[f.via-firstInner]
		return append(dst, b.parents[step.from:step.to]...)
	case !f.node.isOn() || !p.dynamic:
		return append(dst, f.parent)
	}
	for rest := p.base.marks[f.via]; rest != 0; rest = rest.rest() {
		if c := members[f.via][rest.first()]; c != f.node.candidate() {
			dst = append(dst, off(c))
		}
	}
	return dst
}
