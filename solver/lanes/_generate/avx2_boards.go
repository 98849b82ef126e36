package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // so that the code reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // so that the code reads as assembly
	"github.com/mmcloughlin/avo/reg"
)

// avx2Slice emits the move of 256 boards into the workspace, bytes transposed.
func avx2Slice() {
	function("sliceAVX2", "w", "boards")
	spill := AllocLocal(8 * wordBytes)
	eachTile(func(t tile) { transpose16(spill, t.loadBoards, t.storeWord) })
	finish()
}

// avx2Unslice emits the way back.
func avx2Unslice() {
	function("unsliceAVX2", "w", "boards")
	spill := AllocLocal(8 * wordBytes)
	eachTile(func(t tile) { transpose16(spill, t.loadWord, t.storeBoards) })
	finish()
}

// A tile is 16 bytes of 32 boards, and the 16 words that hold them transposed.
type tile struct {
	boards, words           reg.Register // the first pointer to a board, and the first word
	offset                  reg.Register // of the 16 bytes in a board
	boardStride, wordStride int          // from one pointer to the next, and one word to the next
}

func eachTile(body func(tile)) {
	t := tile{words: argument(0), boards: argument(1), offset: GP64(), boardStride: 8, wordStride: digits}
	repeat(8, func() {
		t.across(body)
		ADDQ(I32(8), t.boards)
		ADDQ(I32((1-digits*boardBytes)*wordBytes), t.words)
	})
}

// across moves the tile from the start of its boards to their end.
func (t tile) across(body func(tile)) {
	XORQ(t.offset, t.offset)
	repeat(boardBytes/16, func() {
		body(t)
		ADDQ(I32(16), t.offset)
		ADDQ(I32(16*t.wordStride*wordBytes), t.words)
	})
}

func (t tile) board(i int) Mem {
	pointer := GP64()
	MOVQ(Mem{Base: t.boards, Disp: 8 * t.boardStride * i}, pointer)
	return Mem{Base: pointer, Index: t.offset, Scale: 1}
}

func (t tile) loadBoards(i int) Op {
	both := YMM()
	VBROADCASTI128(t.board(i), both)
	VINSERTI128(U8(1), t.board(16+i), both, both)
	return both
}

func (t tile) storeBoards(i int, both Op) {
	VMOVDQU(both.(reg.VecVirtual).AsX(), t.board(i))
	VEXTRACTI128(U8(1), both, t.board(16+i))
}

func (t tile) word(i int) Mem        { return Mem{Base: t.words, Disp: i * t.wordStride * wordBytes} }
func (t tile) loadWord(i int) Op     { return register(t.word(i)) }
func (t tile) storeWord(i int, v Op) { VMOVDQU(v, t.word(i)) }

// transpose16 transposes the 16×16 bytes in each half of 16 words. Interleaving
// row i with row i+8, four times over, does that. After the first time the low
// and the high results go their own ways, so the high ones wait in spill.
func transpose16(spill Mem, load func(i int) Op, store func(i int, v Op)) {
	var rows [8]Op
	for i := range rows {
		a, b := load(i), load(i+8)
		rows[i] = apply(VPUNPCKLBW, a, b)
		VMOVDQU(apply(VPUNPCKHBW, a, b), spill.Offset(i*wordBytes))
	}
	interleave(rows[:], 0, store)
	for i := range rows {
		rows[i] = spill.Offset(i * wordBytes)
	}
	interleave(rows[:], 8, store)
}

func interleave(rows []Op, first int, store func(i int, v Op)) {
	if len(rows) == 1 {
		store(first, rows[0])
		return
	}
	n := len(rows) / 2
	low, high := make([]Op, n), make([]Op, n)
	for i := range n {
		a, b := register(rows[i]), register(rows[i+n])
		low[i], high[i] = apply(VPUNPCKLBW, a, b), apply(VPUNPCKHBW, a, b)
	}
	interleave(low, first, store)
	interleave(high, first+n, store)
}

// pieces are the offsets of three words that cover a grid, and no byte beyond.
var pieces = [3]int{0, wordBytes, cells - wordBytes}

// avx2Load emits the conversion of a puzzle to a board.
func avx2Load() {
	function("loadAVX2", "b", "puzzle")
	board, puzzle := Mem{Base: argument(0)}, Mem{Base: argument(1)}
	lowDigits := register(table("lowDigits", func(digit int) uint8 {
		if digit == 0 {
			return 0xff
		}
		return uint8(1 << (digit - 1))
	}))
	mayBeNine := register(table("mayBeNine", func(digit int) uint8 {
		if digit == 0 || digit == 9 {
			return 0xff
		}
		return 0
	}))
	for i, offset := range pieces {
		digits, nines := register(puzzle.Offset(offset)), GP32()
		VMOVDQU(apply(VPSHUFB, lowDigits, digits), board.Offset(offset))
		VPMOVMSKB(apply(VPSHUFB, mayBeNine, digits), nines)
		if overlap := i*wordBytes - offset; overlap > 0 {
			SHRL(U8(overlap), nines)
		}
		MOVL(nines, board.Offset(cells+4*i))
	}
	finish()
}

// avx2Store emits the conversion of a solved board to a grid. Each half of a
// cell's byte says how far its digit is below nine.
func avx2Store() {
	function("storeAVX2", "solution", "b")
	solution, board := Mem{Base: argument(0)}, Mem{Base: argument(1)}
	belowNine := func(name string, shift int) Op {
		return register(table(name, func(half int) uint8 { return uint8(8 - bits.TrailingZeros8(uint8(half<<shift))) }))
	}
	low, high, nine := belowNine("belowNineLow", 0), belowNine("belowNineHigh", 4), register(splat(9))
	for _, offset := range pieces {
		VMOVDQU(apply(VPSUBB, nine, lookUpHalves(low, high, board.Offset(offset))), solution.Offset(offset))
	}
	finish()
}

// lookUpHalves adds up what two tables say of the halves of each byte.
func lookUpHalves(low, high, bytes Op) Op {
	bytes = register(bytes)
	lowHalves := apply(VPAND, bytes, splat(0x0f))
	highHalves := apply(VPAND, apply(VPSRLW, bytes, U8(4)), splat(0x0f))
	return apply(VPADDB, apply(VPSHUFB, low, lowHalves), apply(VPSHUFB, high, highHalves))
}
