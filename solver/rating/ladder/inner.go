package ladder

import "math/bits"

// A level says which inner steps a dynamic branch takes when its links run out.
// All but the first try the patterns before the chains.
type level uint8

const (
	withPatterns level = 1 + iota // locked candidates, pairs and X-wings
	withChains                    // static chains
	withForcing                   // static chains, then cell and unit forcing chains
	withDynamic                   // dynamic chains
	withNested                    // dynamic chains, then those with static chains inside
)

func (l level) base() Value { return DynamicChain.Base() + 5*Value(l) }

// An innerStep is a step on the position that a branch has left.
type innerStep struct {
	from, to int // its parents are branch.parents[from:to]
	size     int // that of a chain, and 0 for a pattern
	support
	step *Step // if the prover explains
}

// support is what an inner step rests on.
type support struct {
	// groups are those that must have no other members than they do.
	groups groupSet
	// fingerprint is the same for the same chain in another branch.
	fingerprint uint64
}

// supportOf returns that of the chain whose ends are in p.ends.
func (p *prover) supportOf(c *chain) (s support) {
	switch c.form {
	case EachDigit, EachPlace:
		s.groups.add(c.origin.split)
	case Cycle:
		s.groups.add(p.closingGroup(c.origin.start, p.ends[0].last.node.candidate()))
	}
	for _, e := range p.ends {
		for _, f := range p.ancestry(e) {
			s.fingerprint = bits.RotateLeft64((s.fingerprint+uint64(f.node)+1)*0x9e3779b97f4a7c15, 29)
			switch {
			case f.via >= firstInner:
				s.groups.addAll(&e.inner[f.via-firstInner].groups)
			case f.via != assumed && f.node.isOn():
				s.groups.add(f.via)
			}
		}
	}
	return s
}

// closingGroup returns the first group in which a cycle's last node forces its start.
func (p *prover) closingGroup(start, last candidate) group {
	for k := p.firstSeat; ; k++ {
		if a, b := seats[start][k], seats[last][k]; a.group == b.group && p.base.marks[a.group] == a.bit|b.bit {
			return a.group
		}
	}
}

// addInnerSteps adds the removals of every step of the first family that has
// any, and reports whether one had.
func (p *prover) addInnerSteps(b *branch) bool {
	if p.sketching {
		return p.sketchInnerSteps(b)
	}
	p.findLeads(b)
	known := len(b.facts[0])
	for _, family := range innerFamilies[p.level] {
		if p.ctx.Err() != nil {
			return false
		}
		p.addFamily(b, family)
		if len(b.facts[0]) > known {
			return true
		}
	}
	return false
}

// innerFamilies has each level's families, each named by one of its techniques.
var innerFamilies = [...][]Technique{
	withPatterns: {Pointing, HiddenPair, NakedPair, XWing},
	withChains:   {Pointing, HiddenPair, NakedPair, XWing, ForcingChain},
	withForcing:  {Pointing, HiddenPair, NakedPair, XWing, ForcingChain, CellForcingChain},
	withDynamic:  {Pointing, HiddenPair, NakedPair, XWing, DynamicChain},
	withNested:   {Pointing, HiddenPair, NakedPair, XWing, DynamicChain, NestedChain},
}

func (p *prover) addFamily(b *branch, family Technique) {
	switch family {
	case Pointing:
		p.addLocked(b)
	case HiddenPair:
		p.addHiddenPairs(b)
	case NakedPair:
		p.addNakedPairs(b)
	case XWing:
		p.addXWings(b)
	default:
		p.addChains(b, family)
	}
}

func (p *prover) addParents(b *branch, s seat) {
	for deleted := p.base.marks[s.group] &^ p.work.marks[s.group] &^ s.bit; deleted != 0; deleted = deleted.rest() {
		b.parents = append(b.parents, off(members[s.group][deleted.first()]))
	}
}

// addStep adds those victims of an inner step that are new. Its parents have been
// appended to the branch's, and it counts only if it has any.
func (b *branch) addStep(step innerStep, victims []candidate) {
	step.to = len(b.parents)
	known := len(b.facts[0])
	var depth uint16
	for _, parent := range b.parents[step.from:] {
		depth = max(depth, b.fact(parent).depth)
	}
	for _, c := range victims {
		if step.to > step.from && !b.has(off(c)) {
			b.add(fact{node: off(c), via: firstInner + group(len(b.inner)), depth: depth + 1})
		}
	}
	if len(b.facts[0]) == known {
		b.parents = b.parents[:step.from]
		return
	}
	b.inner = append(b.inner, step)
}

// describeInner describes a move on the position that a branch has left.
func (p *prover) describeInner(m *move) *Step {
	step := m.step(p.real.grid(), &p.work.marks)
	return &step
}
