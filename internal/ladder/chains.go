package ladder

// The rungs that use the prover.

type linkGraph struct{}

func (r *Rater) readyProver() *prover {
	if r.prover == nil {
		r.prover = &prover{real: &r.board}
	}
	r.look()
	r.prover.ctx = r.ctx
	return r.prover
}

func (r *Rater) staticChain(Technique) bool {
	r.readyProver().staticChains(&r.view)
	return r.takeChain()
}

func (r *Rater) nishio(Technique) bool {
	r.readyProver().forcingChains(&r.view, nishioRules)
	return r.takeChain()
}

func (r *Rater) forcingChain(Technique) bool {
	r.readyProver().forcingChains(&r.view, forcingRules)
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
	if r.opts.Max == 0 {
		r.result.raise(t.Base(), t)
		r.result.LowerBound = true
		return false
	}
	for l := withChains; l <= withNested && r.err == nil && !r.stopsAt(l.base(), t); l++ {
		if r.readyProver().forcingChains(&r.view, dynamicRules(l)); r.takeChain() {
			return true
		}
	}
	return false
}

// takeChain makes the prover's best chain the move, if it has one. For a trace
// it searches that chain's site again, this time keeping the branches.
func (r *Rater) takeChain() bool {
	p := r.prover
	if len(p.found) > 0 && r.opts.Trace != nil {
		form, site := p.best().form, p.best().site
		p.begin(p.base, p.rules)
		p.explain = true
		switch form {
		case Cycle, Reversal:
			p.staticChainsAt(site)
		case Contradiction, OnOrOff:
			p.assume(site.start)
		default:
			p.split(site.split)
		}
		p.explain = false
	}
	// A search that was interrupted may have missed the best.
	if r.err = r.ctx.Err(); r.err != nil || len(p.found) == 0 {
		return false
	}
	p.best().fill(&r.move)
	return true
}
