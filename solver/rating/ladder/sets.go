package ladder

import "iter"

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

// subsets yields, by ascending mask, each choice of size usable rows whose marks
// lie in at most width columns, and those columns.
func subsets(matrix *[9]mask, usable mask, size, width int) iter.Seq2[mask, mask] {
	return func(yield func(rows, columns mask) bool) { extendSubset(matrix, 0, 0, usable, size, width, yield) }
}

// extendSubset adds the missing rows, the highest one first.
func extendSubset(
	matrix *[9]mask, rows, columns, usable mask, missing, width int,
	yield func(rows, columns mask) bool,
) bool {
	if missing == 0 {
		return yield(rows, columns)
	}
	for rest := usable; rest != 0; rest = rest.rest() {
		i := rest.first()
		wider := columns | matrix[i]
		if wider.count() <= width && !extendSubset(matrix, rows|bit(i), wider, usable&^rest, missing-1, width, yield) {
			return false
		}
	}
	return true
}

// sets yields the rows and columns of each set of a size that removes something.
func sets(matrix *[9]mask, size int) iter.Seq2[mask, mask] {
	return func(yield func(rows, columns mask) bool) {
		var usable mask
		for i, row := range matrix {
			usable |= mask(uint(1<<(size+1)-4)>>row.count()&1) << i // from 2 to size marks
		}
		if usable.count() < size {
			return
		}
		extendSubset(matrix, 0, 0, usable, size, size, func(rows, columns mask) bool {
			var others mask
			for i, row := range matrix {
				if !rows.has(i) {
					others |= row
				}
			}
			return columns.count() < size || others&columns == 0 || yield(rows, columns)
		})
	}
}

// nextWithSet returns the first unit in scan order, among some, that has a set
// of any size, and the others. It returns -1 if there is none.
func (r *Rater) nextWithSet(units unitSet) (int, unitSet) {
	r.look()
	for _, kind := range [3]unitSet{0o777 << firstBox, 0o777 << firstColumn, 0o777 << firstRow} {
		for rest := units & kind &^ r.setless; rest != 0; rest &= rest - 1 {
			if unit := rest.first(); r.hasSet(unit) {
				return unit, units &^ unitBit(unit)
			}
		}
	}
	return -1, 0
}

func (r *Rater) nakedSet(t Technique) bool {
	for unit, rest := r.nextWithSet(allUnits); unit >= 0; unit, rest = r.nextWithSet(rest) {
		if r.emptyIn(unit) < 2*setSize[t] {
			continue
		}
		matrix := r.digitsIn(unit)
		for positions, digits := range sets(&matrix, setSize[t]) {
			return r.begin(t).nakedSet(&r.view, unit, positions, digits)
		}
	}
	return false
}

func (m *move) nakedSet(v *view, unit int, positions, digits mask) bool {
	m.cells, m.digits, m.units = cellsAt(unit, positions), digits, unitBit(unit)
	return v.removeDigits(m, digits, inUnit[unit].without(m.cells))
}

func (r *Rater) hiddenSet(t Technique) bool {
	for unit, rest := r.nextWithSet(allUnits); unit >= 0; unit, rest = r.nextWithSet(rest) {
		if r.emptyIn(unit) <= 2*setSize[t] {
			continue
		}
		for digits, positions := range sets(r.placesIn(unit), setSize[t]) {
			return r.begin(t).hiddenSet(&r.view, unit, positions, digits)
		}
	}
	return false
}

func (m *move) hiddenSet(v *view, unit int, positions, digits mask) bool {
	m.cells, m.digits, m.units = cellsAt(unit, positions), digits, unitBit(unit)
	return v.removeDigits(m, allDigits&^digits, m.cells)
}

// directHiddenSet places the lowest digit that a hidden set would leave with one
// place in its unit.
func (r *Rater) directHiddenSet(t Technique) bool {
	for unit, rest := r.nextWithSet(allUnits); unit >= 0; unit, rest = r.nextWithSet(rest) {
		for digits, positions := range sets(r.placesIn(unit), setSize[t]) {
			for d, places := range r.placesIn(unit) {
				if left := places &^ positions; left.single() {
					m := r.begin(t)
					m.cells, m.digits, m.units = cellsAt(unit, positions), digits, unitBit(unit)
					m.place(members[unitGroup(unit, d)][left.first()])
					return true
				}
			}
		}
	}
	return false
}

