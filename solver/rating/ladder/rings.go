package ladder

import (
	"math/bits"
	"slices"
)

// A cycle's nodes are all right or all wrong, and the one kind is the other read
// backwards. So it is enough to look at rings that go from a true candidate off,
// by a link to a false one on, and so to one of its holders off. A ring is useful
// if it has a false candidate, and a true one of its digit, that both see a third.

// A ringFilter finds the candidates from which the prover may find a useful
// ring. It goes by distances alone, so it may name too many, but never too few.
type ringFilter struct {
	*linkGraph
	shown *[9]cellSet
	links []link
	// reach has, after each number of links, the slots that turn off each slot.
	reach  [][numSlots]uint64
	starts []candidate
}

// cycles has the prover search the origins that may have the best cycle.
func (g *linkGraph) cycles(r *Rater, pass pass, links []link) {
	p, t := r.prover, passes[pass].cycle
	most := min(p.longestStatic(t)/2, len(links))
	if most < 2 {
		return
	}
	f := &g.rings
	f.linkGraph, f.shown, f.links = g, &r.shown, links
	f.findReach(most)
	fewest, _ := f.useful(most)
	if fewest == 0 {
		return
	}
	// The shortest rings nearly always hold the best, and have few starts.
	for _, start := range f.startsOf(fewest, fewest) {
		found := len(p.found)
		p.cyclesAt(origin{start: start, pass: pass}, 2*fewest)
		if len(p.found) > found {
			return
		}
	}
	for _, start := range f.startsOf(fewest+1, most) {
		p.cyclesAt(origin{start: start, pass: pass}, p.longestStatic(t))
	}
}

// findReach fills in reach for rings of at most so many links.
func (f *ringFilter) findReach(most int) {
	var now [numSlots]uint64
	for i := range f.links {
		t := f.links[i].truth
		now[t%numSlots] = t.bit()
	}
	f.reach = append(f.reach[:0], now)
	for range most - 1 {
		last := &f.reach[len(f.reach)-1]
		for i := range f.links {
			l := &f.links[i]
			by := last[l.truth%numSlots]
			now[l.holders[0]%numSlots] |= by
			now[l.holders[1]%numSlots] |= by
			now[l.holders[2]%numSlots] |= by
			now[l.holders[3]%numSlots] |= by
		}
		if now == *last {
			return
		}
		f.reach = append(f.reach, now)
	}
}

// within returns the slots that turn off a slot within so many links.
func (f *ringFilter) within(links int, to slot) uint64 {
	if links < 0 {
		return 0
	}
	return f.reach[min(links, len(f.reach)-1)][to%numSlots]
}

// distance returns the fewest links from one of some slots to a slot that they reach.
func (f *ringFilter) distance(from uint64, to slot) (links int) {
	for f.reach[links][to%numSlots]&from == 0 {
		links++
	}
	return links
}

// useful looks for useful rings of at most so many links. It returns the fewest
// links that one can have, or 0, and the true candidates that make them useful.
func (f *ringFilter) useful(most int) (fewest int, anchors uint64) {
	reach := &f.reach[min(most, len(f.reach))-1]
	for i := range f.links {
		l := &f.links[i]
		falsity, before := &f.falses[l.falsity], reach[l.truth%numSlots]
		onward := falsity.holderBits &^ l.truth.bit()
		if before&onward == 0 {
			continue
		}
		for before &= f.ofDigit[falsity.digit] &^ l.truth.bit(); before != 0; before &= before - 1 {
			t := slot(bits.TrailingZeros64(before))
			if reach[t%numSlots]&onward == 0 ||
				!f.shown[falsity.digit].and(peers[falsity.cell]).meets(peers[f.truths[t%numSlots].cell()]) {
				continue
			}
			if n := f.distance(t.bit(), l.truth) + 1 + f.distance(onward, t); n <= most {
				anchors |= t.bit()
				if fewest == 0 || n < fewest {
					fewest = n
				}
			}
		}
	}
	return fewest, anchors
}

// startsOf returns, in order, the starts that may have a useful ring with some
// number of links. The prover reaches a ring's last on node by a shortest way,
// so that node must be just far enough from the start.
func (f *ringFilter) startsOf(fewest, most int) []candidate {
	f.starts = f.starts[:0]
	if fewest > most {
		return nil
	}
	slots := f.nearUseful(most)
	between := func(shortest, longest int, from uint64, to slot) bool {
		return f.within(longest, to)&from != 0 && f.within(shortest-1, to)&from == 0
	}
	for _, l := range f.links {
		if slots&l.truth.bit() == 0 {
			continue
		}
		falsity := &f.falses[l.falsity]
		// A true start goes round backwards, to a holder of the false candidate.
		if f.within(most-1, l.truth)&^f.within(fewest-2, l.truth)&falsity.holderBits&slots != 0 {
			f.starts = append(f.starts, f.truths[l.truth%numSlots])
		}
		if slices.ContainsFunc(f.links, func(last link) bool {
			return f.falses[last.falsity].holderBits&l.truth.bit() != 0 && slots&last.truth.bit() != 0 &&
				between(fewest-2, most-2, falsity.holderBits, last.truth)
		}) {
			f.starts = append(f.starts, falsity.candidate)
		}
	}
	slices.Sort(f.starts)
	return slices.Compact(f.starts)
}

// nearUseful returns the slots that may lie on a useful ring of at most so many links.
func (f *ringFilter) nearUseful(most int) (slots uint64) {
	_, anchors := f.useful(most)
	for ; anchors != 0; anchors &= anchors - 1 {
		t := slot(bits.TrailingZeros64(anchors))
		for before := f.within(most-1, t); before != 0; before &= before - 1 {
			u := slot(bits.TrailingZeros64(before))
			if f.within(most-f.distance(u.bit(), t), u)&t.bit() != 0 {
				slots |= u.bit()
			}
		}
	}
	return slots
}
