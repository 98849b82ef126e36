package matching

import "math/bits"

// A graph is one unit seen as a bipartite graph: nine cells, nine digits, and
// an edge for each candidate. A way to fill the unit is a perfect matching.
//
//	cells    a     b     c        a holds {1,2}, b {1,2} and c {2,3}.
//	         ║ ╲ ╱ ║   ╱ ║        The matched edges are doubled. They lead down,
//	         ║ ╱ ╲ ║ ╱   ║        and the others lead up. a, 1, b, 2 is a cycle,
//	digits   1     2     3        but no cycle has the edge from 2 to c.
//
// Swapping matched and unmatched edges around a cycle gives another perfect
// matching, and all of them arise so. An unmatched edge is therefore of use
// only if it lies on a cycle: within a strongly connected component.
//
// A graph outlives the position that it was built for, since the next one will
// have most of the same edges, and its matching will need little repair.
type graph struct {
	edges   [9]Digits // by cell: its candidates
	matched [9]Digits // by cell: its digit in the matching, or none
	cellOf  [9]uint8  // by digit: its cell in the matching, unless the digit is free
	free    Digits    // the digits that are not matched

	component [9]Digits // by digit: the digits of its strongly connected component

	seen Digits // the digits that the current depth-first search has reached
	open Digits // those of them that have no component yet
}

// match repairs the matching after the edges have changed, and reports whether
// it is perfect. If it is not, some cells have only the digits in g.seen to
// share, and outnumber them.
func (g *graph) match() bool {
	var taken Digits
	var unmatched uint16 // a bit for each cell
	for cell := range g.matched {
		g.matched[cell] &= g.edges[cell]
		taken |= g.matched[cell]
		if bit := uint16(1) << cell; g.matched[cell] == 0 {
			unmatched |= bit
		}
	}
	g.free = allDigits &^ taken
	for ; unmatched != 0; unmatched &= unmatched - 1 {
		g.seen = 0
		if !g.augment(uint8(bits.TrailingZeros16(unmatched))) {
			return false
		}
	}
	return true
}

// augment finds a digit for the cell: a free one, or else one whose cell can
// find another in the same way.
func (g *graph) augment(cell uint8) bool {
	if digit := (g.edges[cell] & g.free).lowest(); digit != 0 {
		g.free &^= digit
		g.pair(cell, digit)
		return true
	}
	for g.edges[cell]&^g.seen != 0 {
		digit := (g.edges[cell] &^ g.seen).lowest()
		g.seen |= digit
		if g.augment(g.cellOf[digit.index()]) {
			g.pair(cell, digit)
			return true
		}
	}
	return false
}

func (g *graph) pair(cell uint8, digit Digits) {
	g.matched[cell], g.cellOf[digit.index()] = digit, cell
}

// findComponents finds the strongly connected components, given a perfect
// matching.
//
// A cell's only way out is to its matched digit, so the two count as one
// vertex, named by the digit. And the search follows the edges backwards, which
// leaves the components as they are and makes a vertex's successors simply the
// candidates of its cell.
func (g *graph) findComponents() {
	var filled Digits // these lead nowhere, so each is a component with no visit
	for i, digits := range &g.edges {
		if !digits.several() {
			filled |= digits
		}
		g.component[i] = 1 << i
	}
	g.seen, g.open = filled, 0
	for g.seen != allDigits {
		g.visit((allDigits &^ g.seen).lowest())
	}
}

// visit is Tarjan's algorithm, with sets in place of its stack and its
// low-links. It returns the successors of the digit and of all that it visits.
func (g *graph) visit(digit Digits) Digits {
	earlier := g.open
	g.seen |= digit
	g.open |= digit

	successors := g.edges[g.cellOf[digit.index()]]
	reached := successors
	for successors&^g.seen != 0 {
		reached |= g.visit((successors &^ g.seen).lowest())
	}

	if reached&earlier == 0 { // no way back: what has opened since is a component
		component := g.open &^ earlier
		for rest := component; rest != 0; rest &= rest - 1 {
			g.component[rest.index()] = component
		}
		g.open = earlier
	}
	return reached
}

// componentOf returns the digits of the cell's component. The cell's edges to
// other digits are in no perfect matching.
func (g *graph) componentOf(cell int) Digits { return g.component[g.matched[cell].index()] }
