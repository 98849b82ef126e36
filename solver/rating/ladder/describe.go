package ladder

import (
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// describe returns the branches of the chain whose ends are in p.ends.
func (p *prover) describe() (branches []Branch) {
	for _, e := range p.ends {
		var nodes Branch
		p.describeFact(&nodes, map[node]int{}, e.branch, e.last)
		branches = append(branches, nodes)
	}
	return branches
}

// describeFact appends a fact, after those of its ancestors that are not listed yet.
func (p *prover) describeFact(nodes *Branch, listed map[node]int, b *branch, f fact) {
	n := Node{Candidate: f.node.candidate().public(), On: f.node.isOn()}
	for _, parent := range p.appendParents(nil, b, f) {
		if _, ok := listed[parent]; !ok {
			p.describeFact(nodes, listed, b, b.fact(parent))
		}
		n.Parents = append(n.Parents, listed[parent])
	}
	slices.Sort(n.Parents)
	n.Parents = slices.Compact(n.Parents)

	switch {
	case f.via == assumed:
		n.Cause = Assumed
	case f.via >= firstInner:
		n.Cause, n.Inner = InnerStep, b.inner[f.via-firstInner].step
	case f.via.isCell() && n.On:
		n.Cause = OnlyDigit
	case f.via.isCell():
		n.Cause = SameCell
	case n.On:
		n.Cause, n.Unit = OnlyPlace, solver.Unit(f.via.unit())
	default:
		n.Cause, n.Unit = SameUnit, solver.Unit(f.via.unit())
	}
	listed[f.node] = len(*nodes)
	*nodes = append(*nodes, n)
}
