package ladder

// Locked candidates: a digit's places in a base unit all lie in a crossing
// unit, so the rest of that unit loses the digit. The digit's true cell is then
// among the three that the units share, its triad. Only false candidates outside
// the true triads can spoil the pattern or be removed by it.

// rowTriads returns the cells that share a box and a row with one of the set.
func (s cellSet) rowTriads() cellSet {
	const starts = rowStarts * 0o111
	return cellSet{(s.lo | s.lo>>1 | s.lo>>2) & starts * 7, (s.hi | s.hi>>1 | s.hi>>2) & starts * 7}
}

// columnTriads returns the cells that share a box and a column with one of the set.
func (s cellSet) columnTriads() cellSet {
	const tops, down = 0o777 | 0o777<<27, 1 | 1<<9 | 1<<18
	return cellSet{(s.lo | s.lo>>9 | s.lo>>18) & tops * down, (s.hi | s.hi>>9 | s.hi>>18) & tops * down}
}

// sweepLocked makes every removal by pointing, and by claiming too if asked. It
// reports whether there was any.
func (b *board) sweepLocked(claiming bool) bool {
	var all cellSet
	for d := range b.wrong {
		truth, wrong := b.trueOf(d), b.falseOf(d)
		if !wrong.any() {
			continue
		}
		offRow, offColumn := wrong.without(truth.rowTriads()), wrong.without(truth.columnTriads())
		lost := offRow.and(truth.without(offRow.boxes()).rows()).
			or(offColumn.and(truth.without(offColumn.boxes()).columns()))
		if claiming {
			lost = lost.or(offRow.and(truth.without(offRow.rows()).boxes())).
				or(offColumn.and(truth.without(offColumn.columns()).boxes()))
		}
		b.wrong[d], all = wrong.without(lost), all.or(lost)
	}
	return all.any()
}

// locked finds pointing or claiming. The direct forms only place the hidden
// single that the removals would leave in another unit of the base's kind.
func (r *Rater) locked(t Technique) bool {
	return r.lockedWith(t, firstColumn) || r.lockedWith(t, firstRow)
}

// lockedWith takes the first pattern of a box and one of the nine lines from
// first: by base, then crossing unit, then digit.
func (r *Rater) lockedWith(t Technique, first int) bool {
	claiming := t == Claiming || t == DirectClaiming
	const none = 1 << 16
	best := none
	for d := range 9 {
		truth, wrong := r.trueOf(d), r.falseOf(d)
		var inBox, inLine cellSet // the true cells whose unit has places outside their triad
		if first == firstRow {
			wrong = wrong.without(truth.rowTriads())
			inBox, inLine = wrong.boxes(), wrong.rows()
		} else {
			wrong = wrong.without(truth.columnTriads())
			inBox, inLine = wrong.boxes(), wrong.columns()
		}
		if claiming {
			inBox, inLine = inLine, inBox
		}
		for s := truth.and(inLine).without(inBox); s.any(); s = s.rest() {
			units := &unitsOf[s.first()]
			base, cover := int(units[0]), int(units[1+first/9])
			if claiming {
				base, cover = cover, base
			}
			if order := base<<10 | cover<<5 | d; order < best && r.lockedAt(t, base, cover, d) {
				best = order
			}
		}
	}
	return best != none
}

// lockedAt makes a pattern the move, unless it is direct and leaves no single.
func (r *Rater) lockedAt(t Technique, base, cover, d int) bool {
	places := r.places(d)
	lost := places.and(inUnit[cover]).without(inUnit[base])
	begin := func() *move {
		m := r.begin(t)
		m.cells, m.digits, m.units, m.covers = places.and(inUnit[base]), bit(d), unitBit(base), unitBit(cover)
		return m
	}
	if t == Pointing || t == Claiming {
		begin().removed[d] = lost
		return true
	}
	kind := [3]int{1, 2, 0}[base/9] // in unitsOf
	for s := lost; s.any(); s = s.rest() {
		other := int(unitsOf[s.first()][kind])
		if left := places.and(inUnit[other]).without(lost); left.count() == 1 {
			m := begin()
			m.units |= unitBit(other)
			m.place(candidateAt(left.first(), d))
			return true
		}
	}
	return false
}
