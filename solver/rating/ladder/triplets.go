package ladder

import "github.com/gridmill/gridmill/solver"

// Aligned triplet exclusion tries every assignment of digits to three base
// cells. An excluder is a cell with two or three candidates that sees all three,
// and rules out the assignments that would empty it. There must be two or more.

// alignedTriplet goes through pairs of base cells by the later cell, then the
// earlier. The third is a possible excluder that the earlier cell sees, or else
// the later.
func (r *Rater) alignedTriplet(t Technique) bool {
	r.look()
	for later := r.open; later.any(); later = later.rest() {
		b, before := later.first(), r.open.without(later)
		for earlier := before.and(sameChute[b]); earlier.any(); earlier = earlier.rest() {
			a := earlier.first()
			if common, thirds := r.thirds(a, b, before); thirds.any() && r.firstTriplet(t, a, b, common, thirds) {
				return true
			}
		}
	}
	r.sinceTriplets = cellSet{}
	return false
}

// sameChute has each cell's band and stack. Three cells with two common peers
// lie in one of those.
var sameChute = forCells(func(c solver.Cell) cellSet {
	box := inUnit[c.Units()[2]]
	return box.rows().or(box.columns())
})

// thirds returns the excluders that two cells have in common, and the third
// cells that are worth trying with them. The cells before b include a.
func (r *Rater) thirds(a, b int, before cellSet) (common, thirds cellSet) {
	excluders, pair := r.twoDigits.or(r.threeDigits), only[a].or(only[b])
	common = excluders.and(peers[a]).and(peers[b])
	if common.count() < 2 {
		return common, cellSet{}
	}
	thirds = excluders.and(peers[a].or(peers[b])).without(pair)

	// Within one unit, only a naked or hidden set could remove anything.
	switch units := unitsAround[a] & unitsAround[b]; {
	case units&(units-1) != 0:
		thirds = thirds.without(units.cells()).or(thirds.and(inUnit[units.first()]).and((units & (units - 1)).cells()))
	case units != 0:
		thirds = thirds.without(inUnit[units.first()])
	}

	// An earlier third cell has been tried in a pair with a, if b can be its third.
	if excluders.has(b) {
		if peers[a].has(b) {
			thirds = thirds.without(before)
		} else {
			thirds = thirds.without(before.and(peers[b]))
		}
	}

	var once, twice, nearChange cellSet
	for s := common; s.any(); s = s.rest() {
		seen := peers[s.first()]
		once, twice = once.or(seen), twice.or(once.and(seen))
	}
	// The last search failed, so some cell of a pattern must have changed since.
	if !r.sinceTriplets.meets(pair) {
		for s := common.and(r.sinceTriplets); s.any(); s = s.rest() {
			nearChange = nearChange.or(peers[s.first()])
		}
		thirds = thirds.and(r.sinceTriplets.or(nearChange))
	}
	return common, thirds.and(twice)
}

// firstTriplet makes a move with the first third cell, in peer order, that gives one.
func (r *Rater) firstTriplet(t Technique, a, b int, common, thirds cellSet) bool {
	for ; thirds.any(); thirds = thirds.rest() {
		if c := thirds.first(); r.excludes(t, a, b, c, common.and(peers[c])) {
			break
		}
	}
	if !thirds.any() {
		return false
	}
	for _, seer := range [2]int{a, b} {
		for _, c := range &peerOrder[seer] {
			if thirds.has(int(c)) && r.excludes(t, a, b, int(c), common.and(peers[c])) {
				return true
			}
		}
	}
	return false
}

// excludes tries every assignment of digits to three cells. It makes a move of
// the candidates that are in none that leaves every excluder a digit.
func (r *Rater) excludes(t Technique, a, b, c int, excluders cellSet) bool {
	var buffer [20]mask
	needs := buffer[:0]
	for s, all := excluders, r.marks[a]|r.marks[b]|r.marks[c]; s.any(); s = s.rest() {
		if digits := r.marks[s.first()]; digits&^all == 0 {
			needs = append(needs, digits)
		}
	}
	if len(needs) == 0 {
		return false
	}
	ab, ac, bc := ifPeers(a, b), ifPeers(a, c), ifPeers(b, c)
	var inA, inB, inC mask
	for xs := r.marks[a]; xs != 0; xs = xs.rest() {
		x := xs & -xs
		for ys := r.marks[b] &^ (x & ab); ys != 0; ys = ys.rest() {
			y := ys & -ys
			zs := r.marks[c] &^ (x&ac | y&bc)
			for _, digits := range needs {
				zs &^= forbidden[digits&^(x|y)&allDigits]
			}
			if zs != 0 {
				inA, inB, inC = inA|x, inB|y, inC|zs
			}
		}
	}
	if inA == r.marks[a] && inB == r.marks[b] && inC == r.marks[c] {
		return false
	}
	m := r.begin(t)
	m.cells, m.extraCells = only[a].or(only[b]).or(only[c]), excluders
	r.removeDigits(m, allDigits&^inA, only[a])
	r.removeDigits(m, allDigits&^inB, only[b])
	r.removeDigits(m, allDigits&^inC, only[c])
	return true
}

// ifPeers returns all digits if two cells are peers, and else none.
func ifPeers(a, b int) mask {
	if peers[a].has(b) {
		return allDigits
	}
	return 0
}

// forbidden has, by what two base cells leave an excluder, the digits that the
// third may not take.
var forbidden = func() (digits [allDigits + 1]mask) {
	digits[0] = allDigits
	for d := range 9 {
		digits[bit(d)] = bit(d)
	}
	return digits
}()
