package ladder

import (
	"cmp"
	"slices"
)

// An innerChain is an inner step before a branch has given it parents.
type innerChain struct {
	innerStep
	victims []candidate
}

// A chainCache keeps the inner chains of recent positions. One step and the next
// differ in a candidate or two, so their branches often come to the same one.
type chainCache struct {
	known map[cacheKey][]innerChain
	// Room for what is known.
	chains  []innerChain
	victims []candidate
}

// A cacheKey is a position and a family, packed so that a map holds it inline.
type cacheKey struct {
	lo     [9]uint64
	hi     [9]uint32
	family uint32
}

// cacheSize counts positions and chains. It comes to about 3 MB.
const cacheSize = 1 << 14

func keyOf(position *view, family Technique) cacheKey {
	k := cacheKey{family: uint32(family)}
	for d, cells := range &position.shown {
		k.lo[d], k.hi[d] = cells.lo, uint32(cells.hi)
	}
	return k
}

// makeRoom empties a full cache.
func (c *chainCache) makeRoom() {
	if c.known == nil {
		c.known = map[cacheKey][]innerChain{}
	}
	if len(c.known)+len(c.chains) > cacheSize {
		clear(c.known)
		c.chains, c.victims = c.chains[:0], c.victims[:0]
	}
}

func (p *prover) addChains(b *branch, family Technique) {
	for _, c := range p.innerChains(b, family) {
		c.from = len(b.parents)
		for g := range c.groups.all() {
			p.addParents(b, seat{group: g})
		}
		b.addStep(c.innerStep, c.victims)
	}
}

// innerChains returns a family's chains in the position that a branch has left,
// the best first.
func (p *prover) innerChains(b *branch, family Technique) []innerChain {
	p.cache.makeRoom()
	// Nested chains depend on the puzzle's filled cells too.
	cached := !p.plain && !p.explain && family != NestedChain
	key := keyOf(&p.work, family)
	if chains, ok := p.cache.known[key]; ok && cached {
		return chains
	}
	chains := p.listChains(p.findChains(b, family))
	if cached && p.ctx.Err() == nil {
		p.cache.known[key] = chains
	}
	return chains
}

// findChains has the inner prover search the position that a branch has left.
func (p *prover) findChains(b *branch, family Technique) []chain {
	if p.inner == nil {
		p.inner = &prover{all: true, plain: p.plain}
	}
	in := p.inner
	in.ctx, in.real, in.explain = p.ctx, p.real, p.explain
	if p.guided {
		p.conflicts.catchUp(&p.work.marks, b.facts[0])
		p.conflicts.findAllDoomed()
	}
	switch {
	case family == ForcingChain && p.guided:
		in.guidedStaticChains(&p.work, p.conflicts)
	case family == ForcingChain:
		in.staticChains(&p.work)
	case family == CellForcingChain && p.guided:
		in.guidedSplits(&p.work, p.conflicts)
	case family == CellForcingChain:
		in.forcingChains(&p.work, forcingRules)
	case family == DynamicChain:
		in.forcingChains(&p.work, dynamicRules(0))
	default:
		in.forcingChains(&p.work, dynamicRules(withChains))
	}
	return in.found
}

// listChains sorts some chains, and copies what a branch needs of them to the cache's room.
func (p *prover) listChains(found []chain) []innerChain {
	slices.SortStableFunc(found, func(a, b chain) int { return cmp.Compare(a.key, b.key) })
	room, first := &p.cache, len(p.cache.chains)
	for i := range found {
		c, from := &found[i], len(room.victims)
		for victim := range c.victims(&p.work.marks) {
			room.victims = append(room.victims, victim)
		}
		listed := innerChain{innerStep{size: c.size, support: c.support}, room.victims[from:]}
		if p.explain {
			var m move
			c.fill(&m)
			for _, victim := range listed.victims {
				m.remove(victim)
			}
			listed.step = p.describeInner(&m)
		}
		room.chains = append(room.chains, listed)
	}
	return room.chains[first:]
}
