package ladder

// Of the hundreds of branches in a search for nested chains, about ten are part
// of any chain. So a guided prover first sketches each: it deletes whatever its
// [conflicts] doom, in any order and without asking why. A sketch that does not
// clash has every node of the true branch. Only if it clashes, or agrees with
// others on a node, is the branch followed by the rules. The conflicts then tell
// the inner prover where its chains start.

// explore derives a branch of a forcing chain, or a sketch that has no clash.
func (p *prover) explore(b *branch, start node) {
	p.sketching = p.guided
	p.follow(b, start, p.deepestForcing())
	p.sketching = false
	if b.sketch && b.clash.depth != 0 {
		p.follow(b, start, anyDepth)
	}
}

// finishSketches follows by the rules those branches that are sketches, and
// reports whether any was.
func (p *prover) finishSketches(branches []*branch) (found bool) {
	for _, b := range branches {
		if b.sketch {
			p.follow(b, b.start, anyDepth)
			found = true
		}
	}
	return found
}

// sketchInnerSteps adds some of what inner steps may remove, and reports whether
// there is any. Pairs and X-wings need no search, as they are static chains too.
func (p *prover) sketchInnerSteps(b *branch) bool {
	k := p.conflicts
	k.catchUp(&p.work.marks, b.facts[0])
	k.findSomeDoomed()
	victims := k.now.doomed
	if !victims.any() && p.level == withForcing {
		_, victims = k.splits()
	}
	for i := range victims.all() {
		b.add(fact{node: off(k.candidates[i]), via: firstInner, depth: 1})
		b.sketch = true
	}
	return victims.any()
}

// guidedStaticChains is [prover.staticChains] for a position whose conflicts are known.
func (p *prover) guidedStaticChains(base *view, k *conflicts) {
	p.begin(base, rules{})
	if !k.now.doomed.any() {
		return
	}
	linked, onCycles := k.linked()
	for pass := range pass(len(passes)) {
		for i := range onCycles.all() {
			p.cyclesAt(origin{start: k.candidates[i], pass: pass}, anyDepth)
		}
		for i := range k.now.doomed.all() {
			p.reverse(on(k.candidates[i]), pass)
		}
		for i := range linked.all() {
			if c := k.candidates[i]; k.lastInCell(c) {
				p.reverse(off(c), pass)
			}
		}
	}
}

// guidedSplits is [prover.forcingChains] with [forcingRules], for a position whose
// conflicts are known and doom nothing.
func (p *prover) guidedSplits(base *view, k *conflicts) {
	p.begin(base, forcingRules)
	groups, _ := k.splits()
	for g := range groups.all() {
		if !g.skipped(&base.marks) {
			p.split(g)
		}
	}
}
