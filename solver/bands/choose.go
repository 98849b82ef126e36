package bands

import "math/bits"

// wideTriads is how many of the 27 triads of the rows must have an unfilled cell
// for scoring to pay. With fewer, any guess ends soon.
const wideTriads = 18

// choose returns the cell to guess at: of the cells with two candidates, or else
// three, the first with the highest score.
//
// A cell scores for each of its two lowest candidates that it shares with a far
// peer, one outside its two triads: 5 if that peer has two candidates, 2 if it
// has three, and otherwise 1.
func (p *position) choose() place {
	unfilled := p.filled.others()
	if bits.OnesCount64(triads(unfilled.upper)|triads(unfilled.lower)>>1) < wideTriads {
		return unfilled.first()
	}
	var pairs, triples cells
	pairs.upper, triples.upper = twosAndThrees(&p.open[0])
	pairs.lower, triples.lower = twosAndThrees(&p.open[1])
	among := pairs
	if among.empty() {
		among = triples
	}
	if among.empty() {
		return unfilled.first()
	}

	// The lower words of both digits share a word, and so these have theirs twice.
	pairs.lower |= pairs.lower << 32
	triples.lower |= triples.lower << 32
	best := 0 // a score, and then a byte that is its place inverted
	for half, word := range [...]uint64{among.upper, among.lower} {
		for ; word != 0; word &= word - 1 {
			cell := place(64*half + bits.TrailingZeros64(word))
			digits, far := p.open.at(cell), farPeers[cell%numPlaces]
			a := p.open.get(bits.TrailingZeros64(digits)).and(far)
			b := p.open.get(bits.TrailingZeros64(digits & (digits - 1))).and(far)
			x, y, z := a.upper, b.upper, a.lower|b.lower<<32
			score := countOnes(x, y, z) +
				countOnes(x&triples.upper, y&triples.upper, z&triples.lower) +
				4*countOnes(x&pairs.upper, y&pairs.upper, z&pairs.lower)
			best = max(best, score<<8|int(^cell))
		}
	}
	return ^place(best)
}

func countOnes(x, y, z uint64) int {
	return bits.OnesCount64(x) + bits.OnesCount64(y) + bits.OnesCount64(z)
}

// twosAndThrees returns the bits that are set in exactly two words, and in exactly three.
func twosAndThrees(w *[9]uint64) (twos, threes uint64) {
	add := func(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }
	a1, a2 := add(w[0], w[1], w[2])
	b1, b2 := add(w[3], w[4], w[5])
	c1, c2 := add(w[6], w[7], w[8])
	odd, d2 := add(a1, b1, c1)
	e2, fours := add(a2, b2, c2)
	either := (d2 ^ e2) &^ fours
	return either &^ odd, either & odd
}
