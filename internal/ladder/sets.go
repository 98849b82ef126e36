package ladder

// Naked sets, hidden sets and fish are one pattern in three matrices: n rows
// whose marks lie in n columns, which the other rows therefore lose.
//
//	           a row is    a column is
//	naked set  a cell      a digit
//	hidden set a digit     a cell
//	fish       a line      a crossing line

// setSize has the n of each technique.
var setSize = [NumTechniques]int{
	DirectHiddenPair: 2, NakedPair: 2, XWing: 2, HiddenPair: 2,
	DirectHiddenTriple: 3, NakedTriple: 3, Swordfish: 3, HiddenTriple: 3,
	NakedQuad: 4, Jellyfish: 4, HiddenQuad: 4,
}

// A setSearch goes through the sets of a matrix by ascending mask of rows.
type setSearch struct {
	matrix *[9]mask
	size   int
	// direct asks for a set that leaves another row with one mark, and not just
	// for one that removes something.
	direct bool

	rows, columns mask // the set that was found
	left          int  // the row left with one mark, if direct
}

func (s *setSearch) find() bool {
	var usable mask
	for i, row := range s.matrix {
		if row.several() && row.count() <= s.size {
			usable |= bit(i)
		}
	}
	return usable.count() >= s.size && s.extend(0, 0, usable, s.size)
}

// extend adds missing of the usable rows to a set, the highest one first.
func (s *setSearch) extend(rows, columns, usable mask, missing int) bool {
	if missing == 0 {
		s.rows, s.columns = rows, columns
		return columns.count() == s.size && s.useful()
	}
	for rest := usable; rest != 0; rest = rest.rest() {
		i := rest.first()
		if wider := columns | s.matrix[i]; wider.count() <= s.size && s.extend(rows|bit(i), wider, usable&^rest, missing-1) {
			return true
		}
	}
	return false
}

func (s *setSearch) useful() bool {
	for i, row := range s.matrix {
		if !s.rows.has(i) && row&s.columns != 0 && (!s.direct || (row&^s.columns).single()) {
			s.left = i
			return true
		}
	}
	return false
}

func (r *Rater) emptyIn(unit int) int { return r.open.and(inUnit[unit]).count() }

func (r *Rater) nakedSet(t Technique) bool {
	r.look()
	for _, unit := range &scanOrder {
		if r.emptyIn(unit) < 2*setSize[t] {
			continue
		}
		digits := r.digitsIn(unit)
		if s := (setSearch{matrix: &digits, size: setSize[t]}); s.find() {
			m := r.begin(t)
			m.cells, m.digits, m.units = cellsAt(unit, s.rows), s.columns, unitBit(unit)
			return r.removeDigits(m, m.digits, inUnit[unit].without(m.cells))
		}
	}
	return false
}

func (r *Rater) hiddenSet(t Technique) bool {
	r.look()
	for _, unit := range &scanOrder {
		if s := (setSearch{matrix: r.placesIn(unit), size: setSize[t]}); r.emptyIn(unit) > 2*s.size && s.find() {
			m := r.begin(t)
			m.cells, m.digits, m.units = cellsAt(unit, s.columns), s.rows, unitBit(unit)
			return r.removeDigits(m, allDigits&^m.digits, m.cells)
		}
	}
	return false
}

const allDigits mask = 1<<9 - 1

func (r *Rater) directHiddenSet(t Technique) bool {
	r.look()
	for _, unit := range &scanOrder {
		if s := (setSearch{matrix: r.placesIn(unit), size: setSize[t], direct: true}); r.emptyIn(unit) > s.size && s.find() {
			m := r.begin(t)
			m.cells, m.digits, m.units = cellsAt(unit, s.columns), s.rows, unitBit(unit)
			m.place(members[unitGroup(unit, s.left)][(s.matrix[s.left] &^ s.columns).first()])
			return true
		}
	}
	return false
}

func (r *Rater) fish(t Technique) bool {
	r.look()
	return r.fishIn(t, firstColumn, firstRow) || r.fishIn(t, firstRow, firstColumn)
}

// fishIn takes the fish with the lowest mask of base lines, then digit.
func (r *Rater) fishIn(t Technique, bases, covers int) bool {
	var lines, crossing mask
	digit := -1
	for d := range 9 {
		if r.trueOf(d).count() < 2*setSize[t] {
			continue
		}
		positions := r.linesOf(bases, d)
		if s := (setSearch{matrix: &positions, size: setSize[t]}); s.find() && (digit < 0 || s.rows < lines) {
			lines, crossing, digit = s.rows, s.columns, d
		}
	}
	if digit < 0 {
		return false
	}
	m := r.begin(t)
	m.digits, m.units, m.covers = bit(digit), unitSet(lines)<<bases, unitSet(crossing)<<covers
	m.cells = m.units.cells().and(r.places(digit))
	return r.removeDigits(m, m.digits, m.covers.cells().without(m.cells))
}

func (s unitSet) cells() (cells cellSet) {
	for ; s != 0; s &= s - 1 {
		cells = cells.or(inUnit[s.first()])
	}
	return cells
}
