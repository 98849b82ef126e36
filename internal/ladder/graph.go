package ladder

import "github.com/gridmill/gridmill/solver"

// A linkGraph follows static links from 64 assumptions at once, one in each bit
// of a word. That shows which site has the best chain, and the prover need look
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
	falses []falseNode
	trues  []slot
	links  []link
	index  [numCandidates]uint16 // in falses

	// Each word has the assumptions that have turned something on or off.
	held      [numSlots]heldGroups
	falseOn   [maxFalse]uint64
	offs      []offSet // after each number of links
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
			g.alive = append(g.alive, falseNode{h[0].bit() | h[1].bit() | h[2].bit() | h[3].bit(), h, c, uint8(cell), uint8(digits.first())})
		}
	}
}

// prune forgets the candidates that have been removed.
func (g *linkGraph) prune(pencil *marks) {
	n := 0
	for _, f := range g.alive {
		g.alive[n] = f
		n += int(pencil[f.cell] >> (f.digit & 15) & 1)
	}
	g.alive = g.alive[:n]
}

// build selects the candidates of some digits, and their links from some seat on.
func (g *linkGraph) build(r *Rater, digits mask, firstSeat int) {
	falses, n := grow(g.falses, len(g.alive)+1), 0
	for _, f := range g.alive {
		falses[n], g.index[f.candidate] = f, uint16(n)
		n += int(digits >> (f.digit & 15) & 1)
	}
	g.falses = falses[:n]
	if firstSeat > 0 {
		for i := range g.falses {
			f := &g.falses[i]
			f.holderBits, f.holders[0] = f.holderBits&^f.holders[0].bit(), f.holders[1]
		}
	}

	var cells cellSet
	for ; digits != 0; digits = digits.rest() {
		cells = cells.or(r.trueOf(digits.first()))
	}
	var found [4*numSlots + 1]struct {
		group group
		rest  mask
		truth slot
	}
	g.trues, n = g.trues[:0], 0
	for ; cells.any(); cells = cells.rest() {
		t := g.slots[cells.first()]
		g.trues = append(g.trues, t)
		for _, s := range seats[g.truths[t%numSlots]][firstSeat:] {
			rest := r.marks[s.group] &^ s.bit // never empty, as there is no single
			found[n].group, found[n].rest, found[n].truth = s.group, rest, t
			n += int(uint32(rest.rest())-1) >> 31
		}
	}
	g.links = grow(g.links, n)
	for i, f := range found[:n] {
		at := g.index[members[f.group][f.rest.first()]]
		g.links[i] = link{g.falses[at].holders, at, f.truth, f.group.isCell()}
	}
}

// grow returns a slice of some length, whose contents do not matter.
func grow[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, 2*n)
	}
	return s[:n]
}

// reset forgets all assumptions, and returns what is off after no link.
func (g *linkGraph) reset() *offSet {
	g.held = [numSlots]heldGroups{}
	clear(g.falseOn[:len(g.falses)])
	g.offs = g.offs[:0]
	first := g.push()
	first.trues = [numSlots]uint64{}
	clear(first.falses[:len(g.falses)])
	return first
}

func (g *linkGraph) push() *offSet {
	if len(g.offs) == cap(g.offs) {
		g.offs = append(g.offs, offSet{})
	} else {
		g.offs = g.offs[:len(g.offs)+1]
	}
	return &g.offs[len(g.offs)-1]
}

// assumeTruthsOff has each slot's bit stand for its true candidate being off.
func (g *linkGraph) assumeTruthsOff() {
	first := g.reset()
	for _, t := range g.trues {
		first.trues[t%numSlots] = t.bit()
	}
}

// turnOn records that some assumptions have newly turned on a false candidate.
// Its cell counts as a group only if cells is all ones.
func (g *linkGraph) turnOn(holders *[4]slot, by, cells uint64) {
	cell, box, row, column := &g.held[holders[0]%numSlots], &g.held[holders[1]%numSlots], &g.held[holders[2]%numSlots], &g.held[holders[3]%numSlots]
	cell.twice[0], cell.once[0] = cell.twice[0]|cell.once[0]&by, cell.once[0]|by&cells
	box.twice[1], box.once[1] = box.twice[1]|box.once[1]&by, box.once[1]|by
	row.twice[2], row.once[2] = row.twice[2]|row.once[2]&by, row.once[2]|by
	column.twice[3], column.once[3] = column.twice[3]|column.once[3]&by, column.once[3]|by
}

// crossLinks turns on whatever has a link to something off, and reports whether
// any of that is new.
func (g *linkGraph) crossLinks(cells uint64) bool {
	last := &g.offs[len(g.offs)-1]
	var news uint64
	for i := range g.links {
		l := &g.links[i]
		truth := &g.held[l.truth%numSlots]
		forced := last.falses[l.falsity%maxFalse] &^ truth.on
		truth.on |= forced
		by := last.trues[l.truth%numSlots] &^ g.falseOn[l.falsity%maxFalse]
		g.falseOn[l.falsity%maxFalse] |= by
		g.turnOn(&l.holders, by, cells)
		news |= forced | by
	}
	return news != 0
}

// turnOff adds to offs what shares a group with something on. It returns the
// assumptions that have turned off a false candidate that turns them off.
func (g *linkGraph) turnOff(cells uint64) (reversed uint64) {
	next := g.push()
	last := &g.offs[len(g.offs)-2]
	for _, t := range g.trues {
		once := &g.held[t%numSlots].once
		next.trues[t%numSlots] = last.trues[t%numSlots] | once[0] | once[1] | once[2] | once[3]
	}
	for i := range g.falses {
		f := &g.falses[i]
		cell, box, row, column := &g.held[f.holders[0]%numSlots], &g.held[f.holders[1]%numSlots], &g.held[f.holders[2]%numSlots], &g.held[f.holders[3]%numSlots]
		by := (cell.once[0]|box.once[1]|row.once[2]|column.once[3])&^g.falseOn[i%maxFalse] |
			cell.twice[0] | box.twice[1] | row.twice[2] | column.twice[3] |
			cell.on&cells | box.on | row.on | column.on
		next.falses[i%maxFalse] = by
		reversed |= by & f.holderBits
	}
	return reversed
}

// shortestReversal returns the shortest chain that ends in the opposite of its
// assumption: its conclusion and its size, or 0 if there is none.
//
// A false candidate turns off its holders, so the search starts from those. If a
// true candidate has such a chain, a false one has one of the same size.
func (g *linkGraph) shortestReversal(pass pass) (conclusion node, size int) {
	cells := withCells
	if pass == passX {
		cells = 0
	}
	g.assumeTruthsOff()
	for size = 4; ; size += 2 {
		if !g.crossLinks(cells) {
			return 0, 0
		}
		if g.turnOff(cells) != 0 {
			break
		}
	}
	last := &g.offs[len(g.offs)-1]
	i := 0
	for last.falses[i]&g.falses[i].holderBits == 0 {
		i++
	}
	conclusion = off(g.falses[i].candidate)
	for _, l := range g.links {
		if last.falses[l.falsity%maxFalse]&l.truth.bit() != 0 {
			conclusion = min(conclusion, on(g.truths[l.truth%numSlots]))
		}
	}
	return conclusion, size
}
