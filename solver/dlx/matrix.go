package dlx

const (
	numItems   = 4 * 81
	numOptions = 9 * 81
	optionSize = 4 // the items that an option covers
)

// An option is a digit in a cell, numbered cell*9 + digit - 1.
type option uint16

// A link is the index of a node. Node 0 is the root, nodes 1 to 324 head the
// items, and from firstOption on each option has four nodes in a row.
type link uint16

const (
	root        link = 0
	firstOption link = numItems + optionSize // a multiple of four, for sibling
)

func (n link) option() option { return option((n - firstOption) / optionSize) }

// sibling returns one of the three other nodes of n's option, for i from 1 to 3.
// Options never change shape, so their nodes need no links to each other.
func (n link) sibling(i link) link { return n ^ i }

// A matrix is what remains of an exact cover problem. Every list is circular
// and doubly linked:
//
//	root ⇄ item ⇄ item ⇄ item ⇄ …    the items still to cover
//	        ⇅      ⇅      ⇅
//	       node ─ node    │          an option
//	        ⇅             │
//	       node ──────── node        another
//
// A node that is taken out of a list keeps its own links, so it can put itself
// back, provided that all is put back in the reverse order. That is the dance.
type matrix struct {
	items [numItems + 1]struct {
		left, right link
		options     int32
	}
	nodes [firstOption + numOptions*optionSize]struct{ up, down, item link }
}

// reset leaves the matrix with no items.
func (m *matrix) reset() { m.items[root].left, m.items[root].right = root, root }

func (m *matrix) addItem(item link) {
	last := m.items[root].left
	m.items[item].left, m.items[item].right, m.items[item].options = last, root, 0
	m.items[last].right, m.items[root].left = item, item
	m.nodes[item].up, m.nodes[item].down = item, item
}

func (m *matrix) addOption(o option, items [optionSize]link) {
	n := firstOption + link(o)*optionSize
	for _, item := range items {
		m.nodes[n].up, m.nodes[n].down, m.nodes[n].item = m.nodes[item].up, item, item
		m.relink(n)
		n++
	}
}

// tightestItem returns an item with the fewest options, or root if no item is
// left. One option is as good as none, since it needs no guess either.
func (m *matrix) tightestItem() link {
	best, fewest := root, int32(numOptions)
	for item := m.items[root].right; item != root && fewest > 1; item = m.items[item].right {
		if m.items[item].options < fewest {
			best, fewest = item, m.items[item].options
		}
	}
	return best
}

// choose covers the other items of n's option.
func (m *matrix) choose(n link) {
	for i := link(1); i < optionSize; i++ {
		m.cover(m.nodes[n.sibling(i)].item)
	}
}

func (m *matrix) unchoose(n link) {
	for i := link(optionSize - 1); i > 0; i-- {
		m.uncover(m.nodes[n.sibling(i)].item)
	}
}

// cover takes an item out of the problem, and its options out of all other items.
func (m *matrix) cover(item link) {
	left, right := m.items[item].left, m.items[item].right
	m.items[left].right, m.items[right].left = right, left
	for n := m.nodes[item].down; n != item; n = m.nodes[n].down {
		m.unlink(n.sibling(1))
		m.unlink(n.sibling(2))
		m.unlink(n.sibling(3))
	}
}

func (m *matrix) uncover(item link) {
	for n := m.nodes[item].up; n != item; n = m.nodes[n].up {
		m.relink(n.sibling(3))
		m.relink(n.sibling(2))
		m.relink(n.sibling(1))
	}
	left, right := m.items[item].left, m.items[item].right
	m.items[left].right, m.items[right].left = item, item
}

func (m *matrix) unlink(n link) {
	node := m.nodes[n]
	m.nodes[node.up].down, m.nodes[node.down].up = node.down, node.up
	m.items[node.item].options--
}

func (m *matrix) relink(n link) {
	node := m.nodes[n]
	m.nodes[node.up].down, m.nodes[node.down].up = n, n
	m.items[node.item].options++
}
