package ladder

import "github.com/gridmill/gridmill/solver"

// A pass is one of the three searches for static chains.
type pass uint8

const (
	passX  pass = iota // one digit
	passY              // only cells force a candidate on
	passXY             // all links
)

var passes = [...]struct {
	rules
	cycle, reversal Technique
}{
	passX:  {rules{firstSeat: 1, endSeat: 4}, XCycle, XChain},
	passY:  {rules{endSeat: 1}, YCycle, NoTechnique},
	passXY: {rules{endSeat: 4}, XYCycle, ForcingChain},
}

// staticChain starts a chain of some size. They go by value, then size, then pass,
// then start, and from one start a cycle comes first.
func staticChain(t Technique, size int, s origin) chain {
	c := chain{technique: t, form: Reversal, value: t.Base() + lengthBonus(size), size: size, origin: s}
	c.key = key(c.value)<<32 | key(size)<<16 | key(s.pass)<<12 | key(s.start)<<1 | 1
	if t == passes[s.pass].cycle {
		c.form, c.key = Cycle, c.key-1
	}
	return c
}

// longestStatic returns the most nodes with which a chain of some technique can
// still be the best, or 0.
func (p *prover) longestStatic(t Technique) int { return longestToBeat(p.bound(), t) }

// longestToBeat is the same for a chain that must beat some key.
func longestToBeat(k key, t Technique) int {
	if k == worstKey {
		return anyDepth
	}
	value, size := Value(k>>32), int(uint16(k>>16))
	if value < t.Base() {
		return 0
	}
	bonus := value - t.Base()
	longest := min(largestSize(bonus), size) // of the same value
	if bonus > 0 {
		longest = max(longest, largestSize(bonus-1))
	}
	return longest
}

// staticChains searches every origin.
func (p *prover) staticChains(base *view) {
	p.begin(base, rules{})
	for pass := range pass(len(passes)) {
		for cell := range solver.NumCells {
			digits := base.marks[cell]
			if !digits.several() || pass == passY && digits.count() != 2 {
				continue
			}
			for ; digits != 0; digits = digits.rest() {
				p.staticChainsAt(origin{start: candidateAt(cell, digits.first()), pass: pass})
			}
		}
	}
}

func (p *prover) staticChainsAt(s origin) {
	p.cyclesAt(s, p.longestStatic(passes[s.pass].cycle))
	p.reverse(on(s.start), s.pass)
	p.reverse(off(s.start), s.pass)
}

// reverse finds the chain from an assumption to its opposite.
func (p *prover) reverse(assumption node, pass pass) {
	t, conclusion := passes[pass].reversal, assumption.opposite()
	if t == NoTechnique {
		return
	}
	b, bound := &p.scratch, p.boundFor(conclusion)
	p.rules = passes[pass].rules
	p.reverses = true
	p.follow(b, assumption, longestToBeat(bound, t))
	if !b.has(conclusion) {
		return
	}
	last := b.fact(conclusion)
	c := staticChain(t, int(last.depth), origin{start: assumption.candidate(), pass: pass})
	if c.key < bound {
		c.conclusion, p.ends = conclusion, append(p.ends[:0], end{b, last})
		p.keep(&c)
	}
}

// cyclesAt assumes the start on, and closes a ring wherever a later on node
// turns off a candidate that forces the start.
func (p *prover) cyclesAt(s origin, longest int) {
	p.rules = passes[s.pass].rules
	closers := &p.closers
	var buffer [4]candidate
	toggled := buffer[:0]
	for _, seat := range seats[s.start][p.firstSeat:p.endSeat] {
		if rest := p.base.marks[seat.group] &^ seat.bit; rest.single() {
			if c := members[seat.group][rest.first()]; !closers.has(c) {
				closers.toggle(c)
				toggled = append(toggled, c)
			}
		}
	}
	if len(toggled) == 0 {
		return
	}
	b := &p.scratch
	p.follow(b, on(s.start), longest)
	for _, f := range b.facts[1][1:] {
		if int(f.depth) >= longest {
			break
		}
		for _, seat := range seats[f.node.candidate()][p.firstSeat:] {
			for rest := closers[seat.group] &^ seat.bit; rest != 0; rest = rest.rest() {
				p.offerCycle(s, fact{off(members[seat.group][rest.first()]), f.node, seat.group, f.depth + 1})
			}
		}
	}
	for _, c := range toggled {
		closers.toggle(c)
	}
}

// offerCycle looks at the ring that ends in a node. It removes the candidates
// outside its cells that see an on node and an off node of their digit.
func (p *prover) offerCycle(s origin, last fact) {
	b := &p.scratch
	for f := last; f.via != assumed; {
		f = b.fact(f.parent)
		if f.node == last.node {
			return
		}
	}
	c := staticChain(passes[s.pass].cycle, int(last.depth), s)
	if c.key >= p.bound() {
		return
	}
	var seen [9][2]cellSet
	var ring cellSet
	for f := last; ; f = b.fact(f.parent) {
		cell, sight := f.node.candidate().cell(), &seen[f.node.candidate().digit()][f.node&1]
		ring, *sight = ring.or(only[cell]), sight.or(peers[cell])
		if f.via == assumed {
			break
		}
	}
	for d := range c.removed {
		c.removed[d] = p.base.shown[d].and(seen[d][0]).and(seen[d][1]).without(ring)
	}
	for victim := range c.victims(&p.base.marks) {
		if c.key < p.boundFor(off(victim)) {
			p.ends = append(p.ends[:0], end{b, last})
			p.keep(&c)
			return
		}
	}
}
