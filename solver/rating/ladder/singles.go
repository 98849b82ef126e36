package ladder

// A true candidate is a single when one of its groups has no false one left.

// sweep places every single worth at most limit, and those that follow.
func (b *board) sweep(limit Value) {
	for b.open.any() {
		before := b.open
		switch {
		case limit >= HiddenSingleInLine.Base():
			b.sweepHiddenSingles()
		case limit >= HiddenSingleInBox.Base():
			b.sweepBoxes()
		}
		switch {
		case limit >= NakedSingle.Base():
			b.fillAll(b.nakedSingles())
		case limit < HiddenSingleInLine.Base() && b.open == before:
			b.fillAll(b.lastCells())
		}
		if b.open == before {
			return
		}
	}
}

func (b *board) sweepBoxes() {
	open := b.open
	for d := range b.wrong {
		wrong := b.wrong[d].and(open)
		singles := b.truth[d].and(open).without(wrong.boxes())
		b.wrong[d] = wrong.without(singles.rows().or(singles.columns()))
		open = open.without(singles)
	}
	b.open = open
}

func (b *board) sweepHiddenSingles() {
	open := b.open
	for d := range b.wrong {
		wrong := b.wrong[d].and(open)
		singles := b.truth[d].and(open).without(wrong.boxes().and(wrong.rows()).and(wrong.columns()))
		if singles.any() {
			b.wrong[d] = wrong.without(singles.boxes().or(singles.rows()).or(singles.columns()))
			open = open.without(singles)
		}
	}
	b.open = open
}

func (b *board) fillAll(cells cellSet) {
	for ; cells.any(); cells = cells.rest() {
		b.fill(cells.first())
	}
}

func (b *board) nakedSingles() cellSet {
	singles := b.open
	for _, wrong := range &b.wrong {
		singles = singles.without(wrong)
	}
	return singles
}

// lastCells returns the cells that are the only empty one of a unit.
func (b *board) lastCells() (last cellSet) {
	for _, unit := range &inUnit {
		if open := b.open.and(unit); open.count() == 1 {
			last = last.or(open)
		}
	}
	return last
}

func (r *Rater) fullHouse(t Technique) bool {
	for _, unit := range &scanOrder {
		if open := r.open.and(inUnit[unit]); open.count() == 1 {
			r.single(t, open.first(), unitBit(unit))
			return true
		}
	}
	return false
}

func (r *Rater) hiddenSingleInBox(t Technique) bool {
	var singles cellSet
	for d := range 9 {
		singles = singles.or(r.trueOf(d).without(r.falseOf(d).boxes()))
	}
	return r.firstHiddenSingle(t, singles, firstBox)
}

func (r *Rater) hiddenSingleInLine(t Technique) bool {
	var inColumns, inRows cellSet
	for d := range 9 {
		inColumns = inColumns.or(r.trueOf(d).without(r.falseOf(d).columns()))
		inRows = inRows.or(r.trueOf(d).without(r.falseOf(d).rows()))
	}
	return r.firstHiddenSingle(t, inColumns, firstColumn) || r.firstHiddenSingle(t, inRows, firstRow)
}

// firstHiddenSingle takes the lowest digit in the first unit that has a single,
// of the nine units from first.
func (r *Rater) firstHiddenSingle(t Technique, singles cellSet, first int) bool {
	if !singles.any() {
		return false
	}
	unit := first
	for !singles.meets(inUnit[unit]) {
		unit++
	}
	singles = singles.and(inUnit[unit])
	d := 0
	for !singles.meets(r.truth[d]) {
		d++
	}
	r.single(t, singles.and(r.truth[d]).first(), unitBit(unit))
	return true
}

func (r *Rater) nakedSingle(t Technique) bool {
	singles := r.nakedSingles()
	if singles.any() {
		r.single(t, singles.first(), 0)
	}
	return singles.any()
}

func (r *Rater) single(t Technique, cell int, units unitSet) {
	m, d := r.begin(t), r.answer(cell)
	m.place(candidateAt(cell, d))
	m.cells, m.digits, m.units = only[cell], bit(d), units
}