func (r *Rater) fish(t Technique) bool {
	r.look()
	return r.fishIn(t, firstColumn) || r.fishIn(t, firstRow)
}

// fishIn takes the fish with the lowest mask of base lines, then digit.
func (r *Rater) fishIn(t Technique, bases int) bool {
	best := allDigits
	for digits := allDigits &^ r.fishless; digits != 0; digits = digits.rest() {
		d := digits.first()
		if r.trueOf(d).count() < 2*setSize[t] || !r.hasFish(d) {
			continue
		}
		matrix := r.linesOf(bases, d)
		for lines, crossing := range sets(&matrix, setSize[t]) {
			if lines < best {
				best = lines
				r.begin(t).fish(&r.view, d, bases, lines, crossing)
			}
		}
	}
	return best != allDigits
}

func (m *move) fish(v *view, d, bases int, lines, crossing mask) {
	m.digits, m.units, m.covers = bit(d), unitSet(lines)<<bases, unitSet(crossing)<<(firstColumn-bases)
	m.cells = m.units.cells().and(v.shown[d])
	v.removeDigits(m, m.digits, m.covers.cells().without(m.cells))
}

// The solution gives each row of a matrix its own column. Number the rows by
// that column, and the marks are the edges of a graph. There is a set that
// removes something exactly if some edge lies on no cycle.

func (r *Rater) hasSet(unit int) bool {
	if r.withSet&unitBit(unit) != 0 {
		return true
	}
	var edges [9]mask
	for _, cell := range &unitCells[unit] {
		edges[r.answer(int(cell))] = r.marks[cell]
	}
	if allOnCycles(&edges) {
		r.setless |= unitBit(unit)
		return false
	}
	r.withSet |= unitBit(unit)
	return true
}

func (r *Rater) hasFish(d int) bool {
	var edges [9]mask
	for s := r.trueOf(d); s.any(); s = s.rest() {
		cell := s.first()
		edges[cell%9] = r.marks[unitGroup(firstRow+cell/9, d)]
	}
	if allOnCycles(&edges) {
		r.fishless |= bit(d)
		return false
	}
	return true
}

// allOnCycles reports whether every edge lies on a cycle, in a graph whose nodes
// have an edge to themselves if they have any. The matrix is packed as a cellSet.
func allOnCycles(edges *[9]mask) bool {
	lo := uint64(edges[0]) | uint64(edges[1])<<9 | uint64(edges[2])<<18 |
		uint64(edges[3])<<27 | uint64(edges[4])<<36 | uint64(edges[5])<<45
	hi := uint64(edges[6]) | uint64(edges[7])<<9 | uint64(edges[8])<<18
	for via := range uint(6) { // Warshall's algorithm, a column at a time
		onward := lo >> (9 * via & 63) & 0x1ff
		lo, hi = lo|lo>>via&rowStarts*onward, hi|hi>>via&rowStarts*onward
	}
	for via := range uint(3) {
		onward := hi >> (9 * via & 63) & 0x1ff
		lo, hi = lo|lo>>(6+via)&rowStarts*onward, hi|hi>>(6+via)&rowStarts*onward
	}
	// Every node that a node reaches must reach it in turn.
	var oneWay uint64
	for node := range uint(6) {
		reached := lo >> (9 * node & 63) & 0x1ff
		oneWay |= reached &^ column(lo>>node, hi>>node)
	}
	for node := range uint(3) {
		reached := hi >> (9 * node & 63) & 0x1ff
		oneWay |= reached &^ column(lo>>(6+node), hi>>(6+node))
	}
	return oneWay == 0
}

// column gathers the first bit of each row of a packed matrix.
func column(lo, hi uint64) uint64 {
	const gather = 1<<40 | 1<<32 | 1<<24 | 1<<16 | 1<<8 | 1
	return lo&rowStarts*gather>>40&0o77 | hi&rowStarts*gather>>34&0o700
}
