package ladder

// A breadth-first search of the link graph takes turns: crossLinks turns
// candidates on, and turnOff turns their neighbours off.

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

// withCells, and not 0, has cells count as groups.
const withCells = ^uint64(0)

// turnOn records that some assumptions have newly turned on a false candidate.
func (g *linkGraph) turnOn(holders *[4]slot, by, cells uint64) {
	cell, box := &g.held[holders[0]%numSlots], &g.held[holders[1]%numSlots]
	row, column := &g.held[holders[2]%numSlots], &g.held[holders[3]%numSlots]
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
		cell, box := &g.held[f.holders[0]%numSlots], &g.held[f.holders[1]%numSlots]
		row, column := &g.held[f.holders[2]%numSlots], &g.held[f.holders[3]%numSlots]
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
