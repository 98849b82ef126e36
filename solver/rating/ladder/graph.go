package ladder

import "github.com/gridmill/gridmill/solver"

// A linkGraph follows static links from 64 assumptions at once, one in each bit
// of a word. That shows which origin has the best chain, and the prover need look
// nowhere else.
//
// It is small because the solution is known. Every group has one true candidate,
// so a group of two links a false candidate to a true one, and each false
// candidate shares its groups with at most four true ones, its holders.
type linkGraph struct {
	// A puzzle with one solution has at most 64 empty cells. Each has a slot,
	// which also stands for its true candidate.
	truths  [numSlots]candidate
	slots   [solver.NumCells]slot
	ofDigit [9]uint64   // the slots of each digit
	alive   []falseNode // the false candidates, in reading order

	// The part of the graph that a search uses.
	falses   []falseNode // alive or selected
	selected []falseNode
	trues    []slot
	links    []link
	index    [numCandidates]uint16 // in falses

	// Each word has the assumptions that have turned something on or off.
	held    [numSlots]heldGroups
	falseOn [maxFalse]uint64
	offs    []offSet // after each number of links

	// Room for the searches that go on from those.
	rings     ringFilter
	splits    []split
	cellLinks []link
}

const (
	numSlots = 64
	maxFalse = numSlots * 8
)

type slot uint8

func (s slot) bit() uint64 { return 1 << (s % numSlots) }

// A falseNode is a false candidate.
type falseNode struct {
	holderBits uint64
	holders    [4]slot // by seat
	candidate  candidate
	cell       uint8
	digit      uint8
}

// A link is a group of two.
type link struct {
	holders [4]slot // those of its false candidate
	falsity uint16  // the index of that in falses
	truth   slot
	inCell  bool
}

// heldGroups are the four groups of a true candidate.
type heldGroups struct {
	once, twice [4]uint64 // on: one or more false members, and two or more
	on          uint64    // the true candidate itself
}

// An offSet has the assumptions that have turned off each candidate.
type offSet struct {
	trues  [numSlots]uint64
	falses [maxFalse]uint64
}

// start gives out the slots.
func (g *linkGraph) start(r *Rater) {
	g.alive, g.ofDigit = g.alive[:0], [9]uint64{}
	var holder [numGroups]slot
	next := slot(0)
	for s := r.open; s.any(); s, next = s.rest(), next+1 {
		cell := s.first()
		c := candidateAt(cell, r.answer(cell))
		g.truths[next], g.slots[cell] = c, next
		g.ofDigit[r.answer(cell)] |= next.bit()
		for _, seat := range &seats[c] {
			holder[seat.group] = next
		}
	}
	for s := r.open; s.any(); s = s.rest() {
		cell := s.first()
		for digits := r.marks[cell] &^ bit(r.answer(cell)); digits != 0; digits = digits.rest() {
			c := candidateAt(cell, digits.first())
			in := &seats[c]
			h := [4]slot{holder[in[0].group], holder[in[1].group], holder[in[2].group], holder[in[3].group]}
			held := h[0].bit() | h[1].bit() | h[2].bit() | h[3].bit()
			g.alive = append(g.alive, falseNode{held, h, c, uint8(cell), uint8(digits.first())})
		}
	}
}

// prune forgets the candidates that have been removed.
func (g *linkGraph) prune(pencil *marks) {
	alive, n := g.alive, 0
	for _, f := range alive {
		alive[n] = f
		n += int(pencil[f.cell] >> (f.digit & 15) & 1)
	}
	g.alive = alive[:n]
}

// selectAll has a search use the whole graph.
func (g *linkGraph) selectAll(r *Rater) {
	g.falses = g.alive
	g.findLinks(r, r.open, 0)
}

// selectDigits has a search use some digits, each apart from the others.
func (g *linkGraph) selectDigits(r *Rater, digits mask) {
	falses, n := grow(g.selected, len(g.alive)+1), 0
	for _, f := range g.alive {
		f.holderBits, f.holders[0] = f.holderBits&^f.holders[0].bit(), f.holders[1]
		falses[n] = f
		n += int(digits >> (f.digit & 15) & 1)
	}
	g.selected, g.falses = falses, falses[:n]

	var cells cellSet
	for ; digits != 0; digits = digits.rest() {
		cells = cells.or(r.trueOf(digits.first()))
	}
	g.findLinks(r, cells, 1)
}

// findLinks lists the true candidates of some cells, and their links from some seat on.
func (g *linkGraph) findLinks(r *Rater, cells cellSet, firstSeat int) {
	for i := range g.falses {
		g.index[g.falses[i].candidate] = uint16(i)
	}
	// Which groups have two members is hard to predict, so each is written in any
	// case, and kept by counting it.
	var pairs [4*numSlots + 1]struct {
		group group
		rest  uint8
		truth slot
	}
	trues, n := g.trues[:0], 0
	for ; cells.any(); cells = cells.rest() {
		t := g.slots[cells.first()]
		trues = append(trues, t)
		for _, s := range seats[g.truths[t%numSlots]][firstSeat:] {
			rest := r.marks[s.group] &^ s.bit // never empty, as there is no single
			pairs[n].group, pairs[n].rest, pairs[n].truth = s.group, uint8(rest.first()), t
			n += int((uint32(rest.rest()) - 1) >> 31)
		}
	}
	links := grow(g.links, n)
	for i := range links {
		pair, l := &pairs[i], &links[i]
		l.falsity = g.index[members[pair.group][pair.rest%16]]
		l.holders, l.truth, l.inCell = g.falses[l.falsity].holders, pair.truth, pair.group.isCell()
	}
	g.trues, g.links = trues, links
}

// grow returns a slice of some length, whose contents do not matter.
func grow[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, 2*n)
	}
	return s[:n]
}
