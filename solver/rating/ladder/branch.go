package ladder

import (
	"math/bits"
	"slices"
)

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

	start node
	// sketch says that it may have too many nodes, and does not know their parents.
	sketch bool

	inner   []innerStep
	parents []node // those of the inner steps
}

func (b *branch) reset(start node) {
	for _, facts := range &b.facts {
		for _, f := range facts {
			b.index[f.node] = 0
		}
	}
	b.facts[0], b.facts[1] = b.facts[0][:0], b.facts[1][:0]
	b.inner, b.parents = b.inner[:0], b.parents[:0]
	b.clash, b.start, b.sketch = fact{}, start, false
	b.add(fact{node: start, via: assumed, depth: 1})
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
	// reverses says that it ends when it derives the opposite of its assumption.
	reverses bool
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
	b.reset(start)
	p.leads.seen = 0
	if p.guided {
		p.conflicts.rewind()
	}
	grid := &p.base.marks
	if p.dynamic {
		p.work.marks = *grid
		grid = &p.work.marks
	}
	if start.isOn() && !p.serveOn(b, grid, b.facts[1][0]) {
		return
	}
	forcing := seatSpan(p.firstSeat, p.endSeat)
	for served := 0; served < len(b.facts[0]) || p.level > 0 && p.addInnerSteps(b); served++ {
		f := b.facts[0][served]
		if int(f.depth) >= maxDepth {
			return
		}
		in := &seats[f.node.candidate()]
		cell, box := grid[in[0].group]&^in[0].bit, grid[in[1].group]&^in[1].bit
		row, column := grid[in[2].group]&^in[2].bit, grid[in[3].group]&^in[3].bit
		if p.dynamic {
			grid[in[0].group], grid[in[1].group] = cell, box
			grid[in[2].group], grid[in[3].group] = row, column
		}
		forced := sideBySide(cell.ifSingle(), box.ifSingle(), row.ifSingle(), column.ifSingle())
		forced &= forcing
		if forced == 0 {
			continue
		}
		if !p.force(b, grid, f, forced) || p.reverses && b.has(start.opposite()) {
			return
		}
	}
}

// The neighbours of a candidate are the masks of its four groups side by side in
// one word, 16 bits apart. Going through its bits follows the scale's order of links.

func sideBySide(cell, box, row, column mask) uint64 {
	return uint64(cell) | uint64(box)<<16 | uint64(row)<<32 | uint64(column)<<48
}

func seatSpan(first, end int) uint64 { return ^uint64(0) << (16 * first) &^ (^uint64(0) << (16 * end)) }

// neighbour returns the lowest of some neighbours, and the group that it shares.
func neighbour(in *[4]seat, some uint64) (candidate, group) {
	i := uint(bits.TrailingZeros64(some))
	g := in[i/16%4].group
	return members[g][i%16], g
}

// ifSingle returns a mask that has one bit, and 0 for any other.
func (m mask) ifSingle() mask { return singleMasks[m&allDigits] }

var singleMasks = func() (single [allDigits + 1]mask) {
	for i := range 9 {
		single[bit(i)] = bit(i)
	}
	return single
}()

// force turns on some neighbours of an off node, and then serves them. Like
// serveOn, it reports whether the branch goes on.
func (p *prover) force(b *branch, grid *marks, parent fact, forced uint64) bool {
	served := len(b.facts[1])
	for in := &seats[parent.node.candidate()]; forced != 0; forced &= forced - 1 {
		c, via := neighbour(in, forced)
		if b.has(on(c)) {
			continue
		}
		f := fact{on(c), parent.node, via, parent.depth + 1}
		if p.stops && b.has(off(c)) {
			b.clash = f
			return false
		}
		b.add(f)
	}
	for ; served < len(b.facts[1]); served++ {
		if !p.serveOn(b, grid, b.facts[1][served]) {
			return false
		}
	}
	return true
}

// serveOn turns off the neighbours of an on node. Whether each is new is hard to
// predict, so it is written in any case, and kept by counting it.
func (p *prover) serveOn(b *branch, grid *marks, parent fact) bool {
	const mostNeighbours = 8 + 20
	c := parent.node.candidate()
	in := &seats[c]
	victims := sideBySide(grid[in[0].group], grid[in[1].group], grid[in[2].group], grid[in[3].group])
	victims &= neighbours[c] & seatSpan(p.firstSeat, 4)
	n := len(b.facts[0])
	if cap(b.facts[0]) < n+mostNeighbours {
		b.facts[0] = slices.Grow(b.facts[0], mostNeighbours)
	}
	facts := b.facts[0][:n+mostNeighbours]
	var stops uint16
	if p.stops {
		stops = 1<<16 - 1
	}
	for ; victims != 0; victims &= victims - 1 {
		victim, via := neighbour(in, victims)
		facts[n] = fact{off(victim), parent.node, via, parent.depth + 1}
		index := b.index[off(victim)]
		if b.index[on(victim)]&stops != 0 {
			b.clash, b.facts[0] = facts[n], facts[:n]
			return false
		}
		isNew := (uint32(index) - 1) >> 31
		n += int(isNew)
		b.index[off(victim)] = index | uint16(n)&uint16(-isNew)
	}
	b.facts[0] = facts[:n]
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
