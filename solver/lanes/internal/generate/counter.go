package main

import "math/bits"

// A counter adds up bits. Each place of a word has a sum of its own, so a sum is
// a word for each of its binary digits.
type counter struct {
	routine
	pending [6][]value // by binary digit, the one or two words that are still to be added
}

// add counts each set bit of some words as worth, which is a power of two.
func (c *counter) add(worth int, words ...value) {
	pending := &c.pending[bits.TrailingZeros(uint(worth))]
	for _, word := range words {
		if len(*pending) < 2 {
			*pending = append(*pending, word)
			continue
		}
		a, b := (*pending)[0], (*pending)[1]
		differ := c.Xor(a, b)
		carry := c.Choose(differ, word, a)
		*pending = []value{c.Xor(differ, word)}
		c.add(2*worth, carry)
	}
}

// total returns the binary digits of the sums, from the lowest.
func (c *counter) total() (sum []value) {
	for i := range c.pending {
		switch pending := c.pending[i]; len(pending) {
		case 1:
			sum = append(sum, pending[0])
		case 2:
			sum = append(sum, c.Xor(pending[0], pending[1]))
			c.add(2<<i, c.And(pending[0], pending[1]))
		}
	}
	return sum
}

// onceAndTwice returns the bits that are in at least one of three words, and in at least two.
func (r routine) onceAndTwice(x [3]value) (once, twice value) {
	either := r.Or(x[0], x[1])
	return r.Or(either, x[2]), r.Twice(either, r.And(x[0], x[1]), x[2])
}
