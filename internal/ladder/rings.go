package ladder

import (
	"math/bits"
	"slices"
)

// A cycle's nodes are all right or all wrong, and the one kind is the other read
// backwards. So it is enough to look for rings that go from a true candidate
// off, by a link to a false one on, and so to one of its holders off.

// cycles has the prover search the sites that may have a useful ring of at most
// longest nodes. Which of the rings it finds there is its own affair.
func (g *linkGraph) cycles(r *Rater, pass pass, links []link, longest int) {
	p := r.prover
	if longest < 4 || len(links) < 2 {
		return
	}
	g.stepRings(links, longest/2-1)
	shortest, _ := g.usefulRings(r, links, longest/2)
	if shortest == 0 {
		return
	}
	p.within = g.onRings(links)
	defer func() { p.within = nil }()

	// The shortest rings nearly always hold the best, and have few starts.
	for _, size := range [2]int{2 * shortest, longest} {
		_, slots := g.usefulRings(r, links, size/2)
		var buffer [5 * numSlots]candidate
		for _, start := range g.ringStarts(buffer[:0], links, slots) {
			found := len(p.found)
			p.cyclesAt(site{start: start, pass: pass}, min(size, p.longestStatic(passes[pass].cycle)))
			if len(p.found) > found && p.best().size == 2*shortest {
				return
			}
		}
		if size == longest {
			return
		}
	}
}

// stepRings works out which slots, by being off, turn off each slot within each
// number of links. It stops early when another link adds nothing.
func (g *linkGraph) stepRings(links []link, most int) {
	var now [numSlots]uint64
	for _, t := range g.trues {
		now[t%numSlots] = t.bit()
	}
	g.ringSteps = append(g.ringSteps[:0], now)
	for range most {
		last := &g.ringSteps[len(g.ringSteps)-1]
		for i := range links {
			l := &links[i]
			by := last[l.truth%numSlots]
			now[l.holders[0]%numSlots] |= by
			now[l.holders[1]%numSlots] |= by
			now[l.holders[2]%numSlots] |= by
			now[l.holders[3]%numSlots] |= by
		}
		if now == *last {
			return
		}
		g.ringSteps = append(g.ringSteps, now)
	}
}

// distance returns the fewest links from one of some slots to a slot that they reach.
func (g *linkGraph) distance(from uint64, to slot) int {
	n := 0
	for g.ringSteps[n][to%numSlots]&from == 0 {
		n++
	}
	return n
}

// usefulRings looks for rings of at most so many links in which a false
// candidate and a true one of its digit both see a third. It returns the fewest
// links that one has, or 0, and the slots that may lie on one.
func (g *linkGraph) usefulRings(r *Rater, links []link, most int) (fewest int, slots uint64) {
	reach := &g.ringSteps[min(most, len(g.ringSteps))-1]
	var anchors uint64
	for i := range links {
		l := &links[i]
		f := &g.falses[l.falsity]
		onward := f.holderBits &^ l.truth.bit()
		for before := reach[l.truth%numSlots] & g.ofDigit[f.digit] &^ l.truth.bit(); before != 0; before &= before - 1 {
			t := slot(bits.TrailingZeros64(before))
			if reach[t%numSlots]&onward == 0 || !r.shown[f.digit].and(peers[f.cell]).meets(peers[g.truths[t%numSlots].cell()]) {
				continue
			}
			if n := g.distance(t.bit(), l.truth) + 1 + g.distance(onward, t); n <= most {
				if anchors |= t.bit(); fewest == 0 || n < fewest {
					fewest = n
				}
			}
		}
	}
	for ; anchors != 0; anchors &= anchors - 1 {
		t := slot(bits.TrailingZeros64(anchors))
		for before := reach[t%numSlots]; before != 0; before &= before - 1 {
			u := slot(bits.TrailingZeros64(before))
			if reach[u%numSlots]&t.bit() != 0 && g.distance(t.bit(), u)+g.distance(u.bit(), t) <= most {
				slots |= u.bit()
			}
		}
	}
	return fewest, slots
}

// onRings returns the candidates that may lie on a ring, useful or not. A search
// that keeps to them reaches each by the same way as one that does not.
func (g *linkGraph) onRings(links []link) *marks {
	g.ringMarks = marks{}
	reach := &g.ringSteps[len(g.ringSteps)-1]
	for _, l := range links {
		if f := &g.falses[l.falsity]; reach[l.truth%numSlots]&f.holderBits&^l.truth.bit() != 0 {
			g.ringMarks.add(f.candidate)
			g.ringMarks.add(g.truths[l.truth%numSlots])
		}
	}
	return &g.ringMarks
}

// ringStarts appends, in order, the candidates that a ring through some slots can have.
func (g *linkGraph) ringStarts(starts []candidate, links []link, slots uint64) []candidate {
	for _, l := range links {
		if f := &g.falses[l.falsity]; slots&l.truth.bit() != 0 && slots&f.holderBits&^l.truth.bit() != 0 {
			starts = append(starts, f.candidate, g.truths[l.truth%numSlots])
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}
