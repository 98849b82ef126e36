package ladder

import (
	"math"

	"github.com/gridmill/gridmill/solver"
)

// The rules of the forcing chains.
var (
	nishioRules  = rules{firstSeat: 1, endSeat: 4, stops: true, dynamic: true}
	forcingRules = rules{endSeat: 4, stops: true}
)

func dynamicRules(l level) rules { return rules{endSeat: 4, stops: true, dynamic: true, level: l} }

// forcingKey orders chains by size, then form, then origin.
func forcingKey(size int, form Form, s origin) key {
	rank := [...]key{OnOrOff: 0, EachDigit: 1, EachPlace: 2, Contradiction: 3}[form]
	var kind key // box, row, column
	if form == EachPlace {
		kind = key(s.split.unit()/9+1) % 3
	}
	return key(size)<<16 | rank<<12 | key(s.start)<<2 | kind
}

// largestForcing returns the size above which a chain cannot beat a key.
func largestForcing(k key) int { return int(min(k>>16, math.MaxInt32)) }

// forcingChains searches every origin, until the context ends.
func (p *prover) forcingChains(base *view, r rules) {
	p.begin(base, r)
	for cell := range solver.NumCells {
		digits := base.marks[cell]
		if !digits.several() || !p.dynamic && digits.count() == 2 {
			continue
		}
		for rest := digits; rest != 0 && p.ctx.Err() == nil; rest = rest.rest() {
			c := candidateAt(cell, rest.first())
			if p.dynamic {
				p.assume(c)
			}
			for _, s := range seats[c][1:] {
				if places := base.marks[s.group]; p.firstSeat == 0 && places.several() && places&-places == s.bit {
					p.split(s.group)
				}
			}
		}
		if p.firstSeat == 0 {
			p.split(group(cell))
		}
	}
}

// onBranch returns what follows from a candidate, which it works out only once.
func (p *prover) onBranch(c candidate) *branch {
	if p.followed[c] == 0 {
		if p.used == len(p.branches) {
			p.branches = append(p.branches, new(branch))
		}
		p.used++
		p.followed[c] = uint16(p.used)
		p.explore(p.branches[p.used-1], on(c))
	}
	return p.branches[p.followed[c]-1]
}

// deepestForcing returns the depth beyond which no node can be of use. Inner
// steps start again from shallow nodes, so with them there is none.
func (p *prover) deepestForcing() int {
	if p.level > 0 {
		return anyDepth
	}
	return largestForcing(p.bound())
}

// assume finds the chains from a candidate on, off, or both.
func (p *prover) assume(c candidate) {
	both := [2]*branch{p.onBranch(c), &p.scratch}
	p.explore(both[1], off(c))
	p.offerClash(both[0], on(c))
	p.offerClash(both[1], off(c))
	if p.firstSeat == 0 && p.base.marks[c.cell()].count() > 2 {
		p.offerAgreed(OnOrOff, origin{start: c}, both[:])
	}
}

func (p *prover) offerClash(b *branch, assumption node) {
	if b.clash.depth != 0 {
		p.ends = append(p.ends[:0], end{b, b.clash}, end{b, b.fact(b.clash.node.opposite())})
		if !b.clash.node.isOn() {
			p.ends[0], p.ends[1] = p.ends[1], p.ends[0]
		}
		p.offerForcing(Contradiction, origin{start: assumption.candidate()}, assumption.opposite())
	}
}

// split finds the chains with a branch for each member of a group.
func (p *prover) split(g group) {
	var buffer [9]*branch
	branches := buffer[:0]
	for rest := p.base.marks[g]; rest != 0; rest = rest.rest() {
		branches = append(branches, p.onBranch(members[g][rest.first()]))
	}
	p.offerAgreed(g.form(), g.origin(&p.base.marks), branches)
}

func (g group) form() Form {
	if g.isCell() {
		return EachDigit
	}
	return EachPlace
}

func (g group) origin(pencil *marks) origin {
	return origin{start: members[g][pencil[g].first()], split: g}
}

// skipped reports whether the scale's cell and unit forcing chains pass over a
// group, as they do if it starts in a cell with two candidates.
func (g group) skipped(pencil *marks) bool {
	return pencil[g.origin(pencil).start.cell()].count() == 2
}

// offerAgreed offers each node that all branches have: the on nodes first, and
// then in the order of the first branch.
func (p *prover) offerAgreed(form Form, s origin, branches []*branch) {
	for _, facts := range [2][]fact{branches[0].facts[1], branches[0].facts[0]} {
	nodes:
		for _, f := range facts {
			for _, b := range branches[1:] {
				if !b.has(f.node) {
					continue nodes
				}
			}
			if p.finishSketches(branches) {
				p.offerAgreed(form, s, branches)
				return
			}
			p.ends = p.ends[:0]
			for _, b := range branches {
				p.ends = append(p.ends, end{b, b.fact(f.node)})
			}
			p.offerForcing(form, s, f.node)
		}
	}
}

func (p *prover) offerForcing(form Form, s origin, conclusion node) {
	bound := p.boundFor(conclusion)
	size := p.size(largestForcing(bound))
	k := forcingKey(size, form, s)
	if k >= bound {
		return
	}
	t, base := p.technique(form)
	p.keep(&chain{
		technique: t, form: form, value: base + lengthBonus(size), size: size,
		key: k, origin: s, conclusion: conclusion,
	})
}

// technique returns that of a forcing chain under the prover's rules, and its base value.
func (p *prover) technique(form Form) (Technique, Value) {
	t := CellForcingChain
	switch {
	case p.level >= withChains:
		return NestedChain, p.level.base()
	case p.level == withPatterns:
		t = DynamicPlusChain
	case p.firstSeat == 1:
		t = Nishio
	case p.dynamic:
		t = DynamicChain
	case form == EachPlace:
		t = UnitForcingChain
	}
	return t, t.Base()
}
