package dlx

import "bytes"

const (
	numItems   = 4 * 81
	numOptions = 9 * 81
	optionSize = 4 // the items that an option covers
)

// An option is a digit in a cell, numbered cell*9 + digit - 1.
type option uint16

// A link is the index of a node. The first nodes head the items, and after them
// each option has four in a row.
type link uint16

func (n link) option() option { return option((n - numItems) / optionSize) }

// sibling returns one of the three other nodes of n's option, for i from 1 to 3.
// The four differ only in their last two bits, so they need no links.
func (n link) sibling(i link) link { return n ^ i }

// A matrix is what remains of an exact cover problem. Each item heads a
// circular, doubly linked list, with a node for each option that covers it:
//
//	item   item   item
//	 ⇅      ⇅      ⇅
//	node ─ node    │      an option
//	 ⇅             │
//	node ──────── node    another
//
// A node that is taken out of its list keeps its own links, so it can put itself
// back, provided that all is put back in the reverse order. That is the dance.
type matrix struct {
	nodes [numItems + numOptions*optionSize]struct{ up, down, item link }
	// lengths has the length of each item's list, plus covered if it is. Knuth
	// links the items too, but it is far quicker to scan 324 bytes.
	lengths [numItems]byte
}

const covered = 128

// reset leaves every item uncovered, with no options.
func (m *matrix) reset() {
	for item := range link(numItems) {
		m.nodes[item].up, m.nodes[item].down, m.lengths[item] = item, item, 0
	}
}

// add adds an option, unless one of its items is already covered.
func (m *matrix) add(o option, items *[optionSize]link) {
	if (m.lengths[items[0]]|m.lengths[items[1]]|m.lengths[items[2]]|m.lengths[items[3]])&covered != 0 {
		return
	}
	n := numItems + link(o)*optionSize
	for _, item := range items {
		m.nodes[n].up, m.nodes[n].down, m.nodes[n].item = m.nodes[item].up, item, item
		m.relink(n)
		n++
	}
}

// tightestItem returns an item with the fewest options, or false if all are covered.
func (m *matrix) tightestItem() (link, bool) {
	for length := range byte(10) {
		if item := bytes.IndexByte(m.lengths[:], length); item >= 0 {
			return link(item), true
		}
	}
	return 0, false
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
	m.lengths[item] += covered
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
	m.lengths[item] -= covered
}

func (m *matrix) unlink(n link) {
	node := m.nodes[n]
	m.nodes[node.up].down, m.nodes[node.down].up = node.down, node.up
	m.lengths[node.item]--
}

func (m *matrix) relink(n link) {
	node := m.nodes[n]
	m.nodes[node.up].down, m.nodes[node.down].up = n, n
	m.lengths[node.item]++
}
