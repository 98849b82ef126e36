package ladder

import (
	"slices"
	"testing"

	"github.com/gridmill/gridmill/solver/gridtest"
)

// sameBranch reports whether two branches have the same nodes, in the same order
// and for the same reasons.
func sameBranch(a, b *branch) bool {
	return slices.Equal(a.facts[0], b.facts[0]) && slices.Equal(a.facts[1], b.facts[1]) &&
		a.clash == b.clash && slices.Equal(a.inner, b.inner) && slices.Equal(a.parents, b.parents)
}

// covers reports whether a sketch has every node of a branch, and no clash is lost.
func covers(sketch, b *branch) bool {
	missing := func(f fact) bool { return !sketch.has(f.node) }
	return b.clash.depth == 0 && !slices.ContainsFunc(slices.Concat(b.facts[:]...), missing)
}

// A branchCheck holds the shortcuts inside branches against the plain search.
type branchCheck struct {
	quick, plain prover
	// How many of the branches were sketches, and how many ended in a clash.
	sketches, clashes int
}

func (c *branchCheck) compare(t *testing.T, start node) {
	var got, want branch
	c.plain.follow(&want, start, anyDepth)
	c.quick.explore(&got, start)
	if got.sketch {
		c.sketches++
		if !covers(&got, &want) {
			t.Fatalf("level %d: the sketch from node %d lacks something", c.quick.level, start)
		}
		// Without the forcing chains, of which the scale skips some, it has no more either.
		if c.quick.level == withChains && len(got.facts[0]) != len(want.facts[0]) {
			t.Fatalf("the sketch from node %d has too much", start)
		}
		c.quick.finishSketches([]*branch{&got})
	}
	if !sameBranch(&got, &want) {
		t.Fatalf("level %d, node %d:\n got %v\nwant %v", c.quick.level, start, got.facts, want.facts)
	}
	if want.clash.depth != 0 {
		c.clashes++
	}
}

// A rating rests on a few branches. This looks at the others too: at each step
// that needs nested chains, at a different share of them.
func TestShortcutsChangeNoBranch(t *testing.T) {
	const share = 16
	var r Rater
	var c branchCheck
	c.quick = prover{ctx: t.Context(), real: &r.board}
	c.plain = prover{ctx: t.Context(), real: &r.board, plain: true}
	steps := 0
	check := func(step Step) {
		if step.Technique != NestedChain {
			return
		}
		steps++
		for l := withPatterns; l <= withForcing; l++ {
			c.quick.begin(&r.view, dynamicRules(l))
			c.plain.begin(&r.view, dynamicRules(l))
			for i := candidate(steps % share); i < numCandidates; i += share {
				if r.has(i) {
					c.compare(t, on(i))
					c.compare(t, off(i))
				}
			}
		}
	}
	s := solve(t, gridtest.Grid(t, inkala2012))
	s.rate(t, &r, Options{Max: Everything, Trace: check})
	if c.sketches < 100 || c.clashes < 20 {
		t.Errorf("only %d sketches and %d clashes were compared", c.sketches, c.clashes)
	}
}

func TestTooManyCandidatesGetNoConflicts(t *testing.T) {
	fillTables()
	var everything marks
	for g := range everything {
		everything[g] = allDigits
	}
	if new(conflicts).start(&everything) {
		t.Errorf("%d candidates fit in sets of %d", numCandidates, maxNumbered)
	}
}

func TestInterruptedSearchIsNotCached(t *testing.T) {
	var r Rater
	s := solve(t, gridtest.Grid(t, easterMonster))
	s.rate(t, &r, Options{Max: 90}) // to come to the first position that needs nested chains
	c := branchCheck{
		quick: prover{real: &r.board},
		plain: prover{ctx: t.Context(), real: &r.board, plain: true},
	}
	c.quick.begin(&r.view, dynamicRules(withDynamic))
	c.plain.begin(&r.view, dynamicRules(withDynamic))
	for cells := r.open; cells.any() && c.clashes < 3; cells = cells.rest() {
		start := on(candidateAt(cells.first(), r.marks[cells.first()].first()))
		c.quick.ctx = &countdown{t.Context(), 20}
		c.quick.explore(new(branch), start)
		c.quick.ctx = t.Context()
		c.compare(t, start)
	}
}
