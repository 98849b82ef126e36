package ladder

import "math/bits"

// A cell or unit forcing chain proves a node if each member of a group implies
// it. That is so if the node's opposite turns off every member, by chains of the
// same lengths. So the link graph assumes the opposite of each node that is right.
//
// No branch can run into a contradiction: that would be a static chain, and
// those come first. A branch's size is therefore a shortest distance.

// A split is a group that a forcing chain may branch on.
type split struct {
	origin
	truth  slot
	size   uint8     // the number of its false members
	falses [8]uint16 // their indexes
	done   uint64    // the assumptions that have turned off every member
}

// bestSplit returns the group of the best cell or unit forcing chain.
func (g *linkGraph) bestSplit(r *Rater) (group, bool) {
	g.selectAll(r)
	g.listSplits(&r.marks)
	best := splitChoice{key: worstKey}

	g.assumeTruthsOff()
	g.searchSplits(&best, 1)
	for first := 0; first < len(g.falses); first += 64 {
		g.reset()
		for i := first; i < min(first+64, len(g.falses)); i++ {
			g.falseOn[i] = 1 << (i - first)
			g.turnOn(&g.falses[i].holders, g.falseOn[i], withCells)
		}
		g.turnOff(withCells)
		g.searchSplits(&best, 0)
	}
	return best.split, best.key != worstKey
}

type splitChoice struct {
	key   key
	split group
}

// listSplits leaves out groups of two, whose chains are static, and those that
// the scale skips.
func (g *linkGraph) listSplits(pencil *marks) {
	g.splits = g.splits[:0]
	for _, t := range g.trues {
		for _, s := range &seats[g.truths[t%numSlots]] {
			rest := pencil[s.group] &^ s.bit
			if !rest.several() || s.group.skipped(pencil) {
				continue
			}
			g.splits = append(g.splits, split{origin: s.group.origin(pencil), truth: t})
			added := &g.splits[len(g.splits)-1]
			for ; rest != 0; rest = rest.rest() {
				added.falses[added.size] = g.index[members[s.group][rest.first()]]
				added.size++
			}
		}
	}
}

// searchSplits follows the assumptions for as long as they may give a better
// chain. What is in offs[n] ends a branch of firstSize + 2n nodes.
func (g *linkGraph) searchSplits(best *splitChoice, firstSize int) {
	for i := range g.splits {
		g.splits[i].done = 0
	}
	const otherBranches = 4 // nodes that two more must have
	for firstSize+2*len(g.offs)+otherBranches <= largestForcing(best.key) && g.crossLinks(withCells) {
		g.turnOff(withCells)
		last := &g.offs[len(g.offs)-1]
		for i := range g.splits {
			s := &g.splits[i]
			all := last.trues[s.truth%numSlots] & last.falses[s.falses[0]%maxFalse] &
				last.falses[s.falses[1]%maxFalse] &^ s.done
			if all != 0 {
				g.offerSplit(best, s, all, firstSize)
			}
		}
	}
}

// offerSplit sizes the chains of those of some assumptions that have turned off
// every member of a group.
func (g *linkGraph) offerSplit(best *splitChoice, s *split, all uint64, firstSize int) {
	falses := s.falses[:s.size]
	for _, f := range falses[2:] {
		all &= g.offs[len(g.offs)-1].falses[f%maxFalse]
	}
	for s.done |= all; all != 0; all &= all - 1 {
		shift := bits.TrailingZeros64(all) % 64
		links := 0
		for n := range len(g.offs) - 1 {
			offs := &g.offs[n]
			links += int(^offs.trues[s.truth%numSlots] >> shift & 1)
			for _, f := range falses {
				links += int(^offs.falses[f%maxFalse] >> shift & 1)
			}
		}
		if k := forcingKey(firstSize*(len(falses)+1)+2*links, s.split.form(), s.origin); k < best.key {
			*best = splitChoice{k, s.split}
		}
	}
}
