package ladder

// locked finds a digit whose places in a base unit all lie in a crossing unit.
// The rest of that unit loses the digit. The direct forms only place the hidden
// single that this would leave in another unit of the base's kind.
func (r *Rater) locked(t Technique) bool {
	if t == Pointing || t == DirectPointing {
		return r.lockedIn(t, firstBox, firstColumn) || r.lockedIn(t, firstBox, firstRow)
	}
	return r.lockedIn(t, firstColumn, firstBox) || r.lockedIn(t, firstRow, firstBox)
}

func (r *Rater) lockedIn(t Technique, bases, covers int) bool {
	for base := bases; base < bases+9; base++ {
		for cover := covers; cover < covers+9; cover++ {
			if !inUnit[base].meets(inUnit[cover]) {
				continue
			}
			for d := range 9 {
				if r.lockedAt(t, base, cover, d) {
					return true
				}
			}
		}
	}
	return false
}

func (r *Rater) lockedAt(t Technique, base, cover, d int) bool {
	places := r.places(d)
	cells, lost := places.and(inUnit[base]), places.and(inUnit[cover]).without(inUnit[base])
	if !cells.any() || cells.without(inUnit[cover]).any() || !lost.any() {
		return false
	}
	if t == Pointing || t == Claiming {
		m := r.begin(t)
		m.cells, m.digits, m.units, m.covers = cells, bit(d), unitBit(base), unitBit(cover)
		m.removed[d] = lost
		return true
	}
	for other := base / 9 * 9; other < base/9*9+9; other++ {
		if left := places.and(inUnit[other]).without(lost); lost.meets(inUnit[other]) && left.count() == 1 {
			m := r.begin(t)
			m.cells, m.digits, m.units, m.covers = cells, bit(d), unitBit(base)|unitBit(other), unitBit(cover)
			m.place(candidateAt(left.first(), d))
			return true
		}
	}
	return false
}
