package ladder

import (
	"context"
	"iter"
	"math"
	"slices"
)

// A prover finds chains by following branches, as the scale defines them. It
// does not use the solution, so it also works inside a branch of another prover,
// where the position may have none.
type prover struct {
	ctx context.Context
	// real is the puzzle's own position, whose empty cells decide which sets count.
	real *board
	base *view // the position to search
	work view  // that of the dynamic branch being followed
	rules

	// all asks for the best chain against each candidate, not just the best.
	all bool
	// explain asks for each chain's branches.
	explain bool
	found   []chain // each better than those before it, for some candidate if all
	bestKey [numCandidates]key

	scratch  branch
	closers  marks                 // empty, except inside cyclesAt
	branches []*branch             // room for the branches in followed
	followed [numCandidates]uint16 // each on branch's index plus 1, or 0
	used     int
	ends     []end
	walk     walk
	inner    *prover

	// The shortcuts inside a dynamic branch.
	plain     bool // for tests: take none
	leads     leads
	cache     chainCache
	conflicts *conflicts
	guided    bool // the conflicts are those of base
	sketching bool // follow makes a sketch
}

// A chain is a step that a prover found.
type chain struct {
	technique Technique
	form      Form
	value     Value
	size      int
	key       key
	origin    origin
	// conclusion is what is proven. A cycle has removed instead.
	conclusion node
	removed    [9]cellSet

	support  support  // if all
	branches []Branch // if explain
}

// An origin is where a search looks for chains: a candidate to assume, or a group
// to split on.
type origin struct {
	start candidate
	split group
	pass  pass
}

// A key orders chains, the best first. It holds the order in which origins are
// searched, so they may be searched in any.
type key uint64

const worstKey key = math.MaxUint64

// An end is the conclusion of one branch of a chain.
type end struct {
	*branch
	last fact
}

// begin starts a search.
func (p *prover) begin(base *view, r rules) {
	p.base, p.rules, p.found = base, r, p.found[:0]
	p.guided = false
	if !p.plain && (r.level == withChains || r.level == withForcing) {
		if p.conflicts == nil {
			p.conflicts = new(conflicts)
		}
		p.guided = p.conflicts.start(&base.marks)
	}
	if p.used > 0 {
		p.followed, p.used = [numCandidates]uint16{}, 0
	}
	if p.all {
		for c := range p.bestKey {
			p.bestKey[c] = worstKey
		}
	}
}

// bound returns the key that any chain must beat.
func (p *prover) bound() key {
	if p.all || len(p.found) == 0 {
		return worstKey
	}
	return p.best().key
}

func (p *prover) best() *chain { return &p.found[len(p.found)-1] }

// boundFor returns the key that a chain with some conclusion must beat.
func (p *prover) boundFor(conclusion node) (k key) {
	c := conclusion.candidate()
	switch {
	case !p.all:
		return p.bound()
	case !conclusion.isOn():
		return p.bestKey[c]
	}
	for rest := p.base.marks[c.cell()] &^ bit(c.digit()); rest != 0; rest = rest.rest() {
		k = max(k, p.bestKey[candidateAt(c.cell(), rest.first())])
	}
	return k
}

// keep records a chain that has beaten its bound, and whose ends are in p.ends.
func (p *prover) keep(c *chain) {
	if p.all {
		for victim := range c.victims(&p.base.marks) {
			p.bestKey[victim] = min(p.bestKey[victim], c.key)
		}
		c.support = p.supportOf(c)
	}
	if p.explain {
		c.branches = p.describe()
	}
	p.found = append(p.found, *c)
}

// victims yields, in reading order, the candidates that a chain removes. One
// that places a digit removes the cell's others.
func (c *chain) victims(pencil *marks) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		proven := c.conclusion.candidate()
		switch {
		case c.form == Cycle:
			inReadingOrder(&c.removed, yield)
		case !c.conclusion.isOn():
			yield(proven)
		default:
			rest := pencil[proven.cell()] &^ bit(proven.digit())
			for rest != 0 && yield(candidateAt(proven.cell(), rest.first())) {
				rest = rest.rest()
			}
		}
	}
}

func inReadingOrder(candidates *[9]cellSet, yield func(candidate) bool) {
	var cells cellSet
	for _, s := range candidates {
		cells = cells.or(s)
	}
	for ; cells.any(); cells = cells.rest() {
		for d, s := range candidates {
			if s.has(cells.first()) && !yield(candidateAt(cells.first(), d)) {
				return
			}
		}
	}
}

// fill makes a move of the chain.
func (c *chain) fill(m *move) {
	*m = move{technique: c.technique, form: c.form, value: c.value, removed: c.removed, branches: c.branches}
	switch {
	case c.form == Cycle:
	case c.conclusion.isOn():
		m.place(c.conclusion.candidate())
	default:
		m.remove(c.conclusion.candidate())
	}
	switch c.form {
	case EachDigit:
		m.cells = only[c.origin.split]
	case EachPlace:
		m.units, m.digits = unitBit(c.origin.split.unit()), bit(c.origin.start.digit())
	}
}

// lengthBonus returns what a chain of some size adds to its technique's value.
func lengthBonus(size int) Value {
	bonus := Value(0)
	for size > largestSize(bonus) {
		bonus++
	}
	return bonus
}

// largestSize returns the most nodes that a chain with some bonus has: 6, 8, 10,
// 14, 18, 26 and so on.
func largestSize(bonus Value) int { return 2 + (4+2*int(bonus&1))<<(bonus/2) }

// A walk visits a node and its ancestors, each once.
type walk struct {
	visited [numNodes]uint32 // the walk that last visited each node
	number  uint32
	facts   []fact
	parents []node
	inner   []uint64 // the inner chains counted so far, by fingerprint
}

// ancestry returns an end and its ancestors. The next call overwrites them.
func (p *prover) ancestry(e end) []fact {
	w := &p.walk
	w.number++
	if w.number == 0 {
		w.visited, w.number = [numNodes]uint32{}, 1
	}
	w.facts = append(w.facts[:0], e.last)
	for i := 0; i < len(w.facts); i++ {
		w.parents = p.appendParents(w.parents[:0], e.branch, w.facts[i])
		for _, parent := range w.parents {
			if w.visited[parent] != w.number {
				w.visited[parent] = w.number
				w.facts = append(w.facts, e.fact(parent))
			}
		}
	}
	return w.facts
}

// size counts the nodes of each branch in p.ends, and of each distinct inner
// chain that they use. It may stop counting once it is above limit.
func (p *prover) size(limit int) (size int) {
	w := &p.walk
	w.inner = w.inner[:0]
	for _, e := range p.ends {
		size += int(e.last.depth)
	}
	for _, e := range p.ends {
		if size > limit || !p.dynamic {
			break
		}
		facts := p.ancestry(e)
		size += len(facts) - int(e.last.depth)
		if p.level < withChains {
			continue
		}
		for _, f := range facts {
			if f.via < firstInner {
				continue
			}
			if step := &e.inner[f.via-firstInner]; step.size > 0 && !slices.Contains(w.inner, step.fingerprint) {
				w.inner, size = append(w.inner, step.fingerprint), size+step.size
			}
		}
	}
	return size
}
