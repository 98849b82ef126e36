package ladder

import (
	"cmp"
	"slices"
)

// The patterns that a dynamic branch takes as inner steps. Its position may have
// no solution, so the rater's own ways to find them do not apply.

func (p *prover) addLocked(b *branch) {
	const byThrees, inARow mask = 0o111, 0o007
	for _, scan := range [...]struct {
		technique Technique
		bases     int
		// triad has the positions of a base's first three cells in one crossing
		// unit, and stride is the way to the next three.
		triad, stride mask
		crossing      int // as an index into unitsOf
	}{
		{Pointing, firstBox, byThrees, 1, 2}, {Pointing, firstBox, inARow, 3, 1},
		{Claiming, firstColumn, inARow, 3, 0}, {Claiming, firstRow, inARow, 3, 0},
	} {
		for base := scan.bases; base < scan.bases+9; base++ {
			for i := range mask(3) {
				triad := scan.triad << (i * scan.stride)
				for d, places := range p.work.placesIn(base) {
					if places&^triad != 0 || !places.several() {
						continue
					}
					cover := int(unitsOf[unitCells[base][triad.first()]][scan.crossing])
					m := move{technique: scan.technique, digits: bit(d), units: unitBit(base), covers: unitBit(cover)}
					if m.cells = cellsAt(base, places); p.work.removeDigits(&m, m.digits, inUnit[cover].without(m.cells)) {
						p.addPattern(b, &m, seat{unitGroup(base, d), triad})
					}
				}
			}
		}
	}
}

func (p *prover) addPairs(b *branch, t Technique) {
	for _, unit := range &scanOrder {
		switch empty := p.real.open.and(inUnit[unit]).count(); {
		case t == HiddenPair && empty > 4:
			for digits, positions := range sets(p.work.placesIn(unit), 2) {
				m := move{technique: t}
				m.hiddenSet(&p.work, unit, positions, digits)
				p.addPattern(b, &m, seat{group: unitGroup(unit, digits.first())}, seat{group: unitGroup(unit, digits.rest().first())})
			}
		case t == NakedPair && empty >= 4:
			matrix := p.work.digitsIn(unit)
			for positions, digits := range sets(&matrix, 2) {
				m := move{technique: t}
				m.nakedSet(&p.work, unit, positions, digits)
				p.addPattern(b, &m, seat{group: group(m.cells.first())}, seat{group: group(m.cells.rest().first())})
			}
		}
	}
}

// addXWings goes by base lines, then digit.
func (p *prover) addXWings(b *branch, bases int) {
	type xWing struct {
		digit           int
		lines, crossing mask
	}
	var buffer [16]xWing
	found := buffer[:0]
	for d := range 9 {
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
		p.addPattern(b, &m, seat{group: unitGroup(bases+x.lines.first(), x.digit)}, seat{group: unitGroup(bases+x.lines.rest().first(), x.digit)})
	}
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
	p.addStep(b, step, m)
}
