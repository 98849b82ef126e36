package ladder

// notes are what the rater has worked out about its view.
type notes struct {
	twoDigits, threeDigits cellSet // the cells with that many candidates

	setless, withSet unitSet // units known to have no naked or hidden set, or to have one
	// The digits known to have no fish, no static chain of their own, and no Nishio.
	fishless, chainless, nishioless mask

	wipesKnown   bool // [Rater.wipes] is up to date
	graphStarted bool // the link graph is this puzzle's

	// The cells that have changed since the last search for loops, and since the
	// last for triplets that failed.
	sinceLoops, sinceTriplets cellSet
	// ringless has the pairs of digits that had no ring in that search.
	ringless [9]mask
}

var noNotes = notes{sinceTriplets: allCells}

// look brings the view up to date with the board, and forgets the notes that no
// longer hold. Singles need no view, so most puzzles never get here.
func (r *Rater) look() {
	if r.stale {
		r.refresh()
	}
}

func (r *Rater) refresh() {
	if r.plain {
		r.notes = noNotes
	}
	var changed, once, twice, thrice, more cellSet
	var digits mask
	for d := range r.shown {
		now := r.places(d)
		if differ := now.xor(r.shown[d]); differ.any() {
			r.toggleAll(d, differ)
			r.shown[d], changed, digits = now, changed.or(differ), digits|bit(d)
		}
		more = more.or(thrice.and(now))
		thrice = thrice.or(twice.and(now))
		twice = twice.or(once.and(now))
		once = once.or(now)
	}
	r.twoDigits, r.threeDigits = twice.without(thrice), thrice.without(more)

	r.sinceLoops, r.sinceTriplets = r.sinceLoops.or(changed), r.sinceTriplets.or(changed)

	var units unitSet
	for ; changed.any(); changed = changed.rest() {
		units |= unitsAround[changed.first()]
	}
	r.setless, r.withSet = r.setless&^units, r.withSet&^units
	r.fishless, r.chainless, r.nishioless = r.fishless&^digits, r.chainless&^digits, r.nishioless&^digits
	r.stale, r.wipesKnown = false, false
}

func (m *marks) toggleAll(d int, cells cellSet) {
	for ; cells.any(); cells = cells.rest() {
		m.toggle(candidateAt(cells.first(), d))
	}
}
