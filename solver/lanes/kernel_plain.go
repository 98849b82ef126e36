package lanes

import (
	"encoding/binary"
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// plain is the kernel whose words are uint64s.
type plain struct{ words [numWords]uint64 }

func (*plain) lanes() int { return 64 }

// lowDigits maps two cells of a puzzle, taken as one number, to their bytes of a board.
var lowDigits = func() (table [0x0f10]uint16) {
	one := [...]uint16{0xff, 1, 2, 4, 8, 16, 32, 64, 128, 0}
	for first := range one {
		for second := range one {
			table[second<<8|first] = one[second]<<8 | one[first]
		}
	}
	return table
}()

func lowDigitsOf(cells uint64) uint64 { return uint64(lowDigits[cells&0x0f0f]) }

func (*plain) load(boards []*board, puzzles []solver.Grid, _ []solver.Result) (inRange bool) {
	var above9 uint64 // in the top bit of some byte
	for p := range puzzles {
		b, puzzle := boards[p], &puzzles[p]
		for i := range solver.NumCells / 8 {
			cells := binary.LittleEndian.Uint64(puzzle[8*i : 8*i+8])
			early := lowDigitsOf(cells) | lowDigitsOf(cells>>16)<<16
			late := lowDigitsOf(cells>>32) | lowDigitsOf(cells>>48)<<16
			b.setEight(8*i, early|late<<32)
			// Less one and modulo 16, only a blank and a 9 have bit 3 set. The product
			// gathers that bit of eight cells in its top byte.
			nines := (cells + 15*eachByte) >> 3 & eachByte
			b.bytes[solver.NumCells+i] = uint8(nines * 0x0102040810204080 >> 56)
			above9 |= cells | (cells + (0x80-10)*eachByte)
		}
		last := puzzle[solver.NumCells-1]
		b.bytes[solver.NumCells-1] = uint8(lowDigitsOf(uint64(last)))
		b.bytes[solver.NumCells+10] = (last + 15) >> 3
		above9 |= uint64(last | (last + 0x80 - 10))
	}
	return above9&topBits == 0
}

func (*plain) store(solutions []*solver.Grid, boards []*board) {
	for i, b := range boards {
		solution := solutions[i]
		for c := 0; c < solver.NumCells-1; c += 8 {
			binary.LittleEndian.PutUint64(solution[c:c+8], digitsOf(b.eight(c)))
		}
		solution[solver.NumCells-1] = uint8(digitsOf(b.eight(solver.NumCells - 1)))
	}
}

// digitsOf takes the bytes of eight singles. One less than such a byte has as
// many bits as there are lower digits, also for a 9, whose byte is 0.
func digitsOf(singles uint64) uint64 {
	x := subtractBytes(singles, eachByte)
	x -= x >> 1 & (0x55 * eachByte)
	x = x&(0x33*eachByte) + x>>2&(0x33*eachByte)
	return (x+x>>4)&(0x0f*eachByte) + eachByte
}

func (k *plain) round(boards []*board, r *report) {
	k.slice((*[64]*board)(boards))
	circuitPlain(&k.words)
	k.unslice((*[64]*board)(boards))
	r.read(k.words[:])
}

func (*plain) split(firsts, rests []*board) { splitEach(firsts, rests) }

func splitEach(firsts, rests []*board) {
	for i, first := range firsts[:len(rests)] {
		split(first, rests[i])
	}
}

func (k *plain) choose(boards []*board) {
	for group := range slices.Chunk(wholeGroups(boards, 8), 8) {
		n := (*[8]*board)(group)
		for j := 0; j <= boardBytes-8; j += 8 {
			w := (*[8]uint64)(k.words[j:])
			w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7] = transpose(
				n[0].eight(j), n[1].eight(j), n[2].eight(j), n[3].eight(j),
				n[4].eight(j), n[5].eight(j), n[6].eight(j), n[7].eight(j))
		}
		var guesses [2]uint64
		choosePlain(&k.words, &guesses)
		for i, b := range n {
			b.bytes[guessCell] = uint8(guesses[0] >> (8 * i))
			b.bytes[guessDigits] = uint8(guesses[1] >> (8 * i))
		}
	}
}

// wholeGroups repeats the first board until the last group is full. The size of
// a group is a power of two.
func wholeGroups(boards []*board, size int) []*board {
	for len(boards)&(size-1) != 0 {
		boards = append(boards, boards[0])
	}
	return boards
}

// The generated code takes the bytes of a word as numbers with these three. The
// top bit of each byte is left out of the sum, and stops any carry.

const topBits = 0x80 * eachByte

func addBytes(a, b uint64) uint64 { return (a&^topBits + b&^topBits) ^ (a^b)&topBits }

func subtractBytes(a, b uint64) uint64 { return (a | topBits - b&^topBits) ^ ^(a^b)&topBits }

func equalBytes(a, b uint64) uint64 {
	differ := a ^ b
	equal := ^(differ&^topBits + 0x7f*eachByte | differ) & topBits
	return equal >> 7 * 0xff
}

// slice moves the boards into the workspace, bytes transposed: word 9j+group
// gets byte j of the boards in lanes group, 8+group, 16+group and so on.
func (k *plain) slice(boards *[64]*board) {
	for group := range 8 {
		n := (*[57]*board)(boards[group:])
		for j := 0; j <= boardBytes-8; j += 8 {
			w := (*[64]uint64)(k.words[9*j+group:])
			w[0], w[9], w[18], w[27], w[36], w[45], w[54], w[63] = transpose(
				n[0].eight(j), n[8].eight(j), n[16].eight(j), n[24].eight(j),
				n[32].eight(j), n[40].eight(j), n[48].eight(j), n[56].eight(j))
		}
	}
}

func (k *plain) unslice(boards *[64]*board) {
	for group := range 8 {
		n := (*[57]*board)(boards[group:])
		for j := 0; j <= boardBytes-8; j += 8 {
			w := (*[64]uint64)(k.words[9*j+group:])
			a, b, c, d, e, f, g, h := transpose(w[0], w[9], w[18], w[27], w[36], w[45], w[54], w[63])
			n[0].setEight(j, a)
			n[8].setEight(j, b)
			n[16].setEight(j, c)
			n[24].setEight(j, d)
			n[32].setEight(j, e)
			n[40].setEight(j, f)
			n[48].setEight(j, g)
			n[56].setEight(j, h)
		}
	}
}

// transpose exchanges byte i of word j with byte j of word i.
func transpose(a, b, c, d, e, f, g, h uint64) (_, _, _, _, _, _, _, _ uint64) {
	const bytes, pairs, quads = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff
	a, b = swap(a, b, 8, bytes)
	c, d = swap(c, d, 8, bytes)
	e, f = swap(e, f, 8, bytes)
	g, h = swap(g, h, 8, bytes)
	a, c = swap(a, c, 16, pairs)
	b, d = swap(b, d, 16, pairs)
	e, g = swap(e, g, 16, pairs)
	f, h = swap(f, h, 16, pairs)
	a, e = swap(a, e, 32, quads)
	b, f = swap(b, f, 32, quads)
	c, g = swap(c, g, 32, quads)
	d, h = swap(d, h, 32, quads)
	return a, b, c, d, e, f, g, h
}

// swap exchanges the bits of b in mask with those of a, shift places higher.
func swap(a, b uint64, shift int, mask uint64) (_, _ uint64) {
	differ := (a>>shift ^ b) & mask
	b ^= differ
	return a ^ differ<<shift, b
}
