package ladder

import (
	"cmp"
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// The patterns that a dynamic branch takes as inner steps. Its position may have
// no solution, so the rater's own ways to find them do not apply.

// leads say where a branch may have made a pattern since each kind was last
// sought. One of a new pattern's groups must have lost a member.
type leads struct {
	locked                  [solver.NumUnits]mask // the digits, by base unit
	hiddenPairs, nakedPairs unitSet
	xWings                  mask

	seen int // how many of the branch's off nodes they account for
}

// findLeads takes in a branch's latest deletions.
func (p *prover) findLeads(b *branch) {
	l, work := &p.leads, &p.work
	if l.seen == 0 {
		*l, work.shown = leads{}, p.base.shown
	}
	var narrowed groupSet
	for _, f := range b.facts[0][l.seen:] {
		c := f.node.candidate()
		work.shown[c.digit()] = work.shown[c.digit()].without(only[c.cell()])
		narrowed.addNarrowedBy(c, &work.marks)
	}
	l.seen = len(b.facts[0])
	if p.plain {
		l.addEverything()
		return
	}
	for g := range narrowed.all() {
		if g.isCell() {
			l.addCell(work, int(g))
		} else {
			l.addPlaces(&work.marks, g.unit(), g.digit())
		}
	}
}

func (l *leads) addEverything() {
	for unit := range l.locked {
		l.locked[unit] = allDigits
	}
	l.hiddenPairs, l.nakedPairs, l.xWings = allUnits, allUnits, allDigits
}

// addCell looks for a peer with the same digits as a cell.
func (l *leads) addCell(v *view, cell int) {
	digits := v.marks[cell]
	others := peers[cell].and(v.shown[digits.first()]).and(v.shown[digits.rest().first()])
	for ; others.any(); others = others.rest() {
		if other := others.first(); v.marks[other] == digits {
			l.nakedPairs |= unitsAround[cell] & unitsAround[other]
		}
	}
}

// addPlaces looks for the same places as a digit has in a unit: those of another
// digit there, or its own in a parallel line.
func (l *leads) addPlaces(pencil *marks, unit, d int) {
	l.locked[unit] |= bit(d)
	places := pencil[unitGroup(unit, d)]
	for other, same := range pencil.placesIn(unit) {
		if same == places && other != d {
			l.hiddenPairs |= unitBit(unit)
		}
	}
	if unit >= firstBox {
		return
	}
	first := unit / 9 * 9
	for line := first; line < first+9; line++ {
		if pencil[unitGroup(line, d)] == places && line != unit {
			l.xWings |= bit(d)
		}
	}
}

// The positions of a unit's first three cells in one crossing unit.
const byThrees, inARow mask = 0o111, 0o007

// A lockedScan goes through one kind of base unit, for one kind of crossing unit.
type lockedScan struct {
	technique Technique
	bases     int
	// triad is where a base meets its first crossing unit, and stride the way to the next.
	triad, stride mask
	crossing      int // as an index into unitsOf
}

var lockedScans = [...]lockedScan{
	{Pointing, firstBox, byThrees, 1, 2},
	{Pointing, firstBox, inARow, 3, 1},
	{Claiming, firstColumn, inARow, 3, 0},
	{Claiming, firstRow, inARow, 3, 0},
}

func (p *prover) addLocked(b *branch) {
	for i := range lockedScans {
		scan := &lockedScans[i]
		for base := scan.bases; base < scan.bases+9; base++ {
			if p.leads.locked[base] != 0 {
				p.addLockedIn(b, scan, base)
			}
		}
	}
	clear(p.leads.locked[:])
}

func (p *prover) addLockedIn(b *branch, scan *lockedScan, base int) {
	for i := range mask(3) {
		triad := scan.triad << (i * scan.stride)
		for digits := p.leads.locked[base]; digits != 0; digits = digits.rest() {
			d := digits.first()
			places := p.work.marks[unitGroup(base, d)]
			if places&^triad != 0 || !places.several() {
				continue
			}
			cover := int(unitsOf[unitCells[base][triad.first()]][scan.crossing])
			victims := inUnit[cover].without(inUnit[base]).and(p.work.shown[d])
			if !victims.any() {
				continue
			}
			m := move{technique: scan.technique, digits: bit(d), cells: cellsAt(base, places)}
			m.units, m.covers, m.removed[d] = unitBit(base), unitBit(cover), victims
			p.addPattern(b, &m, seat{unitGroup(base, d), triad})
		}
	}
}

func (p *prover) addHiddenPairs(b *branch) {
	for _, unit := range &scanOrder {
		if p.leads.hiddenPairs&unitBit(unit) == 0 || p.real.emptyIn(unit) <= 4 {
			continue
		}
		for digits, positions := range sets(p.work.placesIn(unit), 2) {
			m := move{technique: HiddenPair}
			m.hiddenSet(&p.work, unit, positions, digits)
			p.addPair(b, &m, unitGroup(unit, digits.first()), unitGroup(unit, digits.rest().first()))
		}
	}
	p.leads.hiddenPairs = 0
}

func (p *prover) addNakedPairs(b *branch) {
	for _, unit := range &scanOrder {
		if p.leads.nakedPairs&unitBit(unit) == 0 || p.real.emptyIn(unit) < 4 {
			continue
		}
		matrix := p.work.digitsIn(unit)
		for positions, digits := range sets(&matrix, 2) {
			m := move{technique: NakedPair}
			m.nakedSet(&p.work, unit, positions, digits)
			p.addPair(b, &m, group(m.cells.first()), group(m.cells.rest().first()))
		}
	}
	p.leads.nakedPairs = 0
}

func (p *prover) addXWings(b *branch) {
	p.addXWingsOn(b, firstColumn)
	p.addXWingsOn(b, firstRow)
	p.leads.xWings = 0
}

// addXWingsOn goes by base lines, then digit.
func (p *prover) addXWingsOn(b *branch, bases int) {
	type xWing struct {
		digit           int
		lines, crossing mask
	}
	var buffer [16]xWing
	found := buffer[:0]
	for digits := p.leads.xWings; digits != 0; digits = digits.rest() {
		d := digits.first()
		if p.real.trueOf(d).count() < 4 {
			continue
		}
		matrix := p.work.linesOf(bases, d)
		for lines, crossing := range sets(&matrix, 2) {
			found = append(found, xWing{d, lines, crossing})
		}
	}
	slices.SortStableFunc(found, func(a, b xWing) int { return cmp.Compare(a.lines, b.lines) })
	for _, x := range found {
		m := move{technique: XWing}
		m.fish(&p.work, x.digit, bases, x.lines, x.crossing)
		first, second := bases+x.lines.first(), bases+x.lines.rest().first()
		p.addPair(b, &m, unitGroup(first, x.digit), unitGroup(second, x.digit))
	}
}

// addPair adds a pattern that is made of two whole groups.
func (p *prover) addPair(b *branch, m *move, first, second group) {
	p.addPattern(b, m, seat{group: first}, seat{group: second})
}

// addPattern adds a step whose parents are what the branch has deleted from some
// groups, except at the positions given with them.
func (p *prover) addPattern(b *branch, m *move, groups ...seat) {
	m.value = m.technique.Base()
	step := innerStep{from: len(b.parents)}
	for _, s := range groups {
		step.groups.add(s.group)
		p.addParents(b, s)
	}
	if p.explain {
		step.step = p.describeInner(m)
	}
	var buffer [2 * 9]candidate
	victims := buffer[:0]
	inReadingOrder(&m.removed, func(c candidate) bool {
		victims = append(victims, c)
		return true
	})
	b.addStep(step, victims)
}
