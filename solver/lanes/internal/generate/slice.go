package main

import "github.com/gridmill/gridmill/solver/lanes/internal/compiler"

// describeSlice moves the boards of all lanes into the workspace, bytes transposed.
func describeSlice(f *compiler.Func) { eachGroup(f, group.gather) }

// describeUnslice moves them back.
func describeUnslice(f *compiler.Func) { eachGroup(f, group.scatter) }

// eachGroup takes lanes k, 8+k, 16+k and so on, whose byte j is in word 9j+k.
func eachGroup(f *compiler.Func, body func(group)) {
	r := newRoutine(f)
	f.Loop(8, walks{f.Pointers("boards", 8*f.WordBytes).By(1), r.workspace.By(1)}, func(at []address) {
		body(group{r, at[0], at[1], 8, digits})
	})
}

// A group is as many boards as a word has bytes, and the 96 words that hold
// them transposed: byte i of word j is byte j of board i.
//
// Bytes move only within the 16-byte pieces of a word, so the transposition is
// of tiles, 16 bytes of 16 boards, and a word has a row of one tile in each piece.
// Four zips transpose a tile: of rows 8 apart, then 4, 2 and 1. Eight rows fit
// in any target's registers, so one zip is done as the boards are read or
// written, and the other three in place.
type group struct {
	routine
	boards, words           address // the first pointer to a board, and the first word
	boardStride, wordStride int     // from one pointer to the next, and one word to the next
}

const (
	tileSize = compiler.PieceBytes
	tiles    = boardBytes / tileSize // across a board
)

func (g group) gather() {
	g.Loop(8, walks{g.boards.By(g.boardStride), g.words.By(g.wordStride)}, func(at []address) {
		a := g.Gather(at[0], tileSize*g.boardStride)
		b := g.Gather(at[0].Plus(8*g.boardStride), tileSize*g.boardStride)
		for tile := range tiles {
			low, high := g.Zip(a[tile], b[tile])
			g.Store(at[1].Plus(tileSize*tile*g.wordStride), low)
			g.Store(at[1].Plus((tileSize*tile+8)*g.wordStride), high)
		}
	})
	g.Loop(2*tiles, walks{g.words.By(8 * g.wordStride)}, func(at []address) { g.zipEight(at[0], g.wordStride) })
}

func (g group) scatter() {
	g.Loop(tiles, walks{g.words.By(tileSize * g.wordStride)}, func(at []address) {
		g.zipEight(at[0], 2*g.wordStride)
		g.zipEight(at[0].Plus(g.wordStride), 2*g.wordStride)
	})
	g.Loop(8, walks{g.boards.By(2 * g.boardStride), g.words.By(2 * g.wordStride)}, func(at []address) {
		var a, b compiler.Record
		for tile := range tiles {
			row := at[1].Plus(tileSize * tile * g.wordStride)
			a[tile], b[tile] = g.Zip(g.Load(row), g.Load(row.Plus(g.wordStride)))
		}
		g.Scatter(at[0], tileSize*g.boardStride, a)
		g.Scatter(at[0].Plus(g.boardStride), tileSize*g.boardStride, b)
	})
}

// zipEight zips the words that are 4 strides apart, then 2, and then 1.
func (g group) zipEight(first address, stride int) {
	x := g.loadEight(first, stride)
	for apart := 4; apart > 0; apart /= 2 {
		for i := range x {
			if i&apart == 0 {
				x[i], x[i+apart] = g.Zip(x[i], x[i+apart])
			}
		}
	}
	g.storeEight(first, stride, x)
}
