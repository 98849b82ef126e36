package ladder

// The rungs for chains. The prover defines them. Below the dynamic ones, the link
// graph spares it nearly all of its search.

func (r *Rater) readyProver() *prover {
	if r.prover == nil {
		r.prover, r.graph = &prover{real: &r.board, plain: r.plain}, new(linkGraph)
	}
	r.look()
	r.prover.ctx = r.ctx
	return r.prover
}

// readyGraph returns the link graph, or nil if the prover must search every origin.
func (r *Rater) readyGraph() *linkGraph {
	switch {
	case r.plain || r.open.count() > numSlots:
		return nil
	case r.graphStarted:
		r.graph.prune(&r.marks)
	default:
		r.graph.start(r)
		r.graphStarted = true
	}
	return r.graph
}

func (r *Rater) staticChain(Technique) bool {
	p := r.readyProver()
	g := r.readyGraph()
	if g == nil {
		p.staticChains(&r.view)
		return r.takeChain()
	}
	p.begin(&r.view, rules{})

	// What a cycle removes, a chain of the same links removes too.
	if digits := allDigits &^ r.chainless; digits != 0 {
		g.selectDigits(r, digits)
		if r.offerReversal(passX) {
			g.cycles(r, passX, g.links)
		} else {
			r.chainless = allDigits
		}
	}

	g.selectAll(r)
	g.cellLinks = g.cellLinks[:0]
	for _, l := range g.links {
		if l.inCell {
			g.cellLinks = append(g.cellLinks, l)
		}
	}
	g.cycles(r, passY, g.cellLinks)
	if p.longestStatic(XYCycle) > 0 && r.offerReversal(passXY) {
		g.cycles(r, passXY, g.links)
	}
	return r.takeChain()
}

// offerReversal gives the prover the link graph's shortest chain, and reports
// whether there is one.
func (r *Rater) offerReversal(pass pass) bool {
	p, t := r.prover, passes[pass].reversal
	conclusion, size := r.graph.shortestReversal(pass)
	if size == 0 {
		return false
	}
	if c := staticChain(t, size, origin{start: conclusion.candidate(), pass: pass}); c.key < p.bound() {
		c.conclusion = conclusion
		p.keep(&c)
	}
	return true
}

func (r *Rater) forcingChain(Technique) bool {
	p := r.readyProver()
	if g := r.readyGraph(); g == nil {
		p.forcingChains(&r.view, forcingRules)
	} else {
		p.begin(&r.view, forcingRules)
		if split, ok := g.bestSplit(r); ok {
			p.split(split)
		}
	}
	return r.takeChain()
}

func (r *Rater) dynamicChain(t Technique) bool {
	var l level
	if t == DynamicPlusChain {
		l = withPatterns
	}
	r.readyProver().forcingChains(&r.view, dynamicRules(l))
	return r.takeChain()
}

func (r *Rater) nestedChain(t Technique) bool {
	for l := withChains; l <= withNested && r.err == nil && !r.stopsAt(l.base(), t); l++ {
		r.readyProver().forcingChains(&r.view, dynamicRules(l))
		if r.takeChain() {
			return true
		}
	}
	return false
}

// takeChain makes the prover's best chain the move, if it has one. For a trace
// it searches that chain's origin again, this time keeping the branches.
func (r *Rater) takeChain() bool {
	p := r.prover
	if len(p.found) > 0 && r.opts.Trace != nil {
		form, origin := p.best().form, p.best().origin
		p.begin(p.base, p.rules)
		p.explain = true
		switch form {
		case Cycle, Reversal:
			p.staticChainsAt(origin)
		case Contradiction, OnOrOff:
			p.assume(origin.start)
		default:
			p.split(origin.split)
		}
		p.explain = false
	}
	// A search that was interrupted may have missed the best.
	r.err = r.ctx.Err()
	if r.err != nil || len(p.found) == 0 {
		return false
	}
	p.best().fill(&r.move)
	return true
}
