package lanes

import (
	"encoding/binary"

	"github.com/gridmill/gridmill/solver"
)

// plain is the kernel whose words are uint64s.
type plain struct {
	words   [numWords]uint64
	chooser chooser
}

func (*plain) lanes() int { return 64 }

// lowDigits maps a cell of a puzzle to its byte of a board, and digits maps a
// single's byte back.
var (
	lowDigits = [256]uint8{0xff, 1, 2, 4, 8, 16, 32, 64, 128}
	digits    = [256]uint8{0: 9, 1: 1, 2: 2, 4: 3, 8: 4, 16: 5, 32: 6, 64: 7, 128: 8}
)

func (*plain) load(boards []*board, puzzles []solver.Grid, _ []solver.Result) (inRange bool) {
	var above9 uint64 // in the top bit of some byte
	for p := range puzzles {
		b, puzzle := &boards[p].bytes, &puzzles[p]
		translate((*solver.Grid)(b[:]), puzzle, &lowDigits)
		// Less one and modulo 16, only a blank and a 9 have bit 3 set. The product
		// gathers that bit of eight cells in its top byte.
		for i := range solver.NumCells / 8 {
			cells := binary.LittleEndian.Uint64(puzzle[8*i : 8*i+8])
			b[solver.NumCells+i] = uint8((cells + 15*eachByte) >> 3 & eachByte * 0x0102040810204080 >> 56)
			above9 |= cells | (cells + (0x80-10)*eachByte)
		}
		last := puzzle[solver.NumCells-1]
		b[solver.NumCells+10] = (last + 15) >> 3
		above9 |= uint64(last | (last + 0x80 - 10))
	}
	return above9&(0x80*eachByte) == 0
}

func (*plain) store(solutions []*solver.Grid, boards []*board) {
	for i, b := range boards {
		translate(solutions[i], (*solver.Grid)(b.bytes[:]), &digits)
	}
}

// translate looks each cell up in a table, a row at a time.
func translate(dst, src *solver.Grid, table *[256]uint8) {
	for i := 0; i <= solver.NumCells-9; i += 9 {
		dst[i], dst[i+1], dst[i+2] = table[src[i]], table[src[i+1]], table[src[i+2]]
		dst[i+3], dst[i+4], dst[i+5] = table[src[i+3]], table[src[i+4]], table[src[i+5]]
		dst[i+6], dst[i+7], dst[i+8] = table[src[i+6]], table[src[i+7]], table[src[i+8]]
	}
}

func (k *plain) round(boards []*board, r *report) {
	k.slice((*[64]*board)(boards))
	circuitPlain(&k.words)
	k.unslice((*[64]*board)(boards))
	r.read(k.words[:])
}

func (*plain) anyOpen(cells []solver.Cell, boards []*board) { anyOpenEach(cells, boards) }

func (*plain) split(cells []solver.Cell, firsts, rests []*board) { splitEach(cells, firsts, rests) }

func anyOpenEach(cells []solver.Cell, boards []*board) {
	for i, b := range boards {
		cells[i] = b.anyOpen()
	}
}

func splitEach(cells []solver.Cell, firsts, rests []*board) {
	firsts, rests = firsts[:len(cells)], rests[:len(cells)]
	for i, cell := range cells {
		first, rest := firsts[i], rests[i]
		*first = *rest
		split(cell, first, rest)
	}
}

func (k *plain) choose(cells []solver.Cell, boards []*board) {
	for i, b := range boards {
		cells[i] = k.chooser.choose(b)
	}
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
